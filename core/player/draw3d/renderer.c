#include "player/draw3d/renderer.h"

// As shaders/mesh.vert.glsl declares them.
static const TbVertexLayout INSTANCE_LAYOUT = {
    sizeof(TbInstance),
    {
        {4, 3, TB_FLOATS, offsetof(TbInstance, position)},
        {5, 4, TB_FLOATS, offsetof(TbInstance, rotation)},
        {6, 3, TB_FLOATS, offsetof(TbInstance, scale)},
        {7, 4, TB_NORMALIZED_BYTES, offsetof(TbInstance, color)},
        {8, 3, TB_FLOATS, offsetof(TbInstance, glow)},
    },
};

typedef struct Pass {
  const TbView3D *view;
  int index;           // a cascade, or TB_VIEW_PASS
  double wire;         // the opacity of unlit edges, or 0 for lit faces
  TbRenderState state; // to which each item adds its own blending and culling
  TbProgram program;   // the one in use
} Pass;

// One program is made now, so that a driver that cannot compile them is refused with a reason.
bool tb_renderer_3d_init(TbRenderer3D *renderer) {
  renderer->quality = tb_quality_choose();
  renderer->programs.has_one_tap = renderer->quality.is_fast;
  return tb_mesh_program(&renderer->programs, TB_SHADOWED).handle != 0;
}

void tb_renderer_3d_free(TbRenderer3D *renderer) {
  tb_model_cache_free(&renderer->models);
  tb_draw_list_free(&renderer->items);
  tb_array_free(&renderer->instances);
}

static bool is_two_sided(const TbDrawable *drawable) {
  TbShapeSource source = tb_shape_type(drawable->shape.kind)->source;
  return drawable->mesh || source == TB_FROM_TRIANGLES || source == TB_FROM_GRID;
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
  TbProgram program = tb_mesh_program(&renderer->programs, features);
  if (program.handle == pass->program.handle) return;
  pass->program = program;
  tb_program_begin(program, pass->view, &renderer->lighting);
  tb_uniform_float(program, "wire", pass->wire);
  if (features & TB_DEPTH_ONLY) tb_shadows_draw_into(&renderer->shadows, program, pass->index);
  if (features & TB_SHADOWED)
    tb_shadows_bind(&renderer->shadows, program, &renderer->resources.textures->samplers);
}

static void use_texture(TbRenderer3D *renderer, const TbDrawItem *item, const Pass *pass) {
  TbSampler sampler = item->sampler;
  sampler.mipmaps = renderer->quality.is_fast ? TB_MIPMAPS_NEAREST : TB_MIPMAPS_LINEAR;
  sampler.is_anisotropic = true;
  tb_texture_bind(item->texture, TB_IMAGE_UNIT, sampler, &renderer->resources.textures->samplers);
  // Tiles start at a box's corner, so that one of the tile's size shows it whole.
  bool is_box = !item->drawable->mesh && item->drawable->shape.kind == TB_SHAPE_BOX;
  tb_uniform_vec3(pass->program, "tile_origin", is_box ? tb_vec3(-1, 1, -1) : TB_ZERO);
  tb_uniform_float(pass->program, "cutoff", cutoff_of(item, pass));
  tb_uniform_float(pass->program, "is_opaque", !item->material->is_blended);
}

static void draw_model(const TbCachedModel *model, const TbDrawItem *sample, const Pass *pass,
                       const TbInstanceBuffer *instances) {
  TbSpan indices = sample->drawable->mesh ? sample->material->points : model->faces;
  bool as_edges = pass->wire > 0 && !tb_drawable_is_plane(sample->drawable);
  if (as_edges) indices = model->edges;
  if (pass->index != TB_VIEW_PASS && model->coarse_faces.count > 0) indices = model->coarse_faces;
  tb_gpu_draw_instanced(&model->vertex_array, as_edges ? TB_LINES : TB_TRIANGLES, indices, instances);
}

// Draws the gathered instances, which all match `sample`.
static void flush(TbRenderer3D *renderer, const TbDrawItem *sample, Pass *pass) {
  const TbCachedModel *model = &renderer->models.items[sample->model];
  const float *emitted = sample->material->emission;
  TbVec3 emission = {emitted[0], emitted[1], emitted[2]};
  int features = features_of(renderer, sample, pass);
  use_program(renderer, pass, features);
  if (features & TB_TEXTURED) use_texture(renderer, sample, pass);
  if (features & TB_INFINITE_PLANE) tb_uniform_vec3(pass->program, "grid", sample->grid);
  tb_uniform_vec3(pass->program, "emission", tb_times(emission, emission));
  bool blends = pass->index == TB_VIEW_PASS && (sample->queue > TB_QUEUE_PLANE || pass->wire > 0);
  pass->state.blend = blends ? TB_BLEND_MODE_STRAIGHT : TB_BLEND_MODE_NONE;
  pass->state.writes_depth = !blends;
  pass->state.culls_back_faces = !is_two_sided(sample->drawable);
  tb_gpu_set_state(&pass->state);
  tb_instance_buffer_write(&renderer->instance_buffer, &INSTANCE_LAYOUT, renderer->instances.items,
                           renderer->instances.count);
  draw_model(model, sample, pass, &renderer->instance_buffer);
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

// Sorts the items on the way. What lies sunward of a map is flattened against it, and still casts.
static void draw_shadows(TbRenderer3D *renderer, const TbView3D *view) {
  TbTargetBinding picture = tb_target_binding();
  int side = renderer->quality.is_fast ? 640 : picture.viewport.height > 800 ? 2048 : 1024;
  tb_shadows_fit(&renderer->shadows, view, &renderer->lighting, renderer->items.extent, side);
  tb_draw_list_sort(&renderer->items, &renderer->shadows);
  tb_shadows_clear(&renderer->shadows);
  Pass pass = {.view = view, .state = {.depth_test = TB_DEPTH_LESS, .clamps_depth = true}};
  for (pass.index = 0; pass.index < TB_CASCADES; pass.index++)
    draw_queues(renderer, pass, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
  tb_target_restore(picture);
}

void tb_draw_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, bool under_wires) {
  Pass pass = {.view = view,
               .index = TB_VIEW_PASS,
               .state = {.depth_test = TB_DEPTH_LESS, .biases_depth = under_wires}};
  tb_draw_list_gather(&renderer->items, &renderer->resources, list, view);
  if (renderer->lighting.has_shadows)
    draw_shadows(renderer, view);
  else
    tb_draw_list_sort(&renderer->items, NULL);
  draw_queues(renderer, pass, TB_QUEUE_OPAQUE, TB_QUEUE_PLANE);
  if (renderer->lighting.has_sky) tb_draw_sky(&renderer->programs, view, &renderer->lighting);
  draw_queues(renderer, pass, TB_QUEUE_TRANSPARENT_PLANE, TB_QUEUE_TRANSPARENT);
}

void tb_draw_wires_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, double width) {
  const double hidden_opacity = 0.16;
  tb_draw_list_gather(&renderer->items, &renderer->resources, list, view);
  tb_draw_list_sort(&renderer->items, NULL);
  Pass hidden = {view, TB_VIEW_PASS, hidden_opacity,
                 .state = {.depth_test = TB_DEPTH_GREATER_OR_EQUAL, .line_width = width}};
  Pass shown = {view, TB_VIEW_PASS, 1, .state = {.depth_test = TB_DEPTH_LESS, .line_width = width}};
  draw_queues(renderer, hidden, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
  draw_queues(renderer, shown, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
}
