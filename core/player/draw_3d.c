#include "player/draw_3d.h"

enum { INSTANCE_POSITION = TB_MODEL_ATTRIBUTES, INSTANCE_ROTATION, INSTANCE_SIZE, INSTANCE_COLOR };

// The projection has no far plane. `lens` is the view's spread in x and y, and the near distance in z.
static const char SOLID_VERTEX_SHADER[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec3 center;\n"
    "layout(location = 3) in vec4 rotation;\n"
    "layout(location = 4) in vec3 size;\n"
    "layout(location = 5) in vec4 color;\n"
    "uniform vec3 right, up, back, lens;\n"
    "out vec3 facing, from_eye;\n"
    "out vec2 on_ground;\n"
    "flat out vec4 paint;\n"
    "flat out int mirrored;\n"
    "vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }\n"
    "void main() {\n"
    "  from_eye = center + rotate(position * size);\n"
    "  facing = rotate(normalize(normal * sign(size) / max(abs(size), 1e-9)));\n"
    "  mirrored = int(sign(size.x) * sign(size.y) * sign(size.z) < 0);\n"
    "  on_ground = position.xz;\n"
    "  paint = vec4(pow(color.rgb, vec3(2.2)), color.a);\n"
    "  vec3 seen = from_eye * mat3(right, up, back);\n"
    "  gl_Position = vec4(seen.xy / lens.xy, -seen.z - 2 * lens.z, -seen.z);\n"
    "}\n";

// For a plane, `grid` has the cell at its middle in x and y, and the number of cells to its edge in z.
// `wire` is the opacity of unlit lines, or 0 for lit faces.
static const char SOLID_FRAGMENT_SHADER[] =
    "uniform vec3 grid;\n"
    "uniform float wire;\n"
    "in vec3 facing, from_eye;\n"
    "in vec2 on_ground;\n"
    "flat in vec4 paint;\n"
    "flat in int mirrored;\n"
    "out vec4 pixel;\n"
    "const vec3 TO_SUN = normalize(vec3(-0.3, 0.85, 0.45));\n"
    "const vec3 SUN = vec3(0.78, 0.72, 0.6), SKY = vec3(0.36, 0.41, 0.52), GROUND = vec3(0.2, 0.17, 0.15);\n"
    "vec3 lit(vec3 color) {\n"
    "  vec3 n = normalize(gl_FrontFacing == bool(mirrored) ? -facing : facing);\n"
    "  vec3 halfway = normalize(TO_SUN - normalize(from_eye));\n"
    "  float sunlit = max(dot(n, TO_SUN), 0);\n"
    "  float glint = 0.25 * sunlit * pow(max(dot(n, halfway), 0), 48);\n"
    "  return color * (mix(GROUND, SKY, n.y * 0.5 + 0.5) + SUN * sunlit) + SUN * glint;\n"
    "}\n"
    "void main() {\n"
    "  vec4 color = wire > 0 ? vec4(paint.rgb, wire) : vec4(lit(paint.rgb), paint.a);\n"
    "  if (grid.z > 0) {\n"
    "    vec2 cell = grid.xy + on_ground * grid.z, blur = fwidth(cell);\n"
    "    vec2 lines = max(1 - abs(fract(cell + 0.5) - 0.5) / blur, 0) * max(1 - 4 * blur, 0);\n"
    "    float line = max(lines.x, lines.y);\n"
    "    color *= wire > 0 ? vec4(1, 1, 1, 0.35 * line) : vec4(vec3(1 - 0.3 * line), 1);\n"
    "    color.a *= 1 - smoothstep(0.1, 1, length(on_ground));\n"
    "  }\n"
    "  pixel = vec4(pow(color.rgb, vec3(1 / 2.2)), color.a);\n"
    "}\n";

// One triangle that covers the picture.
static const char SKY_VERTEX_SHADER[] = "out float height;\n"
                                        "void main() {\n"
                                        "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2;\n"
                                        "  height = corner.y;\n"
                                        "  gl_Position = vec4(corner * 2 - 1, 0, 1);\n"
                                        "}\n";

static const char SKY_FRAGMENT_SHADER[] =
    "in float height;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(mix(vec3(0.93, 0.92, 0.9), vec3(0.47, 0.67, 0.9), height), 1); }\n";

bool tb_renderer_3d_init(TbRenderer3D *renderer) {
  glGenBuffers(1, &renderer->instance_buffer);
  glGenVertexArrays(1, &renderer->empty_vertex_array);
  renderer->solid_program = tb_gl_program(SOLID_VERTEX_SHADER, SOLID_FRAGMENT_SHADER);
  renderer->sky_program = tb_gl_program(SKY_VERTEX_SHADER, SKY_FRAGMENT_SHADER);
  return renderer->solid_program && renderer->sky_program;
}

void tb_renderer_3d_free(TbRenderer3D *renderer) {
  tb_model_cache_free(&renderer->models);
  tb_array_free(&renderer->instances);
}

void tb_draw_sky(const TbRenderer3D *renderer) {
  glUseProgram(renderer->sky_program);
  glBindVertexArray(renderer->empty_vertex_array);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool is_opaque(const TbDrawable *drawable) { return drawable->color.a == 255; }

static bool is_two_sided(const TbDrawable *drawable) {
  TbShapeKind kind = drawable->shape.kind;
  return drawable->mesh || kind == TB_SHAPE_TRIMESH || kind == TB_SHAPE_HEIGHTFIELD;
}

static void set_vector(GLuint program, const char *name, TbVec3 v) {
  glUniform3f(glGetUniformLocation(program, name), v.x, v.y, v.z);
}

// A plane is drawn as a square under the eye, so wide that it fades out just short of the horizon.
static void spread_plane(TbPose *pose, TbVec3 *size, TbVec3 *grid, TbVec3 eye) {
  TbVec3 under = tb_pose_unapply(*pose, eye);
  double height = tb_max(fabs(under.y), 1e-6), cell = pow(10, round(log10(height / 8)));
  pose->position = tb_pose_apply(*pose, tb_vec3(under.x, 0, under.z));
  *size = tb_splat(200 * height);
  *grid = tb_vec3(fmod(under.x / cell, 1), fmod(under.z / cell, 1), size->x / cell);
}

static TbInstance instance_of(const TbDrawable *drawable, TbVec3 eye, TbVec3 *grid) {
  const TbQuat upside_down = {1, 0, 0, 0};
  TbShapeKind kind = drawable->shape.kind;
  TbPose pose = drawable->pose;
  TbVec3 size = tb_model_scale(drawable);
  if (!drawable->mesh && drawable->shape.is_flipped && (kind == TB_SHAPE_CONE || kind == TB_SHAPE_PLANE))
    pose.rotation = tb_quat_multiply(pose.rotation, upside_down);
  *grid = TB_ZERO;
  if (tb_drawable_is_plane(drawable)) spread_plane(&pose, &size, grid, eye);
  TbVec3 at = tb_sub(pose.position, eye);
  TbQuat q = pose.rotation;
  TbColor c = drawable->color;
  return (TbInstance){
      {at.x, at.y, at.z}, {q.x, q.y, q.z, q.w}, {size.x, size.y, size.z}, {c.r, c.g, c.b, c.a}};
}

static void bind_instances(const TbRenderer3D *renderer) {
  size_t stride = sizeof(TbInstance);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
  glBufferData(GL_ARRAY_BUFFER, renderer->instances.count * stride, renderer->instances.items,
               GL_STREAM_DRAW);
  tb_gl_attribute(INSTANCE_POSITION, 3, GL_FLOAT, stride, offsetof(TbInstance, position));
  tb_gl_attribute(INSTANCE_ROTATION, 4, GL_FLOAT, stride, offsetof(TbInstance, rotation));
  tb_gl_attribute(INSTANCE_SIZE, 3, GL_FLOAT, stride, offsetof(TbInstance, scale));
  tb_gl_attribute(INSTANCE_COLOR, 4, GL_UNSIGNED_BYTE, stride, offsetof(TbInstance, color));
  for (int location = INSTANCE_POSITION; location <= INSTANCE_COLOR; location++)
    glVertexAttribDivisor(location, 1);
}

// Draws the gathered instances, which are all like `sample`.
static void flush(TbRenderer3D *renderer, const TbDrawable *sample, bool as_wires) {
  const TbCachedModel *model = &renderer->models.items[sample->model];
  glBindVertexArray(model->vertex_array);
  bind_instances(renderer);
  glDepthMask(is_opaque(sample) && !as_wires);
  if (is_two_sided(sample))
    glDisable(GL_CULL_FACE);
  else
    glEnable(GL_CULL_FACE);
  tb_cached_model_draw(model, as_wires && !tb_drawable_is_plane(sample), renderer->instances.count);
  renderer->instances.count = 0;
}

// Opaque shapes come first, by model, then planes, and then the others from back to front.
static void sort(TbRenderer3D *renderer, TbDrawables *list, TbVec3 eye) {
  tb_array_each (drawable, list) {
    drawable->model = tb_model_cache_find(&renderer->models, drawable);
    if (!is_opaque(drawable))
      drawable->order = 1 / (1 + tb_length(tb_sub(drawable->pose.position, eye)));
    else
      drawable->order = tb_drawable_is_plane(drawable) ? 0 : -1.0 - drawable->model;
  }
  tb_array_sort(list, tb_drawable_compare);
}

static void draw_pass(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *camera, double wire) {
  GLuint program = renderer->solid_program;
  glUseProgram(program);
  set_vector(program, "right", camera->axes.x);
  set_vector(program, "up", camera->axes.y);
  set_vector(program, "back", camera->axes.z);
  set_vector(program, "lens", tb_vec3(camera->spread.x, camera->spread.y, camera->near));
  glUniform1f(glGetUniformLocation(program, "wire"), wire);
  glEnable(GL_DEPTH_TEST);
  for (int i = 0; i < list->count; i++) {
    const TbDrawable *drawable = &list->items[i], *next = drawable + 1;
    TbVec3 grid;
    tb_array_push(&renderer->instances, instance_of(drawable, camera->eye, &grid));
    bool joins_next = i + 1 < list->count && next->model == drawable->model &&
                      is_opaque(next) == is_opaque(drawable) && !tb_drawable_is_plane(drawable);
    if (joins_next) continue;
    set_vector(program, "grid", grid);
    flush(renderer, drawable, wire > 0);
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
}

void tb_draw_3d(TbRenderer3D *renderer, TbDrawables *list, const TbView3D *camera, bool under_wires) {
  sort(renderer, list, camera->eye);
  if (under_wires) glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 2);
  draw_pass(renderer, list, camera, 0);
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void tb_draw_wires_3d(TbRenderer3D *renderer, TbDrawables *list, const TbView3D *camera, double width) {
  const double hidden_opacity = 0.16;
  sort(renderer, list, camera->eye);
  glLineWidth(width);
  glDepthFunc(GL_GEQUAL);
  draw_pass(renderer, list, camera, hidden_opacity);
  glDepthFunc(GL_LESS);
  draw_pass(renderer, list, camera, 1);
}
