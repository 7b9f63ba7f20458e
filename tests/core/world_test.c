#include "check.h"

#include "world/trait.h"

#include <malloc.h>

// Present only under AddressSanitizer, whose heap mallinfo cannot see.
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static size_t heap_in_use(void) {
  if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

static void live_and_die(int round) {
  TbWorld *world = tb_world_create();
  if (round % 2) spawn(world, "{'Physics2D': {'solver': 'library'}, 'Physics3D': {'solver': 'library'}}");
  spawn(world, "{'id': 'floor', 'tags': ['a'], 'Transform': {'y': 99}, 'Collider2D': {}, 'extensions': [1]}");
  spawn(world, "{'Transform': {'y': -0.99}, 'Collider3D': {}, 'Script': {'props': {'a': [1]}}}");
  spawn(world, "{'RigidBody3D': {}, 'Collider3D': {}, 'children': [{'Collider3D': {'isSensor': true}}]}");
  spawn(world, "{'Transform': {'x': 9}, 'RigidBody3D': {}, 'Joint3D': {'type': 'rope'}, 'Collider3D': "
               "{'shape': 'convex', 'points': [0,0,0, 1,0,0, 0,1,0, 0,0,1]}}");
  TbEntity ball = spawn(world, "{'RigidBody2D': {}, 'Collider2D': {'shape': 'circle'}}");
  assert_int_equal(spawn(world, "{'id': 'bad', 'children': [{'Colider2D': {}}]}"), TB_NO_ENTITY);
  step(world, 3);
  assert_int_equal(tb_entity_touching(world, ball)->count, 1);
  tb_entity_destroy(world, ball);
  if (round % 3) step(world, 1);
  tb_world_destroy(world);
}

// malloc counts the freed blocks in its thread cache as used, so ctest runs this with that cache off.
TEST(a_thousand_rounds_of_create_step_and_destroy_leak_nothing) {
  for (int round = 0; round < 60; round++) live_and_die(round);
  size_t before = heap_in_use();
  for (int round = 0; round < 1000; round++) live_and_die(round);
  // The heap's layout moves the figure a little. The allowance is far less than one block a round.
  assert_in_range(heap_in_use(), 0, before + (__sanitizer_get_current_allocated_bytes ? 0 : 1000));
}

TEST(every_field_has_help_and_a_default_that_it_would_accept) {
  TbWorld *world = tb_world_create();
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
    void *data = tb_trait_create(NULL, trait);
    tb_each_field (field, trait) {
      TbText why = {0};
      assert_true(strlen(field->help) > 0 && tb_field_is_default(field, data));
      assert_ptr_equal(tb_trait_field(trait, field->name), field);
      if (tb_field_is_scalar(field) && !field->read_only &&
          !tb_field_check_scalar(world, trait, field, field->initial, &why))
        fail_msg("%s.%s %s", tb_trait_name(trait), field->name, why.items);
    }
    tb_trait_free(trait, data);
  }
  for (uint32_t flag = 1; flag < TB_CAPABILITY_END; flag *= 2)
    assert_non_null(tb_capability_name((TbCapability)flag));
  tb_world_destroy(world);
}

TEST(a_stale_handle_is_refused_by_every_call) {
  TbWorld *world = tb_world_create();
  TbEntity old = tb_entity_create(world, "old", TB_NO_ENTITY);
  tb_entity_destroy(world, old);
  TbEntity fresh = spawn(world, "{'RigidBody2D': {}}");
  assert_int_equal(tb_slot_of(fresh), tb_slot_of(old));
  tb_entity_destroy(world, old);
  assert_true(tb_entity_alive(world, fresh) && !tb_entity_alive(world, old));
  assert_false(tb_entity_trait(world, old, TB_TRANSFORM) || tb_entity_id(world, old) ||
               tb_entity_touching(world, old));
  assert_false(tb_body_push(world, old, TB_PUSH_FORCE, 1, 0, 0) || tb_entity_teleport(world, old, 0, 0, 0));
  assert_false(tb_entity_set_parent(world, fresh, old) || tb_entity_create(world, NULL, old));
  assert_string_equal(tb_world_error(world), "this entity was destroyed");
  tb_world_destroy(world);
}

static double drawn_x(TbWorld *world, TbEntity entity, double alpha) {
  TbFrame frame;
  assert_true(tb_entity_frame(world, entity, alpha, &frame));
  return frame.position.x;
}

TEST(drawing_interpolates_a_tick_but_not_a_teleport_or_a_write_between_ticks) {
  TbWorld *world = tb_world_create();
  TbEntity ball = spawn(world, "{'RigidBody3D': {'vx': 60}}"), rider = tb_entity_create(world, NULL, ball);
  step(world, 2);
  assert_near(drawn_x(world, ball, 0.25), 1.25, 1e-9);
  assert_near(drawn_x(world, rider, 0.25), 1.25, 1e-9);
  set(world, ball, TB_TRANSFORM, "x", 7);
  assert_near(drawn_x(world, ball, 0.25), 7, 0);
  tb_world_begin_tick(world);
  tb_entity_teleport(world, ball, 50, 0, 0);
  tb_physics_step(world, 1);
  tb_world_end_tick(world);
  assert_near(drawn_x(world, ball, 0.25), 50, 0);
  tb_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_thousand_rounds_of_create_step_and_destroy_leak_nothing),
      cmocka_unit_test(every_field_has_help_and_a_default_that_it_would_accept),
      cmocka_unit_test(a_stale_handle_is_refused_by_every_call),
      cmocka_unit_test(drawing_interpolates_a_tick_but_not_a_teleport_or_a_write_between_ticks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
