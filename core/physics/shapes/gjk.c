// The Gilbert-Johnson-Keerthi distance algorithm.
#include "physics/shapes/gjk.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_ITERATIONS = 64 };
// Cores this near have met, in metres.
#define TOUCHING 1e-10

// A piece's core, ready for many questions. A box, a capsule and a ball all have the corners of a box, which
// are numbered by their signs.
typedef struct Core {
  const TbPiece *piece;
  TbMat3 axes;
  TbVec3 position, half_size;
  bool is_curved; // it has no corners to number
} Core;

// Two cores, and a simplex of their difference with the numbers of its corners.
typedef struct Search {
  Core cores[2];
  TbSimplex *simplex;
  int numbers[4][2];
  TbVec3 nearest; // to the origin, in the simplex
  double squared; // its length
} Search;

TB_INLINE void ready_core(Core *core, const TbPlacedPiece *placed) {
  TbShapeKind kind = placed->piece.kind;
  core->piece = &placed->piece;
  core->axes = tb_mat3_from_quat(placed->pose.rotation);
  core->position = placed->pose.position;
  core->half_size = tb_times(placed->piece.half_size,
                             tb_vec3(kind == TB_SHAPE_BOX, kind != TB_SHAPE_BALL, kind == TB_SHAPE_BOX));
  core->is_curved = kind == TB_SHAPE_CYLINDER || kind == TB_SHAPE_CONE;
}

TB_INLINE TbVec3 place(const Core *core, TbVec3 local) {
  return tb_add(core->position, tb_mat3_apply(core->axes, local));
}

TB_INLINE TbVec3 corner_numbered(const Core *core, int number) {
  static const double signs[] = {1, -1};
  const TbPiece *piece = core->piece;
  if (piece->kind == TB_SHAPE_CONVEX) return place(core, piece->points[number < piece->count ? number : 0]);
  return place(core, tb_times(core->half_size,
                              tb_vec3(signs[number & 1], signs[number >> 1 & 1], signs[number >> 2 & 1])));
}

TB_INLINE TbVec3 support(const Core *core, TbVec3 direction, int *number) {
  TbVec3 d = {tb_dot(core->axes.x, direction), tb_dot(core->axes.y, direction),
              tb_dot(core->axes.z, direction)};
  if (core->is_curved) {
    *number = 0;
    return place(core, tb_piece_local_support(core->piece, d));
  }
  if (core->piece->kind == TB_SHAPE_CONVEX) {
    *number = tb_farthest_point(core->piece->points, core->piece->count, d);
  } else {
    d = tb_times(d, core->half_size);
    *number = (d.x < 0) | (d.y < 0) << 1 | (d.z < 0) << 2;
  }
  return corner_numbered(core, *number);
}

// Puts the farthest corner along a direction just past the end of the simplex.
TB_INLINE TbVec3 propose(Search *search, TbVec3 direction) {
  int place = search->simplex->count;
  TbVec3 on_a = support(&search->cores[0], direction, &search->numbers[place][0]);
  TbVec3 on_b = support(&search->cores[1], tb_negate(direction), &search->numbers[place][1]);
  search->simplex->corners[place] = (TbCorner){tb_sub(on_a, on_b), on_b};
  return tb_sub(on_a, on_b);
}

// The part of a simplex that is nearest the origin.
typedef struct Nearest {
  TbVec3 point;
  double squared;
  double weights[4];
} Nearest;

// These three replace `best` if they find a nearer point.
TB_INLINE void try_segment(const TbCorner *corners, int i, int j, Nearest *best) {
  TbVec3 a = corners[i].point, edge = tb_sub(corners[j].point, a), point;
  double length_squared = tb_length_squared(edge), along = -tb_dot(a, edge), t;
  if (along <= 0 || along >= length_squared) {
    t = along > 0;
    point = corners[along > 0 ? j : i].point;
  } else {
    double inverse = 1 / length_squared;
    t = along * inverse;
    point = tb_add_scaled(a, edge, t);
    // Rounding leaves a part along the edge, which would swamp the direction of a tiny gap.
    point = tb_add_scaled(point, edge, -tb_dot(point, edge) * inverse);
  }
  if (tb_length_squared(point) >= best->squared) return;
  *best = (Nearest){.point = point, .squared = tb_length_squared(point)};
  best->weights[i] = 1 - t;
  best->weights[j] = t;
}

