// Parking bodies, and finding them again.
#pragma once

#include "physics/state/awake.h"

// Parks an awake body at half rate, or to wait.
void tb_body_park(TbSpace *space, int index, TbRate rate);
// Adds them to the end of the list of awake bodies.
void tb_space_resume_halved(TbSpace *space);
// Those that wait and come within `radius` of a point. It costs the branches that the ball reaches.
void tb_space_resume_waiting(TbSpace *space, TbVec3 center, double radius);

// From a point to the ball that holds the body.
static inline double tb_body_distance(const TbBody *body, TbVec3 point) {
  return tb_length(tb_sub(body->sim.center, point)) - body->reach;
}
// Counts a body that is parked to wait, and puts it where a focus will find it.
void tb_body_list_as_waiting(TbSpace *space, int index);
