// Every type of joint, once. The enum, the schema's choices and the solver's table all come from these rows.
// A new type is a row here, and the function in physics/constraints/joint_types.c that has its name.
#pragma once

// "in 2D" says whether Joint2D has it, and "length" and "spring" whether it uses those fields. "axis" is what
// an axis of zero stands for. "limits" and "motor" say what each acts on.
// clang-format off
#define TB_JOINT_TYPES(ROW) \
  /*  enum       name       in 2D  length  spring  axis  limits  motor */ \
  ROW(SPRING,    spring,    YES,   YES,    YES,    NO,   TRAVEL, TRAVEL) \
  ROW(DISTANCE,  distance,  YES,   YES,    NO,     NO,   TRAVEL, TRAVEL) \
  ROW(ROPE,      rope,      YES,   YES,    NO,     NO,   TRAVEL, TRAVEL) \
  ROW(REVOLUTE,  revolute,  YES,   NO,     NO,     Z,    ANGLE,  ANGLE) \
  ROW(PRISMATIC, prismatic, YES,   NO,     NO,     X,    TRAVEL, TRAVEL) \
  ROW(FIXED,     fixed,     YES,   NO,     NO,     NO,   NO,     NO) \
  ROW(WHEEL,     wheel,     YES,   NO,     YES,    Y,    TRAVEL, ANGLE) \
  ROW(SPHERICAL, spherical, NO,    NO,     NO,     Y,    SWING,  ANGLE)
// clang-format on

#define TB_JOINT_ENUM(id, ...) TB_JOINT_##id,
typedef enum TbJointType { TB_JOINT_TYPES(TB_JOINT_ENUM) TB_JOINT_TYPE_COUNT } TbJointType;
