#include "physics/shapes/raw_manifold.h"

// Points nearer each other than this add nothing, in metres.
#define SAME_POINT 1e-4

// The deepest may lie anywhere on a level face, so among equals it is the one farthest from the middle.
static int first_point(const TbRawPoint *points, int count, double deepest) {
  TbVec3 middle = TB_ZERO;
  for (int i = 0; i < count; i++) middle = tb_add(middle, points[i].position);
  middle = tb_scale(middle, 1.0 / count);
  double farthest = -1;
  int first = 0;
  for (int i = 0; i < count; i++) {
    double distance = tb_length_squared(tb_sub(points[i].position, middle));
    if (points[i].separation > deepest + 1e-3 || distance <= farthest) continue;
    farthest = distance;
    first = i;
  }
  return first;
}

// A point as seen along the normal, from the first that was chosen.
typedef struct Candidate {
  double x, y;
  double width; // how much it would add to those chosen so far
  double worth; // a point that touches is worth more than one a little farther out that does not
} Candidate;

// Adds the best point, and returns it, or NULL if none would add anything.
TB_INLINE const Candidate *choose(TbRawManifold *raw, const TbRawPoint *points, const Candidate *candidates,
                                  int count) {
  double best = 0;
  int chosen = 0;
  for (int i = 0; i < count; i++) {
    double score = (candidates[i].width >= SAME_POINT) * candidates[i].width * candidates[i].worth;
    chosen += (i - chosen) & -(score > best);
    best = tb_max(score, best);
  }
  if (best == 0) return NULL;
  raw->points[raw->count++] = points[chosen];
  return &candidates[chosen];
}

// The unit vector to the right of the way from one to the other.
static Candidate right_of(const Candidate *from, const Candidate *to) {
  double x = to->x - from->x, y = to->y - from->y, inverse = 1 / sqrt(x * x + y * y);
  return (Candidate){.x = y * inverse, .y = -x * inverse};
}

void tb_raw_manifold_reduce(TbRawManifold *raw, const TbRawPoint *points, int count, int dimensions) {
  raw->count = 1;
  raw->points[0] = points[0];
  if (count <= 1) return;
  double deepest = INFINITY;
  for (int i = 0; i < count; i++) deepest = tb_min(deepest, points[i].separation);
  raw->points[0] = points[first_point(points, count, deepest)];

  Candidate candidates[TB_MAX_CANDIDATE_POINTS], *const end = candidates + count;
  TbVec3 u = tb_perpendicular(raw->normal), v = tb_cross(raw->normal, u);
  for (int i = 0; i < count; i++) {
    TbVec3 offset = tb_sub(points[i].position, raw->points[0].position);
    double x = tb_dot(offset, u), y = tb_dot(offset, v);
    candidates[i] = (Candidate){x, y, sqrt(x * x + y * y), 1 / (1 + 50 * (points[i].separation - deepest))};
  }
  const Candidate first = {0}, *second = choose(raw, points, candidates, count);
  if (!second || dimensions == 2 || count == 2) return;

  Candidate across = right_of(&first, second);
  for (Candidate *c = candidates; c < end; c++) c->width = fabs(c->x * across.x + c->y * across.y);
  const Candidate *third = choose(raw, points, candidates, count);
  if (!third || count == 3) return;

  // The fourth is the one farthest outside the triangle.
  double winding = third->x * across.x + third->y * across.y < 0 ? 1 : -1;
  Candidate far = right_of(second, third), back = right_of(third, &first);
  for (Candidate *c = candidates; c < end; c++) {
    double beyond_far = (c->x - third->x) * far.x + (c->y - third->y) * far.y;
    c->width = tb_max(winding * beyond_far, tb_max(winding * (c->x * across.x + c->y * across.y),
                                                   winding * (c->x * back.x + c->y * back.y)));
  }
  choose(raw, points, candidates, count);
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
