// The allocator against a model, and the claim that a world's pages are its whole state.
#include "check.h"

#include "base/pooled_json.h"
#include "features/particles/particles.h"
#include "tumble/snapshot.h"
#include "world/world.h"

// The C heap's live blocks, those of the libraries too.
static long live_blocks;

#ifdef TB_ADDRESS_SANITIZER
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
static void note_malloc(const volatile void *block, size_t size __attribute__((unused))) {
  live_blocks += block != NULL;
}
static void note_free(const volatile void *block) { live_blocks -= block != NULL; }
static void count_blocks(void) { __sanitizer_install_malloc_and_free_hooks(note_malloc, note_free); }
#else
// NOLINTBEGIN: these stand in for the C library's own.
void *__libc_realloc(void *, size_t);
void *__libc_calloc(size_t, size_t);
void __libc_free(void *);
#define EXPORTED __attribute__((visibility("default")))
EXPORTED void *malloc(size_t size) { return live_blocks++, __libc_realloc(NULL, size); }
EXPORTED void *calloc(size_t count, size_t size) { return live_blocks++, __libc_calloc(count, size); }
EXPORTED void *realloc(void *block, size_t size) {
  return live_blocks += !block, __libc_realloc(block, size);
}
EXPORTED void free(void *block) { live_blocks -= block != NULL, __libc_free(block); }
// NOLINTEND
static void count_blocks(void) {}
#endif

static int count_pages(const TbPools *pools) { return tb_pools_pages(pools)->count; }

typedef struct Block {
  uint8_t *bytes;
  size_t size;
  uint8_t fill;
} Block;

static bool holds_only(const uint8_t *bytes, size_t size, uint8_t fill) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] != fill) return false;
  return true;
}

static bool lies_in_a_page(const TbPools *pools, Block block) {
  tb_array_each (page, tb_pools_pages(pools)) {
    uintptr_t start = (uintptr_t)(*page)->bytes, at = (uintptr_t)block.bytes;
    if (at >= start && at + block.size <= start + (*page)->size) return true;
  }
  return false;
}

// Mostly small, with some on each side of the size at which a block becomes a page.
static size_t random_size(void) {
  double sort = uniform(0, 1);
  if (sort > 0.9) return (size_t)(sort < 0.97 ? uniform(0, 70000) : uniform(32750, 32790));
  return (size_t)(sort < 0.7 ? uniform(0, 200) : uniform(2030, 2070));
}

// Each block has a fill of its own, so two that overlapped would spoil each other.
TEST(blocks_are_zeroed_and_aligned_and_keep_what_is_written_in_them) {
  static Block blocks[500];
  TbPools *pools = tb_pools_create();
  for (int round = 1; round <= 60000; round++) {
    Block *block = &blocks[(int)uniform(0, TB_COUNT(blocks))];
    size_t size = random_size();
    assert_true(holds_only(block->bytes, block->size, block->fill));
    if (!block->bytes) {
      block->bytes = tb_pools_take(pools, size);
      assert_true(holds_only(block->bytes, size, 0));
    } else if (round % 2) {
      block->bytes = tb_pools_resize(pools, block->bytes, block->size, size);
      assert_true(holds_only(block->bytes, size < block->size ? size : block->size, block->fill));
    } else {
      tb_pools_give_back(pools, block->bytes, block->size);
      *block = (Block){0};
      continue;
    }
    *block = (Block){block->bytes, size, (uint8_t)(round % 255 + 1)};
    memset(block->bytes, block->fill, size);
    assert_int_equal((uintptr_t)block->bytes % 16, 0);
    if (round % 50 == 1) assert_true(lies_in_a_page(pools, *block));
  }
  for (int i = 0; i < TB_COUNT(blocks); i++) tb_pools_give_back(pools, blocks[i].bytes, blocks[i].size);
  // Without reuse, the small blocks would have filled about 40 pages.
  assert_in_range(count_pages(pools), 1, 12);
  tb_pools_destroy(pools);
}

