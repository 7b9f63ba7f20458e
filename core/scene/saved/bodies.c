// The exact state of bodies and characters, over what the reconciler has made from their traits.
#include "physics/bodies/body.h"
#include "physics/reconcile/characters.h"
#include "physics/state/units.h"
#include "scene/saved/parts.h"
#include "world/hierarchy.h"

// Left out: its mass and all that follows from it, and what its trait says. links.c has its rest and its
// forces, and exact.c whether it is awake.
TB_SAVED_STRUCT(TbBody, 672);
TB_SAVED_STRUCT(TbBodyExtras, 104);
// Left out: what holds only while the solver has it.
TB_SAVED_STRUCT(TbCharacterSim, 1040);

// clang-format off
#define OWNER TbBody
static const TbMember BODY[] = {
  LINEAR("origin", origin, TB_SAVED_LENGTH),
  ROTATION("rotation", sim.rotation),
  LINEAR("velocity", sim.velocity, TB_MAX_SPEED),
  ANGULAR("spin", sim.spin, TB_MAX_SPEED),
  LINEAR("travel", sim.travel, TB_SAVED_SPEED),
  ANGULAR("turn", sim.turn, TB_SAVED_SPEED),
  LINEAR("acceleration", sim.acceleration, TB_SAVED_SPEED),
  ANGULAR("spinAcceleration", sim.spin_acceleration, TB_SAVED_SPEED),
  LINEAR("velocityBefore", velocity_before, TB_SAVED_SPEED),
  ANGULAR("spinBefore", spin_before, TB_SAVED_SPEED),
  SIGNED("reaction", sim.spin_reaction[0], TB_SAVED_SPEED),
  SIGNED("reactionBefore", sim.spin_reaction[1], TB_SAVED_SPEED),
  FLAG("ballistic", sim.is_ballistic),
  RANGED("refinement", sim.refinement, 0, TB_MOST_REFINEMENT),
  RANGED("strain", sim.strain, 0, 2 << TB_MOST_REFINEMENT),
  FLAG("target", has_target),
  FLAG("diverted", was_diverted),
  FLAG("staleAngles", has_stale_angles),
  RANGED("asleepWith", next_asleep, TB_NONE, TB_MAX_ENTITIES),
  RANGED("rate", rate, TB_FULL_RATE, TB_WAITING),
  FLAG("parked", is_parked),
  {0},
};
static const TbMember CENTER[] = {LINEAR("center", sim.center, TB_SAVED_LENGTH), {0}};
static const TbMember SKIN[] = {RANGED("skin", skin, 1e-3, TB_SAVED_LENGTH), {0}};
#undef OWNER

#define OWNER TbBodyExtras
static const TbMember EXTRAS[] = {
  LINEAR("from", other_pose.position, TB_SAVED_LENGTH),
  ROTATION("fromRotation", other_pose.rotation),
  {0},
};
#undef OWNER

#define OWNER TbCharacterSim
static const TbMember CHARACTER[] = {
  WHOLE("ground", ground),
  LINEAR("position", position, TB_SAVED_LENGTH),
  LINEAR("foot", foot, TB_SAVED_LENGTH),
  LINEAR("footing", footing, TB_SAVED_LENGTH),
  ROTATION("groundRotation", ground_rotation),
  LINEAR("contact", contact, TB_SAVED_LENGTH),
  LINEAR("carried", carried, TB_SAVED_LENGTH),
  LINEAR("ridden", ridden, TB_SAVED_LENGTH),
  LINEAR("velocity", velocity, TB_SAVED_SPEED),
  LINEAR("lastOrigin", last_origin, TB_SAVED_LENGTH),
  LINEAR("realVelocity", real_velocity, TB_SAVED_LENGTH),
  LINEAR("underVelocity", under_velocity, TB_SAVED_SPEED),
  RANGED("squeezed", squeeze_time, 0, 1e15),
  FLAG("hasUnderVelocity", has_under_velocity),
  FLAG("crushed", is_crushed),
  FLAG("new", is_new),
  {0},
};
#undef OWNER

#define OWNER TbLeg
static const TbMember LEG[] = {LINEAR("from", from, TB_SAVED_LENGTH), LINEAR("travel", travel, TB_SAVED_LENGTH), {0}};
#undef OWNER
// clang-format on

// What most bodies have, or what their traits come to.
static TbBody base_of(const TbSpace *space, const TbBody *body) {
  const TbRigidBody *trait = tb_body_trait(space, body);
  TbPose pose = tb_pose_in(space, tb_frame_in_world(space->world, tb_slot_of(body->entity)));
  TbBody base = *body;
  TbSolverBody *sim = &base.sim;
  base.origin = pose.position;
  sim->rotation = pose.rotation;
  sim->velocity = tb_limit(tb_vector_in(space, trait->velocity), TB_MAX_SPEED);
  sim->spin = trait->angular_velocity;
  sim->travel = sim->turn = sim->spin_acceleration = base.velocity_before = base.spin_before = TB_ZERO;
  sim->acceleration = body->type == TB_DYNAMIC ? tb_direction_in(space, space->settings.gravity) : TB_ZERO;
  for (int i = 0; i < 2; i++) tb_narrow(sim->spin_reaction[i], TB_ZERO);
  sim->is_ballistic = body->type != TB_STATIC;
  sim->refinement = base.rate = 0;
  sim->strain = 0;
  base.has_target = base.was_diverted = base.has_stale_angles = base.is_parked = false;
  base.next_asleep = TB_NONE;
  return base;
}

static TbVec3 center_of(const TbBody *body) {
  return tb_is_zero(body->local_center) ? body->origin
                                        : tb_pose_apply(tb_body_pose(body), body->local_center);
}

