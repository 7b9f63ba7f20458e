// cmocka, and what the C tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/maths/maths.h"
#include "base/memory.h"
#include "tumble/tumble.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                             \
  do {                                                                                                       \
    double got = (actual), wanted = (expected);                                                              \
    if (!(fabs(got - wanted) <= (tolerance))) fail_msg("%s is %.12g, not %.12g", #actual, got, wanted);      \
  } while (0)
#define assert_vec3_near(actual, expected, tolerance)                                                        \
  assert_near(tb_length(tb_sub(actual, expected)), 0, tolerance)

// The same sequence on every run.
static inline double uniform(double low, double high) {
  static uint64_t state;
  state += TB_GOLDEN_RATIO;
  return low + (high - low) * (double)(tb_hash_scramble(state) >> 11) * 0x1p-53;
}

static inline TbVec3 random_point(int dimensions, double reach) {
  double x = uniform(-reach, reach), y = uniform(-reach, reach);
  return tb_vec3(x, y, dimensions == 3 ? uniform(-reach, reach) : 0);
}

static inline TbQuat random_rotation(int dimensions) {
  return tb_quat_turn(TB_NO_ROTATION, dimensions == 3 ? random_point(3, 3) : tb_vec3(0, 0, uniform(-3, 3)));
}

// From JSON that has ' in place of ".
static inline TbEntity spawn(TbWorld *world, const char *json) {
  char *text = tb_copy_text(json);
  for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) *quote = '"';
  TbValue *definition = cJSON_Parse(text);
  free(text);
  assert_non_null(definition);
  TbEntity entity = tb_scene_spawn(world, definition, TB_NO_ENTITY);
  tb_value_free(definition);
  return entity;
}

static inline void set(TbWorld *world, TbEntity entity, TbTrait trait, const char *field, double value) {
  assert_true(tb_entity_set_number(world, entity, trait, tb_trait_field(trait, field), value));
}

static inline void step(TbWorld *world, int ticks) {
  for (int i = 0; i < ticks; i++) {
    tb_world_begin_tick(world);
    tb_physics_step(world, 1);
    tb_physics_catch_up(world);
    tb_world_end_tick(world);
  }
}
