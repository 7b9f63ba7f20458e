#include "check.h"

#include "base/int_set.h"
#include "base/map.h"

TEST(a_map_agrees_with_an_array) {
  enum { KEYS = 500 };
  int slots[KEYS];
  for (int i = 0; i < KEYS; i++) slots[i] = TB_NONE;
  TbMap map = {0};
  for (int i = 0; i < 50000; i++) {
    int key = (int)uniform(0, KEYS);
    assert_int_equal(tb_map_get(&map, (uint64_t)key << 32), slots[key]);
    if (slots[key] == TB_NONE)
      tb_map_put(&map, (uint64_t)key << 32, i);
    else
      tb_map_remove(&map, (uint64_t)key << 32);
    slots[key] = slots[key] == TB_NONE ? i : TB_NONE;
  }
  tb_map_free(&map);
}

TEST(a_set_agrees_with_an_array) {
  enum { RANGE = 10000, SPACING = 37 };
  bool members[RANGE] = {0};
  TbIntSet set = {0};
  TbInts list = {0};
  for (int i = 0; i < 3000; i++) {
    int member = SPACING * (int)(uniform(0, RANGE) / SPACING), listed = 0;
    bool adds = uniform(0, 1) < 0.4;
    if (adds)
      assert_int_equal(tb_int_set_add(&set, member), !members[member]);
    else
      tb_int_set_remove(&set, member);
    members[member] = adds;
    tb_int_set_list(&set, &list);
    for (int expected = 0; expected < RANGE; expected += SPACING)
      if (members[expected]) assert_int_equal(list.items[listed++], expected);
    assert_int_equal(list.count, listed);
  }
  tb_array_free(&list);
  tb_int_set_free(&set);
}

TEST(angles_survive_a_round_trip_even_in_gimbal_lock) {
  for (int i = 0; i < 1000; i++) {
    TbVec3 angles = random_point(3, 3);
    if (i % 10 == 0) angles.y = copysign(TB_PI / 2, angles.y);
    TbQuat rotation = tb_quat_from_angles(angles);
    assert_vec3_near(tb_quat_turn_between(rotation, tb_quat_from_angles(tb_quat_to_angles(rotation))),
                     TB_ZERO, 1e-7);
  }
}

TEST(turns_are_exact_whether_small_or_large) {
  for (int i = 0; i < 1000; i++) {
    TbQuat from = random_rotation(3);
    TbVec3 turn = random_point(3, pow(10, uniform(-4, 0.2)));
    assert_vec3_near(tb_quat_turn_between(from, tb_quat_turn(from, turn)), turn, 1e-13);
  }
}

TEST(a_matrix_is_inverted_over_its_free_axes) {
  TbMat3 inertia = tb_mat3_rotate(tb_mat3_diagonal(tb_vec3(1, 2, 5)), random_rotation(3));
  TbVec3 free = {1, 0, 1}, spin = {0.3, 0, -2};
  assert_vec3_near(tb_mat3_apply(tb_mat3_invert(inertia, free), tb_mat3_apply(inertia, spin)), spin, 1e-12);
}

TEST(spelling_forgives_slips_but_not_other_words) {
  assert_int_equal(tb_spelling_distance("radus", "radius"), 1);
  assert_int_equal(tb_spelling_distance("RAIDUS", "radius"), 1);
  assert_int_equal(tb_spelling_distance("mass", "mask"), 1);
  assert_int_equal(tb_spelling_distance("width", "halfW"), -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_map_agrees_with_an_array),
      cmocka_unit_test(a_set_agrees_with_an_array),
      cmocka_unit_test(angles_survive_a_round_trip_even_in_gimbal_lock),
      cmocka_unit_test(turns_are_exact_whether_small_or_large),
      cmocka_unit_test(a_matrix_is_inverted_over_its_free_axes),
      cmocka_unit_test(spelling_forgives_slips_but_not_other_words),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
