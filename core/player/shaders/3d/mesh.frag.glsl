// A model's surface. The switches are those of TbShaderFeature. Colours are squared to make them linear.
#define VARYING in
#include "mesh_varyings.glsl"
#include "lighting.glsl"
#if EFFECT
#include "effect_3d.glsl"
#endif

uniform sampler2D image;
uniform vec3 haze; // what a plane fades into
uniform vec2 cutoffs; // of its own alpha, and of that which comes out of any shader

out vec4 pixel;

// Its colour at a place in its image, before any light.
vec4 picture(vec2 uv) {
#if TEXTURED
#if BILLBOARD
  // Nothing is read from beyond the region, or a sheet's next frame would show.
  vec2 inset = 0.5 / vec2(textureSize(image, 0));
  uv = clamp(region.xy + uv * region.zw, region.xy + inset, region.xy + region.zw - inset);
#endif
  vec4 sampled = texture(image, uv);
  return base_color * vec4(sampled.rgb / max(sampled.a, 0.001), sampled.a);
#else
  return base_color;
#endif
}

void main() {
  float wire = emission_wire.w; // the opacity of unlit lines, or 0 for lit faces
  float level = abs(side.y);
  vec2 uv = vec2(surface.x * (level + side.z) - surface.z * side.x, surface.z * side.y - surface.y * (1 - level));
  vec4 color = picture(uv);
#if ALPHA_TESTED
  if (color.a < cutoffs.x) discard;
#endif
  color.a = mix(1, color.a, opacity_blends.y);

#if INFINITE_PLANE && !TEXTURED
  // A grid, which fades where its lines would crowd together.
  vec2 blur = fwidth(surface.xz);
  vec2 lines = max(1 - abs(fract(surface.xz + 0.5) - 0.5) / blur, 0) * max(1 - 4 * blur, 0);
  float line = max(lines.x, lines.y);
  color *= wire > 0 ? vec4(1, 1, 1, 0.35 * line) : vec4(vec3(1 - 0.15 * line), 1);
#endif

#if EFFECT
  color = apply_shader(color, uv);
  float burning = crumble();
#endif
#if ALPHA_TESTED
  if (color.a < cutoffs.y) discard;
#endif

#if !DEPTH_ONLY
  color.a *= opacity_blends.x;
  pixel = wire > 0 ? vec4(color.rgb, color.a * wire) : vec4(sqrt(lit(color.rgb * color.rgb)), color.a);
#if EFFECT
  pixel.rgb = add_glows(pixel.rgb, burning);
#endif
#endif
#if INFINITE_PLANE
  pixel.rgb = mix(pixel.rgb, distant(haze), smoothstep(0.05, 1, length(on_plane)));
#endif
#if ADDS || MULTIPLIES
  pixel = vec4(pixel.rgb, MULTIPLIES) * pixel.a * (1 - fog_share());
#endif
}
