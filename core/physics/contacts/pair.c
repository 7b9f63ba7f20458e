// The broadphase, and the lifetime of pairs.
#include "physics/contacts/pair.h"

#include "physics/bodies/body.h"
#include "physics/contacts/filter.h"

static uint64_t key_of(int a, int b) {
  return a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a;
}

static bool is_solved(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  return tb_body(space, a->body)->type == TB_DYNAMIC || tb_body(space, b->body)->type == TB_DYNAMIC;
}

static bool has_character(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  return tb_body(space, a->body)->character != TB_NONE || tb_body(space, b->body)->character != TB_NONE;
}

static bool may_meet(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  if (!tb_fixtures_collide(space, a, b)) return false;
  if (a->is_sensor || b->is_sensor) return !a->is_static || !b->is_static;
  return is_solved(space, a, b) || has_character(space, a, b);
}

static bool comes_first(const TbFixture *a, const TbFixture *b) {
  return a->is_sensor != b->is_sensor ? a->is_sensor : a->serial < b->serial;
}

static float mix(double a, TbCombine rule_a, double b, TbCombine rule_b) {
  switch (rule_a > rule_b ? rule_a : rule_b) {
  case TB_COMBINE_MIN: return (float)tb_min(a, b);
  case TB_COMBINE_MULTIPLY: return (float)(a * b);
  case TB_COMBINE_MAX: return (float)tb_max(a, b);
  default: return (float)((a + b) / 2);
  }
}

static void read_fixtures(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  pair->bodies[0] = a->body;
  pair->bodies[1] = b->body;
  pair->friction = mix(a->friction, a->friction_combine, b->friction, b->friction_combine);
  pair->restitution = mix(a->restitution, a->restitution_combine, b->restitution, b->restitution_combine);
  pair->is_conveyor = a->surface_speed != 0 || b->surface_speed != 0;
  pair->has_character = has_character(space, a, b);
  pair->is_solved = is_solved(space, a, b);
  pair->is_stale = true;
  pair->is_cached = false;
  tb_pair_activate(space, index);
}

static void create(TbSpace *space, uint64_t key) {
  int first = (int)(key >> 32), second = (int)(uint32_t)key, index = tb_pool_take(&space->pairs);
  bool in_order = comes_first(tb_fixture(space, first), tb_fixture(space, second));
  TbPair *pair = tb_pair(space, index);
  *pair = (TbPair){.fixtures = {in_order ? first : second, in_order ? second : first}};
  pair->is_sensor = tb_fixture(space, pair->fixtures[0])->is_sensor;
  for (int side = 0; side < 2; side++) {
    TbFixture *fixture = tb_fixture(space, pair->fixtures[side]);
    int edge = 2 * index + side, next = fixture->first_edge;
    pair->next_edges[side] = next;
    pair->previous_edges[side] = TB_NONE;
    if (next != TB_NONE) tb_pair(space, next / 2)->previous_edges[next % 2] = edge;
    fixture->first_edge = edge;
  }
  tb_map_put(&space->pair_by_fixtures, key, index);
  read_fixtures(space, index);
}

int tb_pair_between(TbSpace *space, int fixture_a, int fixture_b) {
  uint64_t key = key_of(fixture_a, fixture_b);
  if (tb_map_get(&space->pair_by_fixtures, key) == TB_NONE) create(space, key);
  return tb_map_get(&space->pair_by_fixtures, key);
}

static void keep_new_pairs(TbSpace *space) {
  int kept = 0;
  tb_array_each (key, &space->new_pairs) {
    if (key - space->new_pairs.items + 16 < space->new_pairs.count)
      tb_map_prefetch(&space->pair_by_fixtures, key[16]);
    if (tb_map_get(&space->pair_by_fixtures, *key) == TB_NONE &&
        may_meet(space, tb_fixture(space, (int)(*key >> 32)), tb_fixture(space, (int)(uint32_t)*key)))
      space->new_pairs.items[kept++] = *key;
  }
  space->new_pairs.count = kept;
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
  search->is_full =
      space->new_pairs.count > 0 && tb_pool_size(&space->pairs) + space->new_pairs.count > search->most_pairs;
}

static bool offer(void *context, int a, int b) {
  Search *search = context;
  if (search->is_full) return false;
  tb_array_push(&search->space->new_pairs, key_of(a, b));
  if (search->space->new_pairs.count == 2 * search->most_pairs) sift(search);
  return true;
}

static TbEntity find_most_crowded(const TbSpace *space) {
  int *counts = tb_alloc((size_t)space->fixtures.count * sizeof *counts), most = 0;
  tb_array_each (key, &space->new_pairs) {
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
  space->new_pairs.count = 0;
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
  tb_array_sort(&space->new_pairs, by_key);
  const uint64_t *keys = space->new_pairs.items;
  for (int i = 0; i < space->new_pairs.count; i++) {
    if (i + 4 < space->new_pairs.count) prefetch_fixtures(space, keys[i + 4]);
    create(space, keys[i]);
  }
}

static void wake_if_leaning(TbSpace *space, const TbPair *pair) {
  if (pair->is_sensor || pair->manifold_count == 0) return;
  for (int side = 0; side < 2; side++)
    if (tb_body(space, pair->bodies[side])->type == TB_DYNAMIC) tb_body_activate(space, pair->bodies[side]);
}

void tb_pair_destroy(TbSpace *space, int index, bool removed) {
  TbPair *pair = tb_pair(space, index);
  wake_if_leaning(space, pair);
  tb_pair_set_touching(space, pair, false, removed);
  tb_pair_deactivate(space, index);
  for (int side = 0; side < 2; side++) {
    int next = pair->next_edges[side], previous = pair->previous_edges[side];
    if (previous == TB_NONE)
      tb_fixture(space, pair->fixtures[side])->first_edge = next;
    else
      tb_pair(space, previous / 2)->next_edges[previous % 2] = next;
    if (next != TB_NONE) tb_pair(space, next / 2)->previous_edges[next % 2] = previous;
  }
  tb_map_remove(&space->pair_by_fixtures, key_of(pair->fixtures[0], pair->fixtures[1]));
  free(pair->more_manifolds);
  pair->more_manifolds = NULL;
  pair->fixtures[0] = TB_NONE;
  tb_pool_release(&space->pairs, index);
}

void tb_pair_refresh(TbSpace *space, int index) {
  const TbPair *pair = tb_pair(space, index);
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  if (!may_meet(space, a, b) || a->is_sensor != pair->is_sensor || !comes_first(a, b)) {
    tb_pair_destroy(space, index, false);
    return;
  }
  read_fixtures(space, index);
  wake_if_leaning(space, pair);
}

void tb_pair_activate(TbSpace *space, int index) {
  bool is_sensor = tb_pair(space, index)->is_sensor;
  if (tb_int_set_add(&space->active[is_sensor], index)) tb_array_push(&space->queue[is_sensor], index);
}

void tb_pair_deactivate(TbSpace *space, int index) {
  tb_int_set_remove(&space->active[tb_pair(space, index)->is_sensor], index);
}
