#include "player/tool/guides.h"

#include "player/gpu/device.h"

typedef struct Vertex {
  float from_eye[3];
  uint8_t color[4];
} Vertex;

// As shaders/guide.vert.glsl declares them.
static const TbVertexLayout LAYOUT = {
    sizeof(Vertex),
    {{0, 3, TB_FLOATS, offsetof(Vertex, from_eye)}, {1, 4, TB_NORMALIZED_BYTES, offsetof(Vertex, color)}},
};

void tb_guides_set(TbGuides *guides, const TbGuide *lines, int count) {
  guides->lines.count = 0;
  for (int i = 0; i < count; i++) tb_array_push(&guides->lines, lines[i]);
}

static void upload(TbGuides *guides, TbVec3 eye) {
  int count = 2 * guides->lines.count;
  Vertex *vertices = tb_alloc(count * sizeof *vertices);
  uint32_t *indices = tb_alloc(count * sizeof *indices);
  for (int i = 0; i < count; i++) {
    TbVec3 at = tb_sub(guides->lines.items[i / 2].ends[i % 2], eye);
    TbColor color = guides->lines.items[i / 2].colors[i % 2];
    vertices[i] = (Vertex){{at.x, at.y, at.z}, {color.r, color.g, color.b, color.a}};
    indices[i] = i;
  }
  tb_vertex_array_write(&guides->vertex_array, &LAYOUT, vertices, count, indices, count,
                        TB_WRITTEN_EACH_DRAW);
  free(vertices);
  free(indices);
}

void tb_guides_draw(TbGuides *guides, const TbLens *lens) {
  const TbView3D *view = &lens->views->deep;
  if (guides->lines.count == 0) return;
  if (!guides->program.handle) guides->program = tb_program_create("guide", "");
  upload(guides, view->eye);
  tb_program_use(guides->program);
  tb_uniform_mat3(guides->program, "view_axes", view->axes);
  tb_uniform_vec3(guides->program, "lens", tb_vec3(view->spread.x, view->spread.y, view->near));
  tb_gpu_set_state(&(TbRenderState){.blend = TB_BLEND_MODE_STRAIGHT,
                                    .depth_test = TB_DEPTH_LESS_OR_EQUAL,
                                    .line_width = tb_max(1, lens->pixel_scale)});
  tb_gpu_draw(&guides->vertex_array, TB_LINES, (TbSpan){0, 2 * guides->lines.count});
}

void tb_guides_free(TbGuides *guides) { tb_array_free(&guides->lines); }
