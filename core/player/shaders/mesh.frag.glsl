// A model's surface. The switches are those of TbShaderFeature. Colours are squared to make them linear.
#define VARYING in
#include "mesh_varyings.glsl"
#include "lighting.glsl"

uniform sampler2D image;
uniform vec3 haze; // what a plane fades into
uniform float cutoff;
uniform float is_opaque; // 1 if the image's alpha only cuts pixels out

out vec4 pixel;

void main() {
  vec4 color = base_color;
  float wire = emission_wire.w; // the opacity of unlit lines, or 0 for lit faces

#if TEXTURED
  float level = abs(side.y);
  vec4 sampled = texture(image, vec2(surface.x * (level + side.z) - surface.z * side.x,
                                     surface.z * side.y - surface.y * (1 - level)));
  color *= vec4(sampled.rgb / max(sampled.a, 0.001), mix(sampled.a, 1, is_opaque));
#elif INFINITE_PLANE
  // A grid, which fades where its lines would crowd together.
  vec2 blur = fwidth(surface.xz);
  vec2 lines = max(1 - abs(fract(surface.xz + 0.5) - 0.5) / blur, 0) * max(1 - 4 * blur, 0);
  float line = max(lines.x, lines.y);
  color *= wire > 0 ? vec4(1, 1, 1, 0.35 * line) : vec4(vec3(1 - 0.15 * line), 1);
#endif

#if ALPHA_TESTED
  if (sampled.a < cutoff) discard;
#endif
#if !DEPTH_ONLY
  pixel = wire > 0 ? vec4(color.rgb, color.a * wire) : vec4(sqrt(lit(color.rgb * color.rgb)), color.a);
#endif
#if INFINITE_PLANE
  pixel.rgb = mix(pixel.rgb, distant(haze), smoothstep(0.05, 1, length(on_plane)));
#endif
}
