// Each type of joint, as the rows that it asks for.
#include "physics/constraints/constraint.h"

// A hinge or a ball joint with limits rubs as if its load bore on a pin of this radius, so that ragdolls
// settle.
#define BEARING 0.01

typedef struct Rig {
  TbConstraint *joint;
  double h;
  TbQuat rotations[2]; // of the frames
  TbVec3 arms[2];      // from each centre of mass to its anchor
  TbVec3 offset;       // from the first anchor to the second
  TbConstraintRow *demands;
  int count;
} Rig;

static TbJacobian along(const Rig *rig, TbVec3 direction) {
  return (TbJacobian){direction, {tb_cross(rig->arms[0], direction), tb_cross(rig->arms[1], direction)}};
}

// For a direction that turns with the first body, whose arm then reaches all the way to the second anchor.
static TbJacobian along_rail(const Rig *rig, TbVec3 direction) {
  return (TbJacobian){
      direction, {tb_cross(tb_add(rig->arms[0], rig->offset), direction), tb_cross(rig->arms[1], direction)}};
}

static TbJacobian about(TbVec3 axis) { return (TbJacobian){TB_ZERO, {axis, axis}}; }

static TbJacobian reversed(TbJacobian j) {
  return (TbJacobian){tb_negate(j.linear), {tb_negate(j.arms[0]), tb_negate(j.arms[1])}};
}

TB_INLINE void ask(Rig *rig, TbConstraintRow demand) { rig->demands[rig->count++] = demand; }

TB_INLINE void lock(Rig *rig, TbJacobian jacobian, double error) {
  ask(rig,
      (TbConstraintRow){TB_ROW_LOCK, TB_ROW_LOCKS + rig->count, jacobian, error, .most_force = INFINITY});
}

static void lock_point(Rig *rig) {
  for (int i = 0; i < rig->joint->dimensions; i++)
    lock(rig, along(rig, tb_axis(i)), tb_component(rig->offset, i));
}

static void lock_rotation(Rig *rig) {
  TbVec3 turn = tb_quat_turn_between(rig->rotations[0], rig->rotations[1]);
  for (int i = rig->joint->dimensions == 2 ? 2 : 0; i < 3; i++)
    lock(rig, about(tb_axis(i)), tb_component(turn, i));
}

// The n-th direction at right angles to an axis of the first frame, in the world.
static TbVec3 beside(const Rig *rig, TbVec3 axis, int n) {
  TbVec3 side = tb_perpendicular(axis);
  return tb_rotate(rig->rotations[0], n == 0 ? side : tb_cross(axis, side));
}

// Holds the second anchor on the line through the first, and returns the way along it.
static TbJacobian lock_to_rail(Rig *rig) {
  for (int n = 0; n < rig->joint->dimensions - 1; n++) {
    TbVec3 side = beside(rig, rig->joint->axis, n);
    lock(rig, along_rail(rig, side), tb_dot(rig->offset, side));
  }
  TbVec3 axis = tb_rotate(rig->rotations[0], rig->joint->axis);
  rig->joint->travel = tb_dot(rig->offset, axis);
  return along_rail(rig, axis);
}

// Leaves only turning about one axis, and returns that.
static TbJacobian lock_to_hinge(Rig *rig, TbVec3 local_axis) {
  TbConstraint *joint = rig->joint;
  TbVec3 axis = tb_rotate(rig->rotations[0], local_axis),
         bend = tb_cross(axis, tb_rotate(rig->rotations[1], local_axis));
  for (int n = 0; n < 2 && joint->dimensions == 3; n++) {
    TbVec3 side = beside(rig, local_axis, n);
    lock(rig, about(side), tb_dot(bend, side));
  }
  TbQuat relative = tb_quat_multiply(tb_quat_inverse(rig->rotations[0]), rig->rotations[1]);
  double turned = 2 * atan2(tb_dot(tb_quat_axis(relative), local_axis), relative.w) - joint->angle;
  joint->angle += fabs(turned) < TB_PI ? turned : remainder(turned, 2 * TB_PI);
  return about(axis);
}

static void limit(Rig *rig, TbJacobian jacobian, double position, double lower, double upper) {
  if (lower > -INFINITY)
    ask(rig,
        (TbConstraintRow){TB_ROW_LIMIT, TB_ROW_LOWER, jacobian, position - lower, .most_force = INFINITY});
  if (upper < INFINITY)
    ask(rig, (TbConstraintRow){TB_ROW_LIMIT, TB_ROW_UPPER, reversed(jacobian), upper - position,
                               .most_force = INFINITY});
}

static void spring(Rig *rig, TbJacobian jacobian) {
  const TbConstraint *joint = rig->joint;
  ask(rig, (TbConstraintRow){TB_ROW_ELASTIC, TB_ROW_SPRING, jacobian, joint->travel - joint->length, 0,
                             joint->stiffness, joint->damping, INFINITY});
}

static void drive(Rig *rig, int n, TbJacobian jacobian, double error, double speed) {
  const TbConstraint *joint = rig->joint;
  ask(rig, (TbConstraintRow){joint->motor_stiffness > 0 ? TB_ROW_ELASTIC : TB_ROW_MOTOR, TB_ROW_MOTORS + n,
                             jacobian, error, speed, joint->motor_stiffness, joint->motor_damping,
                             joint->motor_force});
}

static void rub(Rig *rig, int n, TbJacobian jacobian) {
  const TbConstraint *joint = rig->joint;
  if (joint->has_motor || !joint->has_limits) return;
  const double *locks = &joint->impulses[TB_ROW_LOCKS];
  double load = tb_length(tb_vec3(locks[0], locks[1], joint->dimensions == 3 ? locks[2] : 0)) / rig->h;
  ask(rig, (TbConstraintRow){TB_ROW_MOTOR, TB_ROW_MOTORS + n, jacobian, .most_force = BEARING * load});
}

