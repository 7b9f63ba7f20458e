#include "player/draw3d/renderer.h"

enum {
  INSTANCE_POSITION = TB_MODEL_ATTRIBUTES,
  INSTANCE_ROTATION,
  INSTANCE_SIZE,
  INSTANCE_COLOR,
  INSTANCE_FINISH
};

typedef struct Pass {
  const TbView3D *view;
  int index;      // a cascade, or TB_VIEW_PASS
  double wire;    // the opacity of unlit edges, or 0 for lit faces
  GLuint program; // the one in use
} Pass;

// One program is made now, so that a driver that cannot compile them is refused with a reason.
bool tb_renderer_3d_init(TbRenderer3D *renderer) {
  glGenBuffers(1, &renderer->instance_buffer);
  renderer->quality = tb_quality_choose();
  renderer->programs.has_one_tap = renderer->quality.is_fast;
  return tb_mesh_program(&renderer->programs, TB_SHADOWED);
}

void tb_renderer_3d_free(TbRenderer3D *renderer) {
  tb_model_cache_free(&renderer->models);
  tb_draw_list_free(&renderer->items);
  tb_array_free(&renderer->instances);
}

static void set_enabled(GLenum feature, bool enabled) {
  if (enabled)
    glEnable(feature);
  else
    glDisable(feature);
}

static bool is_two_sided(const TbDrawable *drawable) {
  TbShapeKind kind = drawable->shape.kind;
  return drawable->mesh || kind == TB_SHAPE_TRIMESH || kind == TB_SHAPE_HEIGHTFIELD;
}

// Clear pixels of a blended texture cast no shadow either.
static double cutoff_of(const TbDrawItem *item, const Pass *pass) {
  bool has_holes = item->material->is_blended && item->texture && !item->texture->is_opaque;
  return pass->index != TB_VIEW_PASS && has_holes ? 0.5 : item->cutoff;
}

static int features_of(const TbRenderer3D *renderer, const TbDrawItem *item, const Pass *pass) {
  int features = cutoff_of(item, pass) > 0 ? TB_TEXTURED | TB_ALPHA_TESTED : 0;
  if (pass->index != TB_VIEW_PASS) return features | TB_DEPTH_ONLY;
  if (item->texture) features |= TB_TEXTURED;
  if (tb_drawable_is_plane(item->drawable)) features |= TB_INFINITE_PLANE;
  return renderer->lighting.has_shadows ? features | TB_SHADOWED : features;
}

static void use_program(TbRenderer3D *renderer, Pass *pass, int features) {
  GLuint program = tb_mesh_program(&renderer->programs, features);
  if (program == pass->program) return;
  pass->program = program;
  tb_program_begin(program, pass->view, &renderer->lighting);
  tb_uniform_number(program, "wire", pass->wire);
  if (features & TB_DEPTH_ONLY) tb_shadows_draw_into(&renderer->shadows, program, pass->index);
  if (features & TB_SHADOWED) tb_shadows_bind(&renderer->shadows, program);
}

static GLuint make_sampler(TbSampler wanted, TbQuality quality) {
  static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  GLuint sampler;
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, wanted.is_pixelated ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                      quality.is_fast ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[wanted.wrap[0]]);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[wanted.wrap[1]]);
  // Ground is seen at a slant, which blurs it. The proper cure is too slow in software.
  if (!quality.is_software && !wanted.is_pixelated &&
      epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
    glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  else
    glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, -0.5f);
  return sampler;
}

static void use_texture(TbRenderer3D *renderer, const TbDrawItem *item, const Pass *pass) {
  TbSampler wanted = item->sampler;
  GLuint *sampler = &renderer->samplers[wanted.wrap[0]][wanted.wrap[1]][wanted.is_pixelated];
  if (!*sampler) *sampler = make_sampler(wanted, renderer->quality);
  tb_textures_bind(renderer->resources.textures, item->texture, TB_IMAGE_UNIT, TB_SAMPLE_MIPMAPS);
  glBindSampler(TB_IMAGE_UNIT, *sampler);
  // Tiles start at a box's corner, so that one of the tile's size shows it whole.
  bool is_box = !item->drawable->mesh && item->drawable->shape.kind == TB_SHAPE_BOX;
  tb_uniform_vector(pass->program, "tile_origin", is_box ? tb_vec3(-1, 1, -1) : TB_ZERO);
  tb_uniform_number(pass->program, "cutoff", cutoff_of(item, pass));
  tb_uniform_number(pass->program, "solid", !item->material->is_blended);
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
  tb_gl_attribute(INSTANCE_FINISH, 3, GL_FLOAT, stride, offsetof(TbInstance, glow));
  for (int location = INSTANCE_POSITION; location <= INSTANCE_FINISH; location++)
    glVertexAttribDivisor(location, 1);
}

