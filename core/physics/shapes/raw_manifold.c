#include "physics/shapes/raw_manifold.h"

// Points nearer each other than this add nothing, in metres.
#define SAME_POINT 1e-4

// How much a point would add to those chosen so far.
static double spread(const TbRawManifold *raw, TbVec3 position) {
  TbVec3 first = raw->points[0].position, offset = tb_reject(tb_sub(position, first), raw->normal);
  if (raw->count == 1) return tb_length(offset);
  TbVec3 edge = tb_sub(raw->points[1].position, first);
  TbVec3 side = tb_unit_or(tb_cross(raw->normal, edge), TB_ZERO);
  if (raw->count == 2) return fabs(tb_dot(offset, side));
  // The fourth is the one farthest outside the triangle.
  double outside = 0, winding = tb_dot(tb_sub(raw->points[2].position, first), side) > 0 ? 1 : -1;
  for (int i = 0; i < 3; i++) {
    TbVec3 from = raw->points[i].position, along = tb_sub(raw->points[(i + 1) % 3].position, from);
    outside = tb_max(
        outside, winding * tb_dot(tb_sub(position, from), tb_unit_or(tb_cross(along, raw->normal), TB_ZERO)));
  }
  return outside;
}

void tb_raw_manifold_reduce(TbRawManifold *raw, const TbRawPoint *points, int count, int dimensions) {
  // The deepest may lie anywhere on a level face, so among equals the one farthest from the middle comes
  // first.
  double deepest = INFINITY, farthest = -1;
  TbVec3 middle = TB_ZERO;
  for (int i = 0; i < count; i++) {
    deepest = tb_min(deepest, points[i].separation);
    middle = tb_lerp(middle, points[i].position, 1.0 / (i + 1));
  }
  for (int i = 0; i < count; i++) {
    double distance = tb_length_squared(tb_sub(points[i].position, middle));
    if (points[i].separation > deepest + 1e-3 || distance <= farthest) continue;
    farthest = distance;
    raw->points[0] = points[i];
  }
  for (raw->count = 1; raw->count < 2 * (dimensions - 1); raw->count++) {
    double best = 0;
    TbRawPoint chosen;
    for (int i = 0; i < count; i++) {
      // A point that touches is worth more than one a little farther out that does not.
      double width = spread(raw, points[i].position),
             score = width / (1 + 50 * (points[i].separation - deepest));
      if (width < SAME_POINT || score <= best) continue;
      best = score;
      chosen = points[i];
    }
    if (best == 0) break;
    raw->points[raw->count] = chosen;
  }
}

void tb_raw_manifolds_merge(TbRawManifolds *raw_manifolds, int dimensions) {
  int kept = 0;
  for (int i = 0; i < raw_manifolds->count; i++) {
    const TbRawManifold *raw = &raw_manifolds->items[i];
    TbRawManifold *twin = raw_manifolds->items;
    while (twin < raw_manifolds->items + kept &&
           (tb_dot(twin->normal, raw->normal) < 1 - 1e-6 || !tb_within(tb_sub(twin->lead, raw->lead), 1e-6)))
      twin++;
    if (twin == raw_manifolds->items + kept) {
      raw_manifolds->items[kept++] = *raw;
      continue;
    }
    TbRawPoint points[2 * TB_MAX_POINTS];
    for (int p = 0; p < twin->count; p++) points[p] = twin->points[p];
    for (int p = 0; p < raw->count; p++) points[twin->count + p] = raw->points[p];
    tb_raw_manifold_reduce(twin, points, twin->count + raw->count, dimensions);
  }
  raw_manifolds->count = kept;
}
