// Where an agent is going, and how it follows its path there.
#pragma once

#include "physics/navigation/pilot.h"

// Brings its plan and its state up to date, and sets its `wish` and what is `left`.
void tb_pilot_follow_plan(TbPilot *pilot, TbSpace *space);