static void draw_model(const TbCachedModel *model, const TbDrawItem *sample, const Pass *pass,
                       int instances) {
  TbSpan indices = sample->drawable->mesh ? sample->material->points : model->faces;
  bool as_edges = pass->wire > 0 && !tb_drawable_is_plane(sample->drawable);
  if (as_edges) indices = model->edges;
  if (pass->index != TB_VIEW_PASS && model->coarse_faces.count > 0) indices = model->coarse_faces;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const void *first = (const void *)(indices.first * sizeof(uint32_t));
  glDrawElementsInstanced(as_edges ? GL_LINES : GL_TRIANGLES, indices.count, GL_UNSIGNED_INT, first,
                          instances);
}

// Draws the gathered instances, which all match `sample`.
static void flush(TbRenderer3D *renderer, const TbDrawItem *sample, Pass *pass) {
  const TbCachedModel *model = &renderer->models.items[sample->model];
  const float *emitted = sample->material->emission;
  TbVec3 emission = {emitted[0], emitted[1], emitted[2]};
  int features = features_of(renderer, sample, pass);
  use_program(renderer, pass, features);
  if (features & TB_TEXTURED) use_texture(renderer, sample, pass);
  if (features & TB_INFINITE_PLANE) tb_uniform_vector(pass->program, "grid", sample->grid);
  tb_uniform_vector(pass->program, "emission", tb_times(emission, emission));
  bool blends = pass->index == TB_VIEW_PASS && (sample->queue > TB_QUEUE_PLANE || pass->wire > 0);
  set_enabled(GL_BLEND, blends);
  glDepthMask(!blends);
  set_enabled(GL_CULL_FACE, !is_two_sided(sample->drawable));
  glBindVertexArray(model->vertex_array);
  bind_instances(renderer);
  draw_model(model, sample, pass, renderer->instances.count);
  renderer->instances.count = 0;
  renderer->draw_calls++;
}

static void draw_queues(TbRenderer3D *renderer, Pass pass, TbRenderQueue first, TbRenderQueue last) {
  const TbDrawItem *sample = NULL;
  tb_array_each (each, &renderer->items.sorted) {
    const TbDrawItem *item = *each;
    if (!(item->passes & 1 << pass.index) || item->queue < first || item->queue > last) continue;
    if (sample && !tb_draw_items_match(sample, item)) flush(renderer, sample, &pass);
    tb_array_push(&renderer->instances, item->instance);
    sample = item;
  }
  if (sample) flush(renderer, sample, &pass);
}

// Puts back the state that the rest of the player draws with.
static void finish(void) {
  glDepthMask(GL_TRUE);
  glEnable(GL_BLEND);
  glDisable(GL_CULL_FACE);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glBindSampler(TB_IMAGE_UNIT, 0);
}

// Sorts the items on the way. What lies sunward of a map is flattened against it, and still casts.
static void draw_shadows(TbRenderer3D *renderer, const TbView3D *view) {
  GLint picture = 0, area[4] = {0};
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
  glGetIntegerv(GL_VIEWPORT, area);
  int side = renderer->quality.is_fast ? 640 : area[3] > 800 ? 2048 : 1024;
  tb_shadows_fit(&renderer->shadows, view, &renderer->lighting, renderer->items.extent, side);
  tb_draw_list_sort(&renderer->items, &renderer->shadows);
  tb_shadows_clear(&renderer->shadows);
  glEnable(GL_DEPTH_CLAMP);
  for (int i = 0; i < TB_CASCADES; i++)
    draw_queues(renderer, (Pass){.view = view, .index = i}, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
  glDisable(GL_DEPTH_CLAMP);
  glBindFramebuffer(GL_FRAMEBUFFER, picture);
  glViewport(area[0], area[1], area[2], area[3]);
}

void tb_draw_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, bool under_wires) {
  Pass pass = {.view = view, .index = TB_VIEW_PASS};
  tb_draw_list_gather(&renderer->items, &renderer->resources, list, view);
  glEnable(GL_DEPTH_TEST);
  if (renderer->lighting.has_shadows)
    draw_shadows(renderer, view);
  else
    tb_draw_list_sort(&renderer->items, NULL);
  set_enabled(GL_POLYGON_OFFSET_FILL, under_wires);
  glPolygonOffset(1, 2);
  draw_queues(renderer, pass, TB_QUEUE_OPAQUE, TB_QUEUE_PLANE);
  if (renderer->lighting.has_sky) tb_draw_sky(&renderer->programs, view, &renderer->lighting);
  draw_queues(renderer, pass, TB_QUEUE_TRANSPARENT_PLANE, TB_QUEUE_TRANSPARENT);
  finish();
}

void tb_draw_wires_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, double width) {
  const double hidden_opacity = 0.16;
  tb_draw_list_gather(&renderer->items, &renderer->resources, list, view);
  tb_draw_list_sort(&renderer->items, NULL);
  glLineWidth(width);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GEQUAL);
  draw_queues(renderer, (Pass){view, TB_VIEW_PASS, hidden_opacity, 0}, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
  glDepthFunc(GL_LESS);
  draw_queues(renderer, (Pass){view, TB_VIEW_PASS, 1, 0}, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
  finish();
}
