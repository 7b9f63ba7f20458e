#include "physics/broadphase/broadphase.h"

#include "physics/contacts/pair.h"

static void keep_new_pairs(TbSpace *space) {
  int kept = 0;
  tb_array_each (key, &space->scratch->new_pairs) {
    if (key - space->scratch->new_pairs.items + 16 < space->scratch->new_pairs.count)
      tb_map_prefetch(&space->pair_by_fixtures, key[16]);
    if (tb_map_get(&space->pair_by_fixtures, *key) == TB_NONE &&
        tb_fixtures_may_pair(space, tb_fixture(space, (int)(*key >> 32)),
                             tb_fixture(space, (int)(uint32_t)*key)))
      space->scratch->new_pairs.items[kept++] = *key;
  }
  space->scratch->new_pairs.count = kept;
}

static int by_key(const void *a, const void *b) {
  return tb_compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

TB_INLINE void prefetch_fixtures(const TbSpace *space, uint64_t key) {
  tb_map_prefetch(&space->pair_by_fixtures, key);
  tb_prefetch(tb_fixture(space, (int)(key >> 32)), sizeof(TbFixture));
  tb_prefetch(tb_fixture(space, (int)(uint32_t)key), sizeof(TbFixture));
}

typedef struct Search {
  TbSpace *space;
  int most_pairs;
  bool is_full;
} Search;

static void sift(Search *search) {
  TbSpace *space = search->space;
  keep_new_pairs(space);
  search->is_full = space->scratch->new_pairs.count > 0 &&
                    tb_slots_size(&space->pairs) + space->scratch->new_pairs.count > search->most_pairs;
}

static bool offer(void *context, int a, int b) {
  Search *search = context;
  if (search->is_full) return false;
  tb_array_push(&search->space->scratch->new_pairs, tb_pair_key(a, b));
  if (search->space->scratch->new_pairs.count == 2 * search->most_pairs) sift(search);
  return true;
}

static TbEntity find_most_crowded(const TbSpace *space) {
  int *counts = tb_alloc((size_t)space->fixtures.count * sizeof *counts), most = 0;
  tb_array_each (key, &space->scratch->new_pairs) {
    int fixture = (int)(*key >> 32);
    if (++counts[fixture] > counts[most]) most = fixture;
  }
  free(counts);
  return tb_fixture(space, most)->entity;
}

// Past the limit it makes none, and looks for the same ones next time.
void tb_space_find_pairs(TbSpace *space) {
  Search search = {.space = space,
                   .most_pairs = TB_MAX_PAIRS + TB_MAX_PAIRS_EACH_MOVING * space->moving_tree.size +
                                 TB_MAX_PAIRS_EACH_STATIC * space->static_tree.size};
  space->scratch->new_pairs.count = 0;
  tb_tree_find_pairs(&space->moving_tree, &space->moving_tree, offer, &search);
  tb_tree_find_pairs(&space->moving_tree, &space->static_tree, offer, &search);
  sift(&search);
  if (search.is_full) {
    space->crowded = find_most_crowded(space);
    return;
  }
  tb_tree_forget_moves(&space->moving_tree);
  tb_tree_forget_moves(&space->static_tree);
  // A tree's shape depends on when queries had it rebuilt, and that must not reach the simulation.
  tb_array_sort(&space->scratch->new_pairs, by_key);
  const uint64_t *keys = space->scratch->new_pairs.items;
  for (int i = 0; i < space->scratch->new_pairs.count; i++) {
    if (i + 4 < space->scratch->new_pairs.count) prefetch_fixtures(space, keys[i + 4]);
    tb_pair_create(space, keys[i]);
  }
}
