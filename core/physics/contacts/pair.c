// The lifetime of pairs.
#include "physics/contacts/pair.h"

#include "physics/contacts/filter.h"
#include "physics/state/awake.h"

static bool is_solved(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  return tb_body(space, a->body)->type == TB_DYNAMIC || tb_body(space, b->body)->type == TB_DYNAMIC;
}

static bool has_character(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  return tb_body(space, a->body)->character != TB_NONE || tb_body(space, b->body)->character != TB_NONE;
}

bool tb_fixtures_may_pair(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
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

TbContactMaterial tb_fixtures_material(const TbFixture *a, const TbFixture *b) {
  return (TbContactMaterial){
      .friction = mix(a->friction, a->friction_combine, b->friction, b->friction_combine),
      .restitution = mix(a->restitution, a->restitution_combine, b->restitution, b->restitution_combine)};
}

static void read_fixtures(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  pair->bodies[0] = a->body;
  pair->bodies[1] = b->body;
  TbContactMaterial material = tb_fixtures_material(a, b);
  pair->friction = material.friction;
  pair->restitution = material.restitution;
  pair->resists_rolling = a->rolling_resistance > 0 || b->rolling_resistance > 0;
  pair->is_conveyor = a->surface_speed != 0 || b->surface_speed != 0;
  pair->has_character = has_character(space, a, b);
  pair->is_solved = is_solved(space, a, b);
  pair->is_stale = true;
  pair->is_cached = false;
  pair->start = (TbWarmStart){0};
  tb_pair_activate(space, index);
}

void tb_pair_create(TbSpace *space, uint64_t key) {
  int first = (int)(key >> 32), second = (int)(uint32_t)key,
      index = tb_slots_take(space->pools, &space->pairs);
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
  uint64_t key = tb_pair_key(fixture_a, fixture_b);
  if (tb_map_get(&space->pair_by_fixtures, key) == TB_NONE) tb_pair_create(space, key);
  return tb_map_get(&space->pair_by_fixtures, key);
}

static bool is_in_field(const TbSpace *space, const TbPair *pair) {
  return pair->is_touching &&
         (tb_fixture(space, pair->fixtures[0])->has_field || tb_fixture(space, pair->fixtures[1])->has_field);
}

static void wake_if_leaning(TbSpace *space, const TbPair *pair) {
  if (pair->is_sensor ? !is_in_field(space, pair) : pair->manifold_count == 0) return;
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
  tb_map_remove(&space->pair_by_fixtures, tb_pair_key(pair->fixtures[0], pair->fixtures[1]));
  tb_pools_give_back(space->pools, pair->more_manifolds,
                     (size_t)pair->spare_manifolds * sizeof(TbKeptManifold));
  pair->more_manifolds = NULL;
  pair->fixtures[0] = TB_NONE;
  tb_slots_release(space->pools, &space->pairs, index);
}

void tb_pair_refresh(TbSpace *space, int index) {
  const TbPair *pair = tb_pair(space, index);
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  if (!tb_fixtures_may_pair(space, a, b) || a->is_sensor != pair->is_sensor || !comes_first(a, b)) {
    tb_pair_destroy(space, index, false);
    return;
  }
  read_fixtures(space, index);
  wake_if_leaning(space, pair);
}