// Only an edge that the origin lies beyond can be the nearest. With `is_new`, the edge without k is known not
// to be.
static void try_triangle(const TbCorner *corners, int i, int j, int k, bool is_new, Nearest *best) {
  TbVec3 a = corners[i].point, ab = tb_sub(corners[j].point, a), ac = tb_sub(corners[k].point, a);
  TbVec3 normal = tb_cross(ab, ac);
  double area = tb_length_squared(normal);
  double v = tb_dot(tb_cross(ac, a), normal), w = tb_dot(tb_cross(a, ab), normal), u = area - v - w;
  if (!(area > 1e-24 * tb_length_squared(ab) * tb_length_squared(ac))) u = v = w = -1;
  if ((u >= 0) & (v >= 0) & (w >= 0)) {
    double inverse = 1 / area;
    TbVec3 point = tb_scale(normal, tb_dot(a, normal) * inverse);
    if (tb_length_squared(point) >= best->squared) return;
    *best = (Nearest){.point = point, .squared = tb_length_squared(point)};
    best->weights[i] = u * inverse;
    best->weights[j] = v * inverse;
    best->weights[k] = w * inverse;
    return;
  }
  if (v < 0) try_segment(corners, i, k, best);
  if (u < 0) try_segment(corners, j, k, best);
  if (w < 0 && !is_new) try_segment(corners, i, j, best);
}

static double volume(TbVec3 a, TbVec3 b, TbVec3 c) { return tb_dot(a, tb_cross(b, c)); }

static void try_tetrahedron(const TbCorner *corners, Nearest *best) {
  TbVec3 a = corners[0].point, b = corners[1].point, c = corners[2].point, d = corners[3].point;
  TbVec3 ab = tb_sub(b, a), ac = tb_sub(c, a), ad = tb_sub(d, a);
  double whole = volume(ab, ac, ad), weights[4] = {-1, -1, -1, -1};
  if (whole * whole > 1e-24 * tb_length_squared(ab) * tb_length_squared(ac) * tb_length_squared(ad)) {
    double inverse = 1 / whole;
    weights[0] = volume(b, c, d) * inverse;
    weights[1] = -volume(a, c, d) * inverse;
    weights[2] = volume(a, b, d) * inverse;
    weights[3] = -volume(a, b, c) * inverse;
  }
  if ((weights[0] >= 0) & (weights[1] >= 0) & (weights[2] >= 0) & (weights[3] >= 0)) {
    *best = (Nearest){.weights = {weights[0], weights[1], weights[2], weights[3]}};
    return;
  }
  // The face without the newest corner was the last simplex, which is known to be no nearer.
  if (weights[2] < 0) try_triangle(corners, 0, 1, 3, true, best);
  if (weights[1] < 0) try_triangle(corners, 0, 2, 3, true, best);
  if (weights[0] < 0) try_triangle(corners, 1, 2, 3, true, best);
}

// Makes the simplex the part of the first `count` corners that is nearest the origin. False, changing
// nothing, if that is no nearer than it was.
static bool reduce(Search *search, int count) {
  TbSimplex *simplex = search->simplex;
  TbCorner *corners = simplex->corners;
  Nearest best = {.squared = search->squared};
  if (count == 1) best = (Nearest){corners->point, tb_length_squared(corners->point), {1}};
  if (count == 2) try_segment(corners, 0, 1, &best);
  if (count == 3) try_triangle(corners, 0, 1, 2, simplex->count > 0, &best);
  if (count == 4) try_tetrahedron(corners, &best);
  if (best.squared >= search->squared) return false;
  int kept = 0;
  for (int i = 0; i < count; i++) {
    corners[kept] = corners[i];
    memcpy(search->numbers[kept], (int[]){search->numbers[i][0], search->numbers[i][1]},
           sizeof *search->numbers);
    simplex->weights[kept] = best.weights[i];
    kept += best.weights[i] > 0;
  }
  simplex->count = kept;
  search->nearest = best.point;
  search->squared = best.squared;
  return true;
}

// Roughly. A piece of a mesh lies far from the mesh's origin.
TB_INLINE TbVec3 middle_of(const Core *core) {
  return tb_piece_is_simplex(core->piece) ? place(core, tb_piece_middle(core->piece)) : core->position;
}

TB_INLINE void begin(Search *search, const TbWarmStart *start, const TbPlacedPiece *a, const TbPlacedPiece *b,
                     TbSimplex *simplex) {
  ready_core(&search->cores[0], a);
  ready_core(&search->cores[1], b);
  search->simplex = simplex;
  search->nearest = TB_ZERO;
  search->squared = INFINITY;
  simplex->count = 0;
  int count = search->cores[0].is_curved || search->cores[1].is_curved ? 0 : start->count;
  for (int i = 0; i < count; i++) {
    TbVec3 on_a = corner_numbered(&search->cores[0], search->numbers[i][0] = start->corners[i][0]);
    TbVec3 on_b = corner_numbered(&search->cores[1], search->numbers[i][1] = start->corners[i][1]);
    simplex->corners[i] = (TbCorner){tb_sub(on_a, on_b), on_b};
  }
  if (count == 0) propose(search, tb_sub(middle_of(&search->cores[1]), middle_of(&search->cores[0])));
  reduce(search, count > 0 ? count : 1);
}

