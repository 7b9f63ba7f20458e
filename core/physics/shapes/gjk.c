// The Gilbert-Johnson-Keerthi distance algorithm, and casts by conservative advancement on top of it.
#include "physics/shapes/gjk.h"

enum { MOST_ITERATIONS = 64 };
// Cores this near have met, in metres.
#define TOUCHING 1e-10
// A cast ends within this of its goal.
#define CAST_TOLERANCE 1e-8
#define NOISY_GAP 1e-7

// The part of a simplex that is nearest the origin.
typedef struct Nearest {
  TbVec3 point;
  double weights[4];
} Nearest;

static Nearest nearer(Nearest a, Nearest b) {
  return tb_length_squared(b.point) < tb_length_squared(a.point) ? b : a;
}

static Nearest on_segment(const TbCorner *corners, int i, int j) {
  TbVec3 a = corners[i].point, edge = tb_sub(corners[j].point, a);
  double length_squared = tb_length_squared(edge);
  double t = length_squared > 0 ? tb_clamp(-tb_dot(a, edge) / length_squared, 0, 1) : 0;
  Nearest nearest = {.point = t == 1 ? corners[j].point : tb_add_scaled(a, edge, t)};
  // Rounding leaves a part along the edge, which would swamp the direction of a tiny gap.
  if (t > 0 && t < 1)
    nearest.point = tb_add_scaled(nearest.point, edge, -tb_dot(nearest.point, edge) / length_squared);
  nearest.weights[i] = 1 - t;
  nearest.weights[j] = t;
  return nearest;
}

static Nearest on_triangle(const TbCorner *corners, int i, int j, int k) {
  TbVec3 a = corners[i].point, b = corners[j].point, c = corners[k].point;
  TbVec3 ab = tb_sub(b, a), ac = tb_sub(c, a), normal = tb_cross(ab, ac);
  double area = tb_length_squared(normal);
  if (area > 1e-24 * tb_length_squared(ab) * tb_length_squared(ac)) {
    double v = tb_dot(tb_cross(ac, a), normal) / area, w = tb_dot(tb_cross(a, ab), normal) / area;
    if (v >= 0 && w >= 0 && v + w <= 1) {
      Nearest nearest = {.point = tb_scale(normal, tb_dot(a, normal) / area)};
      nearest.weights[i] = 1 - v - w;
      nearest.weights[j] = v;
      nearest.weights[k] = w;
      return nearest;
    }
  }
  return nearer(nearer(on_segment(corners, i, k), on_segment(corners, j, k)), on_segment(corners, i, j));
}

static double volume(TbVec3 a, TbVec3 b, TbVec3 c) { return tb_dot(a, tb_cross(b, c)); }

static Nearest on_tetrahedron(const TbCorner *corners) {
  TbVec3 a = corners[0].point, b = corners[1].point, c = corners[2].point, d = corners[3].point;
  Nearest inside = {TB_ZERO, {volume(b, c, d), -volume(a, c, d), volume(a, b, d), -volume(a, b, c)}};
  TbVec3 ab = tb_sub(b, a), ac = tb_sub(c, a), ad = tb_sub(d, a);
  double whole = volume(ab, ac, ad);
  bool holds = whole * whole > 1e-24 * tb_length_squared(ab) * tb_length_squared(ac) * tb_length_squared(ad);
  for (int i = 0; i < 4 && holds; i++) {
    inside.weights[i] /= whole;
    holds = inside.weights[i] >= 0;
  }
  if (holds) return inside;
  // The face without the newest corner was the last simplex, which is known to be no nearer.
  return nearer(nearer(on_triangle(corners, 0, 1, 3), on_triangle(corners, 0, 2, 3)),
                on_triangle(corners, 1, 2, 3));
}

// Adds a corner, and keeps only the corners of the part that is nearest the origin.
static TbVec3 extend(TbSimplex *simplex, TbCorner corner) {
  TbCorner *corners = simplex->corners;
  corners[simplex->count++] = corner;
  Nearest nearest = simplex->count == 2   ? on_segment(corners, 0, 1)
                    : simplex->count == 3 ? on_triangle(corners, 0, 1, 2)
                                          : on_tetrahedron(corners);
  int kept = 0;
  for (int i = 0; i < simplex->count; i++) {
    if (nearest.weights[i] <= 0) continue;
    corners[kept] = corners[i];
    simplex->weights[kept++] = nearest.weights[i];
  }
  simplex->count = kept;
  return nearest.point;
}

