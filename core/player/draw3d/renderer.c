#include "player/draw3d/renderer.h"

#include "player/draw3d/materials.h"

typedef struct Pass {
  const TbView3D *view;
  int index;                       // a cascade, TB_VIEW_PASS or TB_LAMPS_PASS
  double wire;                     // the opacity of unlit edges, or 0 for lit faces
  TbRenderState state;             // to which each item adds its own blending and culling
  TbProgram program;               // the one in use
  const TbShadowView *shadow_view; // NULL in the view
  bool is_lamplit;                 // a lamp reaches something in the batch
} Pass;

// One program is made now, so that a driver that cannot compile them is refused with a reason.
bool tb_renderer_3d_init(TbRenderer3D *renderer) {
  renderer->quality = tb_quality_choose();
  return tb_mesh_program(&renderer->programs, TB_SHADOWED | (renderer->quality.is_fast ? TB_ONE_TAP : 0))
             .handle != 0;
}

void tb_renderer_3d_free(TbRenderer3D *renderer) {
  tb_model_cache_free(&renderer->models);
  tb_draw_list_free(&renderer->items);
  tb_array_free(&renderer->batch.instances);
  tb_array_free(&renderer->effects.material.numbers);
  tb_particles_3d_free(&renderer->particles);
  tb_array_free(&renderer->lamps);
  tb_array_free(&renderer->ranked_lamps);
  tb_lamp_grid_free(&renderer->lamp_grid);
  tb_lamp_shadows_free(&renderer->lamp_shadows);
  tb_programs_3d_free(&renderer->programs);
}

static int lighting_features(const TbRenderer3D *renderer, const Pass *pass) {
  int features =
      tb_material_features(renderer->batch.sample->material) | (renderer->sky.image ? TB_SKYLIT : 0);
  if (features & TB_UNLIT) return features;
  if (renderer->lighting.has_shadows) features |= TB_SHADOWED;
  if (pass->is_lamplit)
    features |= renderer->lamp_shadows.count > 0 ? TB_LAMPLIT | TB_LAMP_SHADOWED : TB_LAMPLIT;
  return renderer->quality.is_fast ? features | TB_ONE_TAP : features;
}

static TbBatchUse use_of(const Pass *pass) {
  if (pass->index == TB_VIEW_PASS) return pass->wire > 0 ? TB_BATCH_WIRES : TB_BATCH_FACES;
  return pass->index == TB_LAMPS_PASS ? TB_BATCH_LAMP_SHADOW : TB_BATCH_SUN_SHADOW;
}

static int features_of(const TbRenderer3D *renderer, const Pass *pass) {
  int features = tb_batch_features(&renderer->batch, use_of(pass));
  if (pass->index != TB_VIEW_PASS) return features;
  return features | (pass->wire > 0 ? TB_UNLIT : lighting_features(renderer, pass));
}

static void use_program(TbRenderer3D *renderer, Pass *pass, int features) {
  TbProgram program = tb_effect_program(&renderer->effects, renderer->resources.world,
                                        renderer->batch.sample->effect, features);
  if (!program.handle) program = tb_mesh_program(&renderer->programs, features);
  if (program.handle == pass->program.handle) return;
  pass->program = program;
  tb_program_begin(program, pass->view, &renderer->lighting);
  tb_uniform_float(program, "wire", pass->wire);
  TbSamplerCache *samplers = &renderer->resources.textures->samplers;
  if (features & TB_DEPTH_ONLY) tb_uniform_vec4s(program, "shadow_rows", &pass->shadow_view->rows[0][0], 4);
  if (features & TB_SHADOWED) tb_shadows_bind(&renderer->shadows, program, samplers);
  if (features & TB_LAMPLIT) tb_lamp_grid_bind(&renderer->lamp_grid, program, samplers);
  if (features & TB_LAMP_SHADOWED) tb_lamp_shadows_bind(&renderer->lamp_shadows, program, samplers);
  if (features & TB_SKYLIT) tb_sky_bind(&renderer->sky, program, &renderer->lighting, samplers);
}

static void flush(TbRenderer3D *renderer, Pass *pass) {
  const TbDrawItem *sample = renderer->batch.sample;
  if (!sample) return;
  int features = features_of(renderer, pass);
  pass->is_lamplit = false;
  use_program(renderer, pass, features);
  tb_material_bind(sample, features, pass->program, renderer->resources.textures, renderer->quality);
  if (sample->effect) tb_effect_bind(&renderer->effects, sample, pass->program);
  renderer->draw_calls +=
      tb_batch_draw(&renderer->batch, use_of(pass), &renderer->items, pass->program, pass->state);
}

static void draw_particles_beyond(TbRenderer3D *renderer, Pass *pass, double distance) {
  if (!tb_particles_3d_lie_beyond(&renderer->particles, distance)) return;
  flush(renderer, pass);
  renderer->draw_calls += tb_particles_3d_draw(&renderer->particles, distance, pass->view,
                                               &renderer->lighting, renderer->resources.textures);
  pass->program = (TbProgram){0};
}

