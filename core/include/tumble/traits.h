// The memory layout of each trait. Twins share a struct. The schema gives defaults, ranges and help.
// Read these in place through tb_entity_trait, and write them through tb_entity_set and its like.
#pragma once

#include "tumble/types.h"
#include "tumble/value.h"

typedef struct TbTransform {
  TbVec3 position;
  TbVec3 angles; ///< the rotation is Rx·Ry·Rz
  TbVec3 scale;
} TbTransform;

typedef enum TbSolverKind { TB_SOLVER_WIDE, TB_SOLVER_LIBRARY } TbSolverKind;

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
  bool can_sleep, is_sleeping;
} TbRigidBody;

typedef enum TbShapeKind {
  TB_SHAPE_BOX,
  TB_SHAPE_BALL, ///< a circle or a sphere
} TbShapeKind;

/// When two colliders disagree, the later rule wins.
typedef enum TbCombine { TB_COMBINE_AVERAGE, TB_COMBINE_MIN, TB_COMBINE_MULTIPLY, TB_COMBINE_MAX } TbCombine;

typedef struct TbCollider {
  TbShapeKind shape;
  TbVec3 half_size;
  double radius;
  double density, friction, restitution;
  TbCombine friction_combine, restitution_combine;
  double surface_speed;
  char *layer;
  uint32_t groups, mask;
  bool is_sensor;
} TbCollider;

typedef struct TbOnCollision {
  char *on_enter, *on_exit;
} TbOnCollision;

/// sRGB, with straight alpha.
typedef struct TbColor {
  uint8_t r, g, b, a;
  bool is_set;
} TbColor;

typedef enum TbFigure { TB_FIGURE_COLLIDER, TB_FIGURE_BOX, TB_FIGURE_BALL } TbFigure;

typedef struct TbRenderable {
  TbFigure shape;
  TbVec3 half_size;
  double radius;
  double order;
  TbColor color;
  bool visible;
} TbRenderable;

typedef struct TbScript {
  char *path;
  TbValue *props;
} TbScript;
