#include "player/draw3d/programs.h"

#include <stdio.h>

// What the first stage hands the second. Uniforms come this way too, as Mesa's software renderer reads them
// more slowly. `surface` is the place in a block of images, and `side` the axis along which to read it.
// The w of `on_maps` are the depth, in first slices, and the size of a texel.
static const char VARYINGS[] = "VARYING vec3 facing, from_eye, surface;\n"
                               "VARYING vec4 paint, on_maps[3];\n"
                               "VARYING vec2 on_ground;\n"
                               "flat VARYING vec3 side;\n"
                               "flat VARYING vec4 to_sun_gloss, sun_glow, above_fog_start, below_fog_rate, "
                               "fog_mirrored, emission_wire;\n";

// The projection has no far plane. `lens` is the view's spread in x and y, and the near distance in z.
// For a plane, `grid` has the cell at its middle in x and y, and the number of cells to its edge in z.
// A cascade is a map's middle in the sun's axes, and one over its radius. A point is lifted along its normal
// before it is looked up there, so that a surface does not shade itself.
static const char SOLID_VERTEX_SHADER[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 own_color;\n"
    "layout(location = 4) in vec3 center;\n"
    "layout(location = 5) in vec4 rotation;\n"
    "layout(location = 6) in vec3 size;\n"
    "layout(location = 7) in vec4 tint;\n"
    "layout(location = 8) in vec3 glow_gloss_tiling;\n"
    "uniform mat3 view_axes, sun_axes;\n"
    "uniform vec3 lens, grid, tile_origin, to_sun, sun, ambient_sky, ambient_ground, fog, fog_ramp, "
    "emission;\n"
    "uniform vec4 cascade, cascades[3];\n"
    "uniform float wire, texel, first_end;\n"
    "vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }\n"
    "void main() {\n"
    "  vec3 point = center + rotate(position * size), seen = point * view_axes;\n"
    "  vec3 n = normalize(normal * sign(size) / max(abs(size), 1e-9));\n"
    "#if ENDLESS\n"
    "  on_ground = position.xz;\n"
    "  surface = vec3(grid.xy + position.xz * grid.z, 0).xzy;\n"
    "  side = vec3(0, 1, 0);\n"
    "#elif TEXTURED\n"
    "  float tiling = glow_gloss_tiling.z;\n"
    "  vec3 a = abs(n) * vec3(1, 1.3, 1); // slopes go with level ground\n"
    "  vec3 axis = a.y >= max(a.x, a.z) ? vec3(0, 1, 0) : a.x > a.z ? vec3(1, 0, 0) : vec3(0, 0, 1);\n"
    "  surface = tiling > 0 ? (position - tile_origin) * size * tiling : vec3(uv.x, -uv.y, 0);\n"
    "  side = tiling > 0 ? axis * sign(n) : vec3(0, 0, 1);\n"
    "#endif\n"
    "#if CASTING\n"
    "  gl_Position = vec4((point * sun_axes - cascade.xyz) * cascade.w * vec3(1, 1, -1), 1);\n"
    "#else\n"
    "  gl_Position = vec4(seen.xy / lens.xy, -seen.z - 2 * lens.z, -seen.z);\n"
    "  from_eye = point;\n"
    "  facing = rotate(n);\n"
    "  paint = own_color * tint;\n"
    "  to_sun_gloss = vec4(to_sun, glow_gloss_tiling.y);\n"
    "  sun_glow = vec4(sun, glow_gloss_tiling.x);\n"
    "  above_fog_start = vec4(ambient_sky, fog_ramp.x);\n"
    "  below_fog_rate = vec4(ambient_ground, fog_ramp.y);\n"
    "  fog_mirrored = vec4(fog, sign(size.x) * sign(size.y) * sign(size.z));\n"
    "  emission_wire = vec4(emission, wire);\n"
    "#endif\n"
    "#if SHADOWED\n"
    "  vec3 lift = facing * sun_axes;\n"
    "  lift *= sign(lift.z) * texel * (0.3 + 1.4 * length(lift.xy));\n"
    "  for (int i = 0; i < 3; i++) {\n"
    "    vec3 p = (point * sun_axes - cascades[i].xyz) * cascades[i].w * 0.5 + lift;\n"
    "    on_maps[i] = vec4((p.x + 0.5 + i) / 3, p.y + 0.5, 0.5 - p.z, i == 0 ? -seen.z / first_end : "
    "texel);\n"
    "  }\n"
    "#endif\n"
    "}\n";

// The slices end at depths of 1, 3 and 9, and shadows fade over the last fifth. Four taps soften an edge.
// Ambient light leans toward the sun, or the sides of a shape in the shade would all look alike.
static const char LIGHTING[] =
    "uniform sampler2DShadow shadow_map;\n"
    "float unshaded() {\n"
    "  float depth = on_maps[0].w;\n"
    "  vec3 p = mix(mix(on_maps[0].xyz, on_maps[1].xyz, bvec3(depth > 1)), on_maps[2].xyz, bvec3(depth > "
    "3));\n"
    "  vec3 d = vec3(1.0 / 6, 0.5, 0) * on_maps[1].w, e = d * vec3(1, -1, 0);\n"
    "#if ONE_TAP\n"
    "  float lit = texture(shadow_map, p);\n"
    "#else\n"
    "  float lit = (texture(shadow_map, p + d) + texture(shadow_map, p - d) +\n"
    "               texture(shadow_map, p + e) + texture(shadow_map, p - e)) / 4;\n"
    "#endif\n"
    "  return mix(lit, 1, clamp(depth / 9 * 5 - 4, 0, 1));\n"
    "}\n"
    "vec3 lit(vec3 color) {\n"
    "  vec3 n = normalize(gl_FrontFacing == (fog_mirrored.w < 0) ? -facing : facing);\n"
    "  float range = length(from_eye), gloss = to_sun_gloss.w;\n"
    "  float sunward = dot(n, to_sun_gloss.xyz);\n"
    "  vec3 sun = sun_glow.rgb * max(sunward, 0);\n"
    "#if SHADOWED\n"
    "  sun *= unshaded();\n"
    "#endif\n"
    "  float off = 1 - dot(n, normalize(to_sun_gloss.xyz - from_eye / range));\n"
    "  float glint = 1 / (1 + off * (8 + 70 * gloss));\n"
    "  vec3 light = mix(below_fog_rate.rgb, above_fog_start.rgb, n.y * 0.5 + 0.5) * (1 + sunward / 5) + "
    "sun;\n"
    "  color = color * mix(light, vec3(1), sun_glow.w) + emission_wire.rgb + sun * gloss * glint * glint;\n"
    "  float fogged = clamp((range - above_fog_start.w) * below_fog_rate.w, 0, 1);\n"
    "  return mix(min(color, 1), fog_mirrored.rgb, fogged);\n"
    "}\n";

// Colours are squared to make them linear. `wire` is the opacity of unlit lines, or 0 for lit faces.
// `solid` is 1 if the image's alpha only cuts pixels out.
static const char SOLID_FRAGMENT_SHADER[] =
    "uniform sampler2D image;\n"
    "uniform vec3 haze;\n"
    "uniform float cutoff, solid;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "  vec4 color = paint;\n"
    "  float wire = emission_wire.w;\n"
    "#if TEXTURED\n"
    "  float level = abs(side.y);\n"
    "  vec4 found = texture(image, vec2(surface.x * (level + side.z) - surface.z * side.x,\n"
    "                                   surface.z * side.y - surface.y * (1 - level)));\n"
    "  color *= vec4(found.rgb / max(found.a, 0.001), mix(found.a, 1, solid));\n"
    "#elif ENDLESS\n"
    "  vec2 blur = fwidth(surface.xz);\n"
    "  vec2 lines = max(1 - abs(fract(surface.xz + 0.5) - 0.5) / blur, 0) * max(1 - 4 * blur, 0);\n"
    "  float line = max(lines.x, lines.y);\n"
    "  color *= wire > 0 ? vec4(1, 1, 1, 0.35 * line) : vec4(vec3(1 - 0.15 * line), 1);\n"
    "#endif\n"
    "#if CUT_OUT\n"
    "  if (found.a < cutoff) discard;\n"
    "#endif\n"
    "#if !CASTING\n"
    "  pixel = wire > 0 ? vec4(color.rgb, color.a * wire) : vec4(sqrt(lit(color.rgb * color.rgb)), "
    "color.a);\n"
    "#endif\n"
    "#if ENDLESS\n"
    "  pixel.rgb = mix(pixel.rgb, haze, smoothstep(0.05, 1, length(on_ground)));\n"
    "#endif\n"
    "}\n";

// One triangle that covers the picture, at the greatest depth.
static const char SKY_VERTEX_SHADER[] = "uniform mat3 view_axes;\n"
                                        "uniform vec3 lens;\n"
                                        "out vec3 ray;\n"
                                        "void main() {\n"
                                        "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;\n"
                                        "  ray = view_axes * vec3(corner * lens.xy, -1);\n"
                                        "  gl_Position = vec4(corner, 1, 1);\n"
                                        "}\n";

static const char SKY_FRAGMENT_SHADER[] =
    "uniform vec3 to_sun, sun, sky, horizon, ground, fog, fog_ramp;\n"
    "in vec3 ray;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "  vec3 way = normalize(ray);\n"
    "  float low = 1 - max(way.y, 0), off = 1 - dot(way, to_sun);\n"
    "  vec3 color = mix(mix(sky, horizon, low * low * low * low), ground, smoothstep(0, 0.6, -way.y));\n"
    "  float shine = 3 * (1 - smoothstep(0.0003, 0.0004, off)) + 0.5 / (1 + 150 * off) * max(1 - off, 0);\n"
    "  color = min(color + sun * shine * smoothstep(-0.02, 0.02, way.y), 1);\n"
    "  pixel = vec4(sqrt(fog_ramp.y > 0 ? mix(fog, color, smoothstep(0, 0.2, way.y)) : color), 1);\n"
    "}\n";

GLuint tb_mesh_program(TbPrograms3D *shaders, int features) {
  if (shaders->solids[features]) return shaders->solids[features];
  enum { SWITCHES = 128, OPENING = 2 * SWITCHES + sizeof VARYINGS };
  char switches[SWITCHES], vertex[OPENING + sizeof SOLID_VERTEX_SHADER];
  char fragment[OPENING + sizeof LIGHTING + sizeof SOLID_FRAGMENT_SHADER];
  snprintf(switches, sizeof switches,
           "#define TEXTURED %d\n#define CUT_OUT %d\n#define SHADOWED %d\n#define ENDLESS %d\n"
           "#define CASTING %d\n#define ONE_TAP %d\n",
           features & TB_TEXTURED, features & TB_ALPHA_TESTED, features & TB_SHADOWED,
           features & TB_INFINITE_PLANE, features & TB_DEPTH_ONLY, shaders->has_one_tap);
  snprintf(vertex, sizeof vertex, "%s#define VARYING out\n%s%s", switches, VARYINGS, SOLID_VERTEX_SHADER);
  snprintf(fragment, sizeof fragment, "%s#define VARYING in\n%s%s%s", switches, VARYINGS, LIGHTING,
           SOLID_FRAGMENT_SHADER);
  return shaders->solids[features] = tb_gl_program(vertex, fragment);
}

void tb_uniform_number(GLuint program, const char *name, double value) {
  glUniform1f(glGetUniformLocation(program, name), value);
}

void tb_uniform_vector(GLuint program, const char *name, TbVec3 value) {
  glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void tb_uniform_axes(GLuint program, const char *name, TbMat3 value) {
  TbVec3 x = value.x, y = value.y, z = value.z;
  float columns[] = {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
  glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

void tb_program_begin(GLuint program, const TbView3D *view, const TbLighting *lighting) {
  glUseProgram(program);
  tb_uniform_axes(program, "view_axes", view->axes);
  tb_uniform_vector(program, "lens", tb_vec3(view->spread.x, view->spread.y, view->near));
  tb_uniform_vector(program, "to_sun", lighting->to_sun);
  tb_uniform_vector(program, "sun", lighting->sun);
  tb_uniform_vector(program, "ambient_sky", lighting->ambient_sky);
  tb_uniform_vector(program, "ambient_ground", lighting->ambient_ground);
  tb_uniform_vector(program, "haze", lighting->haze);
  tb_uniform_vector(program, "fog", lighting->fog);
  tb_uniform_vector(program, "fog_ramp", tb_vec3(lighting->fog_start, lighting->fog_rate, 0));
}

void tb_draw_sky(TbPrograms3D *shaders, const TbView3D *view, const TbLighting *lighting) {
  if (!shaders->sky) shaders->sky = tb_gl_program(SKY_VERTEX_SHADER, SKY_FRAGMENT_SHADER);
  if (!shaders->empty_vertex_array) glGenVertexArrays(1, &shaders->empty_vertex_array);
  tb_program_begin(shaders->sky, view, lighting);
  tb_uniform_vector(shaders->sky, "sky", lighting->sky);
  tb_uniform_vector(shaders->sky, "horizon", lighting->horizon);
  tb_uniform_vector(shaders->sky, "ground", lighting->ground);
  glBindVertexArray(shaders->empty_vertex_array);
  glDisable(GL_BLEND);
  glDepthMask(GL_FALSE);
  glDepthFunc(GL_LEQUAL);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDepthFunc(GL_LESS);
}
