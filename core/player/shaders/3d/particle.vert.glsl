// A particle's square. TbParticleInstance explains the attributes.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 center;
layout(location = 2) in vec4 across_up;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 shape_brightness_adds;
layout(location = 5) in vec4 region;

uniform vec3 lens; // as in mesh.vert.glsl
uniform vec3 fog, fog_ramp;
uniform float multiplies;

centroid out vec2 place; // in the image, or from -1 to 1 across a shape
flat out vec4 tint;      // premultiplied
flat out vec4 haze_shape;

void main() {
  vec3 point = center + vec3(mat2(across_up) * corner, 0);
  gl_Position = vec4(point.xy / lens.xy, -point.z - 2 * lens.z, -point.z);
#ifdef TEXTURED
  place = mix(region.xy, region.zw, corner * vec2(0.5, -0.5) + 0.5);
#else
  place = corner;
#endif

  // Fog colours what covers the scene, and only weakens what brightens or darkens it.
  float fogged = clamp((length(center) - fog_ramp.x) * fog_ramp.y, 0, 1), adds = shape_brightness_adds.z;
  float covers = 1 - max(adds, multiplies), clear = 1 - fogged;
  tint = vec4(color.rgb * shape_brightness_adds.y * clear, covers + multiplies * clear) * color.a;
  haze_shape = vec4(sqrt(fog) * fogged * covers * color.a, shape_brightness_adds.x);
}
