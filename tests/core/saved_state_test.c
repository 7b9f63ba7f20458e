// A world that has loaded a saved state goes on exactly as one that never saved.
#include "check.h"

#include "base/text.h"

#include <glob.h>
#include <stdio.h>

// What a game does to a world in one tick. It must depend on the world and the tick alone.
typedef void Script(TbWorld *world, int tick);

static uint64_t hash_event(uint64_t hash, const TbEvent *event) {
  const TbEntity entities[] = {event->a, event->b, event->body_a, event->body_b, event->joint};
  hash = tb_hash_bytes(tb_hash_bits(hash, 2U * event->type + event->removed), entities, sizeof entities);
  hash =
      tb_hash_vec3(tb_hash_vec3(tb_hash_vec3(hash, event->point), event->normal), event->relative_velocity);
  return tb_hash_vec3(hash, tb_vec3(event->speed, event->impulse, event->depth));
}

// Returns a digest of the world and of the tick's events.
static uint64_t play(TbWorld *world, Script *script, int tick) {
  tb_world_begin_tick(world);
  script(world, tick);
  tb_animators_update(world);
  tb_sprites_update(world);
  uint64_t hash = 0;
  const TbEventList *events = tb_physics_step(world, tick % 50 == 48 ? 0 : tick % 50 == 49 ? 2 : 1);
  tb_array_each (event, events) hash = hash_event(hash, event);
  if (tick % 3 == 0) script(world, tick); // so that a save finds forces, targets and events waiting
  tb_cameras_update(world);
  tb_physics_catch_up(world);
  tb_world_end_tick(world);
  return tb_hash_bits(hash, tb_world_hash(world));
}

static void assert_same_text(const char *name, int tick, const char *a, const char *b) {
  size_t at = 0;
  while (a[at] && a[at] == b[at]) at++;
  size_t from = at > 200 ? at - 200 : 0;
  if (a[at] != b[at]) fail_msg("%s, saved at %d:\n%.400s\nbecame\n%.400s", name, tick, a + from, b + from);
}

static void load(TbWorld *world, const char *name, const char *text) {
  if (!tb_saved_state_load(world, text, strlen(text))) fail_msg("%s: %s", name, tb_world_error(world));
}

static bool lists(const TbEntityList *list, TbEntity entity) {
  tb_array_each (item, list) {
    if (*item == entity) return true;
  }
  return false;
}

static bool has_exit(const TbEventList *events, const TbEvent *enter) {
  tb_array_each (event, events) {
    if (event->type == TB_COLLISION_EXIT && event->a == enter->a && event->b == enter->b) return true;
  }
  return false;
}

// As a later Tumble would open it. Colliders that touched in `saver` must not enter again, unless they
// parted.
static void try_portable_part(TbWorld *saver, TbWorld *loader, const char *name, const char *text) {
  TbText portable = {0};
  tb_text_append(&portable, "%.*s}", (int)(strstr(text, ",\"exact\":") - text), text);
  load(loader, name, portable.items);
  tb_array_free(&portable);
  const TbEventList *events = tb_physics_step(loader, 1);
  tb_array_each (event, events) {
    // A body lists what any of its colliders touches.
    bool is_enter = event->type == TB_COLLISION_ENTER || event->type == TB_SENSOR_ENTER;
    if (!is_enter || has_exit(events, event) || tb_entity_children(loader, event->a)->count > 0) continue;
    assert_false(lists(tb_entity_touching(saver, event->a), event->b));
    assert_false(lists(tb_entity_overlapping(saver, event->a), event->b));
  }
}

typedef struct Trial {
  const char *name;
  TbWorld *worlds[3]; // alike: one never saves, one saves, and one loads
  Script *script;
  int ticks, interval;
} Trial;

