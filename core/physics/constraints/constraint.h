// A joint as a solver sees it, and as constraint rows.
//
// A row is one scalar function C of the two poses, with its Jacobian J, so that dC/dt = J·v for the bodies'
// velocities v. An impulse λ along it changes them by M⁻¹·Jᵀ·λ, so its effective mass is 1 / (J·M⁻¹·Jᵀ).
#pragma once

#include "base/maths/maths.h"
#include "base/memory.h"
#include "tumble/traits.h"

// A hinge or a ball joint with limits rubs as if its load bore on a pin of this radius, so that ragdolls
// settle.
#define TB_BEARING_RADIUS 0.01

// A row keeps its impulse from step to step under one of these.
enum { TB_ROW_LOCKS = 0, TB_ROW_SPRING = 6, TB_ROW_MOTORS, TB_ROW_LOWER = 10, TB_ROW_UPPER, TB_JOINT_ROWS };
// A ball joint has three locks, and its two twist limits take the slots after them.
enum { TB_ROW_TWIST = TB_ROW_LOCKS + 3 };

// Angles, travel and motors are of the second side relative to the first. All that a plain pivot needs comes
// before `axle`, in the order that a tick uses it.
typedef struct TbConstraint {
  TbJointType type;
  int dimensions;
  int bodies[2]; // in TbSolve.bodies
  bool has_limits, has_motor, has_twist_limits;
  bool is_plain_pivot;            // a hinge in 2D or a ball joint in 3D, with limits at most
  float swing_sine, swing_cosine; // of `upper`
  TbPose poses[2];                // each centre of mass and rotation, as the tick begins
  TbPose frames[2];               // on those; their rotations are the same when the joint is at rest
  TbVec3 axis;                    // in the first frame, of unit length
  double lower, upper;

  double impulses[TB_JOINT_ROWS];
  double angle, travel;                   // the solver updates these; the angle counts whole turns
  TbVec3 linear_impulse, angular_impulse; // the solver sets these: on the second side, over the tick

  TbVec3 axle; // as `axis`
  double length, stiffness, damping;
  double motor_speed, motor_position, motor_stiffness, motor_damping, motor_force;
  union {
    struct {
      double now, lower, upper;
    } twist; // of a ball joint
    struct {
      double weights[2];
      TbQuat measured[2]; // the frames' rotations when the angle was last updated, or all zero
    } gear;
    struct {
      double weights[2];
      TbVec3 grounds[2];
    } pulley;
    double dragged_mass;
  };
} TbConstraint;

struct TbRowBuilder;

// Where a joint's frames are in the world.
typedef struct TbJointFrames {
  TbQuat rotations[2];
  TbVec3 arms[2]; // from each centre of mass to its anchor
  TbVec3 offset;  // from the first anchor to the second
} TbJointFrames;

static inline TbJointFrames tb_constraint_frames(const TbConstraint *joint, const TbPose poses[2]) {
  TbJointFrames frames;
  for (int side = 0; side < 2; side++) {
    frames.rotations[side] = tb_quat_multiply(poses[side].rotation, joint->frames[side].rotation);
    frames.arms[side] = tb_rotate(poses[side].rotation, joint->frames[side].position);
  }
  frames.offset =
      tb_add(tb_sub(poses[1].position, poses[0].position), tb_sub(frames.arms[1], frames.arms[0]));
  return frames;
}

// What a joint's limits or its motor act on.
typedef enum TbCoordinate { TB_ON_NO, TB_ON_TRAVEL, TB_ON_ANGLE, TB_ON_SWING } TbCoordinate;

// A row of TB_JOINT_TYPES.
typedef struct TbJointKind {
  TbVec3 default_axis;
  bool has_length, has_spring;
  TbCoordinate limits, motor;
  void (*add_rows)(struct TbRowBuilder *builder);
} TbJointKind;

extern const TbJointKind tb_joint_kinds[TB_JOINT_TYPE_COUNT];

// J·v is the second side's linear·velocity + arms·spin, less the first side's.
typedef struct TbJacobian {
  TbVec3 linear[2], arms[2];
} TbJacobian;

typedef enum TbRowKind { TB_ROW_LOCK, TB_ROW_LIMIT, TB_ROW_MOTOR, TB_ROW_ELASTIC, TB_ROW_PULL } TbRowKind;

// `error` is C. A lock holds it at 0, and a limit at or above 0. A motor holds dC/dt at `speed`, and an
// elastic row pushes with -stiffness·C - damping·(dC/dt - speed). Pulls are motors at right angles to each
// other, whose forces together are at most `most_force`. A joint that has them has no other rows.
typedef struct TbConstraintRow {
  TbRowKind kind;
  int slot;
  TbJacobian jacobian;
  double error;
  double speed;              // of a motor
  double stiffness, damping; // of an elastic row
  double most_force;
} TbConstraintRow;

// The joint's rows with its bodies at these poses, locks first. Updates its angle and travel.
// `h` is the length of a substep. Returns the number of rows.
int tb_constraint_rows(TbConstraint *joint, const TbPose poses[2], double h,
                       TbConstraintRow rows[TB_JOINT_ROWS]);
// Only updates its angle and travel.
void tb_constraint_measure(TbConstraint *joint, const TbPose poses[2]);
// The speed that its motor drives at in a substep of length `h`.
double tb_constraint_motor_speed(const TbConstraint *joint, double h);
// The friction of a hinge or a ball joint under its last load, or 0.
double tb_constraint_bearing_torque(const TbConstraint *joint, double h);
// Whether its motor is turning or pushing it somewhere, which keeps its bodies awake.
bool tb_constraint_is_driven(const TbConstraint *joint);
