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
  bool is_prepared;
  int slot;          // of the joint's impulses; a point takes two
  cpFloat *impulse;  // Chipmunk's
  const cpVect *way; // of a line
  double angle;      // the joint's, as the tick began
} Part;

typedef TB_ARRAY(Part) Parts;

enum { MOST_PARTS = 3 };

// Adds the joint's parts, for which there must be room. False if Chipmunk lacks what it needs.
// Each body is at its centre, with an angle of 0.
bool tb_chipmunk_add_joint(Parts *parts, TbConstraint *joint, cpBody *bodies, double h);
// As a substep begins.
void tb_chipmunk_prepare_part(Part *part, double h);
// After its last pass.
void tb_chipmunk_store_part(const Part *part);
