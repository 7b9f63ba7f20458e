// Bonds: joint traits as the simulation holds them. One waits until both its ends exist.
#pragma once

#include "physics/space.h"

// Notes the bonds that a dirty entity has, or is an end of, for tb_bonds_refresh.
void tb_bonds_note(TbWorld *world, int slot);
// Brings the noted bonds up to date, once bodies and fixtures are.
void tb_bonds_refresh(TbSpace *space, bool new_ids);
// Whether a joint keeps two fixtures from colliding.
bool tb_bonds_part(const TbSpace *space, const TbFixture *a, const TbFixture *b);

// Lists the joints of awake bodies for the solver.
void tb_space_gather_joints(TbSpace *space);
// Writes their readings to their traits, and breaks those that were overloaded.
void tb_space_report_joints(TbSpace *space);