static bool limits_bind_motor(const TbConstraint *joint) {
  return joint->has_limits && tb_limits_turn(joint->type) == tb_motor_turns(joint->type) &&
         joint->type != TB_JOINT_SPHERICAL;
}

// A motor eases off at a limit. With no cap on its force, it would otherwise push through.
static double motor_speed(const TbConstraint *joint, double h) {
  if (!limits_bind_motor(joint)) return joint->motor_speed;
  double position = tb_motor_turns(joint->type) ? joint->angle : joint->travel;
  return tb_clamp(joint->motor_speed, tb_min(joint->lower - position, 0) / h,
                  tb_max(joint->upper - position, 0) / h);
}

static void motor(Rig *rig, TbJacobian jacobian, double position) {
  const TbConstraint *joint = rig->joint;
  double target = limits_bind_motor(joint) ? tb_clamp(joint->motor_position, joint->lower, joint->upper)
                                           : joint->motor_position;
  if (joint->has_motor) drive(rig, 0, jacobian, position - target, motor_speed(joint, rig->h));
}

static void motor_and_limits(Rig *rig, TbJacobian jacobian, double position) {
  motor(rig, jacobian, position);
  if (rig->joint->has_limits) limit(rig, jacobian, position, rig->joint->lower, rig->joint->upper);
}

// A spring, a rod or a rope.
static void tether(Rig *rig) {
  TbConstraint *joint = rig->joint;
  joint->travel = tb_length(rig->offset);
  TbJacobian line = along(rig, joint->travel > 1e-9 ? tb_scale(rig->offset, 1 / joint->travel)
                                                    : tb_rotate(rig->rotations[0], joint->axis));
  if (joint->type == TB_JOINT_SPRING) spring(rig, line);
  if (joint->type == TB_JOINT_DISTANCE && !joint->has_limits && !joint->has_motor)
    lock(rig, line, joint->travel - joint->length);
  if (joint->type == TB_JOINT_ROPE && !joint->has_limits) {
    motor(rig, line, joint->travel);
    limit(rig, line, joint->travel, -INFINITY, joint->length);
  } else {
    motor_and_limits(rig, line, joint->travel);
  }
}

static void wheel(Rig *rig) {
  TbConstraint *joint = rig->joint;
  TbJacobian rail = lock_to_rail(rig), hinge = lock_to_hinge(rig, joint->axle);
  spring(rig, rail);
  motor(rig, hinge, joint->angle);
  if (joint->has_limits) limit(rig, rail, joint->travel, joint->lower, joint->upper);
}

// Its angle is the swing away from the axis. Its motor twists it about the axis, and resists any other turn.
static void spherical(Rig *rig) {
  TbConstraint *joint = rig->joint;
  lock_point(rig);
  TbVec3 axis = tb_rotate(rig->rotations[0], joint->axis), swung = tb_rotate(rig->rotations[1], joint->axis);
  joint->angle = atan2(tb_length(tb_cross(axis, swung)), tb_dot(axis, swung));
  TbVec3 astray = TB_ZERO, sides[2] = {beside(rig, joint->axis, 0)};
  sides[1] = tb_cross(axis, sides[0]);
  if (joint->has_motor)
    astray = tb_quat_turn_between(tb_quat_turn(rig->rotations[0], tb_scale(axis, joint->motor_position)),
                                  rig->rotations[1]);
  for (int n = 0; n < 3; n++) {
    TbVec3 direction = n == 0 ? axis : sides[n - 1];
    if (joint->has_motor)
      drive(rig, n, about(direction), tb_dot(astray, direction), n == 0 ? joint->motor_speed : 0);
    rub(rig, n, about(direction));
  }
  TbVec3 hinge = tb_unit_or(tb_cross(axis, swung), sides[0]);
  if (joint->has_limits) limit(rig, about(hinge), joint->angle, -INFINITY, tb_max(joint->upper, 0));
}

int tb_constraint_rows(TbConstraint *joint, const TbPose poses[2], double h,
                       TbConstraintRow demands[TB_JOINT_ROWS]) {
  Rig rig = {.joint = joint, .h = h, .demands = demands};
  for (int side = 0; side < 2; side++) {
    rig.rotations[side] = tb_quat_multiply(poses[side].rotation, joint->frames[side].rotation);
    rig.arms[side] = tb_rotate(poses[side].rotation, joint->frames[side].position);
  }
  rig.offset = tb_add(tb_sub(poses[1].position, poses[0].position), tb_sub(rig.arms[1], rig.arms[0]));
  if (joint->type == TB_JOINT_FIXED) {
    lock_rotation(&rig);
    lock_point(&rig);
  } else if (joint->type == TB_JOINT_REVOLUTE) {
    lock_point(&rig);
    TbJacobian hinge = lock_to_hinge(&rig, joint->axis);
    rub(&rig, 0, hinge);
    motor_and_limits(&rig, hinge, joint->angle);
  } else if (joint->type == TB_JOINT_PRISMATIC) {
    lock_rotation(&rig);
    TbJacobian rail = lock_to_rail(&rig);
    motor_and_limits(&rig, rail, joint->travel);
  } else if (joint->type == TB_JOINT_WHEEL) {
    wheel(&rig);
  } else if (joint->type == TB_JOINT_SPHERICAL) {
    spherical(&rig);
  } else {
    tether(&rig);
  }
  return rig.count;
}

bool tb_constraint_is_driven(const TbConstraint *joint) {
  return joint->has_motor && joint->motor_stiffness == 0 && joint->type != TB_JOINT_FIXED &&
         fabs(motor_speed(joint, 1)) > 1e-4;
}
