// Which rate each island has in this tick. It costs what is awake and not parked.
#include "physics/bodies/fixture.h"
#include "physics/broadphase/broadphase.h"
#include "physics/focus/focus.h"
#include "physics/focus/parking.h"
#include "physics/state/units.h"
#include "physics/vehicles/vehicle.h"
#include "world/hierarchy.h"
#include "world/trait.h"

// What a tick may do with a body that belongs at half rate.
typedef enum Phase {
  FIRST_TICK,  // take it through this tick and the next
  SECOND_TICK, // leave it if that was done, and else run it with the near ones
  LONG_STEP,   // the whole world is at half rate, so run it with the near ones
} Phase;

bool tb_entity_focus(const TbWorld *world, TbEntity entity, int dimensions, TbFocusView *view) {
  int slot = tb_world_slot(world, entity);
  const TbRecord *record = slot == TB_NONE ? NULL : tb_record(world, slot);
  const TbFocus *focus = record ? tb_record_trait(record, TB_SIMULATION_FOCUS) : NULL;
  if (!focus) return false;
  // The two dimensions have their own units, so a place in one means nothing in the other.
  int own = tb_record_dimensions(record);
  if (!own) own = tb_record_trait(record, TB_CAMERA_2D) ? 2 : tb_record_trait(record, TB_CAMERA_3D) ? 3 : 0;
  *view = (TbFocusView){.center = tb_frame_in_world(world, slot).position,
                        .radius = focus->radius,
                        .far_radius =
                            focus->far_radius > 0 ? tb_max(focus->far_radius, focus->radius) : INFINITY};
  if (dimensions == 2) view->center.z = 0;
  return !own || own == dimensions;
}

static void gather_foci(TbSpace *space) {
  TbRatesScratch *scratch = &space->scratch->rates;
  scratch->foci.count = 0;
  tb_array_each (entry, &space->world->with_trait[TB_SIMULATION_FOCUS].entries) {
    TbFocusView view;
    if (tb_entity_focus(space->world, entry->entity, space->dimensions, &view))
      tb_array_push(&scratch->foci,
                    (TbFocusView){tb_vector_in(space, view.center), tb_length_in(space, view.radius),
                                  tb_length_in(space, view.far_radius)});
  }
  // With none, everything is near.
  if (scratch->foci.count == 0) tb_array_push(&scratch->foci, (TbFocusView){TB_ZERO, INFINITY, INFINITY});
}

// One that would come within the radius during a step at half rate is near already.
static TbRate rate_by_place(const TbSpace *space, const TbBody *body) {
  TbRate rate = TB_WAITING;
  tb_array_each (focus, &space->scratch->rates.foci) {
    double distance = tb_body_distance(body, focus->center);
    if (distance <= focus->radius) return TB_FULL_RATE;
    if (distance > focus->far_radius) continue;
    double closing =
        tb_dot(body->sim.velocity, tb_sub(focus->center, body->sim.center)) / (distance + body->reach);
    if (distance - 2 * space->world->tick_length * closing <= focus->radius) return TB_FULL_RATE;
    rate = TB_HALF_RATE;
  }
  return rate;
}

// Scripts, timers and animations move kinematic bodies, and those never wait.
static TbRate own_rate(const TbSpace *space, const TbBody *body, Phase phase) {
  if (body->type != TB_DYNAMIC) return TB_FULL_RATE;
  if (tb_body_is_ahead(space, body)) return TB_HALF_RATE;
  TbRate rate = rate_by_place(space, body);
  return rate == TB_HALF_RATE && phase != FIRST_TICK ? TB_FULL_RATE : rate;
}

// Returns whether any is below full rate. Those from `first_resumed` on were parked until now.
static bool rate_bodies(TbSpace *space, Phase phase, int first_resumed) {
  TbRatesScratch *scratch = &space->scratch->rates;
  tb_array_resize(&scratch->rates, space->awake.count);
  scratch->rates.items[0] = TB_FULL_RATE;
  bool is_any_slower = false;
  space->step_seconds = 2 * space->world->tick_length;
  for (int i = 1; i < space->awake.count; i++) {
    tb_prefetch(tb_body_ahead(space, i + 8), offsetof(TbBody, sim.spin));
    TbBody *body = tb_body(space, space->awake.items[i]);
    TbRate rate = scratch->rates.items[i] = own_rate(space, body, phase);
    is_any_slower |= rate != TB_FULL_RATE;
    if (rate == TB_FULL_RATE) body->rate = TB_FULL_RATE;
    // Its boxes must reach as far as the longer step takes it, as they do after one.
    if (rate == TB_HALF_RATE && phase == FIRST_TICK && (i < first_resumed || body->rate != TB_HALF_RATE))
      tb_each_fixture (fixture, space, body) tb_fixture_follow(space, tb_fixture(space, fixture), body);
  }
  return is_any_slower;
}