static void draw_items(TbRenderer3D *renderer, Pass pass, const TbDrawItem *const *items, int count,
                       TbRenderQueue first, TbRenderQueue last) {
  bool has_particles = use_of(&pass) == TB_BATCH_FACES && last == TB_QUEUE_TRANSPARENT;
  for (int i = 0; i < count; i++) {
    const TbDrawItem *item = items[i];
    if (!(item->passes & 1 << pass.index) || item->queue < first || item->queue > last) continue;
    if (has_particles && item->queue == TB_QUEUE_TRANSPARENT)
      draw_particles_beyond(renderer, &pass, item->distance);
    if (renderer->batch.sample && !tb_draw_items_match(renderer->batch.sample, item)) flush(renderer, &pass);
    tb_batch_add(&renderer->batch, item);
    if (use_of(&pass) == TB_BATCH_FACES && !pass.is_lamplit)
      pass.is_lamplit = tb_lamp_grid_reaches(&renderer->lamp_grid, item->bounds);
  }
  flush(renderer, &pass);
  if (has_particles) draw_particles_beyond(renderer, &pass, 0);
}

static void draw_queues(TbRenderer3D *renderer, Pass pass, TbRenderQueue first, TbRenderQueue last) {
  draw_items(renderer, pass, renderer->items.sorted.items, renderer->items.sorted.count, first, last);
}

// What lies between a light and its map is flattened against the map, and still casts.
static Pass begin_shadow_pass(const TbView3D *view, int index, const TbShadowView *shadow_view) {
  tb_gpu_set_viewport(shadow_view->area);
  return (Pass){view, index, .state = {.depth_test = TB_DEPTH_LESS, .clamps_depth = true},
                .shadow_view = shadow_view};
}

static void draw_sun_shadows(TbRenderer3D *renderer) {
  TbTargetBinding picture = tb_target_binding();
  tb_shadows_clear(&renderer->shadows);
  for (int cascade = 0; cascade < TB_CASCADES; cascade++) {
    TbShadowView shadow_view = tb_shadows_view(&renderer->shadows, cascade);
    draw_queues(renderer, begin_shadow_pass(renderer->view, cascade, &shadow_view), TB_QUEUE_OPAQUE,
                TB_QUEUE_TRANSPARENT);
  }
  tb_target_restore(picture);
}

static void draw_lamp_casters(void *renderer, const TbCasters *casters, const TbShadowView *shadow_view) {
  draw_items(renderer, begin_shadow_pass(((TbRenderer3D *)renderer)->view, TB_LAMPS_PASS, shadow_view),
             casters->items, casters->count, TB_QUEUE_OPAQUE, TB_QUEUE_TRANSPARENT);
}

// Makes all that the view's pixels will read, and sorts the gathered items on the way.
static void prepare_light(TbRenderer3D *renderer, const TbView3D *view) {
  bool is_fast = renderer->quality.is_fast, sun_casts = renderer->lighting.has_shadows;
  int sun_side = is_fast ? 640 : tb_target_binding().viewport.height > 800 ? 2048 : 1024;
  tb_sky_prepare(&renderer->sky, &renderer->lighting, renderer->resources.textures);
  tb_lamps_rank(&renderer->ranked_lamps, &renderer->lamps, view->eye);
  tb_lamp_shadows_choose(&renderer->lamp_shadows, &renderer->ranked_lamps, view, is_fast ? 256 : 384);
  tb_lamp_grid_fill(&renderer->lamp_grid, &renderer->ranked_lamps, view);
  tb_lamp_shadows_claim(&renderer->lamp_shadows, &renderer->items);
  if (sun_casts)
    tb_shadows_fit(&renderer->shadows, view, &renderer->lighting, renderer->items.extent, sun_side);
  tb_draw_list_sort(&renderer->items, sun_casts ? &renderer->shadows : NULL);
  if (sun_casts) draw_sun_shadows(renderer);
  tb_lamp_shadows_update(&renderer->lamp_shadows, &renderer->items, renderer->lighting.units_per_meter,
                         draw_lamp_casters, renderer);
}

void tb_draw_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, bool under_wires) {
  Pass pass = {.view = view,
               .index = TB_VIEW_PASS,
               .state = {.depth_test = TB_DEPTH_LESS, .biases_depth = under_wires}};
  tb_draw_list_gather(&renderer->items, &renderer->resources, list, view);
  renderer->view = view;
  prepare_light(renderer, view);
  draw_queues(renderer, pass, TB_QUEUE_OPAQUE, TB_QUEUE_PLANE);
  if (renderer->lighting.has_sky)
    tb_sky_draw(&renderer->sky, view, &renderer->lighting, &renderer->resources.textures->samplers);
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