static void list_fixtures(const TbSpace *space, const TbBody *body, TbInts *list) {
  tb_each_fixture (fixture, space, body) tb_array_push(list, fixture);
}

void tb_save_body(TbWriter *writer, const TbSpace *space, int index) {
  const TbBody *body = tb_body(space, index);
  TbBody base = base_of(space, body);
  base.sim.center = center_of(body);
  tb_write_members(writer, BODY, body, &base);
  tb_write_members(writer, CENTER, body, &base);
  if (body->extras) tb_write_bool(writer, "extras", true);
  if (body->has_target && body->extras)
    tb_write_members(writer, EXTRAS, body->extras, &(TbBodyExtras){.other_pose = TB_ORIGIN});
  TbInts fixtures = {0};
  list_fixtures(space, body, &fixtures);
  if (fixtures.count > 1) tb_write_ints(writer, "fixtures", fixtures.items, fixtures.count);
  if (body->joints.count > 1) tb_write_ints(writer, "joints", body->joints.items, body->joints.count);
  tb_array_free(&fixtures);
}

// Their masses are summed in this order.
static void order_fixtures(TbLoading *loading, TbSpace *space, TbBody *body, const TbValue *item) {
  TbInts fixtures = {0};
  list_fixtures(space, body, &fixtures);
  tb_read_order(loading, item, "fixtures", fixtures.items, fixtures.count);
  for (int i = 0; i < fixtures.count; i++) {
    TbFixture *fixture = tb_fixture(space, fixtures.items[i]);
    if (i == 0) body->first_fixture = fixtures.items[i];
    fixture->previous = i == 0 ? TB_NONE : fixtures.items[i - 1];
    fixture->next = i + 1 == fixtures.count ? TB_NONE : fixtures.items[i + 1];
  }
  tb_array_free(&fixtures);
}

static void check_body(TbLoading *loading, const TbBody *body) {
  const TbSolverBody *sim = &body->sim;
  bool is_dynamic = body->type == TB_DYNAMIC;
  tb_require(loading, !body->has_target || body->type == TB_KINEMATIC, "target", "is for a kinematic body");
  tb_require(loading, body->next_asleep == TB_NONE || is_dynamic, "asleepWith", "is for a dynamic body");
  tb_require(loading, !body->is_parked || (is_dynamic && body->rate != TB_FULL_RATE), "parked",
             "is for a dynamic body below full rate");
  tb_require(loading, body->type != TB_STATIC || (tb_is_zero(sim->velocity) && tb_is_zero(sim->spin)), NULL,
             "is static, and cannot move");
  double slack = 1e-6 * (1 + tb_length(body->origin) + tb_length(body->local_center));
  loading->is_misfit |= !tb_within(tb_sub(sim->center, center_of(body)), slack);
}

void tb_load_body(TbLoading *loading, TbSpace *space, int index, const TbValue *item) {
  TbBody *body = tb_body(space, index);
  order_fixtures(loading, space, body, item);
  tb_read_order(loading, item, "joints", body->joints.items, body->joints.count);
  *body = base_of(space, body);
  tb_read_members(loading, BODY, body, item);
  if (!tb_loading_goes_on(loading)) return;
  tb_body_update_mass(space, index, tb_body_trait(space, body));
  body->sim.center = center_of(body);
  tb_read_members(loading, CENTER, body, item);
  if (tb_json_member(item, "extras") || body->has_target) {
    tb_body_extras(space, body)->other_pose = TB_ORIGIN;
    tb_read_members(loading, EXTRAS, body->extras, item);
  }
  check_body(loading, body);
}

void tb_save_character(TbWriter *writer, const TbSpace *space, int index) {
  const TbCharacterSim *character = &space->characters.items[index];
  tb_write_number(writer, "body", character->body);
  tb_write_members(writer, SKIN, tb_body(space, character->body), NULL);
  tb_write_members(writer, CHARACTER, character, NULL);
  int mark = tb_write_begin(writer, "trail", '[');
  tb_array_each (leg, &character->trail) {
    tb_write_begin(writer, NULL, '{');
    tb_write_members(writer, LEG, leg, NULL);
    tb_write_end(writer, '}');
  }
  tb_write_end_or_drop(writer, ']', mark);
  tb_write_begin(writer, "supports", '[');
  for (int i = 0; i < TB_MOST_SUPPORTS; i++)
    tb_save_manifold(writer, &(TbKeptManifold){.now = character->supports[i]}, false);
  tb_write_end(writer, ']');
}

void tb_load_character(TbLoading *loading, TbSpace *space, const TbValue *item) {
  int index = tb_read_index(loading, item, "body", space->bodies.count), supports = 0;
  if (index == TB_NONE) return;
  TbBody *body = tb_body(space, index);
  if (!tb_require(loading, body->type == TB_KINEMATIC && body->character == TB_NONE && !body->has_target,
                  "body", "cannot be a character"))
    return;
  tb_character_add(space, index, &(TbCharacter){0});
  TbCharacterSim *character = &space->characters.items[body->character];
  *character = (TbCharacterSim){.body = index};
  tb_read_members(loading, SKIN, body, item);
  tb_read_members(loading, CHARACTER, character, item);
  tb_require(loading, !character->ground || tb_json_member(item, "groundRotation"), "groundRotation",
             "must be there");
  tb_each_item(value, loading, item, "trail") {
    TbLeg leg = {0};
    tb_read_members(loading, LEG, &leg, value);
    tb_pooled_push(space->pools, &character->trail, leg);
  }
  tb_each_item(value, loading, item, "supports") {
    TbKeptManifold kept = {0};
    tb_load_manifold(loading, &kept, value);
    if (tb_require(loading, supports < TB_MOST_SUPPORTS, "supports", "are too many"))
      character->supports[supports++] = kept.now;
  }
}
