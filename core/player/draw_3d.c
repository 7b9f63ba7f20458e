#include "player/draw_3d.h"

#include "player/mesh.h"

enum { POSITION, NORMAL, INSTANCE_POSITION, INSTANCE_ROTATION, INSTANCE_SIZE, INSTANCE_COLOR };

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
    "flat out vec4 paint;\n"
    "vec3 rotate(vec3 v) { return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }\n"
    "void main() {\n"
    "  from_eye = center + rotate(position * size);\n"
    "  facing = rotate(normalize(normal / max(size, 1e-9)));\n"
    "  paint = vec4(pow(color.rgb, vec3(2.2)), color.a);\n"
    "  vec3 seen = from_eye * mat3(right, up, back);\n"
    "  gl_Position = vec4(seen.xy / lens.xy, -seen.z - 2 * lens.z, -seen.z);\n"
    "}\n";

static const char SOLID_FRAGMENT_SHADER[] =
    "in vec3 facing, from_eye;\n"
    "flat in vec4 paint;\n"
    "out vec4 pixel;\n"
    "const vec3 TO_SUN = normalize(vec3(-0.3, 0.85, 0.45));\n"
    "const vec3 SUN = vec3(0.78, 0.72, 0.6), SKY = vec3(0.36, 0.41, 0.52), GROUND = vec3(0.2, 0.17, 0.15);\n"
    "void main() {\n"
    "  vec3 n = normalize(facing), halfway = normalize(TO_SUN - normalize(from_eye));\n"
    "  float sunlit = max(dot(n, TO_SUN), 0);\n"
    "  float glint = 0.25 * sunlit * pow(max(dot(n, halfway), 0), 48);\n"
    "  vec3 light = paint.rgb * (mix(GROUND, SKY, n.y * 0.5 + 0.5) + SUN * sunlit) + SUN * glint;\n"
    "  pixel = vec4(pow(light, vec3(1 / 2.2)), paint.a);\n"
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
  tb_array_free(&renderer->meshes);
  tb_array_free(&renderer->instances);
}

void tb_draw_sky(const TbRenderer3D *renderer) {
  glUseProgram(renderer->sky_program);
  glBindVertexArray(renderer->empty_vertex_array);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

static TbUploadedMesh upload(const TbMesh *mesh) {
  GLuint vertex_buffer, vertex_array = tb_gl_vertex_array(&vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, mesh->vertices.count * sizeof(TbMeshVertex), mesh->vertices.items,
               GL_STATIC_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.count * sizeof(uint32_t), mesh->indices.items,
               GL_STATIC_DRAW);
  tb_gl_attribute(POSITION, 3, GL_FLOAT, sizeof(TbMeshVertex), offsetof(TbMeshVertex, position));
  tb_gl_attribute(NORMAL, 3, GL_FLOAT, sizeof(TbMeshVertex), offsetof(TbMeshVertex, normal));
  for (int location = INSTANCE_POSITION; location <= INSTANCE_COLOR; location++)
    glVertexAttribDivisor(location, 1);
  return (TbUploadedMesh){vertex_array, mesh->indices.count};
}

static TbUploadedMesh mesh_of(TbRenderer3D *renderer, TbShapeKind shape) {
  while (renderer->meshes.count <= (int)shape) tb_array_push(&renderer->meshes, (TbUploadedMesh){0});
  TbUploadedMesh *uploaded = &renderer->meshes.items[shape];
  if (!uploaded->vertex_array) {
    TbMesh mesh = tb_mesh_create(shape);
    *uploaded = upload(&mesh);
    tb_mesh_free(&mesh);
  }
  return *uploaded;
}

static bool is_opaque(const TbDrawable *drawable) { return drawable->color.a == 255; }

// Boxes and spheres are their own mirror images, so the signs of the size are dropped.
static TbInstance instance_of(const TbDrawable *drawable, TbVec3 eye) {
  TbVec3 at = tb_sub(drawable->pose.position, eye), size = tb_abs(drawable->half_size);
  TbQuat q = drawable->pose.rotation;
  TbColor c = drawable->color;
  return (TbInstance){
      {at.x, at.y, at.z}, {q.x, q.y, q.z, q.w}, {size.x, size.y, size.z}, {c.r, c.g, c.b, c.a}};
}

// Draws the gathered instances, which are all of the same kind as `sample`.
static void flush(TbRenderer3D *renderer, const TbDrawable *sample) {
  TbUploadedMesh mesh = mesh_of(renderer, sample->shape);
  size_t stride = sizeof(TbInstance);
  glBindVertexArray(mesh.vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
  glBufferData(GL_ARRAY_BUFFER, renderer->instances.count * stride, renderer->instances.items,
               GL_STREAM_DRAW);
  tb_gl_attribute(INSTANCE_POSITION, 3, GL_FLOAT, stride, offsetof(TbInstance, position));
  tb_gl_attribute(INSTANCE_ROTATION, 4, GL_FLOAT, stride, offsetof(TbInstance, rotation));
  tb_gl_attribute(INSTANCE_SIZE, 3, GL_FLOAT, stride, offsetof(TbInstance, half_size));
  tb_gl_attribute(INSTANCE_COLOR, 4, GL_UNSIGNED_BYTE, stride, offsetof(TbInstance, color));
  glDepthMask(is_opaque(sample));
  glDrawElementsInstanced(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_INT, NULL, renderer->instances.count);
  renderer->instances.count = 0;
}

static void set_vector(GLuint program, const char *name, TbVec3 v) {
  glUniform3f(glGetUniformLocation(program, name), v.x, v.y, v.z);
}

void tb_draw_3d(TbRenderer3D *renderer, TbDrawables *list, const TbCamera3D *camera) {
  // Opaque shapes come first, by kind, and then the others from back to front.
  tb_array_each (drawable, list) {
    double distance = tb_length(tb_sub(drawable->pose.position, camera->eye));
    drawable->order = is_opaque(drawable) ? -1.0 - drawable->shape : 1 / (1 + distance);
  }
  tb_array_sort(list, tb_drawable_compare);

  GLuint program = renderer->solid_program;
  glUseProgram(program);
  set_vector(program, "right", camera->axes.x);
  set_vector(program, "up", camera->axes.y);
  set_vector(program, "back", camera->axes.z);
  set_vector(program, "lens", tb_vec3(camera->spread.x, camera->spread.y, camera->near));
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  for (int i = 0; i < list->count; i++) {
    const TbDrawable *drawable = &list->items[i], *next = drawable + 1;
    tb_array_push(&renderer->instances, instance_of(drawable, camera->eye));
    if (i + 1 == list->count || next->shape != drawable->shape || is_opaque(next) != is_opaque(drawable))
      flush(renderer, drawable);
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
}
