// Joints as Chipmunk's own constraints.
#pragma once

#include "providers/chipmunk/backend.h"

typedef enum PartKind { POINT_PART, LINE_PART, ANGLE_PART } PartKind;

// One constraint of Chipmunk's. A joint has up to three.
typedef struct Part {
  union {
    cpConstraint base;
    cpPivotJoint pivot;
    cpGrooveJoint groove;
    cpPinJoint pin;
    cpSlideJoint slide;
    cpDampedSpring spring;
    cpGearJoint gear;
    cpRotaryLimitJoint limit;
    cpSimpleMotor motor;
  };
  TbConstraint *joint;
  PartKind kind;
  bool is_groove, may_stretch;
  cpVect total;      // impulse over the tick
  int slot;          // of the joint's impulses; a point takes two
  cpFloat *impulse;  // Chipmunk's
  const cpVect *way; // of a line
  double angle;      // the joint's, as the tick began
} Part;

typedef struct Parts {
  Part *items;
  int count, capacity;
  int gear_count;
  double error_bias; // the share of an error that is left after a second
} Parts;

void tb_chipmunk_clear_parts(Parts *parts, int joint_count, double h);
// Adds the joint's parts. False if Chipmunk lacks what it needs.
// Each body is at its centre, with an angle of 0.
bool tb_chipmunk_add_joint(Parts *parts, TbConstraint *joint, cpBody *bodies, double h);
// As a substep begins.
void tb_chipmunk_prepare_part(Part *part, double h);
// After each pass, so that a motor lags before a gear slips.
void tb_chipmunk_mesh_gears(Parts *parts, double h);
// After its last pass.
static inline void tb_chipmunk_count_impulse(Part *part) {
  cpVect impulse = cpv(part->impulse[0], part->kind == POINT_PART ? part->impulse[1] : 0);
  part->total = cpvadd(part->total, part->kind == LINE_PART ? cpvmult(*part->way, impulse.x) : impulse);
}
// As the tick ends.
void tb_chipmunk_store_part(const Part *part, const TbSolve *solve);
