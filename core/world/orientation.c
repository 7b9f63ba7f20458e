// Turning entities by directions and axes, which spares scripts the angles of a Transform.
#include "tumble/orientation.h"

#include "world/audit.h"
#include "world/hierarchy.h"
#include "world/trait.h"

// Two places nearer than this give no direction, and a tilt that is less is rounding.
#define NEGLIGIBLE 1e-12

// 0 if it has no trait that belongs to one dimension.
static int dimensions_of_traits(const TbRecord *record) {
  int dimensions = tb_record_dimensions(record);
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT && !dimensions; trait++)
    if (tb_record_trait(record, trait)) dimensions = tb_trait_schema(trait)->dimensions;
  return dimensions;
}

int tb_entity_space(const TbWorld *world, TbEntity entity) {
  for (int slot = tb_world_slot(world, entity); slot != TB_NONE; slot = tb_record(world, slot)->parent) {
    int dimensions = dimensions_of_traits(tb_record(world, slot));
    if (dimensions) return dimensions;
  }
  const TbRoster *with = world->with_trait;
  if (with[TB_COLLIDER_3D].size || with[TB_RENDERABLE_3D].size || with[TB_CAMERA_3D].size) return 3;
  return with[TB_COLLIDER_2D].size || with[TB_RENDERABLE_2D].size || with[TB_CAMERA_2D].size ? 2 : 3;
}

static TbVec3 mirrors_of(TbFrame frame) {
  return tb_vec3(frame.scale.x < 0 ? -1 : 1, frame.scale.y < 0 ? -1 : 1, frame.scale.z < 0 ? -1 : 1);
}

static TbVec3 side_of(TbFrame frame, TbSide side, int dimensions) {
  static const TbVec3 OWN[2][3] = {{{1, 0, 0}, {0, -1, 0}, {0, 1, 0}}, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}};
  return tb_rotate(frame.rotation, tb_times(OWN[dimensions - 2][side], mirrors_of(frame)));
}

bool tb_entity_side(TbWorld *world, TbEntity entity, TbSide side, TbVec3 *direction) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return false;
  // Adding zero turns -0 into 0.
  *direction = tb_add(side_of(tb_frame_in_world(world, slot), side, tb_entity_space(world, entity)), TB_ZERO);
  return true;
}

static bool check_vector(TbWorld *world, int slot, TbVec3 vector) {
  return tb_within(vector, TB_MAX_PUSH) ||
         tb_text_refuse(tb_world_new_error_at(world, slot), "x, y and z must be finite, not %g, %g, %g",
                        vector.x, vector.y, vector.z);
}

bool tb_entity_convert(TbWorld *world, TbEntity entity, TbConversion conversion, TbVec3 *vector) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE || !check_vector(world, slot, *vector)) return false;
  TbFrame frame = tb_frame_in_world(world, slot);
  switch (conversion) {
  case TB_POINT_TO_WORLD:
    *vector = tb_pose_apply(tb_frame_pose(frame), tb_times(frame.scale, *vector));
    break;
  case TB_POINT_TO_LOCAL:
    *vector = tb_frame_localize(frame, (TbPose){*vector, TB_NO_ROTATION}).position;
    break;
  case TB_DIRECTION_TO_WORLD:
    *vector = tb_rotate(frame.rotation, tb_times(mirrors_of(frame), *vector));
    break;
  case TB_DIRECTION_TO_LOCAL: *vector = tb_times(mirrors_of(frame), tb_unrotate(frame.rotation, *vector));
  }
  *vector = tb_add(*vector, TB_ZERO);
  return true;
}

static TbVec3 heading_axis(int dimensions) { return tb_axis(dimensions == 2 ? 2 : 1); }

static double heading_along(TbVec3 direction, int dimensions) {
  return dimensions == 2 ? atan2(direction.y + 0.0, direction.x) : atan2(0 - direction.x, -direction.z);
}

// One that looks straight down has its top toward its heading, and one that looks straight up its bottom.
static double heading_of(TbFrame frame, int dimensions) {
  TbVec3 forward = side_of(frame, TB_SIDE_FORWARD, dimensions);
  if (dimensions == 3 && fabs(forward.x) + fabs(forward.z) < 1e-7)
    forward = tb_scale(side_of(frame, TB_SIDE_UP, 3), -forward.y);
  return heading_along(forward, dimensions);
}

double tb_entity_heading(TbWorld *world, TbEntity entity) {
  int slot = tb_world_require(world, entity);
  return slot == TB_NONE ? NAN : heading_of(tb_frame_in_world(world, slot), tb_entity_space(world, entity));
}

static double nearest_turn_to(double before, double angle) {
  return tb_angle_add(before, remainder(angle - before, 2 * TB_PI));
}

