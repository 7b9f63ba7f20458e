#include "features/models/poser.h"

#include "base/json.h"
#include "features/models/rig/sample.h"
#include "tumble/animator.h"
#include "world/hierarchy.h"

#define HALF_ROOT_TWO 0.70710678118654752440

static void release(void *annex) {
  TbPoser *poser = annex;
  tb_array_free(&poser->nodes);
  tb_array_free(&poser->work);
  tb_array_free(&poser->movers);
  tb_array_free(&poser->chain);
  tb_array_free(&poser->weights);
  tb_array_free(&poser->hidden);
}

static const TbAnnexType POSER = {.size = sizeof(TbPoser), .release = release};

TbPoser *tb_poser(TbWorld *world) { return tb_world_annex(world, &POSER); }

TbQuat tb_model_facing(const TbRecord *record) {
  static const TbQuat turns[] = {[TB_FACES_PLUS_Z] = {0, 1, 0, 0},
                                 [TB_FACES_MINUS_Z] = {0, 0, 0, 1},
                                 [TB_FACES_PLUS_X] = {0, HALF_ROOT_TWO, 0, HALF_ROOT_TWO},
                                 [TB_FACES_MINUS_X] = {0, -HALF_ROOT_TWO, 0, HALF_ROOT_TWO}};
  const TbCharacterAnimator3D *picker = tb_record_trait(record, TB_CHARACTER_ANIMATOR_3D);
  return picker ? turns[picker->facing] : TB_NO_ROTATION;
}

bool tb_link_drives(const TbRecord *record) {
  const TbNodeLink *link = tb_record_trait(record, TB_MODEL_NODE);
  const TbRigidBody *body = tb_record_trait(record, TB_RIGID_BODY_3D);
  const TbAnimator *animator = tb_record_trait(record, TB_ANIMATOR);
  if (link->drives || (body && body->type == TB_DYNAMIC)) return true;
  for (int i = 0; animator && i < animator->tracks.count; i++)
    if (animator->tracks.items[i].trait == TB_TRANSFORM) return true;
  return false;
}

static bool is_no_offset(const TbTransform *offset) {
  return tb_is_zero(offset->position) && tb_is_zero(offset->angles) && tb_equal(offset->scale, TB_ONES);
}

bool tb_link_has_offset(const TbNodeLink *link) { return !is_no_offset(&link->offset); }

int tb_animator_root_bone(const TbRig *rig, const TbModelAnimator *animator) {
  if (!animator->has_root_motion) return TB_NONE;
  return animator->root_bone ? tb_rig_node(rig, animator->root_bone) : rig->root_bone;
}

static void read_fallen_pose(TbPoser *poser) {
  const TbModelAnimator *animator = poser->animator;
  const TbTable *pose = &animator->fallen_pose;
  if (pose->columns != TB_FALLEN_COLUMNS || animator->rise_length <= 0) return;
  double seconds = animator->rise_time - (1 - poser->alpha) * poser->world->tick_length;
  poser->fallen_weight = 1 - tb_ease(TB_EASE_IN_OUT, tb_clamp(seconds / animator->rise_length, 0, 1));
  for (int row = 0; row < pose->rows; row++) {
    double node = pose->numbers[(size_t)row * TB_FALLEN_COLUMNS];
    if (node >= 0 && node < poser->work.count) poser->work.items[(int)node].fallen = row;
  }
}

static void read_animator(TbPoser *poser) {
  const TbModelAnimator *animator = poser->animator;
  const TbRig *rig = poser->rig;
  tb_layer_mix(rig, animator, &animator->base, poser->alpha, &poser->base);
  if (animator->upper.clip_name || animator->upper.fade_length > 0) {
    tb_layer_mix(rig, animator, &animator->upper, poser->alpha, &poser->upper);
    poser->upper_bone = animator->upper_bone ? tb_rig_node(rig, animator->upper_bone) : rig->upper_bone;
  }
  poser->root_bone = tb_animator_root_bone(rig, animator);
  read_fallen_pose(poser);
}

// A character has no ModelAnimator before its first tick, and so never has in the editor.
static void stand_idle(TbPoser *poser, const TbCharacterAnimator3D *picker) {
  const TbModelClip *idle = picker ? tb_rig_gait(poser->rig, picker, TB_GAIT_IDLE) : NULL;
  if (idle) poser->base.items[poser->base.count++] = (TbMixedClip){idle, .weight = 1};
}

static void read_links(TbPoser *poser) {
  tb_each_link (child, link, poser->world, poser->slot) {
    bool moves = tb_link_drives(tb_record(poser->world, child)) ? link->is_placed : tb_link_has_offset(link);
    int node = moves ? tb_rig_node(poser->rig, link->node_name) : TB_NONE;
    if (node == TB_NONE) continue;
    tb_array_push(&poser->movers, (TbNodeMover){node, child, poser->work.items[node].mover});
    poser->work.items[node].mover = poser->movers.count - 1;
  }
}

