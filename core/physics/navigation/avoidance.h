// Agents give way to each other, to other characters and to loose things.
#pragma once

#include "physics/navigation/pilot.h"

// In creation order.
typedef TB_ARRAY(TbPilot) TbPilots;

// Once it has its wish: notes how well its last step went, and whether that leaves it blocked.
void tb_pilot_judge_headway(TbPilot *pilot, const TbSpace *space);
// Sets the `velocity` of one that is moving, once all have their wishes.
void tb_pilot_give_way(TbPilot *pilot, const TbPilots *all, TbSpace *space);
