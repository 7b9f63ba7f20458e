// The memory layout of each trait. Twins share a struct. The schema gives defaults, ranges and help.
// Read these in place through tb_entity_trait, and write them through tb_entity_set and its like.
#pragma once

#include "tumble/joint_types.h"
#include "tumble/shape_types.h"
#include "tumble/types.h"
#include "tumble/value.h"

typedef struct TbTransform {
  TbVec3 position;
  TbVec3 angles; ///< the rotation is Rx·Ry·Rz
  TbVec3 scale;
} TbTransform;

typedef enum TbSolverKind { TB_SOLVER_WIDE, TB_SOLVER_LIBRARY, TB_SOLVER_KINDS } TbSolverKind;

typedef struct TbPhysicsSettings {
  TbVec3 gravity;
  double units_per_meter;
  double substeps, iterations;
  double bounce_threshold;
  TbSolverKind solver;
} TbPhysicsSettings;

typedef enum TbBodyType { TB_DYNAMIC, TB_STATIC, TB_KINEMATIC } TbBodyType;

typedef struct TbRigidBody {
  TbVec3 velocity, angular_velocity;
  TbVec3 constant_force, constant_torque;
  double linear_damping, angular_damping;
  double gravity_scale;
  double mass;
  TbBodyType type;
  bool fixed_rotation;
  bool lock_rotation[3], lock_translation[3];
  bool ccd;
  bool can_sleep, is_sleeping;
} TbRigidBody;

/// When two colliders disagree, the later rule wins.
typedef enum TbCombine { TB_COMBINE_AVERAGE, TB_COMBINE_MIN, TB_COMBINE_MULTIPLY, TB_COMBINE_MAX } TbCombine;

/// Numbers in rows of equal length.
typedef struct TbTable {
  double *numbers;
  int rows, columns;
} TbTable;

typedef struct TbCollider {
  TbShapeKind shape;
  bool is_sensor, one_way;
  TbVec3 half_size;
  double radius, half_height;
  TbVec3 offset;
  TbTable points, heights;
  char *mesh;
  double density, friction, restitution, rolling_resistance;
  TbCombine friction_combine, restitution_combine;
  double surface_speed;
  char *layer;
  uint32_t groups, mask;
} TbCollider;

typedef struct TbJoint {
  TbJointType type;
  char *ends[2]; ///< ids
  TbVec3 anchors[2];
  TbVec3 grounds[2], target;
  TbVec3 axis, axle;
  TbVec3 rest_angles;
  double length, stiffness, damping;
  double ratio;
  double limit_min, limit_max, twist_min, twist_max;
  double motor_speed, motor_position, motor_stiffness, motor_damping, motor_max_force;
  double break_force, break_torque;
  double turns;
  double angle, twist, travel, reaction_force, reaction_torque;
  bool limits_enabled, motor_enabled, collide_connected;
  bool has_rest, is_broken, is_active;
  bool has_anchor_b, has_target; ///< it was given, and so is not measured
  bool was_unpinned;             ///< one of those was cleared since physics last looked
} TbJoint;

typedef struct TbOnCollision {
  char *on_enter, *on_exit;
} TbOnCollision;

/// sRGB, with straight alpha.
typedef struct TbColor {
  uint8_t r, g, b, a;
  bool is_set;
} TbColor;

typedef struct TbScript {
  char *path;
  TbValue *props;
} TbScript;