TbPoser *tb_poser_open(TbWorld *world, int slot, const TbRig *rig, double alpha) {
  TbPoser *poser = tb_poser(world);
  const TbRecord *record = tb_record(world, slot);
  poser->world = world;
  poser->rig = rig;
  poser->slot = slot;
  poser->alpha = world->tick > 0 ? tb_clamp(alpha, 0, 1) : 1;
  poser->animator = tb_record_trait(record, TB_MODEL_ANIMATOR);
  poser->base.count = poser->upper.count = poser->movers.count = 0;
  poser->upper_bone = poser->root_bone = TB_NONE;
  tb_array_resize(&poser->nodes, rig->model->nodes.count);
  tb_array_resize(&poser->work, rig->model->nodes.count);
  tb_array_each (work, &poser->work) *work = (TbNodeWork){TB_NONE, TB_NONE, false};
  if (poser->preview.entity == record->entity)
    poser->base.items[poser->base.count++] =
        (TbMixedClip){tb_rig_clip_by_key(rig, poser->preview.clip), poser->preview.time, .weight = 1};
  else if (poser->animator)
    read_animator(poser);
  else
    stand_idle(poser, tb_record_trait(record, TB_CHARACTER_ANIMATOR_3D));
  poser->facing = (TbAffine){tb_mat3_from_quat(tb_model_facing(record)), TB_ZERO};
  read_links(poser);
  return poser;
}

// The character goes where the clip would have taken the node.
static TbVec3 hold_in_place(const TbRig *rig, const TbModelClip *clip, int node, TbVec3 position) {
  if (tb_is_zero(tb_rig_travel(rig, clip, node))) return position;
  TbVec3 start = tb_sample_vector(tb_clip_channel(clip, node, TB_CHANNEL_TRANSLATION), 0);
  TbVec3 level = tb_rig_level_move(rig, node, tb_sub(position, start));
  int parent = rig->model->nodes.items[node].parent;
  if (parent == TB_NONE) return tb_sub(position, level);
  return tb_sub(position,
                tb_mat3_apply(tb_affine_invert(&rig->model->nodes.items[parent].rest).linear, level));
}

static TbFrame mix_node(const TbPoser *poser, const TbMix *mix, int node, TbFrame under) {
  TbFrame mixed = under;
  double total = 0;
  for (const TbMixedClip *part = mix->items; part < mix->items + mix->count; part++) {
    TbFrame frame = part->clip ? tb_sample_node(part->clip, node, part->time, under) : under;
    if (part->clip && node == poser->root_bone)
      frame.position = hold_in_place(poser->rig, part->clip, node, frame.position);
    total += part->weight;
    mixed = tb_frame_mix(mixed, frame, part->weight / total);
  }
  return mixed;
}

static bool is_upper(const TbPoser *poser, int node) {
  int bone = poser->upper_bone;
  return bone != TB_NONE && node >= bone && node < poser->rig->model->nodes.items[bone].end;
}

static bool frames_equal(TbFrame a, TbFrame b) {
  return tb_pose_equal(tb_frame_pose(a), tb_frame_pose(b)) && tb_equal(a.scale, b.scale);
}

static TbAffine local_matrix(const TbPoser *poser, int node) {
  const TbModelNode *data = &poser->rig->model->nodes.items[node];
  TbFrame frame = mix_node(poser, &poser->base, node, data->local);
  if (is_upper(poser, node))
    frame = tb_frame_mix(frame, mix_node(poser, &poser->upper, node, frame), poser->animator->upper_weight);
  int fallen = poser->work.items[node].fallen;
  if (fallen != TB_NONE) {
    const double *row = &poser->animator->fallen_pose.numbers[(size_t)fallen * TB_FALLEN_COLUMNS];
    TbFrame lying = {
        {row[1], row[2], row[3]}, tb_quat_normalize((TbQuat){row[4], row[5], row[6], row[7]}), frame.scale};
    frame = tb_frame_mix(frame, lying, poser->fallen_weight);
  }
  return frames_equal(frame, data->local) ? data->local_matrix : tb_affine_from_frame(frame);
}

static TbFrame offset_at(const TbNodeLink *link, double alpha) {
  TbTransform now = link->offset, before = link->drawn[0];
  const TbTransform *ticked = &link->drawn[1];
  bool glides = alpha < 1 && link->has_ticked && tb_equal(now.position, ticked->position) &&
                tb_equal(now.angles, ticked->angles) && tb_equal(now.scale, ticked->scale);
  TbFrame frame = {now.position, tb_quat_from_angles(now.angles), now.scale};
  if (!glides) return frame;
  return tb_frame_mix((TbFrame){before.position, tb_quat_from_angles(before.angles), before.scale}, frame,
                      alpha);
}

