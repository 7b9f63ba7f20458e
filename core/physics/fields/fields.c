// Which bodies are in which fields, and their waking and sleep. It costs what is awake in a field.
#include "physics/fields/fields.h"

#include "physics/broadphase/broadphase.h"
#include "physics/shapes/meeting.h"
#include "physics/state/links.h"

// A body that floats free sleeps once it is within these, in m/s and m/s², at its farthest point.
#define CALM_SPEED 2e-3
#define CALM_ACCELERATION 5e-3

typedef TB_ARRAY(TbExposure) Exposures;

static bool has_fields(const TbSpace *space) {
  const TbRoster *rosters = space->world->with_trait;
  return rosters[tb_twin(TB_FORCE_FIELD_2D, space->dimensions)].size > 0 ||
         rosters[tb_twin(TB_FLUID_2D, space->dimensions)].size > 0;
}

static void warn_of_strays(TbSpace *space, TbTrait trait) {
  TbWorld *world = space->world;
  tb_array_each (entry, &world->with_trait[trait].entries) {
    if (!entry->entity) continue;
    int slot = tb_slot_of(entry->entity);
    const TbLink *link = tb_link(world, slot);
    const TbFixture *sensor =
        link->space == space && link->fixture != TB_NONE ? tb_fixture(space, link->fixture) : NULL;
    bool is_stray = !sensor || !sensor->is_sensor || !tb_geometry_has_inside(sensor->placed.geometry);
    void *data = tb_record_trait(tb_record(world, slot), trait);
    bool *has_warned = trait == tb_twin(TB_FLUID_2D, space->dimensions) ? &((TbFluid *)data)->has_warned
                                                                        : &((TbForceField *)data)->has_warned;
    if (is_stray && !*has_warned)
      tb_world_warn(world, slot,
                    "its %s needs a Collider%dD of its own with isSensor, whose shape has an inside",
                    tb_trait_name(trait), space->dimensions);
    *has_warned = is_stray;
  }
}

// As with mass, a body's sensors count only if they are all that it has.
static bool is_bulk(const TbSpace *space, const TbFixture *fixture) {
  if (!fixture->is_sensor) return true;
  tb_each_fixture (other, space, tb_body(space, fixture->body)) {
    if (!tb_fixture(space, other)->is_sensor) return false;
  }
  return true;
}

typedef void ExposureVisitor(TbSpace *space, const TbPair *pair, TbExposure exposure, void *context);

static void visit_exposures(TbSpace *space, ExposureVisitor *visit, void *context) {
  TbInts *pairs = &space->world->physics->scratch->found;
  tb_int_set_list(&space->active[1], pairs);
  tb_array_each (index, pairs) {
    const TbPair *pair = tb_pair(space, *index);
    for (int side = 0; side < 2; side++) {
      TbExposure exposure = {tb_fixture(space, pair->fixtures[1 - side]),
                             tb_fixture(space, pair->fixtures[side])};
      if (exposure.sensor->has_field && tb_body(space, exposure.fixture->body)->type == TB_DYNAMIC &&
          is_bulk(space, exposure.fixture))
        visit(space, pair, exposure, context);
    }
  }
}

static bool overlaps(TbExposure exposure) {
  return tb_shapes_overlap(&exposure.sensor->placed, &exposure.fixture->placed);
}

// A field that has come to a sleeper, or is moving. One that changes or goes wakes it through their pair.
static void wake(TbSpace *space, const TbPair *pair, TbExposure exposure, void *context) {
  (void)context;
  if (tb_body(space, exposure.fixture->body)->is_parked) return;
  const TbBody *carrier = tb_body(space, exposure.sensor->body);
  bool has_speed = !tb_is_zero(carrier->sim.velocity) || !tb_is_zero(carrier->sim.spin);
  bool moves =
      carrier->type == TB_KINEMATIC ? carrier->solver_index != 0 : carrier->rest_time == 0 && has_speed;
  bool is_new = !pair->is_touching && !tb_body(space, exposure.fixture->body)->solver_index;
  if ((moves || is_new) && (pair->is_touching || overlaps(exposure)))
    tb_body_activate(space, exposure.fixture->body);
}

// With the densest fluid first, as that one holds a place where two overlap.
typedef struct Ranked {
  TbExposure exposure;
  double density;
} Ranked;

typedef TB_ARRAY(Ranked) RankedList;

static void gather(TbSpace *space, const TbPair *pair, TbExposure exposure, void *context) {
  (void)pair;
  if (tb_body(space, exposure.fixture->body)->solver_index < space->scratch->first_unexposed) return;
  const TbFluid *fluid = tb_fluid_of(space, exposure.sensor);
  tb_array_push((RankedList *)context, (Ranked){exposure, fluid ? fluid->density : 0});
}

static int by_body(const void *left, const void *right) {
  const Ranked *a = left, *b = right;
  const TbFixture *first = a->exposure.fixture, *second = b->exposure.fixture;
  if (first->body != second->body) return first->body - second->body;
  if (first != second) return tb_compare(first->serial, second->serial);
  if (a->density != b->density) return tb_compare(b->density, a->density);
  return tb_compare(a->exposure.sensor->serial, b->exposure.sensor->serial);
}

// The accelerations of a body: its gravity, which fluids answer, and the rest.
typedef struct Pull {
  TbVec3 gravity, other;
  bool is_felt;
} Pull;

