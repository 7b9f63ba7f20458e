// Joints: joint traits as the simulation holds them. One waits until both its ends exist.
#pragma once

#include "physics/state/state.h"

// Notes the joints that a dirty entity has, or is an end of, for tb_joints_refresh.
void tb_joints_note(TbWorld *world, int slot);
// Brings the noted joints up to date, once bodies and fixtures are.
void tb_joints_refresh(TbSpace *space, bool new_ids);
// Whether a joint keeps two fixtures from colliding.
bool tb_joints_separate(const TbSpace *space, const TbFixture *a, const TbFixture *b);

// Lists the joints of awake bodies for the solver.
void tb_space_gather_joints(TbSpace *space);
// Writes their readings to their traits, and breaks those that were overloaded.
void tb_space_report_joints(TbSpace *space);
