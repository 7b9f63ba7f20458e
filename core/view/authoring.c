#include "tumble/authoring.h"

#include "base/file.h"
#include "base/path.h"
#include "view/drawable.h"
#include "world/hierarchy.h"

double tb_entity_serial(const TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  return slot == TB_NONE ? 0 : (double)tb_record(world, slot)->serial;
}

static TbBounds include(TbBounds bounds, const TbDrawable *drawable) {
  return tb_drawable_is_plane(drawable) ? bounds : tb_bounds_union(bounds, tb_drawable_bounds(drawable));
}

static TbBounds extent_of(TbWorld *world, int slot, int dimensions, bool is_deep) {
  TbBounds bounds = TB_NO_BOUNDS;
  TbEntity entity = tb_record(world, slot)->entity;
  TbDrawable drawable;
  if (tb_entity_trait(world, entity, tb_twin(TB_RENDERABLE_2D, dimensions)) &&
      tb_drawable_describe(&drawable, world, entity, dimensions, 1))
    bounds = include(bounds, &drawable);
  if (tb_entity_trait(world, entity, tb_twin(TB_COLLIDER_2D, dimensions)) &&
      tb_drawable_describe_collider(&drawable, world, entity, dimensions))
    bounds = include(bounds, &drawable);
  if (!is_deep) return bounds;
  tb_each_child (child, world, slot)
    bounds = tb_bounds_union(bounds, extent_of(world, child, dimensions, true));
  return bounds;
}

bool tb_entity_extent(TbWorld *world, TbEntity entity, int dimensions, bool is_deep, TbVec3 *low,
                      TbVec3 *high) {
  int slot = tb_world_slot(world, entity);
  TbBounds bounds = slot == TB_NONE ? TB_NO_BOUNDS : extent_of(world, slot, dimensions, is_deep);
  *low = bounds.low;
  *high = bounds.high;
  if (dimensions == 2) low->z = high->z = 0;
  return low->x <= high->x;
}

void tb_transform_under(const TbWorld *world, TbEntity parent, const TbFrame *frame, TbTransform *transform) {
  TbFrame above = tb_frame_in_world(world, tb_world_slot(world, parent));
  TbPose pose = tb_frame_localize(above, tb_frame_pose(*frame));
  TbVec3 given = tb_frame_compose(above, (TbFrame){pose.position, pose.rotation, TB_ONES}).scale;
  *transform =
      (TbTransform){pose.position, tb_quat_to_angles(pose.rotation), tb_rescale(given, frame->scale)};
}

// The low bits fit a Lua number, and are never all zero.
double tb_path_stamp(const char *path) { return (double)(tb_file_stamp(path) & ((UINT64_C(1) << 53) - 1)); }
