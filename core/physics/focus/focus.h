// Simulation rate by region. A body that is awake but is not to move now is parked: it is off the list that a
// step visits, as a sleeper is, but keeps its velocity. Whatever would wake a sleeper brings it back.
//
// The bodies at half rate have a step of their own in every second tick, which covers that tick and the next.
// So they are never behind, and can be drawn at the same moment as the rest.
#pragma once

#include "physics/state/state.h"

// Before a step of `ticks`: gives each island its rate, and parks those that are not to move in this tick.
// Returns whether a step at half rate is due.
bool tb_focus_plan(TbSpace *space, int ticks);
// Either side of that step, for which only those at half rate are on the list of awake bodies.
void tb_focus_begin_half_rate(TbSpace *space);
void tb_focus_end_half_rate(TbSpace *space);
// After the step at full rate.
void tb_focus_end(TbSpace *space);
void tb_focus_release(TbRatesScratch *scratch);

// Whether it has been taken through the next tick already.
static inline bool tb_body_is_ahead(const TbSpace *space, const TbBody *body) {
  return space->rates.is_ahead && body->rate == TB_HALF_RATE && (body->is_parked || body->solver_index != 0);
}