// The third world is fresh at the first load, and in mid-play at the others.
static void run_trial(Trial trial) {
  TbWorld *plain = trial.worlds[0], *saver = trial.worlds[1], *loader = trial.worlds[2];
  tb_physics_catch_up(plain);
  for (int tick = 0, saved_at = 0; tick < trial.ticks; tick++) {
    if (tick % trial.interval == 0) {
      char *text = tb_saved_state_describe(saver);
      assert_null(strchr(text, '\n'));
      if (!strstr(text, "\"exact\":")) fail_msg("%s has no exact part at %d", trial.name, tick);
      if (tick > 0) try_portable_part(saver, loader, trial.name, text);
      load(loader, trial.name, text);
      char *again = tb_saved_state_describe(loader);
      assert_same_text(trial.name, saved_at = tick, text, again);
      tb_saved_state_free(text);
      tb_saved_state_free(again);
    }
    uint64_t expected = play(plain, trial.script, tick);
    assert_int_equal(play(saver, trial.script, tick), expected);
    if (play(loader, trial.script, tick) == expected) continue;
    assert_same_text(trial.name, saved_at, tb_saved_state_describe(plain), tb_saved_state_describe(loader));
    fail_msg("%s, saved at %d, has other events at %d", trial.name, saved_at, tick);
  }
  for (int i = 0; i < 3; i++) tb_world_destroy(trial.worlds[i]);
}

// ---- Scenes

static void set_all(TbWorld *world, TbTrait trait, const char *field, double value) {
  const TbEntityList *list = tb_world_with_trait(world, trait);
  tb_array_each (entity, list) set(world, *entity, trait, field, value);
}

static void steer(TbWorld *world, int tick) {
  for (TbTrait trait = TB_CHARACTER_2D; trait <= TB_CHARACTER_3D; trait++) {
    set_all(world, trait, "moveX", tick % 160 < 120 ? 1 : -1);
    set_all(world, trait, "jump", tick % 70 == 40);
  }
  set_all(world, TB_VEHICLE_3D, "throttle", tick < 120);
  set_all(world, TB_VEHICLE_3D, "steer", tick > 60 ? 0.5 : 0);
}

TEST(every_scene_goes_on_exactly) {
  glob_t found;
  assert_int_equal(glob(SOURCE "/scenes/*.json", 0, NULL, &found), 0);
  assert_int_equal(glob(SOURCE "/demos/*/game.json", GLOB_APPEND, NULL, &found), 0);
  assert_true(found.gl_pathc > 25);
  for (size_t i = 0; i < 2 * found.gl_pathc; i++) {
    Trial trial = {.name = found.gl_pathv[i / 2], .script = steer, .ticks = 150, .interval = 37};
    for (int w = 0; w < 3; w++) {
      TbWorld *world = trial.worlds[w] = tb_world_create();
      if (!tb_game_open(world, trial.name)) fail_msg("%s", tb_world_error(world));
      if (w < 2) tb_physics_force_solver(world, (TbSolverKind)(i % 2));
      tb_particles_show(world);
    }
    run_trial(trial);
  }
  globfree(&found);
}

// ---- Random worlds. They draw on the world's own random numbers, which are state too.

static double between(TbWorld *world, double low, double high) {
  return low + (high - low) * tb_world_random(world);
}
static int below(TbWorld *world, int count) { return (int)between(world, 0, count); }

static TbEntity pick(TbWorld *world, TbTrait trait) {
  const TbEntityList *list = tb_world_with_trait(world, trait);
  return list->count ? list->items[below(world, list->count)] : TB_NO_ENTITY;
}

static int dimensions_of(TbWorld *world) { return tb_world_count(world, TB_PHYSICS_2D) ? 2 : 3; }

// In 2D, up is -Y. Each # becomes the number of dimensions.
static TbEntity spawn_at(TbWorld *world, const char *traits) {
  int dimensions = dimensions_of(world);
  double x = between(world, -7, 7), y = between(world, 0.5, 4), z = between(world, -1, 1);
  TbText text = {0};
  tb_text_append(&text, "{'Transform': {'x': %.3f, 'y': %.3f, 'z': %.3f}, %s}", x, dimensions == 2 ? -y : y,
                 dimensions == 2 ? 0 : z, traits);
  tb_array_each (c, &text) {
    if (*c == '#') *c = (char)('0' + dimensions);
  }
  TbEntity entity = spawn(world, text.items);
  if (!entity) fail_msg("%s", tb_world_error(world));
  tb_array_free(&text);
  return entity;
}

#define BOX "'Collider#D': {'halfW': 0.4, 'halfH': 0.3"
#define CAPSULE "'Collider#D': {'shape': 'capsule', 'radius': 0.25"
#define KINEMATIC "'RigidBody#D': {'bodyType': 'kinematic'}, "

