// A pair's manifolds from tick to tick.
#include "physics/contacts/pair.h"
#include "physics/contacts/reuse.h"

#include <string.h>

static double distance_squared(const float a[3], const float b[3]) {
  return tb_length_squared(tb_sub(tb_widen(a), tb_widen(b)));
}

// A point that slides over one body stays put on the other.
static double drift_squared(const TbContactPoint *a, const TbContactPoint *b) {
  return tb_min(distance_squared(a->anchor_a, b->anchor_a), distance_squared(a->anchor_b, b->anchor_b));
}

// Which of a manifold's points is nearest to `point`, and how near.
static int nearest_point(const TbManifold *manifold, const TbContactPoint *point, double *drift) {
  int nearest = 0;
  *drift = drift_squared(manifold->points, point);
  for (int i = 1; i < manifold->count; i++) {
    double candidate = drift_squared(&manifold->points[i], point);
    if (candidate >= *drift) continue;
    *drift = candidate;
    nearest = i;
  }
  return nearest;
}

// The new manifold that faces the same way as an old one and is nearest to it, or NULL.
static TbManifold *find_match(TbPair *pair, const TbManifold *old) {
  TbManifold *match = NULL;
  double best = INFINITY, drift = 0;
  for (int i = 0; i < pair->manifold_count; i++) {
    TbManifold *manifold = tb_pair_manifold(pair, i);
    if (tb_dot(tb_widen(manifold->normal), tb_widen(old->normal)) < 0.9) continue;
    if (pair->manifold_count > 1) nearest_point(manifold, old->points, &drift);
    if (drift >= best) continue;
    best = drift;
    match = manifold;
  }
  return match;
}

// Each impulse goes to the nearest new point, because neither library names its points in a way that lasts.
static void carry_impulses(TbPair *pair, const TbManifold *old) {
  TbManifold *match = find_match(pair, old);
  if (!match) return;
  double drift;
  for (const TbContactPoint *point = old->points; point < old->points + old->count; point++)
    match->points[match->count > 1 ? nearest_point(match, point, &drift) : 0].impulse += point->impulse;
  for (int i = 0; i < 3; i++) match->friction_impulse[i] += old->friction_impulse[i];
  match->twist_impulse += old->twist_impulse;
}

static void convert(TbManifold *manifold, const TbRawManifold *raw, TbVec3 center_a, TbVec3 center_b) {
  TbVec3 lead = raw->lead;
  tb_narrow(manifold->normal, raw->normal);
  tb_narrow(manifold->friction_impulse, TB_ZERO);
  manifold->twist_impulse = manifold->total_impulse = 0;
  manifold->count = raw->count;
  for (int i = 0; i < raw->count; i++) {
    TbContactPoint *point = &manifold->points[i];
    tb_narrow(point->anchor_a, tb_sub(raw->points[i].position, center_a));
    tb_narrow(point->anchor_b, tb_sub(raw->points[i].position, tb_add(center_b, lead)));
    point->separation = (float)(raw->points[i].separation - tb_dot(lead, raw->normal));
    point->impulse = 0;
  }
}

// The points that it does not use are left out of the cache.
static void copy_manifold(TbManifold *to, const TbManifold *from) {
  memcpy(to, from, offsetof(TbManifold, points[1]));
  for (int i = 1; i < from->count; i++) to->points[i] = from->points[i];
}

void tb_pair_take_manifolds(const TbSpace *space, TbPair *pair, TbCollideScratch *scratch) {
  int old_count = pair->manifold_count, count = scratch->raw_manifolds.count;
  pair->manifold_count = count;
  pair->is_cached = false;
  if (count == 0) {
    if (scratch->parting.distance > TB_CONTACT_MARGIN && !pair->is_passing)
      tb_pair_cache_parting(space, pair, &scratch->parting);
    return;
  }
  tb_array_resize(&scratch->old_manifolds, old_count);
  TbManifold *old = scratch->old_manifolds.items;
  for (int i = 0; i < old_count; i++) copy_manifold(&old[i], tb_pair_manifold(pair, i));

  const TbSolverBody *a = &tb_body(space, pair->bodies[0])->sim, *b = &tb_body(space, pair->bodies[1])->sim;
  bool looks_ahead = false;
  for (int i = 0; i < count; i++) {
    convert(tb_pair_manifold(pair, i), &scratch->raw_manifolds.items[i], a->center, b->center);
    looks_ahead |= !tb_is_zero(scratch->raw_manifolds.items[i].lead);
  }
  for (int i = 0; i < old_count; i++) carry_impulses(pair, &old[i]);
  if (!looks_ahead) tb_pair_cache_manifolds(space, pair);
}

void tb_pair_update_manifolds(TbSpace *space, TbPair *pair) {
  int needed = space->scratch->workers->raw_manifolds.count - 1;
  if (needed > pair->spare_manifolds) {
    pair->more_manifolds = tb_pools_resize(space->pools, pair->more_manifolds,
                                           (size_t)pair->spare_manifolds * sizeof(TbKeptManifold),
                                           (size_t)needed * sizeof(TbKeptManifold));
    pair->spare_manifolds = needed;
  }
  tb_pair_take_manifolds(space, pair, space->scratch->workers);
}