// A number that does not fit names some other corner, which is as good a start as none.
TB_INLINE void end(const Search *search, TbWarmStart *start) {
  start->count = (uint8_t)(search->simplex->count < 3 ? search->simplex->count : 3);
  for (int i = 0; i < start->count; i++)
    for (int side = 0; side < 2; side++) start->corners[i][side] = (uint8_t)search->numbers[i][side];
}

// Takes in the proposed corner. False if that brings the simplex no nearer.
TB_INLINE bool advance(Search *search, TbVec3 corner) {
  const TbSimplex *simplex = search->simplex;
  bool is_known = search->squared - tb_dot(search->nearest, corner) <= 1e-12 * search->squared;
  for (int i = 0; i < simplex->count; i++)
    is_known |= tb_length_squared(tb_sub(simplex->corners[i].point, corner)) == 0;
  return !is_known && reduce(search, simplex->count + 1);
}

bool tb_gjk_separate_from(TbWarmStart *start, const TbPlacedPiece *a, const TbPlacedPiece *b,
                          TbSimplex *simplex, TbGap *gap) {
  Search search;
  begin(&search, start, a, b, simplex);
  for (int i = 0; i < MOST_ITERATIONS && search.squared > TOUCHING * TOUCHING; i++)
    if (!advance(&search, propose(&search, tb_negate(search.nearest)))) break;
  end(&search, start);
  bool apart = search.squared > TOUCHING * TOUCHING;
  double distance = apart ? sqrt(search.squared) : 0, padding = tb_piece_padding(&b->piece);
  TbVec3 normal = apart ? tb_scale(search.nearest, -1 / distance) : TB_ZERO, point = TB_ZERO;
  for (int i = 0; i < simplex->count; i++)
    point = tb_add_scaled(point, simplex->corners[i].on_b, simplex->weights[i]);
  *gap = (TbGap){distance - tb_piece_padding(&a->piece) - padding, normal,
                 tb_add_scaled(point, normal, -padding)};
  return apart;
}

bool tb_gjk_separate(const TbPlacedPiece *a, const TbPlacedPiece *b, TbSimplex *simplex, TbGap *gap) {
  return tb_gjk_separate_from(&(TbWarmStart){0}, a, b, simplex, gap);
}

// The simplex bounds the distance from above, and each corner that is proposed bounds it from below.
double tb_gjk_find_parting_axis(TbWarmStart *start, const TbPlacedPiece *a, const TbPlacedPiece *b,
                                double margin, TbVec3 *axis) {
  const double good_enough = 0.7; // of the distance
  double padding = tb_piece_padding(&a->piece) + tb_piece_padding(&b->piece),
         near = padding + margin + TOUCHING, found = 0;
  Search search;
  TbSimplex simplex;
  begin(&search, start, a, b, &simplex);
  for (int i = 0; i < MOST_ITERATIONS && search.squared > near * near; i++) {
    TbVec3 corner = propose(&search, tb_negate(search.nearest));
    double length = sqrt(search.squared), inverse = 1 / length,
           gap = tb_dot(search.nearest, corner) * inverse - padding;
    if (gap > margin) {
      found = gap;
      *axis = tb_scale(search.nearest, -inverse);
      if (gap > good_enough * (length - padding)) break;
    }
    if (!advance(&search, corner)) break;
  }
  end(&search, start);
  return found;
}

// A segment or a triangle is a simplex already, so there is nothing to search for.
static double distance_to_simplex(TbVec3 point, const TbPlacedPiece *placed) {
  TbVec3 local = tb_pose_unapply(placed->pose, point);
  TbCorner corners[3];
  for (int i = 0; i < 3; i++)
    corners[i].point = tb_sub(placed->piece.points[i < placed->piece.count ? i : 0], local);
  Nearest best = {.squared = INFINITY};
  if (placed->piece.count == 3)
    try_triangle(corners, 0, 1, 2, false, &best);
  else
    try_segment(corners, 0, 1, &best);
  return best.squared > TOUCHING * TOUCHING ? sqrt(best.squared) : 0;
}

double tb_gjk_distance(const TbPlacedPiece *a, const TbPlacedPiece *b) {
  if (a->piece.kind == TB_SHAPE_BALL && tb_piece_is_simplex(&b->piece))
    return distance_to_simplex(a->pose.position, b) - a->piece.radius;
  TbSimplex simplex;
  TbGap gap;
  tb_gjk_separate(a, b, &simplex, &gap);
  return gap.distance;
}
