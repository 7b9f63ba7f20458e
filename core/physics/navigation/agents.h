// The NavigationAgent3D traits' part of a step. They keep all their state in the trait.
#pragma once

#include "physics/state/state.h"

// Around the move of the characters, whose controllers they steer for that time.
void tb_space_steer_agents(TbSpace *space);
void tb_space_release_agents(TbSpace *space);
