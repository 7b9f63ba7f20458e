// The constraint rows that joints are made of. A and B are the first and the second side, with centres x,
// arms r to their anchors, velocities v and spins ω. The offset between the anchors is d = (xB + rB) - (xA +
// rA).
#pragma once

#include "physics/constraints/constraint.h"

typedef struct TbRowBuilder {
  TbConstraint *joint;
  double h;
  const TbPose *poses;
  TbJointFrames frames;
  TbConstraintRow *rows;
  int count;
} TbRowBuilder;

// For a direction n that is fixed in the world:
//   C = n·d
//   dC/dt = n·(vB + ωB × rB - vA - ωA × rA) = n·(vB - vA) + (rB × n)·ωB - (rA × n)·ωA
// It serves for C = |d| too, with n = d / |d|, since a unit vector changes only across itself.
static inline TbJacobian along(const TbRowBuilder *b, TbVec3 n) {
  return (TbJacobian){{n, n}, {tb_cross(b->frames.arms[0], n), tb_cross(b->frames.arms[1], n)}};
}

// For a direction n that turns with A. That adds d·(ωA × n) = -(d × n)·ωA to dC/dt, so A's arm is rA + d.
static inline TbJacobian along_rail(const TbRowBuilder *b, TbVec3 n) {
  return (TbJacobian){
      {n, n}, {tb_cross(tb_add(b->frames.arms[0], b->frames.offset), n), tb_cross(b->frames.arms[1], n)}};
}

// For an angle about an axis u: dC/dt = u·(ωB - ωA).
static inline TbJacobian about(TbVec3 u) { return (TbJacobian){{TB_ZERO, TB_ZERO}, {u, u}}; }

static inline TbJacobian reversed(TbJacobian j) {
  return (TbJacobian){{tb_negate(j.linear[0]), tb_negate(j.linear[1])},
                      {tb_negate(j.arms[0]), tb_negate(j.arms[1])}};
}

TB_INLINE void add_row(TbRowBuilder *b, TbConstraintRow row) { b->rows[b->count++] = row; }

TB_INLINE void lock(TbRowBuilder *b, TbJacobian jacobian, double error) {
  add_row(b, (TbConstraintRow){.kind = TB_ROW_LOCK,
                               .slot = TB_ROW_LOCKS + b->count,
                               .jacobian = jacobian,
                               .error = error,
                               .most_force = INFINITY});
}

// C = d, one row for each axis of the world.
static inline void lock_point(TbRowBuilder *b) {
  for (int i = 0; i < b->joint->dimensions; i++)
    lock(b, along(b, tb_axis(i)), tb_component(b->frames.offset, i));
}

// C = the rotation vector from A's frame to B's. Its rate is ωB - ωA where C is small, as the lock keeps it.
static inline void lock_rotation(TbRowBuilder *b) {
  TbVec3 turn = tb_quat_turn_between(b->frames.rotations[0], b->frames.rotations[1]);
  for (int i = b->joint->dimensions == 2 ? 2 : 0; i < 3; i++)
    lock(b, about(tb_axis(i)), tb_component(turn, i));
}

// The first or the second direction at right angles to an axis of A's frame, in the world.
static inline TbVec3 beside(const TbRowBuilder *b, TbVec3 axis, int which) {
  TbVec3 side = tb_perpendicular(axis);
  return tb_rotate(b->frames.rotations[0], which == 0 ? side : tb_cross(axis, side));
}

// C = n·d for each n across A's axis, which holds B's anchor on that line. Returns the way along it.
static inline TbJacobian lock_to_rail(TbRowBuilder *b) {
  for (int i = 0; i < b->joint->dimensions - 1; i++) {
    TbVec3 side = beside(b, b->joint->axis, i);
    lock(b, along_rail(b, side), tb_dot(b->frames.offset, side));
  }
  TbVec3 axis = tb_rotate(b->frames.rotations[0], b->joint->axis);
  b->joint->travel = tb_dot(b->frames.offset, axis);
  return along_rail(b, axis);
}

