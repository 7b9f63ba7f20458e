#include "features/models/pose.h"

#include "features/models/hiding.h"
#include "features/models/poser.h"
#include "features/models/rig/reach.h"
#include "world/hierarchy.h"

static bool has_clips(TbWorld *world, const TbRecord *record) {
  return tb_record_trait(record, TB_MODEL_ANIMATOR) || tb_record_trait(record, TB_CHARACTER_ANIMATOR_3D) ||
         tb_poser(world)->preview.entity == record->entity;
}

bool tb_model_is_posed(TbWorld *world, TbEntity entity, const TbMesh *mesh) {
  (void)mesh;
  int slot = tb_slot_of(entity);
  const TbRenderable *look = tb_entity_trait(world, entity, TB_RENDERABLE_3D);
  if (!look || !look->mesh) return false;
  if (look->hidden_nodes || has_clips(world, tb_record(world, slot))) return true;
  tb_each_link (child, link, world, slot) {
    if (!link->is_visible || tb_link_has_offset(link) || tb_link_drives(tb_record(world, child))) return true;
  }
  return false;
}

static double largest(TbVec3 v) { return tb_max(fabs(v.x), tb_max(fabs(v.y), fabs(v.z))); }

// How far from the origin a ragdoll's first limb lay.
static double fallen_distance(const TbRig *rig, const TbModelAnimator *animator) {
  const TbTable *pose = &animator->fallen_pose;
  if (pose->rows == 0 || pose->columns != TB_FALLEN_COLUMNS) return 0;
  const double *row = pose->numbers;
  int parent =
      row[0] >= 0 && row[0] < rig->model->nodes.count ? rig->model->nodes.items[(int)row[0]].parent : TB_NONE;
  TbVec3 position = {row[1], row[2], row[3]};
  return tb_length(parent == TB_NONE ? position
                                     : tb_affine_apply(&rig->model->nodes.items[parent].rest, position));
}

TbBounds tb_model_bounds(TbWorld *world, TbEntity entity, const TbMesh *mesh) {
  TbRig *rig = tb_rig_of_mesh(world, mesh);
  int slot = tb_slot_of(entity);
  const TbModelAnimator *animator = tb_entity_trait(world, entity, TB_MODEL_ANIMATOR);
  bool moves = has_clips(world, tb_record(world, slot));
  double farthest = animator ? fallen_distance(rig, animator) : 0, moved = 0, stretch = 1;
  tb_each_link (child, link, world, slot) {
    bool drives = tb_link_drives(tb_record(world, child));
    moves |= drives || tb_link_has_offset(link);
    moved += tb_length(link->offset.position);
    stretch *= tb_max(largest(link->offset.scale), 1);
    if (!drives) continue;
    const TbPlacement *placement = tb_record_trait(tb_record(world, child), TB_TRANSFORM);
    farthest = tb_max(farthest, tb_length(placement->now.position));
    if (tb_placement_is_gliding(world, placement))
      farthest = tb_max(farthest, tb_length(placement->before.position));
    stretch *= tb_max(largest(placement->now.scale), 1);
  }
  if (!moves) return rig->rest_bounds;
  return tb_bounds_around(
      TB_ZERO, tb_splat(tb_min(farthest + (tb_rig_reach(rig) + moved) * stretch, TB_MAX_POSITION)));
}

TbModelPose tb_model_pose(TbWorld *world, TbEntity entity, const TbMesh *mesh, double alpha) {
  const TbRig *rig = tb_rig_of_mesh(world, mesh);
  TbPoser *poser = tb_poser_open(world, tb_slot_of(entity), rig, alpha);
  for (int node = 0; node < rig->model->nodes.count; node++) tb_poser_node(poser, node);
  tb_poser_weigh(poser);
  return (TbModelPose){poser->nodes.items, poser->weights.items, tb_model_hidden(world, poser->slot, rig)};
}