// A character that stands still is not awake, and has the ground's place, which is at full rate.
static bool has_rate(const TbBody *body) { return body->solver_index != 0 || body->character != TB_NONE; }

static uint8_t *rate_of(const TbSpace *space, const TbBody *body) {
  return &space->scratch->rates.rates.items[body->solver_index];
}

static bool differ(const TbSpace *space, const int bodies[2]) {
  const TbBody *a = tb_body(space, bodies[0]), *b = tb_body(space, bodies[1]);
  return *rate_of(space, a) != *rate_of(space, b) && has_rate(a) && has_rate(b);
}

// The slower of two bodies takes the other's rate, and is listed to pass it on.
static void join(TbSpace *space, const int bodies[2]) {
  if (!differ(space, bodies)) return;
  uint8_t *rates[2] = {rate_of(space, tb_body(space, bodies[0])), rate_of(space, tb_body(space, bodies[1]))};
  int slower = *rates[1] > *rates[0];
  *rates[slower] = *rates[!slower];
  tb_array_push(&space->scratch->rates.raised, bodies[slower]);
}

// Bodies that may meet within the step count as touching, so that they meet at one rate.
static void join_pair(TbSpace *space, const TbPair *pair) {
  if (!pair->is_sensor && differ(space, pair->bodies) &&
      tb_box_overlaps(&tb_fixture(space, pair->fixtures[0])->swept,
                      &tb_fixture(space, pair->fixtures[1])->swept))
    join(space, pair->bodies);
}

static void join_joints(TbSpace *space, const TbBody *body) {
  tb_array_each (joint, &body->joints) join(space, tb_joint(space, *joint)->bodies);
}

static void pass_rates_on(TbSpace *space) {
  for (TbInts *raised = &space->scratch->rates.raised; raised->count > 0;) {
    const TbBody *body = tb_body(space, tb_array_pop(raised));
    join_joints(space, body);
    tb_each_fixture (fixture, space, body) {
      tb_each_edge (edge, space, tb_fixture(space, fixture)) join_pair(space, tb_pair(space, edge / 2));
    }
  }
}

// An island takes the highest rate of its bodies. Most have but one, so rates spread only from where two
// meet.
static void rate_islands(TbSpace *space) {
  TbRatesScratch *scratch = &space->scratch->rates;
  tb_space_find_pairs(space);
  tb_int_set_list(&space->active[0], &scratch->found);
  tb_array_each (pair, &scratch->found) join_pair(space, tb_pair(space, *pair));
  for (int i = 1; i < space->awake.count && tb_slots_size(&space->joints) > 0; i++)
    if (scratch->rates.items[i] != TB_FULL_RATE) join_joints(space, tb_body(space, space->awake.items[i]));
  do {
    pass_rates_on(space);
    if (space->dimensions == 3) tb_vehicles_visit_grounds(space->world, join);
  } while (scratch->raised.count > 0);
}

// From the end, since parking one moves the last into its place. Returns whether any is left at half rate.
static bool apply_rates(TbSpace *space, Phase phase) {
  bool is_any_halved = false;
  for (int i = space->awake.count - 1; i > 0; i--) {
    TbRate rate = space->scratch->rates.rates.items[i];
    int index = space->awake.items[i];
    if (rate == TB_FULL_RATE || (rate == TB_HALF_RATE && phase == FIRST_TICK)) {
      tb_body(space, index)->rate = rate;
      is_any_halved |= rate == TB_HALF_RATE;
    } else {
      tb_body_park(space, index, rate);
    }
  }
  return is_any_halved;
}

bool tb_focus_plan(TbSpace *space, int ticks) {
  TbRates *rates = &space->rates;
  bool is_in_use = space->world->with_trait[TB_SIMULATION_FOCUS].size > 0 || rates->is_ahead;
  if (!is_in_use && !rates->was_in_use) return false;
  rates->was_in_use = is_in_use;
  // A long step begins with a tick that was skipped, which is the one that any body was ahead by.
  if (ticks > 1) rates->is_ahead = false;
  Phase phase = ticks > 1 ? LONG_STEP : rates->is_ahead ? SECOND_TICK : FIRST_TICK;
  gather_foci(space);
  int first_resumed = space->awake.count;
  if (phase != SECOND_TICK) tb_space_resume_halved(space);
  tb_array_each (focus, &space->scratch->rates.foci)
    tb_space_resume_waiting(space, focus->center, phase == SECOND_TICK ? focus->radius : focus->far_radius);
  bool is_any_slower = rate_bodies(space, phase, first_resumed);
  if (is_any_slower) rate_islands(space);
  rates->is_ahead = false;
  rates->is_stepping = true;
  return is_any_slower && apply_rates(space, phase);
}

void tb_focus_end(TbSpace *space) { space->rates.is_stepping = false; }
