// The lists of awake bodies and active pairs, which are all that a step visits.
#pragma once

#include "physics/state/state.h"

// Wakes it, and all that fell asleep with it. A static body stays as it is.
void tb_body_activate(TbSpace *space, int index);
// Puts a parked body back on the list, with those that it is jointed to, as restful as they were.
void tb_body_resume(TbSpace *space, int index);
// Takes it off the list of awake bodies, if it is there.
void tb_body_deactivate(TbSpace *space, int index);
// Tells its trait, and stops a body that falls asleep.
void tb_body_set_sleeping(const TbSpace *space, TbBody *body, bool sleeping);
void tb_pair_activate(TbSpace *space, int index);
void tb_pair_deactivate(TbSpace *space, int index);
