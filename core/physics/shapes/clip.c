// A whole raw manifold between any two 3D pieces in one go.
#include "physics/shapes/gjk.h"
#include "physics/shapes/raw_manifold.h"

enum { MOST_POINTS = TB_MAX_CANDIDATE_POINTS - 1 };

typedef struct Polygon {
  int count;
  TbVec3 points[MOST_POINTS];
} Polygon;

// Keeps the part behind a plane. Two points are a segment, not a loop.
static void cut(Polygon *polygon, TbVec3 origin, TbVec3 outward) {
  TbVec3 kept[MOST_POINTS];
  int count = 0;
  for (int i = 0; i < polygon->count && count < MOST_POINTS - 2; i++) {
    TbVec3 from = polygon->points[i], to = polygon->points[i + 1 < polygon->count ? i + 1 : 0];
    double before = tb_dot(tb_sub(from, origin), outward) - 1e-9,
           after = tb_dot(tb_sub(to, origin), outward) - 1e-9;
    if (before <= 0) kept[count++] = from;
    if ((before <= 0) != (after <= 0) && (polygon->count > 2 || i == 0))
      kept[count++] = tb_lerp(from, to, before / (before - after));
  }
  polygon->count = count;
  for (int i = 0; i < count; i++) polygon->points[i] = kept[i];
}

// Trims `other` to the part that lies over `base` along `up`, and returns the normal of base's plane.
static TbVec3 trim(const TbFeature *base, TbVec3 up, Polygon *other) {
  if (base->count > 2) {
    for (int i = 0; i < base->count; i++) {
      TbVec3 edge = tb_sub(base->points[i + 1 < base->count ? i + 1 : 0], base->points[i]);
      cut(other, base->points[i], tb_unit_or(tb_cross(edge, up), TB_ZERO));
    }
    return base->normal;
  }
  // Two edges share more than a point only if they are parallel.
  TbVec3 along = tb_unit_or(tb_sub(base->points[1], base->points[0]), TB_ZERO);
  TbVec3 other_along = tb_unit_or(tb_sub(other->points[1], other->points[0]), TB_ZERO);
  if (other->count > 2 || fabs(tb_dot(along, other_along)) < 0.999) return TB_ZERO;
  cut(other, base->points[0], tb_negate(along));
  cut(other, base->points[1], along);
  return tb_unit_or(tb_reject(up, along), TB_ZERO);
}

// Returns how many points of `other` are within the margin of `base`.
static int clip(const TbFeature *base, const TbFeature *other, TbVec3 up, double margin, TbRawPoint *points) {
  if (base->count < 2 || other->count < 2) return 0;
  Polygon polygon;
  polygon.count = other->count;
  for (int i = 0; i < other->count; i++) polygon.points[i] = other->points[i];
  TbVec3 plane = trim(base, up, &polygon);
  double slope = tb_dot(plane, up);
  int count = 0;
  for (int i = 0; i < polygon.count && slope > 0.5; i++) {
    double separation = tb_dot(tb_sub(polygon.points[i], base->points[0]), plane) / slope;
    if (separation < margin)
      points[count++] = (TbRawPoint){tb_add_scaled(polygon.points[i], up, -separation / 2), separation};
  }
  return count;
}

bool tb_collide_by_features(const TbPlacedPiece *a, const TbPlacedPiece *b, double margin, TbWarmStart *start,
                            TbRawManifold *raw) {
  TbSimplex simplex;
  TbGap gap;
  if (!tb_gjk_separate_from(start ? start : &(TbWarmStart){0}, a, b, &simplex, &gap))
    gap = tb_epa_penetration(a, b, simplex);
  if (gap.distance > margin) return false;

  TbFeature on_a, on_b;
  tb_piece_feature(a, gap.normal, &on_a);
  tb_piece_feature(b, tb_negate(gap.normal), &on_b);
  double facing_a = tb_dot(on_a.normal, gap.normal), facing_b = -tb_dot(on_b.normal, gap.normal);
  bool a_is_base = facing_a >= facing_b;
  // Against a curved surface the normal has only converged, and a face's own is exact.
  raw->normal = gap.normal;
  if (tb_max(facing_a, facing_b) > 1 - 1e-6) raw->normal = a_is_base ? on_a.normal : tb_negate(on_b.normal);

  TbRawPoint points[MOST_POINTS + 1];
  int count = a_is_base ? clip(&on_a, &on_b, raw->normal, margin, points)
                        : clip(&on_b, &on_a, tb_negate(raw->normal), margin, points);
  double least = INFINITY;
  for (int i = 0; i < count; i++) least = tb_min(least, points[i].separation);
  // The features miss the nearest point where a rim or an edge crosses another.
  if (least > gap.distance + 1e-4)
    points[count++] = (TbRawPoint){tb_add_scaled(gap.point, gap.normal, -gap.distance / 2), gap.distance};
  tb_raw_manifold_reduce(raw, points, count, 3);
  return true;
}
