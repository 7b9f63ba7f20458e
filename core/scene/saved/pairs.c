// The exact state of pairs, with their manifolds, caches and warm starts.
#include "physics/contacts/pair.h"
#include "physics/state/awake.h"
#include "scene/saved/parts.h"

// Left out: what its fixtures come to. fixtures.c has the order of its edges.
TB_SAVED_STRUCT(TbPair, 360);
TB_SAVED_STRUCT(TbKeptManifold, 240);

typedef __typeof__(((TbKeptManifold *)0)->points[0]) KeptPoint;

// clang-format off
#define OWNER TbPair
static const TbMember PAIR[] = {
  FLAG("touching", is_touching),
  FLAG("stale", is_stale),
  FLAG("cached", is_cached),
  FLAG("passing", is_passing),
  FLAG("crossed", was_crossed),
  RANGED("count", manifold_count, 0, INT32_MAX),
  RANGED("simplex", start.count, 0, 3),
  RANGED("corner1", start.corners[0], 0, UINT8_MAX),
  RANGED("corner2", start.corners[1], 0, UINT8_MAX),
  RANGED("corner3", start.corners[2], 0, UINT8_MAX),
  RANGED("library", start.library, 0, UINT32_MAX),
  {0},
};
static const TbMember CACHE[] = {
  RANGED("base", base, 0, 1),
  LINEAR("offset", offset, TB_SAVED_LENGTH),
  SIGNED("rotation", rotation, 2),
  {0},
};
static const TbMember PARTING[] = {
  SIGNED("axis", first.normal, 2),
  SIGNED("gap", first.points[0].separation, TB_SAVED_LENGTH),
  {0},
};
#undef OWNER

#define OWNER TbKeptManifold
static const TbMember MANIFOLD[] = {
  LINEAR("normal", now.normal, 2),
  SIGNED("total", now.total_impulse, TB_SAVED_LOAD),
  SIGNED("friction", now.friction_impulse, TB_SAVED_LOAD),
  SIGNED("twist", now.twist_impulse, TB_SAVED_LOAD),
  {0},
};
static const TbMember KEPT_MANIFOLD[] = {LINEAR("kept", normal, 2), {0}};
#undef OWNER

#define OWNER TbContactPoint
static const TbMember POINT[] = {
  LINEAR("a", anchor_a, TB_SAVED_LENGTH),
  LINEAR("b", anchor_b, TB_SAVED_LENGTH),
  SIGNED("gap", separation, TB_SAVED_LENGTH),
  RANGED("impulse", impulse, 0, TB_SAVED_LOAD),
  {0},
};
#undef OWNER

#define OWNER KeptPoint
static const TbMember KEPT_POINT[] = {LINEAR("arm", arm, TB_SAVED_LENGTH), SIGNED("kept", separation, TB_SAVED_LENGTH), {0}};
#undef OWNER
// clang-format on

static bool is_direction(const float v[3]) { return fabs(tb_length_squared(tb_widen(v)) - 1) < 1e-3; }

void tb_save_manifold(TbWriter *writer, const TbKeptManifold *kept, bool is_cached) {
  tb_write_begin(writer, NULL, '{');
  tb_write_members(writer, MANIFOLD, kept, NULL);
  if (is_cached) tb_write_members(writer, KEPT_MANIFOLD, kept, NULL);
  int mark = tb_write_begin(writer, "points", '[');
  for (int i = 0; i < kept->now.count; i++) {
    tb_write_begin(writer, NULL, '{');
    tb_write_members(writer, POINT, &kept->now.points[i], NULL);
    if (is_cached) tb_write_members(writer, KEPT_POINT, &kept->points[i], NULL);
    tb_write_end(writer, '}');
  }
  tb_write_end_or_drop(writer, ']', mark);
  tb_write_end(writer, '}');
}

void tb_load_manifold(TbLoading *loading, TbKeptManifold *kept, const TbValue *item) {
  tb_read_members(loading, MANIFOLD, kept, item);
  tb_read_members(loading, KEPT_MANIFOLD, kept, item);
  tb_each_item(point, loading, item, "points") {
    int index = kept->now.count;
    if (!tb_require(loading, index < (loading->dimensions == 2 ? 2 : TB_MAX_POINTS), "points",
                    "are too many"))
      return;
    tb_read_members(loading, POINT, &kept->now.points[index], point);
    tb_read_members(loading, KEPT_POINT, &kept->points[index], point);
    kept->now.count++;
  }
}

// Whether a solver can take its manifolds, now and when they are next carried along.
static bool is_sound(TbPair *pair) {
  bool is_sound = pair->manifold_count <= 1 + pair->spare_manifolds;
  for (int i = 0; is_sound && i < pair->manifold_count; i++) {
    const TbKeptManifold *kept = tb_pair_kept(pair, i);
    is_sound = kept->now.count > 0 && is_direction(kept->now.normal) &&
               (!pair->is_cached || is_direction(kept->normal));
  }
  return is_sound;
}

