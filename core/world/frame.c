// From local Transforms to frames in the world, and back.
#include "world/audit.h"
#include "world/hierarchy.h"
#include "world/trait.h"

static TbFrame frame_of(const TbTransform *transform) {
  return (TbFrame){transform->position, tb_quat_from_angles(transform->angles), transform->scale};
}

TbFrame tb_frame_local(const TbWorld *world, int slot) {
  return frame_of(tb_record_trait(tb_record(world, slot), TB_TRANSFORM));
}

static TbVec3 signs_of(TbVec3 v) { return tb_vec3(v.x < 0 ? -1 : 1, v.y < 0 ? -1 : 1, v.z < 0 ? -1 : 1); }

// The same rotation as seen in the mirrors of a negative scale. It is its own inverse.
static TbQuat reflect(TbQuat q, TbVec3 scale) {
  TbVec3 s = signs_of(scale);
  return (TbQuat){q.x * s.y * s.z, q.y * s.z * s.x, q.z * s.x * s.y, q.w};
}

// How much `scale` lengthens each axis of a rotated child.
static TbVec3 stretch_along(TbVec3 scale, TbQuat rotation) {
  TbVec3 size = tb_abs(scale);
  if (size.x == size.y && (size.y == size.z || (rotation.x == 0 && rotation.y == 0))) return size;
  TbMat3 axes = tb_mat3_from_quat(rotation);
  return tb_vec3(tb_length(tb_times(size, axes.x)), tb_length(tb_times(size, axes.y)),
                 tb_length(tb_times(size, axes.z)));
}

TbFrame tb_frame_compose(TbFrame parent, TbFrame local) {
  TbVec3 position = tb_pose_apply(tb_frame_pose(parent), tb_times(parent.scale, local.position));
  TbVec3 stretch = tb_times(signs_of(parent.scale), stretch_along(parent.scale, local.rotation));
  return (TbFrame){tb_limit(position, TB_MAX_POSITION),
                   tb_quat_multiply(parent.rotation, reflect(local.rotation, parent.scale)),
                   tb_limit(tb_times(stretch, local.scale), TB_MAX_SCALE)};
}

static TbFrame blend(const TbPlacement *placement, double share) {
  TbFrame before = frame_of(&placement->before), now = frame_of(&placement->now);
  TbVec3 turn = tb_quat_turn_between(before.rotation, now.rotation);
  // A flip happens at once; passing through zero would flicker.
  bool flipped = !tb_equal(signs_of(before.scale), signs_of(now.scale));
  return (TbFrame){tb_lerp(before.position, now.position, share),
                   tb_quat_turn(before.rotation, tb_scale(turn, share)),
                   flipped ? now.scale : tb_lerp(before.scale, now.scale, share)};
}

TbTransform tb_placement_midway(const TbPlacement *placement) {
  TbFrame frame = blend(placement, 0.5);
  return (TbTransform){frame.position, tb_quat_to_angles(frame.rotation), frame.scale};
}

static TbFrame interpolate(const TbWorld *world, const TbPlacement *placement, double alpha) {
  double ticks = (double)(world->tick - placement->moved_tick) + alpha;
  if (placement->jumped || ticks >= placement->glide_ticks) return frame_of(&placement->now);
  return blend(placement, ticks / placement->glide_ticks);
}

TbFrame tb_frame_local_at(const TbWorld *world, int slot, double alpha) {
  return interpolate(world, tb_record_trait(tb_record(world, slot), TB_TRANSFORM),
                     alpha < 1 ? alpha : INFINITY);
}

// With an infinite `alpha`, every glide is over.
static TbFrame frame_at(const TbWorld *world, int slot, double alpha) {
  const TbRecord *record = tb_record(world, slot);
  TbFrame local = interpolate(world, tb_record_trait(record, TB_TRANSFORM), alpha);
  return record->parent == TB_NONE ? local : tb_frame_compose(frame_at(world, record->parent, alpha), local);
}

TbFrame tb_frame_in_world(const TbWorld *world, int slot) {
  return slot == TB_NONE ? TB_WORLD_FRAME : frame_at(world, slot, INFINITY);
}

TbFrame tb_frame_as_drawn(const TbWorld *world, int slot) { return frame_at(world, slot, 1); }

bool tb_entity_frame(TbWorld *world, TbEntity entity, double alpha, TbFrame *frame) {
  int slot = tb_world_require(world, entity);
  if (slot != TB_NONE) *frame = frame_at(world, slot, alpha < 1 ? tb_max(alpha, 0) : INFINITY);
  return slot != TB_NONE;
}

static double unscale(double length, double scale) { return scale == 0 ? 0 : length / scale; }

TbPose tb_frame_localize(TbFrame parent, TbPose pose) {
  TbVec3 p = tb_pose_unapply(tb_frame_pose(parent), pose.position), s = parent.scale;
  return (TbPose){tb_limit(tb_vec3(unscale(p.x, s.x), unscale(p.y, s.y), unscale(p.z, s.z)), TB_MAX_POSITION),
                  reflect(tb_quat_multiply(tb_quat_inverse(parent.rotation), pose.rotation), s)};
}

TbTransform *tb_placement_jump(TbWorld *world, int slot) {
  TbTransform *transform = tb_placement_move(world, slot);
  ((TbPlacement *)tb_record_trait(tb_record(world, slot), TB_TRANSFORM))->jumped = true;
  return transform;
}

void tb_placement_set(TbWorld *world, int slot, TbPose pose, int dimensions) {
  TbPose local = tb_frame_localize(tb_frame_in_world(world, tb_record(world, slot)->parent), pose);
  TbTransform *transform = tb_placement_move(world, slot);
  if (dimensions == 3) {
    *transform = (TbTransform){local.position, tb_quat_to_angles(local.rotation), transform->scale};
    return;
  }
  transform->position = tb_vec3(local.position.x, local.position.y, transform->position.z);
  // rz counts whole turns, so take the equivalent angle that is nearest to the last.
  transform->angles.z =
      tb_angle_add(transform->angles.z,
                   remainder(2 * atan2(local.rotation.z, local.rotation.w) - transform->angles.z, 2 * TB_PI));
}

bool tb_entity_teleport(TbWorld *world, TbEntity entity, double x, double y, double z) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return false;
  TbPose pose = {{x, y, z}, TB_NO_ROTATION};
  if (!tb_within(pose.position, TB_MAX_POSITION))
    return tb_text_refuse(tb_world_new_error_at(world, slot),
                          "teleport: x, y and z must be from %g to %g, not %g, %g, %g", -TB_MAX_POSITION,
                          TB_MAX_POSITION, x, y, z);
  TbRecord *record = tb_record(world, slot);
  tb_audit_bracket(world, slot, TB_TRANSFORM, NULL, -1);
  tb_placement_jump(world, slot)->position =
      tb_frame_localize(tb_frame_in_world(world, record->parent), pose).position;
  tb_audit_bracket(world, slot, TB_TRANSFORM, NULL, 1);
  TbRigidBody *body = tb_record_twin(record, TB_RIGID_BODY_2D);
  if (body) body->velocity = body->angular_velocity = TB_ZERO;
  tb_world_mark(world, slot, TB_DIRTY_POSE | TB_DIRTY_TELEPORT | TB_DIRTY_VELOCITY);
  return true;
}
