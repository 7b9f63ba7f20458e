#include "player/shaders_3d.h"

#include <stdio.h>

// The projection has no far plane. `lens` is the view's spread in x and y, and the near distance in z.
// `surface` is the place on a block of images, and `side` the axis along which this triangle reads it.
// For a plane, `grid` has the cell at its middle in x and y, and the number of cells to its edge in z.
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
    "uniform vec3 lens, grid, tile_origin;\n"
    "uniform vec4 cascade;\n"
    "out vec3 facing, from_eye, surface;\n"
    "out vec4 paint;\n"
    "out vec2 on_ground;\n"
    "flat out vec3 side, finish;\n"
    "vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }\n"
    "void main() {\n"
    "  vec3 point = center + rotate(position * size);\n"
    "  vec3 n = normalize(normal * sign(size) / max(abs(size), 1e-9));\n"
    "  paint = vec4(own_color.rgb * tint.rgb, own_color.a * tint.a);\n"
    "#if ENDLESS\n"
    "  on_ground = position.xz;\n"
    "  surface = vec3(grid.xy + position.xz * grid.z, 0).xzy;\n"
    "  side = vec3(0, 1, 0);\n"
    "#elif TEXTURED\n"
    "  float tiling = glow_gloss_tiling.z;\n"
    "  vec3 a = abs(n) * vec3(1, 1.3, 1);\n" // slopes go with level ground
    "  vec3 axis = a.y >= max(a.x, a.z) ? vec3(0, 1, 0) : a.x > a.z ? vec3(1, 0, 0) : vec3(0, 0, 1);\n"
    "  surface = tiling > 0 ? (position - tile_origin) * size * tiling : vec3(uv.x, -uv.y, 0);\n"
    "  side = tiling > 0 ? axis * sign(n) : vec3(0, 0, 1);\n"
    "#endif\n"
    "#if CASTING\n"
    "  gl_Position = vec4((point * sun_axes - cascade.xyz) * cascade.w * vec3(1, 1, -1), 1);\n"
    "#else\n"
    "  from_eye = point;\n"
    "  facing = rotate(n);\n"
    "  finish = vec3(glow_gloss_tiling.xy, sign(size.x) * sign(size.y) * sign(size.z));\n"
    "  vec3 seen = point * view_axes;\n"
    "  gl_Position = vec4(seen.xy / lens.xy, -seen.z - 2 * lens.z, -seen.z);\n"
    "#endif\n"
    "}\n";

// Each of `cascades` is a map's middle in the sun's axes, and one over its radius. `splits` has the depths at
// which they end. The point moves out along its normal, so that a surface does not shade itself.
static const char SHADOW_LOOKUP[] =
    "uniform sampler2DShadow shadow_map;\n"
    "uniform mat3 view_axes, sun_axes;\n"
    "uniform vec4 cascades[3];\n"
    "uniform vec3 splits;\n"
    "uniform float texel;\n"
    "float unshaded(vec3 point, vec3 n) {\n"
    "  float depth = -dot(point, view_axes[2]);\n"
    "  vec4 map = depth < splits.x ? cascades[0] : depth < splits.y ? cascades[1] : cascades[2];\n"
    "  n *= sun_axes;\n"
    "  vec3 p = (point * sun_axes - map.xyz) * map.w * 0.5 + n * texel * (0.3 + 1.4 * length(n.xy));\n"
    "  p = vec3((p.x + 0.5 + step(splits.x, depth) + step(splits.y, depth)) / 3, p.y + 0.5, 0.5 - p.z);\n"
    "  vec3 d = vec3(1.0 / 3, 1, 0) * texel * 0.5, e = d * vec3(1, -1, 0);\n"
    "  float lit = texture(shadow_map, p + d) + texture(shadow_map, p - d) +\n"
    "              texture(shadow_map, p + e) + texture(shadow_map, p - e);\n"
    "  return mix(lit / 4, 1, clamp(depth / splits.z * 5 - 4, 0, 1));\n"
    "}\n";

