#include "physics/broadphase/broadphase.h"

#include "physics/contacts/pair.h"

static int by_key(const void *a, const void *b) {
  return tb_compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

TB_INLINE void prefetch_fixtures(const TbSpace *space, uint64_t key) {
  tb_map_prefetch(&space->pair_by_fixtures, key);
  tb_prefetch(tb_fixture(space, (int)(key >> 32)), sizeof(TbFixture));
  tb_prefetch(tb_fixture(space, (int)(uint32_t)key), sizeof(TbFixture));
}

typedef struct Search {
  const TbSpace *space;
  int room; // for more pairs
} Search;

// Most of what is offered is a pair already. Looking up many at once lets their memory be fetched ahead.
static void sift(const TbSpace *space, TbCollideScratch *scratch) {
  tb_array_each (key, &scratch->offered) {
    if (tb_map_get(&space->pair_by_fixtures, *key) == TB_NONE &&
        tb_fixtures_may_pair(space, tb_fixture(space, (int)(*key >> 32)),
                             tb_fixture(space, (int)(uint32_t)*key)))
      tb_array_push(&scratch->new_pairs, *key);
  }
  scratch->offered.count = 0;
}

static bool offer(void *context, int a, int b, int worker) {
  const Search *search = context;
  TbCollideScratch *scratch = &search->space->scratch->workers[worker];
  if (scratch->new_pairs.count > search->room) return false;
  tb_array_push(&scratch->offered, tb_pair_key(a, b));
  tb_map_prefetch(&search->space->pair_by_fixtures, tb_pair_key(a, b));
  if (scratch->offered.count == 128) sift(search->space, scratch);
  return true;
}

// Into the first worker's list.
static void gather(const TbSpace *space) {
  TbCollideScratch *workers = space->scratch->workers;
  sift(space, workers);
  for (TbCollideScratch *scratch = workers + 1; scratch < workers + TB_MAX_WORKERS; scratch++) {
    sift(space, scratch);
    tb_array_each (key, &scratch->new_pairs) tb_array_push(&workers->new_pairs, *key);
    scratch->new_pairs.count = 0;
  }
}

static TbEntity find_most_crowded(const TbSpace *space) {
  int *counts = tb_alloc((size_t)space->fixtures.count * sizeof *counts), most = 0;
  tb_array_each (key, &space->scratch->workers->new_pairs) {
    int fixture = (int)(*key >> 32);
    if (++counts[fixture] > counts[most]) most = fixture;
  }
  free(counts);
  return tb_fixture(space, most)->entity;
}

// Past the limit it makes none, and looks for the same ones next time.
void tb_space_find_pairs(TbSpace *space) {
  int most = TB_MAX_PAIRS + TB_MAX_PAIRS_EACH_MOVING * space->moving_tree.size +
             TB_MAX_PAIRS_EACH_STATIC * space->static_tree.size;
  Search search = {space, most > tb_slots_size(&space->pairs) ? most - tb_slots_size(&space->pairs) : 0};
  TbPairKeys *keys = &space->scratch->workers->new_pairs;
  keys->count = 0;
  tb_tree_find_pairs(&space->moving_tree, &space->moving_tree, offer, &search);
  tb_tree_find_pairs(&space->moving_tree, &space->static_tree, offer, &search);
  gather(space);
  if (keys->count > search.room) {
    space->crowded = find_most_crowded(space);
    return;
  }
  tb_tree_forget_moves(&space->moving_tree);
  tb_tree_forget_moves(&space->static_tree);
  // Their order depends on the threads, and on when queries had a tree rebuilt. That must not reach the
  // simulation.
  tb_array_sort(keys, by_key);
  for (int i = 0; i < keys->count; i++) {
    if (i + 4 < keys->count) prefetch_fixtures(space, keys->items[i + 4]);
    tb_pair_create(space, keys->items[i]);
  }
}