static void spawn_any(TbWorld *world) {
  static const char *const kinds[] = {
      "'RigidBody#D': {}, " BOX "}",
      "'RigidBody#D': {}, " BOX ", 'density': 200}, 'tags': ['heavy', 'box']",
      "'RigidBody#D': {}, " CAPSULE ", 'restitution': 0.5, 'rollingResistance': 0.1}",
      "'RigidBody#D': {'ccd': true}, " CAPSULE "}, 'Particles2D': {'rate': 20}",
      "'RigidBody#D': {}, " BOX ", 'physicsLayer': 'Ghost'}",
      "'RigidBody#D': {}, " BOX ", 'physicsLayer': '', 'collisionGroups': 3, 'collisionMask': 5}",
      "'RigidBody#D': {}, " BOX "}, 'children': [{'Transform': {'x': 0.5}, " CAPSULE "}}, "
      "{'Transform': {'y': 0.4, 'rz': 1}, " BOX "}}]",
      KINEMATIC BOX "}, 'Animator': {'mode': 'pingPong', 'tracks': [{'field': 'Transform.x', 'keys': "
                    "[{'time': 0, 'value': -3}, {'time': 2, 'value': 3}]}]}",
      KINEMATIC CAPSULE "}, 'CharacterController#D': {'speed': 3, 'jumpSpeed': 5, 'mass': 50, 'skin': 0.02}",
      KINEMATIC CAPSULE "}",
      BOX ", 'isSensor': true}",
      BOX ", 'isSensor': true}, 'ForceField#D': {'strength': 12}",
      "'Collider#D': {'halfW': 1.5, 'halfH': 1, 'isSensor': true}, 'Fluid#D': {}",
      BOX ", 'oneWay': true}", // in 2D alone
  };
  spawn_at(world, kinds[below(world, TB_COUNT(kinds) - (dimensions_of(world) == 3))]);
}

static void bring(TbWorld *world, TbEntity entity, TbEntity to, double aside) {
  TbFrame frame;
  tb_entity_frame(world, to, 1, &frame);
  tb_entity_teleport(world, entity, frame.position.x + aside, frame.position.y, frame.position.z);
}

static void join(TbWorld *world, TbEntity a, TbEntity b) {
  static const char *const types[] = {"rope",  "spring",    "gear",  "pulley",   "revolute",
                                      "fixed", "prismatic", "wheel", "spherical"};
  int dimensions = dimensions_of(world), type = below(world, TB_COUNT(types) - (dimensions == 2));
  // These hold two points together, and would fling bodies that began far apart.
  if (type >= 4) bring(world, b, a, 0);
  TbText text = {0};
  tb_text_append(&text, "{'Joint%dD': {'type': '%s', 'entityA': '%s', ", dimensions, types[type],
                 tb_entity_id(world, a));
  tb_text_append(&text, "'entityB': '%s', 'breakForce': %d}}", a == b ? "" : tb_entity_id(world, b),
                 50 << 2 * below(world, 3));
  if (!spawn(world, text.items)) fail_msg("%s", tb_world_error(world));
  tb_array_free(&text);
}

// It may be refused, and is then refused in every world alike.
static void try_set(TbWorld *world, TbEntity entity, TbTrait trait, const char *field, double value) {
  tb_entity_set_number(world, entity, trait, tb_trait_field(trait, field), value);
}