// A world large enough to be guarded, in which most of the blocks stay the same for long.
TEST(any_snapshot_brings_back_its_blocks_in_any_order) {
  enum { BLOCKS = 1500, KEPT = 6 };
  static Block blocks[BLOCKS], saved[KEPT][BLOCKS];
  TbPagesCopy *copies[KEPT] = {0};
  TbPools *pools = tb_pools_create();
  int guarded = 0;
  for (int round = 0; round < 600; round++) {
    for (int i = 0; i < (round == 0 ? BLOCKS : round % 50 == 0 ? 200 : 3); i++) {
      Block *block = &blocks[round == 0 ? i : (int)uniform(0, BLOCKS)];
      size_t size = i % 2 && round > 0 ? block->size : random_size();
      if (size != block->size || round == 0)
        block->bytes = tb_pools_resize(pools, block->bytes, block->size, size);
      *block = (Block){block->bytes, size, (uint8_t)uniform(1, 256)};
      memset(block->bytes, block->fill, size);
    }
    int place = (int)uniform(0, KEPT);
    if (round % 10 == 9 && copies[place]) tb_pages_copy_pack(copies[place]);
    if (copies[place] && uniform(0, 1) < 0.2) {
      tb_pools_restore(pools, copies[place]);
      memcpy(blocks, saved[place], sizeof blocks);
      for (int i = 0; i < BLOCKS; i++)
        assert_true(holds_only(blocks[i].bytes, blocks[i].size, blocks[i].fill));
    } else {
      if (copies[place]) tb_pages_copy_destroy(copies[place]);
      copies[place] = tb_pools_snapshot(pools);
      memcpy(saved[place], blocks, sizeof blocks);
    }
    guarded += tb_pools_pages(pools)->items[3]->spans[0].guarded != 0;
  }
  assert_true(guarded > 100);
  size_t size = 0;
  tb_array_each (page, tb_pools_pages(pools)) size += (*page)->size;
  assert_true(tb_pools_snapshots_size(pools) < 3 * size);
  size_t before = tb_pools_snapshots_size(pools);
  for (int i = 0; i < KEPT; i++) tb_pages_copy_pack(copies[i]);
  assert_true(tb_pools_snapshots_size(pools) < before);
  tb_pools_destroy(pools);
  for (int i = 0; i < KEPT; i++) tb_pages_copy_destroy(copies[i]);
}

TEST(a_stored_value_equals_its_source_and_gives_all_its_blocks_back) {
  TbPools *pools = tb_pools_create();
  TbValue *source = cJSON_Parse("{\"a\": [1, \"two\", {\"b\": null}, []], \"c\": true}"), *stored = NULL;
  for (int i = 0; i < 1000; i++) tb_json_store(pools, &stored, source);
  tb_json_store(pools, &stored, stored);
  assert_true(cJSON_Compare(source, stored, true));
  assert_int_equal(count_pages(pools), 1);
  tb_value_free(source);
  tb_pools_destroy(pools);
}

// Between them they have every type of field that owns memory. # and @ stand for numbers that differ.
static const char *const THINGS[] = {
    "{'id': 'ball#', 'tags': ['round', 'tag#'], 'Transform': {'x': @00, 'y': -30}, 'RigidBody2D': {}, "
    "'Collider2D': {'shape': 'circle', 'radius': 20.#}, 'Renderable2D': {}, 'Particles2D': {'rate': 9, "
    "'size': 1.#}, 'OnCollision2D': {'onEnter': 'hit#'}, 'Script': {'props': {'list': [#, 'a']}}}",
    "{'Transform': {'x': @00, 'y': -40}, 'RigidBody2D': {}, 'extensions': {'n': #}, 'Collider2D': {'shape': "
    "'concave', 'points': [0,0, 20,30.#, 40,0, 40,50, 0,50]}, 'Joint2D': {'type': 'rope', 'length': 60, "
    "'anchorBX': @00}, 'MapObject': {'name': 'cup#', 'properties': {'a': #}}}",
    "{'Transform': {'x': @, 'y': 0.6}, 'RigidBody3D': {}, 'Renderable3D': {}, 'Collider3D': {'shape': "
    "'convex', 'points': [0,0,0, 1.#,0,0, 0,1,0, 0,0,1]}}",
    "{'Transform': {'x': @, 'y': 1}, 'RigidBody3D': {'bodyType': 'kinematic'}, 'Collider3D': {'shape': "
    "'capsule', 'radius': 0.3#}, 'CharacterController3D': {}, 'Animator': {'tracks': [{'field': "
    "'Collider3D.friction', 'keys': [{'time': 0, 'value': 0}, {'time': 1.#, 'value': 1}]}]}}",
    "{'Transform': {'x': @, 'y': 0.9, 'z': 0.4}, 'RigidBody3D': {}, 'Collider3D': {'halfW': 0.4#}, "
    "'Renderable2D': {}, 'SpriteAnimator': {'clips': {'go': [0]}, 'clip': 'go'}}",
};

static TbEntity spawn_thing(TbWorld *world, int number, int place) {
  TbText json = {0};
  for (const char *letter = THINGS[number % TB_COUNT(THINGS)]; *letter; letter++) {
    if (*letter == '#' || *letter == '@')
      tb_text_append(&json, "%d", *letter == '#' ? number : place + 1);
    else
      tb_text_append(&json, "%c", *letter);
  }
  TbEntity entity = spawn(world, json.items);
  if (!entity) fail_msg("%s", tb_world_error(world));
  tb_array_free(&json);
  return entity;
}

static TbWorld *open_world(void) {
  TbWorld *world = tb_world_create();
  tb_particles_show(world);
  spawn(world, "{'Transform': {'y': 50}, 'Collider2D': {'halfW': 3e6}}");
  spawn(world, "{'Collider3D': {'shape': 'plane'}}");
  return world;
}

static void play(TbWorld *world) {
  tb_world_begin_tick(world);
  tb_animators_update(world);
  tb_sprites_update(world);
  tb_physics_step(world, 1);
  tb_physics_catch_up(world);
  tb_cameras_update(world);
  tb_world_end_tick(world);
  while (tb_world_next_warning(world)) continue;
}