// How far `to` is turned from `from` about an axis of theirs, give or take whole turns. The rest of the
// rotation between them is a swing about some direction across that axis.
static inline double twist_between(TbQuat from, TbQuat to, TbVec3 local_axis) {
  TbQuat relative = tb_quat_multiply(tb_quat_inverse(from), to);
  return 2 * atan2(tb_dot(tb_quat_axis(relative), local_axis), relative.w);
}

static inline double within_half_turn(double angle) {
  return fabs(angle) < TB_PI ? angle : remainder(angle, 2 * TB_PI);
}

// C = n·(uA × uB) for each n across the axis u, which is the sine of the bend about n. That leaves turning
// about u, which it returns. The angle is the twist of the relative rotation, on the turn nearest to the
// last.
static inline TbJacobian lock_to_hinge(TbRowBuilder *b, TbVec3 local_axis) {
  TbConstraint *joint = b->joint;
  const TbQuat *rotations = b->frames.rotations;
  TbVec3 axis = tb_rotate(rotations[0], local_axis),
         bend = tb_cross(axis, tb_rotate(rotations[1], local_axis));
  for (int i = 0; i < 2 && joint->dimensions == 3; i++) {
    TbVec3 side = beside(b, local_axis, i);
    lock(b, about(side), tb_dot(bend, side));
  }
  joint->angle += within_half_turn(twist_between(rotations[0], rotations[1], local_axis) - joint->angle);
  return about(axis);
}

TB_INLINE void stop(TbRowBuilder *b, int slot, TbJacobian jacobian, double room) {
  add_row(
      b,
      (TbConstraintRow){
          .kind = TB_ROW_LIMIT, .slot = slot, .jacobian = jacobian, .error = room, .most_force = INFINITY});
}

// C = position - lower ≥ 0, and C = upper - position ≥ 0. Either may be infinite, and then has no row.
static inline void limit(TbRowBuilder *b, TbJacobian jacobian, double position, double lower, double upper) {
  if (lower > -INFINITY) stop(b, TB_ROW_LOWER, jacobian, position - lower);
  if (upper < INFINITY) stop(b, TB_ROW_UPPER, reversed(jacobian), upper - position);
}

// C = travel - length.
static inline void suspend(TbRowBuilder *b, TbJacobian jacobian) {
  const TbConstraint *joint = b->joint;
  add_row(b, (TbConstraintRow){.kind = TB_ROW_ELASTIC,
                               .slot = TB_ROW_SPRING,
                               .jacobian = jacobian,
                               .error = joint->travel - joint->length,
                               .stiffness = joint->stiffness,
                               .damping = joint->damping,
                               .most_force = INFINITY});
}

// One of the joint's motors. With stiffness it is a servo, and with none it holds a speed.
static inline void drive(TbRowBuilder *b, int which, TbJacobian jacobian, double error, double speed) {
  const TbConstraint *joint = b->joint;
  add_row(b, (TbConstraintRow){.kind = joint->motor_stiffness > 0 ? TB_ROW_ELASTIC : TB_ROW_MOTOR,
                               .slot = TB_ROW_MOTORS + which,
                               .jacobian = jacobian,
                               .error = error,
                               .speed = speed,
                               .stiffness = joint->motor_stiffness,
                               .damping = joint->motor_damping,
                               .most_force = joint->motor_force});
}

// Dry friction is a motor that holds a speed of 0 with a capped force.
static inline void add_friction(TbRowBuilder *b, int which, TbJacobian jacobian) {
  if (b->joint->has_motor || !b->joint->has_limits) return;
  add_row(b, (TbConstraintRow){.kind = TB_ROW_MOTOR,
                               .slot = TB_ROW_MOTORS + which,
                               .jacobian = jacobian,
                               .most_force = tb_constraint_bearing_torque(b->joint, b->h)});
}