bool tb_gjk_separate(const TbPlacedPiece *a, const TbPlacedPiece *b, TbSimplex *simplex, TbGap *gap) {
  *simplex = (TbSimplex){1, {tb_corner_toward(a, b, tb_sub(b->pose.position, a->pose.position))}, {1}};
  TbVec3 nearest = simplex->corners[0].point;
  double squared = tb_length_squared(nearest);
  for (int i = 0; i < MOST_ITERATIONS && squared > TOUCHING * TOUCHING; i++) {
    TbCorner corner = tb_corner_toward(a, b, tb_negate(nearest));
    if (squared - tb_dot(nearest, corner.point) <= 1e-12 * squared) break;
    TbSimplex trial = *simplex;
    TbVec3 next = extend(&trial, corner);
    if (tb_length_squared(next) >= squared) break;
    *simplex = trial;
    nearest = next;
    squared = tb_length_squared(next);
  }
  bool apart = squared > TOUCHING * TOUCHING;
  double distance = apart ? sqrt(squared) : 0, padding = tb_piece_padding(&b->piece);
  *gap = (TbGap){distance - tb_piece_padding(&a->piece) - padding,
                 apart ? tb_scale(nearest, -1 / distance) : TB_ZERO, TB_ZERO};
  for (int i = 0; i < simplex->count; i++)
    gap->point = tb_add_scaled(gap->point, simplex->corners[i].on_b, simplex->weights[i]);
  gap->point = tb_add_scaled(gap->point, gap->normal, -padding);
  return apart;
}

double tb_gjk_distance(const TbPlacedPiece *a, const TbPlacedPiece *b) {
  TbSimplex simplex;
  TbGap gap;
  tb_gjk_separate(a, b, &simplex, &gap);
  return gap.distance;
}

// Cores that only touch give no normal. A tiny step back or to one side does, unless they overlap.
static bool separate_touching(const TbPlacedPiece *mover, TbVec3 direction, const TbPlacedPiece *target,
                              TbGap *gap) {
  // In 2D any step along Z would part them.
  bool is_flat = direction.z == 0 &&
                 tb_piece_support(target, tb_axis(2)).z == tb_piece_support(target, tb_negate(tb_axis(2))).z;
  for (int i = 0; i < (is_flat ? 5 : 7); i++) {
    TbVec3 away = i == 0 ? tb_negate(direction) : tb_scale(tb_axis((i - 1) / 2), i % 2 ? 1 : -1);
    TbPlacedPiece moved = *mover;
    moved.pose.position = tb_add_scaled(mover->pose.position, away, 1e-7);
    TbSimplex simplex;
    if (tb_gjk_separate(&moved, target, &simplex, gap)) return true;
  }
  return false;
}

// Most casts are between two balls that miss, which is quick to see.
static bool balls_miss(const TbPlacedPiece *mover, TbVec3 direction, double length, double clearance,
                       const TbPlacedPiece *target) {
  if (mover->piece.kind != TB_SHAPE_BALL || target->piece.kind != TB_SHAPE_BALL) return false;
  TbVec3 offset = tb_sub(target->pose.position, mover->pose.position);
  double reach = mover->piece.radius + target->piece.radius + clearance + CAST_TOLERANCE;
  return tb_length_squared(tb_add_scaled(offset, direction,
                                         -tb_clamp(tb_dot(offset, direction), 0, length))) > reach * reach;
}

// The plane between the nearest points parts the pieces, so the mover can safely advance to it. On flat faces
// that ends in a step or two, and on curved ones it is Newton's method.
TbCastResult tb_gjk_cast(const TbPlacedPiece *mover, TbVec3 direction, double length, double clearance,
                         const TbPlacedPiece *target, TbImpact *impact) {
  if (balls_miss(mover, direction, length, clearance, target)) return TB_CAST_MISSES;
  TbPlacedPiece moved = *mover;
  TbImpact found = {0};
  double last_closing = 0;
  for (int i = 0; i < MOST_ITERATIONS; i++) {
    moved.pose.position = tb_add_scaled(mover->pose.position, direction, found.distance);
    TbSimplex simplex;
    TbGap gap;
    bool apart = tb_gjk_separate(&moved, target, &simplex, &gap);
    if (i == 0 && !apart) apart = separate_touching(&moved, direction, target, &gap);
    if (i == 0 && (!apart || gap.distance < -CAST_TOLERANCE)) return TB_CAST_STARTS_INSIDE;
    found.point = gap.point;
    if (!apart) break;
    double closing = tb_dot(direction, gap.normal), room = gap.distance - clearance;
    // A gap of next to nothing has a less certain normal than the one before it.
    if (i == 0 || gap.distance + tb_piece_padding(&mover->piece) + tb_piece_padding(&target->piece) > 1e-6)
      found.normal = tb_negate(gap.normal);
    if (i > 0 && room < CAST_TOLERANCE) break;
    // So near a curved surface, rounding can turn the normal away from a mover that is heading straight in.
    if (i > 0 && room < NOISY_GAP && closing < last_closing / 2 && last_closing > 0.1) break;
    last_closing = closing;
    if (closing < 1e-9) return TB_CAST_MISSES;
    if (room < CAST_TOLERANCE) break;
    found.distance += room / closing;
    if (found.distance > length) return TB_CAST_MISSES;
  }
  *impact = found;
  return TB_CAST_HITS;
}