// Each rotation has two sets of angles. This takes the one with less in rx and rz, so that a turn about Y
// shows in ry alone. A turn about one axis alone counts on from `before`.
static TbVec3 plainest_angles(TbQuat q, TbVec3 before) {
  if (fabs(q.x) + fabs(q.y) < NEGLIGIBLE && (fabs(q.z) >= NEGLIGIBLE || before.y == 0))
    return tb_vec3(0, 0, nearest_turn_to(before.z, 2 * atan2(q.z, q.w)));
  if (fabs(q.x) + fabs(q.z) < NEGLIGIBLE)
    return tb_vec3(0, nearest_turn_to(before.y, 2 * atan2(q.y, q.w)), 0);
  TbVec3 angles = tb_quat_to_angles(q);
  if (fabs(angles.x) + fabs(angles.z) <= TB_PI) return angles;
  return tb_vec3(angles.x - copysign(TB_PI, angles.x), copysign(TB_PI, angles.y) - angles.y,
                 angles.z - copysign(TB_PI, angles.z));
}

static void rotate_to(TbWorld *world, int slot, TbQuat rotation) {
  TbFrame parent = tb_frame_in_world(world, tb_record(world, slot)->parent);
  TbQuat local = tb_quat_normalize(tb_frame_localize(parent, (TbPose){TB_ZERO, rotation}).rotation);
  tb_audit_bracket(world, slot, TB_TRANSFORM, NULL, -1);
  TbTransform *transform = tb_placement_move(world, slot);
  transform->angles = plainest_angles(local, transform->angles);
  tb_audit_bracket(world, slot, TB_TRANSFORM, NULL, 1);
  tb_world_mark(world, slot, TB_DIRTY_POSE);
}

// A turn of nothing writes nothing, so it wakes no body.
static void turn(TbWorld *world, int slot, TbFrame frame, TbVec3 axis, double angle) {
  if (fabs(angle) > NEGLIGIBLE) rotate_to(world, slot, tb_quat_turn(frame.rotation, tb_scale(axis, angle)));
}

bool tb_entity_turn(TbWorld *world, TbEntity entity, double angle, const TbVec3 *axis) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE || (axis && !check_vector(world, slot, *axis))) return false;
  TbVec3 unit = axis ? tb_unit_or(*axis, TB_ZERO) : heading_axis(tb_entity_space(world, entity));
  if (!(fabs(angle) <= TB_MAX_ANGLE))
    return tb_text_refuse(tb_world_new_error_at(world, slot), "the angle must be finite, not %g", angle);
  if (tb_is_zero(unit)) return tb_text_refuse(tb_world_new_error_at(world, slot), "the axis has no length");
  turn(world, slot, tb_frame_in_world(world, slot), unit, angle);
  return true;
}

double tb_entity_turn_toward(TbWorld *world, TbEntity entity, const TbVec3 *point, double most) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE || !check_vector(world, slot, *point)) return NAN;
  if (!(most >= 0)) {
    tb_text_append(tb_world_new_error_at(world, slot), "the most to turn by must be 0 or more, not %g", most);
    return NAN;
  }
  int dimensions = tb_entity_space(world, entity);
  TbFrame frame = tb_frame_in_world(world, slot);
  TbVec3 axis = heading_axis(dimensions), sight = tb_reject(tb_sub(*point, frame.position), axis);
  if (tb_within(sight, NEGLIGIBLE)) return 0;
  double wanted = remainder(heading_along(sight, dimensions) - heading_of(frame, dimensions), 2 * TB_PI);
  double made = tb_clamp(wanted, -most, most);
  turn(world, slot, frame, axis, made);
  return fabs(wanted - made);
}

// Swings its forward onto the line of sight, and then rolls about that.
bool tb_entity_look_at(TbWorld *world, TbEntity entity, const TbVec3 *point, const TbVec3 *up) {
  if (tb_entity_space(world, entity) == 2) return !isnan(tb_entity_turn_toward(world, entity, point, TB_PI));
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE || !check_vector(world, slot, *point) || !check_vector(world, slot, *up)) return false;
  TbFrame frame = tb_frame_in_world(world, slot);
  TbVec3 sight = tb_sub(*point, frame.position);
  if (tb_within(sight, NEGLIGIBLE)) return true;
  sight = tb_unit_or(sight, TB_ZERO);
  TbVec3 forward = side_of(frame, TB_SIDE_FORWARD, 3), normal = tb_cross(forward, sight);
  TbVec3 axis = tb_within(normal, 1e-9) ? side_of(frame, TB_SIDE_UP, 3) : tb_unit_or(normal, TB_ZERO);
  frame.rotation =
      tb_quat_turn(frame.rotation, tb_scale(axis, atan2(tb_length(normal), tb_dot(forward, sight))));
  TbVec3 own_up = side_of(frame, TB_SIDE_UP, 3), wanted_up = tb_reject(tb_unit_or(*up, TB_ZERO), sight);
  double roll = tb_within(wanted_up, 1e-9)
                    ? 0
                    : atan2(tb_dot(tb_cross(own_up, wanted_up), sight), tb_dot(own_up, wanted_up));
  rotate_to(world, slot, tb_quat_turn(frame.rotation, tb_scale(sight, roll)));
  return true;
}
