// Each type of joint, as its constraint rows. rows.h derives them.
#include "physics/constraints/rows.h"

// A hinge or a ball joint with limits rubs as if its load bore on a pin of this radius, so that ragdolls
// settle.
#define BEARING_RADIUS 0.01

double tb_constraint_bearing_torque(const TbConstraint *joint, double h) {
  if (joint->has_motor || !joint->has_limits) return 0;
  const double *locks = &joint->impulses[TB_ROW_LOCKS];
  return BEARING_RADIUS * (tb_length(tb_vec3(locks[0], locks[1], joint->dimensions == 3 ? locks[2] : 0)) / h);
}

static bool limits_bind_motor(const TbConstraint *joint) {
  return joint->has_limits && tb_joint_kinds[joint->type].limits == tb_joint_kinds[joint->type].motor;
}

// A motor eases off at a limit. With no cap on its force, it would otherwise push through.
double tb_constraint_motor_speed(const TbConstraint *joint, double h) {
  if (!limits_bind_motor(joint)) return joint->motor_speed;
  double position = tb_joint_kinds[joint->type].motor == TB_ON_ANGLE ? joint->angle : joint->travel;
  return tb_clamp(joint->motor_speed, tb_min(joint->lower - position, 0) / h,
                  tb_max(joint->upper - position, 0) / h);
}

static void motor(TbRowBuilder *b, TbJacobian jacobian, double position) {
  const TbConstraint *joint = b->joint;
  double target = limits_bind_motor(joint) ? tb_clamp(joint->motor_position, joint->lower, joint->upper)
                                           : joint->motor_position;
  if (joint->has_motor) drive(b, 0, jacobian, position - target, tb_constraint_motor_speed(joint, b->h));
}

static void motor_and_limits(TbRowBuilder *b, TbJacobian jacobian, double position) {
  motor(b, jacobian, position);
  if (b->joint->has_limits) limit(b, jacobian, position, b->joint->lower, b->joint->upper);
}

// The travel is |d|. Where the anchors meet it has no direction, and the joint's axis stands in.
static TbJacobian between_anchors(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  joint->travel = tb_length(b->frames.offset);
  return along(b, joint->travel > 1e-9 ? tb_scale(b->frames.offset, 1 / joint->travel)
                                       : tb_rotate(b->frames.rotations[0], joint->axis));
}

static void spring(TbRowBuilder *b) {
  TbJacobian line = between_anchors(b);
  suspend(b, line);
  motor_and_limits(b, line, b->joint->travel);
}

// C = |d| - length, unless limits or a motor set it free.
static void distance(TbRowBuilder *b) {
  const TbConstraint *joint = b->joint;
  TbJacobian line = between_anchors(b);
  if (!joint->has_limits && !joint->has_motor) lock(b, line, joint->travel - joint->length);
  motor_and_limits(b, line, joint->travel);
}

// C = length - |d| ≥ 0, unless limits take its place.
static void rope(TbRowBuilder *b) {
  const TbConstraint *joint = b->joint;
  TbJacobian line = between_anchors(b);
  motor_and_limits(b, line, joint->travel);
  if (!joint->has_limits) limit(b, line, joint->travel, -INFINITY, joint->length);
}

static void revolute(TbRowBuilder *b) {
  lock_point(b);
  TbJacobian hinge = lock_to_hinge(b, b->joint->axis);
  add_friction(b, 0, hinge);
  motor_and_limits(b, hinge, b->joint->angle);
}

static void prismatic(TbRowBuilder *b) {
  lock_rotation(b);
  TbJacobian rail = lock_to_rail(b);
  motor_and_limits(b, rail, b->joint->travel);
}

static void fixed(TbRowBuilder *b) {
  lock_rotation(b);
  lock_point(b);
}

static void wheel(TbRowBuilder *b) {
  const TbConstraint *joint = b->joint;
  TbJacobian rail = lock_to_rail(b), hinge = lock_to_hinge(b, joint->axle);
  suspend(b, rail);
  motor(b, hinge, joint->angle);
  if (joint->has_limits) limit(b, rail, joint->travel, joint->lower, joint->upper);
}

// Its angle is the swing between the two sides' axes, which grows by turning about uA × uB. At no swing any
// direction across the axis will do. Its motor twists it about the axis, and resists any other turn.
static void spherical(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  const TbQuat *rotations = b->frames.rotations;
  lock_point(b);
  TbVec3 axis = tb_rotate(rotations[0], joint->axis), swung = tb_rotate(rotations[1], joint->axis);
  joint->angle = atan2(tb_length(tb_cross(axis, swung)), tb_dot(axis, swung));
  TbVec3 error = TB_ZERO, sides[2] = {beside(b, joint->axis, 0)};
  sides[1] = tb_cross(axis, sides[0]);
  if (joint->has_motor)
    error =
        tb_quat_turn_between(tb_quat_turn(rotations[0], tb_scale(axis, joint->motor_position)), rotations[1]);
  for (int i = 0; i < 3; i++) {
    TbVec3 direction = i == 0 ? axis : sides[i - 1];
    if (joint->has_motor)
      drive(b, i, about(direction), tb_dot(error, direction), i == 0 ? joint->motor_speed : 0);
    add_friction(b, i, about(direction));
  }
  TbVec3 hinge = tb_unit_or(tb_cross(axis, swung), sides[0]);
  if (joint->has_limits) limit(b, about(hinge), joint->angle, -INFINITY, tb_max(joint->upper, 0));
}

enum { NO, YES, X = NO, Y, Z };
#define KIND(id, name, in_2d, length, spring, axis, on_limits, on_motor)                                     \
  {.default_axis = {(axis) == X, (axis) == Y, (axis) == Z},                                                  \
   .has_length = (length),                                                                                   \
   .has_spring = (spring),                                                                                   \
   .limits = TB_ON_##on_limits,                                                                              \
   .motor = TB_ON_##on_motor,                                                                                \
   .add_rows = (name)},
const TbJointKind tb_joint_kinds[] = {TB_JOINT_TYPES(KIND)};

int tb_constraint_rows(TbConstraint *joint, const TbPose poses[2], double h,
                       TbConstraintRow rows[TB_JOINT_ROWS]) {
  TbRowBuilder builder = {.joint = joint, .h = h, .frames = tb_constraint_frames(joint, poses), .rows = rows};
  tb_joint_kinds[joint->type].add_rows(&builder);
  return builder.count;
}

void tb_constraint_measure(TbConstraint *joint, const TbPose poses[2]) {
  TbConstraintRow rows[TB_JOINT_ROWS];
  tb_constraint_rows(joint, poses, 1, rows);
}

bool tb_constraint_is_driven(const TbConstraint *joint) {
  return joint->has_motor && joint->motor_stiffness == 0 && tb_joint_kinds[joint->type].motor != TB_ON_NO &&
         fabs(tb_constraint_motor_speed(joint, 1)) > 1e-4;
}
