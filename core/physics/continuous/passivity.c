// What is static does no work. A body that spins by radians in a substep, or bounces many times in a tick, is
// past what the solver's linear contacts describe, so its energy is checked afterwards.
#include "physics/continuous/flight.h"

static double kinetic_energy(const TbBody *body, TbQuat rotation, TbVec3 velocity, TbVec3 spin) {
  TbVec3 own_spin = tb_unrotate(rotation, spin);
  return (body->mass * tb_length_squared(velocity) +
          tb_dot(own_spin, tb_mat3_apply(body->local_inertia, own_spin))) /
         2;
}

static bool touches_only_still_things(const TbSpace *space, const TbFlight *flight) {
  const TbBody *body = tb_body(space, flight->body);
  bool touches = flight->stamp > 0;
  tb_each_fixture (index, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, index)) {
      const TbPair *pair = tb_pair(space, edge / 2);
      if (pair->is_sensor || (pair->manifold_count == 0 && !pair->is_touching)) continue;
      if (pair->is_conveyor || !tb_fixture(space, pair->fixtures[1 - edge % 2])->is_static) return false;
      touches = true;
    }
  }
  return touches;
}

void tb_flight_cap_energy(const TbSpace *space, const TbFlight *flight) {
  if (!flight->is_near_static) return;
  TbBody *body = tb_body(space, flight->body);
  TbSolverBody *sim = &body->sim;
  if (body->type != TB_DYNAMIC || flight->was_driven || body->joints.count > 0 ||
      !tb_is_zero(sim->spin_acceleration))
    return;
  TbVec3 falling = tb_add_scaled(body->velocity_before, sim->acceleration, space->step_seconds);
  if (flight->stamp == 0 && tb_within(tb_sub(sim->velocity, falling), 1e-4)) return;
  // Off its true parabola, a velocity lags its position by half a substep, which a bounce turns round.
  double lag = tb_dot(sim->acceleration, tb_sub(body->velocity_before, sim->velocity)) * space->step_seconds /
               (2 * space->settings.substeps);
  double allowed =
      kinetic_energy(body, sim->rotation, body->velocity_before, body->spin_before) +
      body->mass * (tb_dot(sim->acceleration, sim->travel) +
                    (sim->is_ballistic && tb_space_solver(space) == TB_SOLVER_WIDE ? 0 : tb_max(lag, 0)));
  double found = kinetic_energy(body, tb_quat_turn(sim->rotation, sim->turn), sim->velocity, sim->spin);
  if (found <= tb_max(allowed, 0) * (1 + 1e-6) || !touches_only_still_things(space, flight)) return;
  double scale = sqrt(tb_max(allowed, 0) / found);
  sim->velocity = tb_scale(sim->velocity, scale);
  sim->spin = tb_scale(sim->spin, scale);
}
