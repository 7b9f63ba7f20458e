// The step on several threads, for ThreadSanitizer above all. The scenes are those of threads_spec.lua.
#include "process.h"

#include "base/pools.h"
#include "platform/threads.h"

enum { HEAPS = 120, TICKS = 14, THREADS = 4 };

static TbWorld *busy_world(int dimensions) {
  char text[4096];
  TbWorld *world = tb_world_create();
  snprintf(text, sizeof text, "%s/ground_%dd.json", SCENES, dimensions);
  if (!tb_game_open(world, text)) fail_msg("%s", tb_world_error(world));
  for (int i = 0; i < HEAPS; i++) {
    int x = dimensions == 2 ? i % 40 : i % 6, y = dimensions == 2 ? i / 40 * 4 : i / 48 * 2;
    snprintf(text, sizeof text, "{'prefab': 'heap_%dd.json', 'Transform': {'x': %d, 'y': %d, 'z': %d}}",
             dimensions, 4 * x, y, dimensions == 2 ? 0 : i / 6 % 8 * 2);
    if (!spawn(world, text)) fail_msg("%s", tb_world_error(world));
  }
  return world;
}

static void play(void *world) { step(world, TICKS); }

// Worlds that are stepped at one time take turns with the workers, so their loops are split unevenly.
static void compare_alone_and_together(int dimensions) {
  TbWorld *first = busy_world(dimensions), *second = busy_world(dimensions);
  play(first);
  uint64_t alone = tb_world_hash(first);
  assert_true(thread_count() >= THREADS);
  TbStats stats;
  tb_physics_stats(first, &stats);
  assert_true(stats.contacts > 800 && stats.joints > 900);

  TbThread *host = tb_thread_start(play, second);
  assert_non_null(host);
  step(first, 3);
  tb_thread_join(host);
  assert_int_equal(tb_world_hash(second), alone);
  tb_world_destroy(first);
  tb_world_destroy(second);
}

TEST(worlds_in_2d_give_one_hash_alone_and_on_the_hosts_threads) { compare_alone_and_together(2); }

TEST(worlds_in_3d_give_one_hash_alone_and_on_the_hosts_threads) { compare_alone_and_together(3); }

// Doubles a block again and again, and counts the times that it lost what was written in it.
static void grow_blocks(void *losses) {
  TbPools *pools = tb_pools_create();
  for (int round = 1; round <= 20; round++) {
    size_t size = 64 << 10;
    char *block = tb_pools_take(pools, size);
    for (; size < 2 << 20; size *= 2) {
      memset(block, round, size);
      block = tb_pools_resize(pools, block, size, 2 * size);
      *(int *)losses += block[0] != round || block[size - 1] != round;
    }
    tb_pools_give_back(pools, block, size);
  }
  tb_pools_destroy(pools);
}

// The addresses that one leaves behind go to the other.
TEST(the_pools_of_two_worlds_grow_at_one_time) {
  int losses[2] = {0};
  TbThread *host = tb_thread_start(grow_blocks, &losses[0]);
  assert_non_null(host);
  grow_blocks(&losses[1]);
  tb_thread_join(host);
  assert_int_equal(losses[0] + losses[1], 0);
}

int main(void) {
  setenv("TUMBLE_THREADS", "4", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_pools_of_two_worlds_grow_at_one_time),
      cmocka_unit_test(worlds_in_2d_give_one_hash_alone_and_on_the_hosts_threads),
      cmocka_unit_test(worlds_in_3d_give_one_hash_alone_and_on_the_hosts_threads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
