#include "check.h"

#include "physics/navigation/navmesh.h"

static int tile_count(TbWorld *world) { return tb_world_navmeshes(world)->items[0]->tiles.count; }

TEST(an_idle_agent_gets_one_tile_a_tick_and_its_first_path_needs_no_more) {
  TbWorld *world = tb_world_create();
  assert_true(spawn(world, "{'Collider3D': {'shape': 'plane'}}"));
  TbEntity agent =
      spawn(world, "{'Transform': {'x': 2, 'y': 0.52, 'z': 2}, 'NavigationAgent3D': {}, "
                   "'RigidBody3D': {'bodyType': 'kinematic'}, 'CharacterController3D': {'speed': 4}, "
                   "'Collider3D': {'shape': 'sphere', 'radius': 0.5}}");
  for (int tick = 1; tick <= 130; tick++) {
    step(world, 1);
    assert_int_equal(tile_count(world), tick < 11 * 11 ? tick : 11 * 11);
  }
  assert_true(tb_agent_send(world, agent, TB_NO_ENTITY, &(TbVec3){-25, 0, 30}));
  step(world, 1);
  const TbAgent *trait = tb_entity_trait(world, agent, TB_NAVIGATION_AGENT_3D);
  assert_true(trait->plan.is_whole);
  assert_int_equal(tile_count(world), 11 * 11);
  tb_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_idle_agent_gets_one_tile_a_tick_and_its_first_path_needs_no_more),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
