// Each node lies within the sum of the longest translations above it, whatever their rotations.
#include "features/models/rig/reach.h"

// Room for a spline to overshoot its keys.
#define MARGIN 1.1

typedef struct Extent {
  double distance, scale; // the most that any key has: first its own, and then in the model's axes
} Extent;

static double stretch_of(TbMat3 m) { return tb_max(tb_length(m.x), tb_max(tb_length(m.y), tb_length(m.z))); }

static void take_keys(const TbModelChannel *channel, Extent *extent) {
  bool is_cubic = channel->interpolation == TB_INTERPOLATION_CUBIC;
  if (channel->path != TB_CHANNEL_TRANSLATION && channel->path != TB_CHANNEL_SCALE) return;
  for (size_t key = 0; key < (size_t)channel->key_count; key++) {
    TbVec3 value = tb_widen(&channel->values[3 * (is_cubic ? 3 * key + 1 : key)]);
    if (channel->path == TB_CHANNEL_TRANSLATION)
      extent->distance = tb_max(extent->distance, tb_length(value));
    else
      extent->scale = tb_max(extent->scale, stretch_of(tb_mat3_diagonal(value)));
  }
}

static double reach_of_vertex(const TbModelData *model, const Extent *extents, int node,
                              const TbMeshPrimitive *primitive, int vertex) {
  const TbModelNode *data = &model->nodes.items[node];
  TbVec3 point = tb_widen(primitive->positions[vertex]);
  double morphed = 0, reach = 0;
  for (int i = 0; i < data->weights.count; i++)
    if (primitive->targets[i].positions)
      morphed += tb_length(tb_widen(primitive->targets[i].positions[vertex]));
  if (data->skin == TB_NONE)
    return extents[node].distance + extents[node].scale * (tb_length(point) + morphed);
  const TbSkin *skin = &model->skins.items[data->skin];
  const TbInfluences *influences = &primitive->influences[vertex];
  for (int i = 0; i < TB_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
    const TbAffine *bind = &skin->inverse_binds[influences->joints[i]];
    Extent joint = extents[skin->joints[influences->joints[i]]];
    double radius =
        tb_length(tb_affine_apply(bind, point)) + (morphed > 0 ? morphed * stretch_of(bind->linear) : 0);
    reach = tb_max(reach, joint.distance + joint.scale * radius);
  }
  return reach;
}

static double measure(const TbModelData *model) {
  Extent *extents = tb_alloc((size_t)model->nodes.count * sizeof *extents);
  for (int i = 0; i < model->nodes.count; i++) {
    const TbAffine *local = &model->nodes.items[i].local_matrix;
    extents[i] = (Extent){tb_length(local->translation), stretch_of(local->linear)};
  }
  tb_array_each (clip, &model->clips) {
    tb_array_each (channel, &clip->channels) take_keys(channel, &extents[channel->node]);
  }
  double reach = 0;
  for (int i = 0; i < model->nodes.count; i++) {
    int parent = model->nodes.items[i].parent;
    if (parent == TB_NONE) continue;
    Extent above = extents[parent];
    extents[i] = (Extent){above.distance + above.scale * extents[i].distance, above.scale * extents[i].scale};
  }
  for (int node = 0; node < model->nodes.count; node++) {
    if (model->nodes.items[node].mesh == TB_NONE) continue;
    TbSpan span = model->meshes.items[model->nodes.items[node].mesh].primitives;
    for (int i = span.first; i < span.first + span.count; i++)
      for (int vertex = 0; vertex < model->primitives.items[i].vertex_count; vertex++)
        reach = tb_max(reach, reach_of_vertex(model, extents, node, &model->primitives.items[i], vertex));
  }
  free(extents);
  return reach * MARGIN;
}

double tb_rig_reach(TbRig *rig) {
  if (rig->reach == 0) rig->reach = tb_clamp(measure(rig->model), 1e-9, TB_MAX_POSITION);
  return rig->reach;
}