// An entity that drives the node settles where it is. Offsets then add to that.
static TbAffine apply_movers(const TbPoser *poser, int node, TbAffine matrix) {
  TbAffine socket = tb_rig_socket(poser->rig, node), offsets = TB_IDENTITY;
  TbAffine frame = tb_affine_compose(&matrix, &socket);
  for (int i = poser->work.items[node].mover; i != TB_NONE; i = poser->movers.items[i].next) {
    int slot = poser->movers.items[i].slot;
    const TbRecord *record = tb_record(poser->world, slot);
    if (tb_link_drives(record))
      frame = tb_affine_from_frame(tb_frame_local_at(poser->world, slot, poser->alpha));
    TbAffine offset = tb_affine_from_frame(offset_at(tb_record_trait(record, TB_MODEL_NODE), poser->alpha));
    offsets = tb_affine_compose(&offset, &offsets);
  }
  frame = tb_affine_compose(&frame, &offsets);
  socket = tb_affine_invert(&socket);
  return tb_affine_compose(&frame, &socket);
}

const TbAffine *tb_poser_node(TbPoser *poser, int node) {
  const TbModelNode *nodes = poser->rig->model->nodes.items;
  for (int above = node; above != TB_NONE && !poser->work.items[above].is_known; above = nodes[above].parent)
    tb_array_push(&poser->chain, above);
  while (poser->chain.count > 0) {
    int next = tb_array_pop(&poser->chain), parent = nodes[next].parent;
    TbAffine matrix = local_matrix(poser, next);
    matrix = tb_affine_compose(parent == TB_NONE ? &poser->facing : &poser->nodes.items[parent], &matrix);
    if (poser->work.items[next].mover != TB_NONE) matrix = apply_movers(poser, next, matrix);
    poser->nodes.items[next] = matrix;
    poser->work.items[next].is_known = true;
  }
  return &poser->nodes.items[node];
}

// A file's rounding must not stretch an entity, or a collider on it would be made again in each tick.
static double tidy_scale(double scale) { return fabs(scale - 1) < 1e-3 ? 1 : scale; }

TbFrame tb_poser_socket(TbPoser *poser, int node) {
  TbAffine socket = tb_rig_socket(poser->rig, node);
  TbAffine matrix = tb_affine_compose(tb_poser_node(poser, node), &socket);
  TbFrame frame = tb_affine_to_frame(&matrix);
  frame.scale = tb_vec3(tidy_scale(frame.scale.x), tidy_scale(frame.scale.y), tidy_scale(frame.scale.z));
  // Scales that multiply down a long chain can overflow.
  bool is_sound = tb_within(frame.position, TB_MAX_POSITION) && tb_within(frame.scale, TB_MAX_SCALE) &&
                  tb_within(tb_quat_axis(frame.rotation), 2) && fabs(frame.rotation.w) <= 2;
  return is_sound ? frame : TB_WORLD_FRAME;
}

static double mix_weight(const TbMix *mix, int node, int target, double under) {
  double weight = under;
  for (const TbMixedClip *part = mix->items; part < mix->items + mix->count; part++) {
    const TbModelChannel *channel = part->clip ? tb_clip_channel(part->clip, node, TB_CHANNEL_WEIGHTS) : NULL;
    if (channel) weight += part->weight * (tb_sample_number(channel, part->time, target) - under);
  }
  return weight;
}

void tb_poser_weigh(TbPoser *poser) {
  const TbModelData *model = poser->rig->model;
  const TbValue *given = poser->animator ? poser->animator->morphs : NULL;
  tb_array_resize(&poser->weights, model->weights.count);
  for (int node = 0; node < model->nodes.count; node++) {
    const TbModelNode *data = &model->nodes.items[node];
    for (int target = 0; target < data->weights.count; target++) {
      int index = data->weights.first + target;
      double weight = mix_weight(&poser->base, node, target, model->weights.items[index]);
      // A skinned mesh lies outside its skeleton, so its face is below no bone.
      if (poser->animator && (is_upper(poser, node) || data->skin != TB_NONE))
        weight += (mix_weight(&poser->upper, node, target, weight) - weight) * poser->animator->upper_weight;
      const TbValue *own = tb_json_member(given, model->meshes.items[data->mesh].target_names[target]);
      poser->weights.items[index] = (float)(own ? tb_clamp(tb_value_number(own), -1, 1) : weight);
    }
  }
}
