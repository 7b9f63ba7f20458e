// Every type of joint, once. The enum, the schema's choices and the solver's table all come from these rows.
// A new type is a row here, and the function in physics/constraints/joint_types.c that has its name.
#pragma once

#include "tumble/types.h"

// "in 2D" says whether Joint2D has it, and "length" and "spring" whether it uses those fields. "axis" is what
// an axis of zero stands for. "limits" and "motor" say what each acts on. "ties" is what it does with A's
// anchor: holds it at a POINT of B's, SPANs the way to one, or pulls it to a TARGET.
// clang-format off
#define TB_JOINT_TYPES(ROW) \
  /*  enum       name       in 2D  length  spring  axis  limits  motor   ties */ \
  ROW(SPRING,    spring,    YES,   YES,    YES,    NO,   TRAVEL, TRAVEL, SPAN) \
  ROW(DISTANCE,  distance,  YES,   YES,    NO,     NO,   TRAVEL, TRAVEL, SPAN) \
  ROW(ROPE,      rope,      YES,   YES,    NO,     NO,   TRAVEL, TRAVEL, SPAN) \
  ROW(REVOLUTE,  revolute,  YES,   NO,     NO,     Z,    ANGLE,  ANGLE,  POINT) \
  ROW(PRISMATIC, prismatic, YES,   NO,     NO,     X,    TRAVEL, TRAVEL, POINT) \
  ROW(FIXED,     fixed,     YES,   NO,     NO,     NO,   NO,     NO,     POINT) \
  ROW(WHEEL,     wheel,     YES,   NO,     YES,    Y,    TRAVEL, ANGLE,  POINT) \
  ROW(SPHERICAL, spherical, NO,    NO,     NO,     Y,    SWING,  ANGLE,  POINT) \
  ROW(GEAR,      gear,      YES,   NO,     NO,     Z,    NO,     NO,     NO) \
  ROW(PULLEY,    pulley,    YES,   YES,    NO,     NO,   NO,     NO,     SPAN) \
  ROW(DRAG,      drag,      YES,   NO,     NO,     NO,   NO,     NO,     TARGET)
// clang-format on

#define TB_JOINT_ENUM(id, ...) TB_JOINT_##id,
typedef enum TbJointType { TB_JOINT_TYPES(TB_JOINT_ENUM) TB_JOINT_TYPE_COUNT } TbJointType;

typedef enum TbTies { TB_TIES_NO, TB_TIES_POINT, TB_TIES_SPAN, TB_TIES_TARGET } TbTies;
TB_API TbTies tb_joint_ties(TbJointType type);
