// Parents and children, and the frames that follow from them. A frame in the world is worked out on
// demand from the local Transforms, so there is no cache to go stale.
#pragma once

#include "world/world.h"

#define tb_each_child(child, world, slot)                                                                    \
  for (int child = tb_record(world, slot)->first_child; child != TB_NONE;                                    \
       child = tb_record(world, child)->next_sibling)

// Whether `levels` more levels fit below `parent`, which may be TB_NONE.
bool tb_hierarchy_has_room(const TbWorld *world, int parent, int levels, TbText *why);
void tb_hierarchy_attach(TbWorld *world, int slot, int parent);
void tb_hierarchy_detach(TbWorld *world, int slot);
// A model's collider leaves out the nodes that its children have taken over. Call it as one comes or goes.
static inline void tb_hierarchy_note_link(TbWorld *world, int slot) {
  const TbRecord *record = tb_record(world, slot);
  if (record->parent != TB_NONE && tb_record_trait(record, TB_MODEL_NODE))
    tb_world_mark(world, record->parent, TB_DIRTY_SHAPE);
}

#define TB_WORLD_FRAME ((TbFrame){TB_ZERO, TB_NO_ROTATION, TB_ONES})

static inline TbPose tb_frame_pose(TbFrame frame) { return (TbPose){frame.position, frame.rotation}; }
TbFrame tb_frame_local(const TbWorld *world, int slot);
// The same as it is drawn: 1 is now, and 0 is before the last tick.
TbFrame tb_frame_local_at(const TbWorld *world, int slot, double alpha);
// A child turned under an unevenly scaled parent would be sheared; it is stretched along its own axes
// instead.
TbFrame tb_frame_compose(TbFrame parent, TbFrame local);
// TB_WORLD_FRAME for TB_NONE.
TbFrame tb_frame_in_world(const TbWorld *world, int slot);
// As it is drawn at the end of this tick, which for a body at half rate may be short of where it is.
TbFrame tb_frame_as_drawn(const TbWorld *world, int slot);
// The local pose under `parent` that gives `pose` in the world.
TbPose tb_frame_localize(TbFrame parent, TbPose pose);

// The factors that turn one scale into another, or 1 where none does.
static inline TbVec3 tb_rescale(TbVec3 from, TbVec3 to) {
  return tb_vec3(from.x == 0 ? 1 : to.x / from.x, from.y == 0 ? 1 : to.y / from.y,
                 from.z == 0 ? 1 : to.z / from.z);
}

// Counts whole turns for as long as the field can hold them.
static inline double tb_angle_add(double angle, double turn) {
  return fabs(angle + turn) <= TB_MAX_ANGLE ? angle + turn : remainder(angle + turn, 2 * TB_PI);
}

// Whether it is drawn on its way from `before` to `now`, in this tick.
static inline bool tb_placement_is_gliding(const TbWorld *world, const TbPlacement *placement) {
  return !placement->jumped && world->tick - placement->moved_tick < placement->glide_ticks;
}

// For a move that cuts into an earlier tick's glide: where that has got to.
TbTransform tb_placement_midway(const TbPlacement *placement);

// Returns the Transform to write, after noting what drawing interpolates from. It changes nothing else.
static inline TbTransform *tb_placement_begin_move(const TbWorld *world, TbPlacement *placement) {
  if (placement->moved_tick != world->tick) {
    placement->before =
        tb_placement_is_gliding(world, placement) ? tb_placement_midway(placement) : placement->now;
    placement->moved_tick = world->tick;
    placement->jumped = false;
    placement->glide_ticks = 1;
  }
  if (world->glide_ticks > placement->glide_ticks) placement->glide_ticks = (uint8_t)world->glide_ticks;
  placement->jumped |= !world->ticking;
  return &placement->now;
}

// That, and it notes the change. It marks nothing dirty.
static inline TbTransform *tb_placement_move(TbWorld *world, int slot) {
  tb_world_note_change(world, slot);
  return tb_placement_begin_move(world, tb_record_trait(tb_record(world, slot), TB_TRANSFORM));
}

// The same, for a move that is drawn at once.
TbTransform *tb_placement_jump(TbWorld *world, int slot);
// Writes the Transform that puts the entity at `pose` in the world. In 2D that is only x, y and rz.
void tb_placement_set(TbWorld *world, int slot, TbPose pose, int dimensions);
