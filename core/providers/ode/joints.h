// Joints as ODE's own. They last one substep, as its contacts do.
#pragma once

#include "providers/ode/backend.h"

typedef struct Lock {
  TbVec3 direction;
  bool turns;
} Lock;

// One joint of ODE's: the main one, or a motor or a stop beside it.
typedef struct Part {
  dJointFeedback feedback;
  TbConstraint *joint;
  TbVec3 arm; // of the second side
  Lock locks[TB_ROW_SPRING];
  int lock_count;
  bool is_swapped; // ODE has the first side first
} Part;

typedef struct Joints {
  dWorldID world;
  dJointGroupID group;
  TB_ARRAY(Part) parts;      // ODE holds their addresses, so there must be room for TB_JOINT_ROWS a joint
  TB_ARRAY(bool) in_machine; // for each body, whether a gear or a pulley moves it
} Joints;

// As a tick begins.
void tb_ode_find_machines(Joints *joints, const TbSolve *solve);
bool tb_ode_has_joint(const Joints *joints, const TbConstraint *joint);
// Each of `bodies` is at its centre, unturned, and is left so.
void tb_ode_add_joint(Joints *joints, TbConstraint *joint, const dBodyID *bodies, const TbSolve *solve,
                      double h);
// After the step.
void tb_ode_store_part(const Part *part, double h);
