// What the parts of continuous collision share.
#pragma once

#include "physics/state/state.h"

// Fixtures that move by less than this in a tick are found through their boxes in the moving tree.
#define TB_CREEP 0.02

static inline TbFlight *tb_flight_of(const TbSpace *space, int body) {
  TbFlights *flights = &space->scratch->flights;
  int index = flights->flight_of.items[body];
  return index == TB_NONE ? NULL : &flights->all.items[index];
}

// As the solver left it, unless it has a flight.
static inline TbPath tb_body_path(const TbSpace *space, int index) {
  const TbFlight *flight = tb_flight_of(space, index);
  if (flight) return flight->path;
  const TbBody *body = tb_body(space, index);
  TbPath path = {.origin = body->sim.center, .moved = {body->sim.center, TB_NO_ROTATION}};
  // A sleeping body keeps its last travel.
  if (body->solver_index == 0) return path;
  path.travel = body->sim.travel;
  path.turn = body->sim.turn;
  return path;
}

// All that a fixture may reach, from `from` to the end of the tick.
TbBounds tb_flight_bounds(const TbFixture *fixture, const TbPath *path, double from);
// Finds what the body would hit next, from a time on. That is among moving things too if `meets_moving`.
void tb_flight_plot(TbSpace *space, TbFlight *flight, double from, bool meets_moving);
// Solves the impact of a's course. `b` is NULL if the other body is not dynamic.
void tb_flight_strike(TbSpace *space, TbFlight *a, TbFlight *b);
// Reports the sensors that it crosses along its path, up to a time.
void tb_flight_cross_sensors(TbSpace *space, const TbFlight *flight, double until);
// Takes back the energy that a body has gained from static things, once its travel and turn are final.
void tb_flight_cap_energy(const TbSpace *space, const TbFlight *flight);