static bool suits(const TbSpace *space, const TbPair *pair, const TbKeptManifold *kept, const TbBody *body) {
  const TbSolverBody *base = &tb_body(space, pair->bodies[pair->base])->sim;
  TbVec3 to_rider = tb_sub(tb_body(space, pair->bodies[!pair->base])->sim.center, body->sim.center);
  bool suits = tb_body_can_bear(body, tb_length(tb_widen(kept->now.friction_impulse))) &&
               tb_body_can_bear(body, kept->now.twist_impulse);
  for (int i = 0; i < kept->now.count; i++) {
    TbVec3 arm = tb_add(to_rider, tb_rotate(base->rotation, tb_widen(kept->points[i].arm)));
    suits &= tb_body_can_bear(body, kept->now.points[i].impulse);
    // One that is not cached gets new points before it is solved.
    suits &= !pair->is_cached ||
             (tb_body_is_near(body, arm) && tb_body_is_near(body, tb_splat(kept->points[i].separation)));
  }
  return suits;
}

// Each spare manifold is an empty object, since the room that it has decides which thread collides it.
static void save_manifolds(TbWriter *writer, TbPair *pair) {
  int count = pair->manifold_count > 0 ? pair->manifold_count : pair->is_touching;
  if (count == 0 && pair->spare_manifolds == 0) return;
  tb_write_begin(writer, "manifolds", '[');
  for (int i = 0; i <= pair->spare_manifolds; i++)
    tb_save_manifold(writer, i < count ? tb_pair_kept(pair, i) : &(TbKeptManifold){0},
                     pair->is_cached && i < pair->manifold_count);
  tb_write_end(writer, ']');
}

void tb_save_pair(TbWriter *writer, const TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  writer->has_clamped |= !is_sound(pair);
  tb_write_ints(writer, "of", pair->fixtures, 2);
  if (!tb_int_set_has(&space->active[pair->is_sensor], index)) tb_write_bool(writer, "idle", true);
  tb_write_members(writer, PAIR, pair, NULL);
  if (pair->is_cached) tb_write_members(writer, CACHE, pair, NULL);
  if (pair->is_cached && pair->manifold_count == 0) tb_write_members(writer, PARTING, pair, NULL);
  save_manifolds(writer, pair);
}

static void load_manifolds(TbLoading *loading, TbSpace *space, TbPair *pair, const TbValue *item) {
  int count = cJSON_GetArraySize(tb_read_typed(loading, item, "manifolds", TB_VALUE_ARRAY)), index = 0;
  if (count > 1) {
    pair->spare_manifolds = count - 1;
    pair->more_manifolds = tb_pools_take(space->pools, (size_t)(count - 1) * sizeof(TbKeptManifold));
  }
  tb_each_item(value, loading, item, "manifolds")
      tb_load_manifold(loading, tb_pair_kept(pair, index++), value);
}

// Returns the pair's key, or 0 if it cannot be made.
static uint64_t read_fixtures(TbLoading *loading, const TbSpace *space, const TbValue *item) {
  int fixtures[2] = {0}, count = 0;
  tb_each_item(value, loading, item, "of") fixtures[count++ % 2] =
      tb_read_index(loading, value, NULL, space->fixtures.count);
  if (!tb_require(loading, count == 2, "of", "must be two fixtures")) return 0;
  const TbFixture *a = tb_fixture(space, fixtures[0]), *b = tb_fixture(space, fixtures[1]);
  uint64_t key = tb_pair_key(fixtures[0], fixtures[1]);
  bool is_new = a->entity && b->entity && a != b && tb_map_get(&space->pair_by_fixtures, key) == TB_NONE;
  if (!tb_require(loading, is_new, "of", "must be two fixtures that are no pair yet")) return 0;
  loading->is_misfit |= !tb_fixtures_may_pair(space, a, b);
  return loading->is_misfit ? 0 : key;
}

void tb_load_pair(TbLoading *loading, TbSpace *space, const TbValue *item) {
  uint64_t key = read_fixtures(loading, space, item);
  if (!key) return;
  int index = space->pairs.count;
  tb_pair_create(space, key);
  TbPair *pair = tb_pair(space, index);
  pair->is_stale = false;
  if (tb_json_member(item, "idle")) tb_pair_deactivate(space, index);
  tb_read_members(loading, PAIR, pair, item);
  load_manifolds(loading, space, pair, item);
  tb_read_members(loading, CACHE, pair, item);
  if (pair->manifold_count == 0) tb_read_members(loading, PARTING, pair, item);
  if (!tb_require(loading, is_sound(pair), "manifolds", "lack a point or a normal")) return;
  for (int i = 0; i < 2 * pair->manifold_count && !pair->is_sensor; i++)
    loading->is_misfit |= !suits(space, pair, tb_pair_kept(pair, i / 2), tb_body(space, pair->bodies[i % 2]));
}