TEST(ten_thousand_entities_take_pages_and_no_blocks_of_their_own) {
  long at_start = live_blocks;
  TbWorld *world = open_world();
  for (int i = 0; i < 50; i++) spawn_thing(world, i, 2 * i);
  for (int i = 0; i < 3; i++) play(world);
  long before = live_blocks;
  assert_true(before > at_start);
  for (int i = 50; i < 10050; i++) spawn_thing(world, i, 2 * i);
  for (int i = 0; i < 3; i++) play(world);
  TbStats stats;
  tb_physics_stats(world, &stats);
  assert_true(stats.bodies > 10000 && stats.pairs > 2000 && stats.joints > 2000);
  print_message("%ld more blocks, with %d pages\n", live_blocks - before, count_pages(world->pools));
  assert_true(live_blocks - before < 300);
  tb_world_destroy(world);
}

// A leak checker sees only the pages, so it cannot tell of a block that is never given back.
TEST(entities_that_come_and_go_give_all_their_blocks_back) {
  TbWorld *world = open_world();
  int pages = 0;
  for (int i = 0; i < 20000; i++) {
    TbEntity entity = spawn_thing(world, 10000 + i, 0);
    play(world);
    tb_entity_destroy(world, entity);
    if (i == 1000) pages = count_pages(world->pools);
  }
  assert_int_equal(count_pages(world->pools), pages);
  tb_world_destroy(world);
}

enum { CROWD = 60, TICKS = 90 };

typedef struct Game {
  TbEntity crowd[CROWD];
  int spawned;
} Game;

// Returns a digest of the simulation, and of what it shows.
static uint64_t churn(TbWorld *world, Game *game) {
  int place = (int)(tb_world_random(world) * CROWD);
  tb_entity_destroy(world, game->crowd[place]);
  game->crowd[place] = spawn_thing(world, game->spawned++, place / 2);
  play(world);
  uint64_t digest = tb_hash_bits(tb_world_hash(world), game->crowd[place]);
  digest = tb_hash_bits(digest, (uint64_t)tb_world_with_tag(world, "round")->count);
  TbPuffs puffs = {0};
  tb_puffs_gather(&puffs, world, tb_bounds_around(TB_ZERO, tb_splat(1e6)));
  tb_array_each (puff, &puffs) digest = tb_hash_bits(tb_hash_bits(digest, puff->seed), puff->spray->key);
  tb_array_free(&puffs);
  return digest;
}

static void rewind_under(TbSolverKind solver) {
  TbWorld *world = open_world();
  tb_physics_force_solver(world, solver);
  spawn(world, "{'Camera2D': {'target': 'ball1000'}}");
  // A larger crowd first, so that every array has grown and the free lists are long.
  TbEntity extras[10 * CROWD];
  for (int i = 0; i < TB_COUNT(extras); i++) extras[i] = spawn_thing(world, 5000 + i, i / 3);
  for (int i = 0; i < 60; i++) play(world);
  for (int i = 0; i < TB_COUNT(extras); i++) tb_entity_destroy(world, extras[i]);
  Game game = {.spawned = 800};
  for (int i = 0; i < 200; i++) churn(world, &game);

  TbSnapshot *snapshot = tb_world_snapshot(world);
  Game saved = game;
  uint64_t digests[TICKS];
  for (int i = 0; i < TICKS; i++) digests[i] = churn(world, &game);
  TbStats stats;
  tb_physics_stats(world, &stats);
  assert_true(stats.contacts > 20 && stats.joints > 3);

  for (int round = 0; round < 2; round++) {
    assert_true(tb_world_restore(world, snapshot));
    game = saved;
    for (int i = 0; i < TICKS; i++) assert_int_equal(churn(world, &game), digests[i]);
    // The next round comes back from another future.
    for (int i = 0; i < 7; i++) churn(world, &game);
  }
  TbWorld *other = tb_world_create();
  assert_false(tb_world_restore(other, snapshot));
  tb_world_destroy(other);
  tb_snapshot_destroy(snapshot);
  tb_world_destroy(world);
}

TEST(a_restore_repeats_the_run_under_the_wide_solver) { rewind_under(TB_SOLVER_WIDE); }

TEST(a_restore_repeats_the_run_under_the_libraries) { rewind_under(TB_SOLVER_LIBRARY); }

int main(void) {
  count_blocks();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_are_zeroed_and_aligned_and_keep_what_is_written_in_them),
      cmocka_unit_test(any_snapshot_brings_back_its_blocks_in_any_order),
      cmocka_unit_test(a_stored_value_equals_its_source_and_gives_all_its_blocks_back),
      cmocka_unit_test(ten_thousand_entities_take_pages_and_no_blocks_of_their_own),
      cmocka_unit_test(entities_that_come_and_go_give_all_their_blocks_back),
      cmocka_unit_test(a_restore_repeats_the_run_under_the_wide_solver),
      cmocka_unit_test(a_restore_repeats_the_run_under_the_libraries),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
