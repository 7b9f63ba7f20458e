// A joint as a solver sees it, and the one joint solver that every provider calls between its contact passes.
//
// Neither library's joints serve: Chipmunk has no weld or slider, and aborts on a stiff spring; ODE's run
// only in QuickStep, under which stacks fall. So each joint is written once, as rows, for both dimensions.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "tumble/traits.h"

// A row keeps its impulse from step to step under one of these.
enum { TB_ROW_LOCKS = 0, TB_ROW_SPRING = 6, TB_ROW_MOTORS, TB_ROW_LOWER = 10, TB_ROW_UPPER, TB_JOINT_ROWS };

// Angles, travel and motors are of the second side relative to the first.
typedef struct TbConstraint {
  TbJointType type;
  int dimensions;
  int bodies[2];     // in TbSolve.bodies
  TbPose poses[2];   // each centre of mass and rotation, as the tick begins
  TbPose frames[2];  // on those; their rotations are the same when the joint is at rest
  TbVec3 axis, axle; // in the first frame, of unit length
  double length, stiffness, damping;
  bool has_limits, has_motor;
  double lower, upper;
  double motor_speed, motor_position, motor_stiffness, motor_damping, motor_force;

  double impulses[TB_JOINT_ROWS];
  double angle, travel;                   // the solver updates these; the angle counts whole turns
  TbVec3 linear_impulse, angular_impulse; // the solver sets these: on the second side, over the tick
} TbConstraint;

// Whether a joint's motor, or its limits, act on an angle rather than a length.
static inline bool tb_motor_turns(TbJointType type) {
  return type == TB_JOINT_REVOLUTE || type == TB_JOINT_WHEEL || type == TB_JOINT_SPHERICAL;
}
static inline bool tb_limits_turn(TbJointType type) { return tb_motor_turns(type) && type != TB_JOINT_WHEEL; }

// A direction in the space of two bodies' velocities.
typedef struct TbJacobian {
  TbVec3 linear;  // of the second less the first
  TbVec3 arms[2]; // likewise, for each one's spin
} TbJacobian;

typedef enum TbRowKind { TB_ROW_LOCK, TB_ROW_LIMIT, TB_ROW_MOTOR, TB_ROW_ELASTIC } TbRowKind;

// One thing that a joint asks for. A lock holds `error` at 0, and a limit at or above it.
typedef struct TbConstraintRow {
  TbRowKind kind;
  int slot;
  TbJacobian jacobian;
  double error;
  double speed;              // of a motor
  double stiffness, damping; // of an elastic row
  double most_force;
} TbConstraintRow;

// What the joint asks for with its bodies at these poses, locks first. Updates its angle and travel.
// `h` is the length of a substep. Returns the number of demands.
int tb_constraint_rows(TbConstraint *joint, const TbPose poses[2], double h,
                       TbConstraintRow demands[TB_JOINT_ROWS]);
// Whether its motor is turning or pushing it somewhere, which keeps its bodies awake.
bool tb_constraint_is_driven(const TbConstraint *joint);
