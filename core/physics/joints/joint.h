// Joints: joint traits as the simulation holds them. One waits until both its ends exist.
#pragma once

#include "physics/state/state.h"

// Notes the joints that a dirty entity has, or is an end of, for tb_joints_refresh.
void tb_joints_note(TbWorld *world, int slot);
// Brings the noted joints up to date, once bodies and fixtures are.
void tb_joints_refresh(TbSpace *space, bool new_ids);

// Lists the joints of awake bodies for the solver.
void tb_space_gather_joints(TbSpace *space);
// Writes their readings to their traits, and breaks those that were overloaded.
void tb_space_report_joints(TbSpace *space);

// In the world, and in its units.
TbVec3 tb_joint_anchor(const TbSpace *space, const TbJointSim *joint, int side);
// With the world as B, the two ends change sides, so that angles and motors are those of A itself.
static inline int tb_joint_end_on(const TbJointSim *joint, int side) {
  return joint->ends[1] ? side : 1 - side;
}
// Gives its constraint all that follows from its bodies' masses, so call it again when one of those changes.
void tb_joint_fit_masses(const TbSpace *space, TbJointSim *joint);

// Gives its constraint the bodies' places in the solver, and their poses.
void tb_joint_aim(const TbSpace *space, TbJointSim *joint);
// Of an active joint: its angle, travel and reaction go to its trait.
void tb_joint_write_readings(const TbSpace *space, const TbJointSim *joint);
double tb_constraint_turns(const TbConstraint *constraint);
