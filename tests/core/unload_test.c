// A host that loads the shared library, such as another Lua, may unload it and go on.
#include "process.h"

#include <dlfcn.h>

#define IN(library, name) ((__typeof__(name) *)dlsym(library, #name))

static void step_a_large_world(void *library) {
  TbWorld *world = IN(library, tb_world_create)();
  TbValue *body = cJSON_Parse("{\"RigidBody2D\": {}}");
  for (int i = 0; i < 5000; i++) IN(library, tb_scene_spawn)(world, body, TB_NO_ENTITY);
  cJSON_Delete(body);
  IN(library, tb_physics_step)(world, 1);
  IN(library, tb_world_destroy)(world);
}

static int succeed(const void *context __attribute__((unused))) { return 0; }

TEST(unloading_ends_the_threads_whether_they_spin_or_sleep) {
  setenv("TUMBLE_THREADS", "4", 1);
  for (int round = 0; round < 6; round++) {
    void *library = dlopen(LIBRARY, RTLD_NOW);
    assert_non_null(library);
    step_a_large_world(library);
    assert_int_equal(thread_count(), 4);
    for (int i = 0; i < round % 2 * 20; i++) nap();
    dlclose(library);
    // A joined thread is listed for a moment longer.
    for (int i = 0; i < 30000 && thread_count() > 1; i++) nap();
    assert_int_equal(thread_count(), 1);
  }
  // It has left no handler for forks behind.
  assert_int_equal(in_child(succeed, NULL), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(unloading_ends_the_threads_whether_they_spin_or_sleep)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