static Pull sum_force_fields(const TbSpace *space, const TbBody *body, const Exposures *exposures) {
  Pull pull = {space->settings.gravity, TB_ZERO, false};
  TbInts *felt = &space->scratch->neighbours;
  bool is_replaced = false;
  felt->count = 0;
  tb_array_each (exposure, exposures) {
    const TbForceField *field = tb_force_field_of(space, exposure->sensor);
    int sensor = (int)(exposure->sensor - space->fixtures.items);
    bool is_counted = false;
    tb_array_each (other, felt) is_counted |= *other == sensor;
    if (!field || is_counted || !overlaps(*exposure)) continue;
    tb_array_push(felt, sensor);
    if (field->replaces_gravity && !is_replaced) pull.gravity = TB_ZERO;
    is_replaced |= field->replaces_gravity;
    TbVec3 *sum = field->replaces_gravity ? &pull.gravity : &pull.other;
    *sum = tb_add_scaled(*sum, tb_force_field_at(space, exposure->sensor, body->sim.center), field->strength);
  }
  pull.gravity = tb_scale(pull.gravity, body->gravity_scale);
  pull.is_felt = felt->count > 0;
  return pull;
}

static void lend_inertia(TbSpace *space, int index, const TbSoaking *soaking) {
  TbBody *body = tb_body(space, index);
  TbSolverBody *sim = &body->sim;
  tb_array_push(&space->scratch->loans, (TbLoan){index, sim->inverse_mass, sim->inverse_inertia});
  sim->inverse_mass = tb_over(sim->inverse_mass, tb_add_scaled(TB_ONES, soaking->added_mass, 1 / body->mass));
  TbMat3 inertia = tb_mat3_add(tb_mat3_rotate(body->local_inertia, sim->rotation), soaking->added_inertia);
  sim->inverse_inertia = tb_mat3_invert(inertia, tb_body_free_rotation(body));
}

// To the islands, a body that touches nothing is falling. One that touches something sleeps with its island.
static bool floats_at_rest(const TbSpace *space, const TbBody *body, const TbSoaking *soaking) {
  const TbSolverBody *sim = &body->sim;
  double speed = tb_length(sim->velocity) + tb_length(sim->spin) * body->reach;
  if (body->rest_time == 0 || speed > CALM_SPEED || soaking->is_in_current) return false;
  TbLoad load = tb_body_load(space, body, space->step_seconds);
  double acceleration = tb_length(tb_times(load.force, sim->inverse_mass)) +
                        tb_length(tb_mat3_apply(sim->inverse_inertia, load.torque)) * body->reach;
  // In a thick fluid it may be slow, with no force left over, and yet be sinking.
  acceleration += speed * soaking->drag / body->mass;
  return acceleration < CALM_ACCELERATION && !tb_body_is_held(space, body);
}

static void push_body(TbSpace *space, const Exposures *exposures) {
  int index = exposures->items->fixture->body;
  TbBody *body = tb_body(space, index);
  Pull pull = sum_force_fields(space, body, exposures);
  TbSoaking soaking = tb_fluids_soak(space, exposures->items, exposures->count, pull.gravity);
  bool is_wet = !tb_is_zero(soaking.added_mass);
  if (!pull.is_felt && !is_wet) return;

  TbVec3 change = tb_add_scaled(pull.gravity, space->settings.gravity, -body->gravity_scale);
  TbVec3 force = tb_add_scaled(soaking.load.force, tb_add(change, pull.other), body->mass);
  double ticks = space->step_seconds / space->world->tick_length;
  body->force = tb_add_scaled(body->force, force, ticks);
  body->torque = tb_add_scaled(body->torque, soaking.load.torque, ticks);
  if (floats_at_rest(space, body, &soaking)) tb_body_sleep_alone(space, index);
  if (!body->solver_index) {
    body->force = body->torque = TB_ZERO;
    return;
  }
  body->is_forced = true;
  if (is_wet) lend_inertia(space, index, &soaking);
}

static void push_bodies(TbSpace *space) {
  RankedList ranked = {0};
  Exposures of_body = {0};
  visit_exposures(space, gather, &ranked);
  tb_array_sort(&ranked, by_body);
  for (int i = 0; i < ranked.count; i++) {
    tb_array_push(&of_body, ranked.items[i].exposure);
    if (i + 1 < ranked.count && ranked.items[i + 1].exposure.fixture->body == of_body.items->fixture->body)
      continue;
    push_body(space, &of_body);
    of_body.count = 0;
  }
  space->scratch->first_unexposed = space->awake.count;
  tb_array_free(&ranked);
  tb_array_free(&of_body);
}

void tb_fields_begin(TbSpace *space, double seconds) {
  if (!has_fields(space)) return;
  warn_of_strays(space, tb_twin(TB_FORCE_FIELD_2D, space->dimensions));
  warn_of_strays(space, tb_twin(TB_FLUID_2D, space->dimensions));
  space->step_seconds = seconds;
  tb_space_find_pairs(space);
  if (space->rates.step_rate == TB_FULL_RATE) visit_exposures(space, wake, NULL);
  space->scratch->first_unexposed = 1;
  push_bodies(space);
}

void tb_fields_catch_up(TbSpace *space) {
  if (has_fields(space) && space->scratch->first_unexposed < space->awake.count) push_bodies(space);
}

void tb_fields_end(TbSpace *space) {
  tb_array_each (loan, &space->scratch->loans) {
    TbSolverBody *sim = &tb_body(space, loan->body)->sim;
    sim->inverse_mass = loan->inverse_mass;
    sim->inverse_inertia = loan->inverse_inertia;
  }
  space->scratch->loans.count = 0;
}
