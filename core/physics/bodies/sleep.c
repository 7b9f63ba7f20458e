// Sleep and waking. Islands are found afresh, and only in a tick when some body is ready to sleep.
#include "physics/bodies/body.h"
#include "physics/solver/islands.h"

#define REST_SPEED 0.02 // m/s, of the body's fastest point
#define REST_SECONDS 0.5

static bool is_ready(const TbBody *body) {
  return body->type == TB_DYNAMIC && body->rest_time >= REST_SECONDS;
}

static double top_speed(const TbBody *body, TbVec3 linear, TbVec3 angular) {
  return tb_length(linear) + tb_length(angular) * body->reach;
}

// Being pushed out of an overlap moves a body without giving it speed, so travel counts too.
static bool count_rest(TbBody *body, double seconds) {
  const TbSolverBody *sim = &body->sim;
  bool rests = body->can_sleep && top_speed(body, sim->velocity, sim->spin) < REST_SPEED &&
               top_speed(body, sim->travel, sim->turn) < REST_SPEED * seconds;
  body->rest_time = rests ? body->rest_time + seconds : 0;
  return is_ready(body);
}

// With nothing to hold it or slow it, a slow body is drifting or gathering speed rather than resting.
static bool drifts(const TbSolverBody *sim) {
  const double still = 1e-4;
  return !tb_is_zero(sim->acceleration) || !tb_is_zero(sim->spin_acceleration) ||
         (sim->linear_damping == 0 && !tb_within(sim->velocity, still)) ||
         (sim->angular_damping == 0 && !tb_within(sim->spin, still));
}

// A contact or a joint. One that is driven, by a conveyor or a motor, keeps its island awake.
static void tie(TbSpace *space, int a, int b, bool driven) {
  int *held = space->scratch->island_rings.items;
  held[a] = held[b] = true;
  if (driven || (a && b)) tb_islands_join(space->scratch->islands.items, a, b);
  if (driven) tb_islands_join(space->scratch->islands.items, a, 0);
}

// Island 0 is the one that stays awake. Awake kinematic bodies are never ready, so they keep awake all that
// they touch.
static void find_islands(TbSpace *space) {
  int count = space->awake.count;
  tb_array_resize(&space->scratch->islands, count);
  tb_array_resize(&space->scratch->island_rings, count);
  int *islands = space->scratch->islands.items, *held = space->scratch->island_rings.items;
  for (int i = 0; i < count; i++) {
    islands[i] = is_ready(tb_body(space, space->awake.items[i])) ? i : 0;
    held[i] = false;
  }
  tb_array_each (contact, &space->scratch->contacts)
    tie(space, contact->a, contact->b, !tb_is_zero(tb_widen(contact->surface_velocity)));
  tb_array_each (joint, &space->scratch->constraints)
    tie(space, (*joint)->bodies[0], (*joint)->bodies[1], tb_constraint_is_driven(*joint));
  for (int i = 1; i < count; i++)
    if (!held[i] && drifts(&tb_body(space, space->awake.items[i])->sim)) islands[i] = 0;
}

static void put_islands_to_sleep(TbSpace *space) {
  find_islands(space);
  int *rings = space->scratch->island_rings.items;
  for (int i = 1; i < space->awake.count; i++) {
    int island = tb_island_of(space->scratch->islands.items, i), index = space->awake.items[i];
    if (island == 0) continue;
    TbBody *body = tb_body(space, index);
    if (island == i) body->next_asleep = rings[island] = index;
    TbBody *first = tb_body(space, rings[island]);
    body->next_asleep = first->next_asleep;
    first->next_asleep = index;
    tb_body_set_sleeping(space, body, true);
  }
}

void tb_body_sleep_alone(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  if (!is_ready(body)) return;
  body->next_asleep = index;
  tb_body_set_sleeping(space, body, true);
  tb_body_deactivate(space, index);
}

static bool has_stopped(const TbBody *body) {
  return body->type == TB_KINEMATIC && tb_is_zero(body->sim.travel) && tb_is_zero(body->sim.turn) &&
         tb_is_zero(body->sim.velocity) && tb_is_zero(body->sim.spin);
}

TbRest tb_body_count_rest(TbBody *body, double seconds) {
  if (body->type == TB_DYNAMIC) return count_rest(body, seconds) ? TB_READY_TO_SLEEP : TB_RESTLESS;
  return has_stopped(body) ? TB_STOPPED : TB_RESTLESS;
}

void tb_space_sleep(TbSpace *space, unsigned rests) {
  if (rests & TB_READY_TO_SLEEP) put_islands_to_sleep(space);
  for (int i = space->awake.count - 1; i > 0 && rests != TB_RESTLESS; i--) {
    const TbBody *body = tb_body(space, space->awake.items[i]);
    if (body->next_asleep != TB_NONE || has_stopped(body)) tb_body_deactivate(space, space->awake.items[i]);
  }
}
