// The phases of a step, in order.
#include "physics/bodies/body.h"
#include "physics/broadphase/broadphase.h"
#include "physics/characters/character.h"
#include "physics/contacts/pair.h"
#include "physics/continuous/continuous.h"
#include "physics/fields/fields.h"
#include "physics/focus/focus.h"
#include "physics/joints/joint.h"
#include "physics/navigation/agents.h"
#include "physics/reconcile/reconcile.h"
#include "physics/vehicles/vehicle.h"
#include "platform/clock.h"

#include <string.h>

static void solve(TbSpace *space) {
  tb_space_gather_bodies(space);
  tb_space_gather_joints(space);
  if (space->scratch->solver_bodies.count == 1) return;
  TbSolverKind kind = tb_space_solver(space);
  const TbSolver *solver = tb_provider_solver(space->provider, kind);
  TbSolverScratch **scratch = &space->scratch->solvers[kind];
  if (!*scratch) *scratch = solver->create(space->dimensions);
  TbSolve work = {.dimensions = space->dimensions,
                  .has_welds = space->scratch->has_welds,
                  .has_rolling = space->scratch->has_rolling,
                  .seconds = space->step_seconds,
                  .substeps = (int)space->settings.substeps,
                  .iterations = (int)space->settings.iterations,
                  .bounce_threshold = space->settings.bounce_threshold,
                  .bodies = space->scratch->solver_bodies.items,
                  .body_count = space->scratch->solver_bodies.count,
                  .contacts = space->scratch->contacts.items,
                  .contact_count = space->scratch->contacts.count,
                  .joints = space->scratch->constraints.items,
                  .joint_count = space->scratch->constraints.count};
  tb_stepper_solve(&space->scratch->stepper, solver, *scratch, &work, solver == &tb_wide_solver);
  tb_space_correct_forced(space);
}

// Contacts are found before the bodies move, so that the solver can stop them.
static void move_bodies(TbSpace *space, double seconds[TB_PHASE_COUNT]) {
  bool has_characters = space->rates.step_rate == TB_FULL_RATE;
  double clock = 0;
  tb_clock_lap(&clock, NULL);
  tb_space_find_pairs(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_BROADPHASE]);
  tb_space_collide(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_NARROWPHASE]);
  if (has_characters) tb_space_lend_characters(space);
  tb_fields_catch_up(space);
  solve(space);
  tb_fields_end(space);
  if (has_characters) tb_space_reclaim_characters(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_SOLVE]);
  tb_space_report_contacts(space);
  tb_space_report_joints(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_EVENTS]);
  tb_space_follow_fast_bodies(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_SOLVE]);
  tb_space_sleep(space, tb_space_write_back(space));
  tb_clock_lap(&clock, &seconds[TB_PHASE_WRITE_BACK]);
}

// Its events are sorted apart, since the step at full rate may end a touch that this one began.
static void step_at_half_rate(TbSpace *space, double seconds[TB_PHASE_COUNT]) {
  TbWorld *world = space->world;
  world->glide_ticks = 2;
  space->step_seconds = 2 * world->tick_length;
  tb_focus_begin_half_rate(space);
  tb_fields_begin(space, space->step_seconds);
  if (space->dimensions == 3) tb_vehicles_drive(world, space->step_seconds);
  move_bodies(space, seconds);
  tb_space_find_pairs(space);
  if (space->dimensions == 3) tb_vehicles_follow(world, space->step_seconds);
  tb_focus_end_half_rate(space);
  tb_physics_publish_events(world);
}

// Sensors are checked after the bodies move, so that what they report is true now.
static void step_space(TbSpace *space, int ticks, double seconds[TB_PHASE_COUNT]) {
  space->crowded = TB_NO_ENTITY;
  if (ticks <= 0) {
    tb_space_hold_still(space);
    tb_space_hold_characters(space);
    return;
  }
  space->step_seconds = ticks * space->world->tick_length;
  double clock = 0;
  tb_clock_lap(&clock, NULL);
  tb_space_aim_kinematics(space);
  tb_space_ready_characters(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_BROADPHASE]);
  move_bodies(space, seconds);
  tb_clock_lap(&clock, NULL);
  tb_space_steer_agents(space);
  tb_space_move_characters(space);
  tb_space_release_agents(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_SOLVE]);
  tb_space_find_pairs(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_BROADPHASE]);
  tb_space_follow_trails(space);
  tb_space_sense(space);
  tb_space_report_characters(space);
  tb_focus_end(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_NARROWPHASE]);
}

const TbEventList *tb_physics_step(TbWorld *world, int ticks) {
  TbPhysics *physics = world->physics;
  double clock = 0;
  memset(physics->scratch->seconds, 0, sizeof physics->scratch->seconds);
  tb_clock_lap(&clock, NULL);
  tb_reconcile(world);
  tb_clock_lap(&clock, &physics->scratch->seconds[TB_PHASE_RECONCILE]);
  physics->scratch->events.count = 0;
  if (ticks > 0) tb_vehicles_prepare(world);
  for (int i = 0; i < 2 && ticks > 0; i++) {
    bool is_due = tb_focus_plan(&physics->spaces[i], ticks);
    tb_clock_lap(&clock, &physics->scratch->seconds[TB_PHASE_BROADPHASE]);
    if (is_due) step_at_half_rate(&physics->spaces[i], physics->scratch->seconds);
    tb_clock_lap(&clock, NULL);
  }
  world->glide_ticks = ticks > 1 ? 2 : 1;
  for (int i = 0; i < 2 && ticks > 0; i++) tb_fields_begin(&physics->spaces[i], ticks * world->tick_length);
  if (ticks > 0) tb_vehicles_drive(world, ticks * world->tick_length);
  tb_clock_lap(&clock, &physics->scratch->seconds[TB_PHASE_SOLVE]);
  for (int i = 0; i < 2; i++) step_space(&physics->spaces[i], ticks, physics->scratch->seconds);
  tb_clock_lap(&clock, NULL);
  if (ticks > 0) tb_vehicles_follow(world, ticks * world->tick_length);
  tb_clock_lap(&clock, &physics->scratch->seconds[TB_PHASE_WRITE_BACK]);
  world->glide_ticks = 1;
  tb_physics_publish_events(world);
  tb_clock_lap(&clock, &physics->scratch->seconds[TB_PHASE_EVENTS]);
  return &physics->scratch->events;
}

bool tb_physics_check_room(TbWorld *world) {
  const TbSpace *spaces = world->physics->spaces;
  int slot = tb_world_slot(world, spaces[0].crowded ? spaces[0].crowded : spaces[1].crowded);
  return slot == TB_NONE || tb_text_refuse(tb_world_new_error_at(world, slot),
                                           "too many colliders overlap here. The limit is %d pairs, and %d "
                                           "more for each that moves; spread "
                                           "them out, or put them on a layer that ignores itself",
                                           TB_MAX_PAIRS, TB_MAX_PAIRS_EACH_MOVING);
}

void tb_physics_catch_up(TbWorld *world) { tb_reconcile(world); }
