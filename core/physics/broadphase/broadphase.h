// Finding the fixtures that have come near each other.
#pragma once

#include "physics/state/state.h"

// A space may have the first number of pairs, and the others more for each fixture.
enum { TB_MAX_PAIRS = 1 << 18, TB_MAX_PAIRS_EACH_MOVING = 16, TB_MAX_PAIRS_EACH_STATIC = 2 };

// Makes a pair for each two fixtures that have come near and may meet.
void tb_space_find_pairs(TbSpace *space);
