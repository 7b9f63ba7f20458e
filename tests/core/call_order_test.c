// What the core asks of a provider, and when, as seen by a fake that records each call and passes it on.
#include "check.h"

#include "providers/registry.h"

static TbText calls;
static int backends; // a world has one for each thread that may come
static const TbProvider *const real = &tb_chipmunk_provider;

static void record(const char *call) { tb_text_append(&calls, "%s%s", calls.count ? " " : "", call); }

static TbBackend *create(void) {
  if (backends++ == 0) record("create");
  return real->collision.create();
}

static void destroy(TbBackend *backend) {
  if (--backends == 0) record("destroy");
  real->collision.destroy(backend);
}

static TbMass compute_mass(TbBackend *backend, const TbPiece *piece) {
  record("compute_mass");
  return real->collision.compute_mass(backend, piece);
}

static bool collide(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                    TbWarmStart *start, TbRawManifold *raw) {
  record("collide");
  return real->collision.collide(backend, a, b, margin, start, raw);
}

static TbCastResult raycast(TbBackend *backend, const TbPiece *piece, const TbRay *ray, TbImpact *impact) {
  record("raycast");
  return real->collision.raycast(backend, piece, ray, impact);
}

static void solve(TbSolverScratch *scratch, const TbSolve *work) {
  tb_text_append(&calls, "%ssolve(%d,%d)", calls.count ? " " : "", work->body_count - 1, work->contact_count);
  real->solver->solve(scratch, work);
}

static TbSolverScratch *create_solver(int dimensions) { return real->solver->create(dimensions); }
static void destroy_solver(TbSolverScratch *scratch) { real->solver->destroy(scratch); }

static const TbSolver fake_solver = {create_solver, destroy_solver, solve};
static const TbProvider fake = {
    "fake", 2, TB_CAN_BOX | TB_CAN_RAYCAST, {create, destroy, compute_mass, collide, raycast}, &fake_solver};

#define assert_calls(expected)                                                                               \
  do {                                                                                                       \
    assert_string_equal(tb_text_get(&calls), expected);                                                      \
    tb_text_truncate(&calls, 0);                                                                             \
  } while (0)

static TbWorld *world;
static TbEntity ground, box;

static int set_up(void **state) {
  (void)state;
  world = tb_world_create_on(&fake, &tb_ode_provider);
  tb_physics_force_solver(world, TB_SOLVER_LIBRARY);
  ground = spawn(world, "{'Transform': {'y': 100}, 'Collider2D': {'halfW': 500}}");
  box = spawn(world, "{'RigidBody2D': {}, 'Collider2D': {}}");
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  tb_world_destroy(world);
  tb_array_free(&calls);
  return 0;
}

static void settle(void) {
  step(world, 60);
  tb_text_truncate(&calls, 0);
}

TEST(shapes_are_weighed_late_then_collided_then_solved) {
  assert_calls("create");
  step(world, 1);
  assert_calls("compute_mass compute_mass collide solve(1,1)");
  tb_world_destroy(world);
  world = NULL;
  assert_calls("destroy");
}

TEST(a_resting_manifold_is_reused_and_a_sleeping_world_costs_no_calls) {
  step(world, 10);
  tb_text_truncate(&calls, 0);
  step(world, 1);
  assert_calls("solve(1,1)");
  settle();
  step(world, 10);
  assert_calls("");
}

TEST(many_writes_reach_the_provider_once) {
  settle();
  for (int i = 0; i < 5; i++) set(world, box, TB_COLLIDER_2D, "halfW", 40 + i);
  assert_calls("");
  step(world, 1);
  assert_calls("compute_mass collide solve(1,1)");
}

TEST(a_change_of_material_pose_or_velocity_keeps_the_shape) {
  settle();
  set(world, box, TB_COLLIDER_2D, "friction", 0.9);
  set(world, box, TB_TRANSFORM, "x", 30);
  set(world, box, TB_RIGID_BODY_2D, "vx", 1);
  step(world, 1);
  assert_calls("collide solve(1,1)");
}

TEST(equal_colliders_share_one_geometry) {
  settle();
  for (int i = 0; i < 5; i++) spawn(world, "{'Transform': {'y': -900}, 'Collider2D': {'halfW': 9}}");
  step(world, 1);
  assert_calls("compute_mass");
}

TEST(a_query_reconciles_first) {
  settle();
  spawn(world, "{'Transform': {'y': -900}, 'Collider2D': {'halfW': 9}}");
  TbQuery query = {
      .dimensions = 2, .origin = {-200, -900, 0}, .direction = {1, 0, 0}, .max_distance = 999, .layers = ~0U};
  assert_int_equal(tb_query_ray(world, &query, false)->count, 1);
  assert_calls("compute_mass raycast");
}

TEST(what_never_lives_to_a_step_never_reaches_the_provider) {
  settle();
  tb_entity_destroy(world, spawn(world, "{'RigidBody2D': {}, 'Collider2D': {}}"));
  assert_int_equal(spawn(world, "{'RigidBody2D': {}, 'Collider2D': {'halfW': -1}}"), TB_NO_ENTITY);
  step(world, 1);
  assert_calls("");
}

TEST(destroying_the_ground_wakes_what_slept_on_it) {
  settle();
  tb_entity_destroy(world, ground);
  step(world, 1);
  assert_calls("solve(1,0)");
}

TEST(asking_for_what_it_lacks_names_the_capability_and_the_field) {
  settle();
  assert_int_equal(spawn(world, "{'Collider2D': {'shape': 'circle'}}"), TB_NO_ENTITY);
  assert_string_equal(
      tb_world_error(world),
      "spawn: Collider2D.shape: needs the capability \"ball\", which the provider \"fake\" lacks");
  assert_false(
      tb_entity_set_number(world, box, TB_COLLIDER_2D, tb_trait_field(TB_COLLIDER_2D, "surfaceSpeed"), 1));
  assert_non_null(
      strstr(tb_world_error(world), "Collider2D.surfaceSpeed: needs the capability \"conveyors\""));
  assert_int_equal(spawn(world, "{'Joint2D': {}}"), TB_NO_ENTITY);
  assert_non_null(strstr(tb_world_error(world), "Joint2D: needs the capability \"joints\""));
  step(world, 1);
  assert_calls("");
}

#define ON_A_FAKE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_A_FAKE(shapes_are_weighed_late_then_collided_then_solved),
      ON_A_FAKE(a_resting_manifold_is_reused_and_a_sleeping_world_costs_no_calls),
      ON_A_FAKE(many_writes_reach_the_provider_once),
      ON_A_FAKE(a_change_of_material_pose_or_velocity_keeps_the_shape),
      ON_A_FAKE(equal_colliders_share_one_geometry),
      ON_A_FAKE(a_query_reconciles_first),
      ON_A_FAKE(what_never_lives_to_a_step_never_reaches_the_provider),
      ON_A_FAKE(destroying_the_ground_wakes_what_slept_on_it),
      ON_A_FAKE(asking_for_what_it_lacks_names_the_capability_and_the_field),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
