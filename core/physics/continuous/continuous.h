// Continuous collision, after the solver.
//
// The solver knows only of what was near as the tick began, or lay a short way ahead. So each body that moves
// by much of its own thickness is followed along its path, turning included: against static things always,
// and against moving ones if either has ccd. Impacts are taken in the order of their times. Each changes the
// velocities and paths of its two bodies, which go on for the rest of the tick.
#pragma once

#include "physics/state/state.h"

void tb_space_follow_fast_bodies(TbSpace *space);
void tb_flights_release(TbFlights *flights);
