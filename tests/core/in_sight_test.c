#include "check.h"

#include "view/drawable.h"

#include <stdio.h>

static TbEntity scatter(TbWorld *world, const char *traits, double reach) {
  char json[256];
  snprintf(json, sizeof json, "{'Transform': {'x': %g, 'y': %g}, %s}", uniform(-reach, reach),
           uniform(-reach, reach), traits);
  return spawn(world, json);
}

// Checks the list against a look at every Renderable, and returns how many the index looked at.
static int check_view(TbWorld *world, TbBounds view, double alpha, int *seen) {
  TbDrawables found = {0}, all = {0};
  int examined = tb_drawables_gather_in_sight(&found, world, view, alpha), count = 0;
  tb_drawables_gather_art(&all, world, 2, alpha);
  tb_array_sort(&all, tb_drawable_compare);
  tb_array_each (drawable, &all) {
    drawable->pose.position.x += (1 - drawable->look->parallax[0]) * (view.low.x + view.high.x) / 2;
    if (!tb_bounds_overlap(tb_drawable_bounds(drawable), view)) continue;
    assert_true(count < found.count);
    assert_int_equal(found.items[count++].entity, drawable->entity);
  }
  assert_int_equal(found.count, count);
  *seen += count;
  tb_array_free(&found);
  tb_array_free(&all);
  return examined;
}

static const char *const KINDS[] = {
    "'Renderable2D': {}",
    "'Renderable2D': {'image': 'absent.png', 'order': 1}",
    "'Renderable2D': {}, 'Collider2D': {'shape': 'circle', 'isSensor': true}",
    "'Renderable2D': {}, 'RigidBody2D': {'bodyType': 'kinematic'}",
    "'children': [{'children': [{'Transform': {'x': 150}, 'Renderable2D': {}}]}]",
};

static void change(TbWorld *world, TbEntity *entity, TbEntity other) {
  bool is_drawn = tb_entity_trait(world, *entity, TB_RENDERABLE_2D);
  int choice = tb_entity_alive(world, *entity) ? (int)uniform(0, 11) : 0;
  if (choice == 0) {
    tb_entity_destroy(world, *entity);
    *entity = scatter(world, KINDS[(int)uniform(0, TB_COUNT(KINDS))], 1000);
  }
  if (choice == 1) set(world, *entity, TB_TRANSFORM, "x", uniform(-1000, 1000));
  if (choice == 2) set(world, *entity, TB_TRANSFORM, "rz", uniform(-3, 3));
  if (choice == 3) tb_entity_set_parent(world, *entity, other);
  if (choice == 4 && is_drawn) tb_entity_remove_trait(world, *entity, TB_RENDERABLE_2D);
  if (choice == 4 && !is_drawn) tb_entity_add(world, *entity, TB_RENDERABLE_2D, NULL);
  if (choice == 5 && is_drawn) set(world, *entity, TB_RENDERABLE_2D, "visible", uniform(0, 1) < 0.5);
  if (choice == 6 && is_drawn) set(world, *entity, TB_RENDERABLE_2D, "width", uniform(1, 900));
  if (choice == 7 && is_drawn)
    set(world, *entity, TB_RENDERABLE_2D, "parallaxX", uniform(0, 1) < 0.3 ? 0.5 : 1);
  if (choice == 8 && tb_entity_trait(world, *entity, TB_COLLIDER_2D))
    set(world, *entity, TB_COLLIDER_2D, "radius", uniform(1, 500));
  if (choice >= 9 && tb_entity_trait(world, *entity, TB_RIGID_BODY_2D))
    set(world, *entity, TB_RIGID_BODY_2D, "vy", choice == 9 ? uniform(-900, 900) : 0);
}

TEST(finds_what_brute_force_finds_however_the_world_changes) {
  TbWorld *world = tb_world_create();
  TbEntity entities[100] = {0};
  int seen = 0;
  for (int tick = 0; tick < 400; tick++) {
    tb_world_begin_tick(world);
    for (int i = 0; i < (tick ? 4 : 300); i++)
      change(world, &entities[(int)uniform(0, TB_COUNT(entities))],
             entities[(int)uniform(0, TB_COUNT(entities))]);
    tb_physics_step(world, 1);
    tb_physics_catch_up(world);
    tb_world_end_tick(world);
    // A slowed game draws many frames between two ticks.
    for (int frame = 0; frame < (tick % 20 ? 1 : 14); frame++)
      check_view(world, tb_bounds_around(random_point(2, 800), tb_splat(400)), uniform(0, 1), &seen);
  }
  assert_true(seen > 5000);
  tb_world_destroy(world);
}

TEST(looks_at_nothing_that_is_still_and_out_of_sight) {
  TbWorld *world = tb_world_create();
  for (int i = 0; i < 3000; i++) scatter(world, KINDS[i % TB_COUNT(KINDS)], 20000);
  TbEntity mover = scatter(world, KINDS[0], 0);
  TbBounds view = tb_bounds_around(TB_ZERO, tb_splat(2000));
  int seen = 0, examined = 0;
  for (int frame = 0; frame < 12; frame++) {
    set(world, mover, TB_TRANSFORM, "x", 9000 + frame);
    step(world, 1);
    seen = 0;
    examined = check_view(world, view, 0.5, &seen);
  }
  assert_true(seen > 10);
  assert_int_equal(examined, seen + 1);
  tb_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_what_brute_force_finds_however_the_world_changes),
      cmocka_unit_test(looks_at_nothing_that_is_still_and_out_of_sight),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
