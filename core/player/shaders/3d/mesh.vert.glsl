// One instance of a model. The switches are those of TbShaderFeature, and positions are from the eye.
#define VARYING out
#include "mesh_varyings.glsl"
#include "lighting_vertex.glsl"
#include "vertex.glsl"

// A blended part is drawn by two programs, whose depths must agree.
invariant gl_Position;

uniform vec3 eye;
uniform mat3 view_axes;
uniform vec3 lens; // the view's spread in x and y, and the near distance in z. There is no far plane

uniform vec3 tile_origin;
uniform float blends;
uniform vec3 grid; // of a plane: the cell at its middle in x and y, and the number of cells to its edge in z

vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
  read_vertex();
  vec3 point = center + rotate(position * size), in_view = point * view_axes;
  vec3 n = normalize(normal * sign(size) / max(abs(size), 1e-9));

#if INFINITE_PLANE
  on_plane = position.xz;
  surface = vec3(grid.xy + position.xz * grid.z, 0).xzy;
  side = vec3(0, 1, 0);
#elif TEXTURED || EFFECT
  // A tiled image is projected along the normal's chief axis. Slopes go with level ground.
  float tiling = glow_gloss_tiling.z;
  vec3 a = abs(n) * vec3(1, 1.3, 1);
  vec3 axis = a.y >= max(a.x, a.z) ? vec3(0, 1, 0) : a.x > a.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
  vec2 uv = TEXTURED > 0 ? map_uv(0, uvs) : uvs.xy;
  surface = tiling > 0 ? (position - tile_origin) * size * tiling : vec3(uv * vec2(1, -1), 0);
  side = tiling > 0 ? axis * sign(n) : vec3(0, 0, 1);
#endif

  from_eye = point;
  world_normal = rotate(n);
  base_color = vertex_color * vec4(tint.rgb, 1);
  opacity_blends = vec2(tint.a, blends);
  region = abs(image_region);
  rest_place = INFINITE_PLANE > 0 ? point + eye : rest_position * size;

#if DEPTH_ONLY
  gl_Position = shadow_position(point);
#else
  gl_Position = vec4(in_view.xy / lens.xy, -in_view.z - 2 * lens.z, -in_view.z);
  vec3 flips = sign(size);
  world_tangent = vec4(rotate(tangent.xyz * size), tangent.w * flips.x * flips.y * flips.z);
  prepare_lighting(-in_view.z, uvs, glow_gloss_tiling.x, glow_gloss_tiling.y);
#endif
}
