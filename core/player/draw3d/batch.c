#include "player/draw3d/batch.h"

// As shaders/3d/vertex.glsl declares them.
static const TbVertexLayout INSTANCE_LAYOUT = {
    sizeof(TbInstance),
    {
        {4, 3, TB_FLOATS, offsetof(TbInstance, position)},
        {5, 4, TB_FLOATS, offsetof(TbInstance, rotation)},
        {6, 3, TB_FLOATS, offsetof(TbInstance, scale)},
        {7, 4, TB_NORMALIZED_BYTES, offsetof(TbInstance, color)},
        {8, 3, TB_FLOATS, offsetof(TbInstance, glow)},
        {10, 4, TB_FLOATS, offsetof(TbInstance, region)},
        {11, 3, TB_FLOATS, offsetof(TbInstance, pose)},
    },
};

void tb_batch_add(TbBatch3D *batch, const TbDrawItem *item) {
  tb_array_push(&batch->instances, item->instance);
  batch->sample = item;
}

static bool is_shadow(TbBatchUse use) { return use == TB_BATCH_SUN_SHADOW || use == TB_BATCH_LAMP_SHADOW; }

// Pixels that come out clearer than this, before the entity's opacity, are left out.
static double least_alpha(const TbDrawItem *item, TbBatchUse use) {
  if (is_shadow(use)) return item->is_blended || item->has_shader ? 0.5 : 0;
  return item->is_solid_share ? 254.5 / 255 : 0;
}

int tb_batch_features(const TbBatch3D *batch, TbBatchUse use) {
  const TbDrawItem *item = batch->sample;
  int features = is_shadow(use) ? TB_DEPTH_ONLY : 0;
  if (item->cutoff > 0 || least_alpha(item, use) > 0) features |= TB_ALPHA_TESTED;
  if (item->texture && (!is_shadow(use) || features & TB_ALPHA_TESTED)) features |= TB_TEXTURED;
  if (item->drawable->image) features |= TB_BILLBOARD;
  if (item->drawable->posed_in) features |= item->is_skinned ? TB_POSED | TB_SKINNED : TB_POSED;
  if (item->effect) features |= TB_EFFECT;
  if (tb_drawable_is_plane(item->drawable)) features |= TB_INFINITE_PLANE;
  if (item->blend != TB_BLEND_ALPHA && !is_shadow(use))
    features |= item->blend == TB_BLEND_ADD ? TB_ADDS : TB_MULTIPLIES;
  return features;
}

static void bind_pose(const TbDrawItem *item, TbDrawList *items, TbProgram program) {
  TbSamplerCache *samplers = &items->resources.textures->samplers;
  TbDeformationLayout layout = item->part->layout;
  TbSampler exact = {.is_nearest = true};
  tb_texture_bind(&items->poses.texture, TB_POSES_UNIT, exact, samplers);
  tb_texture_bind(&items->resources.models->items[item->model].deformations, TB_DEFORMATIONS_UNIT, exact,
                  samplers);
  tb_uniform_texture_unit(program, "poses", TB_POSES_UNIT);
  tb_uniform_texture_unit(program, "deformations", TB_DEFORMATIONS_UNIT);
  tb_uniform_integers(program, "first_record", (int[]){layout.first_vertex, layout.first_texel}, 2);
  tb_uniform_integers(program, "record_texels",
                      (int[]){layout.record_texels, layout.joint_texels, layout.target_texels}, 3);
}

static void bind_surface(const TbDrawItem *item, TbBatchUse use, TbProgram program) {
  // Tiles start at a box's corner, so that one of the tile's size shows it whole.
  bool is_box = !item->drawable->mesh && item->drawable->shape.kind == TB_SHAPE_BOX;
  tb_uniform_vec3(program, "tile_origin", is_box ? tb_vec3(-1, 1, -1) : TB_ZERO);
  tb_uniform_vec2(program, "cutoffs", item->cutoff, least_alpha(item, use));
  tb_uniform_float(program, "blends", item->is_blended);
  if (tb_drawable_is_plane(item->drawable)) tb_uniform_vec3(program, "grid", item->grid);
}

static TbBlendMode blend_mode(const TbDrawItem *item, TbBatchUse use) {
  static const TbBlendMode modes[] = {[TB_BLEND_ALPHA] = TB_BLEND_MODE_STRAIGHT,
                                      [TB_BLEND_ADD] = TB_BLEND_MODE_PREMULTIPLIED,
                                      [TB_BLEND_MULTIPLY] = TB_BLEND_MODE_MULTIPLY};
  bool blends = use == TB_BATCH_WIRES || (use == TB_BATCH_FACES && item->queue > TB_QUEUE_PLANE);
  return blends ? modes[item->blend] : TB_BLEND_MODE_NONE;
}

int tb_batch_draw(TbBatch3D *batch, TbBatchUse use, TbDrawList *items, TbProgram program,
                  TbRenderState state) {
  const TbDrawItem *item = batch->sample;
  const TbCachedModel *model = &items->resources.models->items[item->model];
  bind_surface(item, use, program);
  if (item->drawable->posed_in) bind_pose(item, items, program);
  tb_instance_buffer_write(&batch->buffer, &INSTANCE_LAYOUT, batch->instances.items, batch->instances.count);
  batch->instances.count = 0;
  batch->sample = NULL;

  bool as_edges = use == TB_BATCH_WIRES && !tb_drawable_is_plane(item->drawable);
  TbSpan indices = as_edges ? model->edges : item->part->faces;
  if (is_shadow(use) && model->coarse_faces.count > 0) indices = model->coarse_faces;
  state.blend = blend_mode(item, use);
  state.writes_depth = state.blend == TB_BLEND_MODE_NONE;
  state.is_mirrored = item->is_mirrored;
  int calls = use == TB_BATCH_FACES && tb_item_shows_backs_first(item) ? 2 : 1;
  for (int i = 0; i < calls; i++) {
    // A wall stops a lamp whichever way it faces.
    state.culls_back_faces = calls == 2 ? i == 1 : use != TB_BATCH_LAMP_SHADOW && !item->is_two_sided;
    state.culls_front_faces = calls == 2 && i == 0;
    tb_gpu_set_state(&state);
    tb_gpu_draw_instanced(&model->vertex_array, as_edges ? TB_LINES : TB_TRIANGLES, indices, &batch->buffer);
  }
  return calls;
}