static void meddle_once(TbWorld *world) {
  int dimensions = dimensions_of(world);
  TbTrait body = tb_twin(TB_RIGID_BODY_2D, dimensions), collider = tb_twin(TB_COLLIDER_2D, dimensions);
  TbTrait joint = tb_twin(TB_JOINT_2D, dimensions), character = tb_twin(TB_CHARACTER_2D, dimensions);
  TbEntity a = pick(world, body), b = pick(world, body), shape = pick(world, collider);
  double amount = between(world, -1, 1);
  if (!a || shape == tb_world_find(world, "floor")) return;
  switch (below(world, 26)) {
  case 0: tb_entity_destroy(world, shape); break;
  case 1: tb_entity_destroy(world, pick(world, joint)); break;
  case 2:
  case 3: join(world, a, b); break;
  case 4: tb_body_push(world, a, TB_PUSH_FORCE, 50 * amount, 0, 0); break;
  case 5: try_set(world, a, body, "vx", 60 * amount); break;
  case 6: try_set(world, a, body, "bodyType", below(world, 3)); break;
  case 7: tb_entity_ignore(world, a, shape, amount > -0.5); break;
  case 8:
    bring(world, shape, a, amount);
    tb_entity_set_parent(world, shape, amount > 0 ? a : TB_NO_ENTITY);
    break;
  case 9: try_set(world, shape, TB_TRANSFORM, "sx", 1 + amount / 2); break;
  case 10: try_set(world, shape, collider, "isSensor", amount > 0.3); break;
  case 11: tb_physics_report_stays(world, a, amount > -0.5); break;
  case 12: tb_world_set_layers_collide(world, "Ghost", "Default", amount > 0); break;
  case 13: tb_entity_teleport(world, a, 6 * amount, dimensions == 2 ? -1 : 1, 0); break;
  case 14: tb_entity_remove_trait(world, a, amount > 0 ? body : collider); break;
  case 15: tb_character_move(world, a, &(TbVec3){amount, 0, 0}, &(TbMove){0}); break;
  case 16: try_set(world, pick(world, character), character, "moveX", amount); break;
  case 17: try_set(world, pick(world, character), character, "jump", 1); break;
  case 18: try_set(world, pick(world, joint), joint, "isBroken", amount > 0.5); break;
  case 19: try_set(world, a, body, "constantForceX", amount > 0 ? amount : 0); break;
  case 20: try_set(world, a, TB_TRANSFORM, "x", 6 * amount); break;
  case 21: try_set(world, pick(world, TB_SIMULATION_FOCUS), TB_TRANSFORM, "x", 9 * amount); break;
  default: spawn_any(world);
  }
}

// Quiet spells let bodies fall asleep. What a jam has flung is destroyed, as it would take most of the time.
static void meddle(TbWorld *world, int tick) {
  if (tick % 200 < 100) meddle_once(world);
  TbTrait trait = tb_twin(TB_RIGID_BODY_2D, dimensions_of(world));
  const TbEntityList *bodies = tb_world_with_trait(world, trait);
  tb_array_each (entity, bodies) {
    const TbRigidBody *body = tb_entity_trait(world, *entity, trait);
    if (body && !(tb_within(body->velocity, 70) && tb_within(body->angular_velocity, 70)))
      tb_entity_destroy(world, *entity);
  }
}

static TbWorld *random_world(int seed) {
  int dimensions = 2 + seed % 2;
  TbWorld *world = tb_world_create();
  TbValue *settings = tb_value_parse("{\"layers\": [\"Default\", \"Ghost\"]}");
  assert_true(tb_game_configure(world, SOURCE, settings));
  tb_value_free(settings);
  tb_world_seed(world, seed);
  tb_physics_force_solver(world, (TbSolverKind)(seed / 2 % 2));
  tb_particles_show(world);
  assert_true(spawn(world, dimensions == 2
                               ? "{'id': 'floor', 'Physics2D': {'pixelsPerMeter': 1}, 'Collider2D': "
                                 "{'shape': 'polyline', 'points': [-30,-9, -9,0, -2,0.4, 3,0, 9,0, 30,-9]}}"
                               : "{'id': 'floor', 'Collider3D': {'shape': 'heightfield', 'halfW': 20, "
                                 "'halfD': 20, 'heights': [[1,0,1], [0,-0.3,0], [1,0,1]]}}"));
  if (seed / 4 % 2) spawn_at(world, "'id': 'eye', 'SimulationFocus': {'radius': 2, 'farRadius': 6}");
  spawn_at(world, "'id': 'hero', 'RigidBody#D': {}, " BOX "}");
  spawn_at(world, "'Camera#D': {'target': 'hero'}");
  if (dimensions == 3) spawn_at(world, "'RigidBody3D': {}, 'Vehicle3D': {'throttle': 0.1}, " BOX "}");
  for (int i = 0; i < 15; i++) spawn_any(world);
  return world;
}

// SAVED_STATE_SEEDS asks for a longer search.
TEST(random_worlds_go_on_exactly) {
  const char *asked = getenv("SAVED_STATE_SEEDS");
  for (int seed = 0; seed < (asked ? strtol(asked, NULL, 10) : 8); seed++) {
    char name[32];
    snprintf(name, sizeof name, "seed %d", seed);
    run_trial(
        (Trial){name, {random_world(seed), random_world(seed), random_world(seed + 1)}, meddle, 300, 13});
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_scene_goes_on_exactly),
      cmocka_unit_test(random_worlds_go_on_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