// Colours are squared to make them linear. `wire` is the opacity of unlit lines, or 0 for lit faces.
// `solid` is 1 if alpha only cuts pixels out, and `fog_ramp` has the fog's start and rate.
static const char SOLID_FRAGMENT_SHADER[] =
    "uniform sampler2D image;\n"
    "uniform vec3 to_sun, sun, ambient_sky, ambient_ground, fog, fog_ramp, emission;\n"
    "uniform float wire, cutoff, solid;\n"
    "in vec3 facing, from_eye, surface;\n"
    "in vec4 paint;\n"
    "in vec2 on_ground;\n"
    "flat in vec3 side, finish;\n"
    "out vec4 pixel;\n"
    "#if !CASTING\n"
    "vec3 lit(vec3 color) {\n"
    "  vec3 n = normalize(gl_FrontFacing == (finish.z < 0) ? -facing : facing);\n"
    "  float distance = length(from_eye), glow = finish.x, gloss = finish.y;\n"
    "  float sunlit = max(dot(n, to_sun), 0);\n"
    "#if SHADOWED\n"
    "  sunlit *= unshaded(from_eye, n);\n"
    "#endif\n"
    "  float off = 1 - dot(n, normalize(to_sun - from_eye / distance));\n"
    "  float glint = 1 / (1 + off * (8 + 70 * gloss));\n"
    "  vec3 light = mix(ambient_ground, ambient_sky, n.y * 0.5 + 0.5) + sun * sunlit;\n"
    "  color = color * mix(light, vec3(1), glow) + emission + sun * (1.5 * gloss * sunlit * glint * glint);\n"
    "  return mix(min(color, 1), fog, clamp((distance - fog_ramp.x) * fog_ramp.y, 0, 1));\n"
    "}\n"
    "#endif\n"
    "void main() {\n"
    "  vec4 color = paint;\n"
    "#if TEXTURED\n"
    "  float level = abs(side.y);\n"
    "  vec4 found = texture(image, vec2(surface.x * (level + side.z) - surface.z * side.x,\n"
    "                                   surface.z * side.y - surface.y * (1 - level)));\n"
    "  color *= vec4(found.rgb / max(found.a, 0.001), mix(found.a, 1, solid));\n"
    "#if CUT_OUT\n"
    "  if (found.a < cutoff) discard;\n"
    "#endif\n"
    "#endif\n"
    "#if !CASTING\n"
    "#if ENDLESS && !TEXTURED\n"
    "  vec2 blur = fwidth(surface.xz);\n"
    "  vec2 lines = max(1 - abs(fract(surface.xz + 0.5) - 0.5) / blur, 0) * max(1 - 4 * blur, 0);\n"
    "  float line = max(lines.x, lines.y);\n"
    "  color *= wire > 0 ? vec4(1, 1, 1, 0.35 * line) : vec4(vec3(1 - 0.15 * line), 1);\n"
    "#endif\n"
    "  pixel = wire > 0 ? vec4(color.rgb, color.a * wire) : vec4(sqrt(lit(color.rgb * color.rgb)), "
    "color.a);\n"
    "#if ENDLESS\n"
    "  pixel.a *= 1 - smoothstep(0.05, 1, length(on_ground));\n"
    "#endif\n"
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

GLuint tb_solid_program(TbShaders3D *shaders, int features) {
  if (shaders->solids[features]) return shaders->solids[features];
  char switches[128], vertex[sizeof switches + sizeof SOLID_VERTEX_SHADER],
      fragment[sizeof switches + sizeof SHADOW_LOOKUP + sizeof SOLID_FRAGMENT_SHADER];
  snprintf(switches, sizeof switches,
           "#define TEXTURED %d\n#define CUT_OUT %d\n#define SHADOWED %d\n#define ENDLESS %d\n"
           "#define CASTING %d\n",
           features & TB_TEXTURED, features & TB_CUT_OUT, features & TB_SHADOWED, features & TB_ENDLESS,
           features & TB_CASTING);
  snprintf(vertex, sizeof vertex, "%s%s", switches, SOLID_VERTEX_SHADER);
  snprintf(fragment, sizeof fragment, "%s%s%s", switches, SHADOW_LOOKUP, SOLID_FRAGMENT_SHADER);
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
  tb_uniform_vector(program, "fog", lighting->fog);
  tb_uniform_vector(program, "fog_ramp", tb_vec3(lighting->fog_start, lighting->fog_rate, 0));
}

void tb_draw_sky(TbShaders3D *shaders, const TbView3D *view, const TbLighting *lighting) {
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
