// One instance of a model. The switches are those of TbShaderFeature, and positions are from the eye.
#define VARYING out
#include "mesh_varyings.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 vertex_color;

// For each instance.
layout(location = 4) in vec3 center;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec3 size;
layout(location = 7) in vec4 tint;
layout(location = 8) in vec3 glow_gloss_tiling;

uniform mat3 view_axes;
uniform vec3 lens; // the view's spread in x and y, and the near distance in z. There is no far plane

uniform vec3 to_sun, sun, ambient_sky, ambient_ground, fog, fog_ramp;

uniform vec3 tile_origin, emission;
uniform vec3 grid; // of a plane: the cell at its middle in x and y, and the number of cells to its edge in z
uniform float wire;

// A cascade is a shadow map's middle in the sun's axes, and one over its radius.
uniform mat3 sun_axes;
uniform vec4 cascade, cascades[3];
uniform float texel, first_end;

vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
  vec3 point = center + rotate(position * size), in_view = point * view_axes;
  vec3 n = normalize(normal * sign(size) / max(abs(size), 1e-9));

#if INFINITE_PLANE
  on_plane = position.xz;
  surface = vec3(grid.xy + position.xz * grid.z, 0).xzy;
  side = vec3(0, 1, 0);
#elif TEXTURED
  // A tiled image is projected along the normal's chief axis. Slopes go with level ground.
  float tiling = glow_gloss_tiling.z;
  vec3 a = abs(n) * vec3(1, 1.3, 1);
  vec3 axis = a.y >= max(a.x, a.z) ? vec3(0, 1, 0) : a.x > a.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
  surface = tiling > 0 ? (position - tile_origin) * size * tiling : vec3(uv.x, -uv.y, 0);
  side = tiling > 0 ? axis * sign(n) : vec3(0, 0, 1);
#endif

#if DEPTH_ONLY
  gl_Position = vec4((point * sun_axes - cascade.xyz) * cascade.w * vec3(1, 1, -1), 1);
#else
  gl_Position = vec4(in_view.xy / lens.xy, -in_view.z - 2 * lens.z, -in_view.z);
  from_eye = point;
  world_normal = rotate(n);
  base_color = vertex_color * tint;
  to_sun_gloss = vec4(to_sun, glow_gloss_tiling.y);
  sun_glow = vec4(sun, glow_gloss_tiling.x);
  above_fog_start = vec4(ambient_sky, fog_ramp.x);
  below_fog_rate = vec4(ambient_ground, fog_ramp.y);
  fog_mirrored = vec4(fog, sign(size.x) * sign(size.y) * sign(size.z));
  emission_wire = vec4(emission, wire);
#endif

#if SHADOWED
  // The point is looked up a little way along its normal, so that a surface does not shade itself.
  vec3 normal_offset = world_normal * sun_axes;
  normal_offset *= sign(normal_offset.z) * texel * (0.3 + 1.4 * length(normal_offset.xy));
  for (int i = 0; i < 3; i++) {
    vec3 p = (point * sun_axes - cascades[i].xyz) * cascades[i].w * 0.5 + normal_offset;
    shadow_coords[i] = vec4((p.x + 0.5 + i) / 3, p.y + 0.5, 0.5 - p.z, i == 0 ? -in_view.z / first_end : texel);
  }
#endif
}
