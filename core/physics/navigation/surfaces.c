#include "physics/navigation/surfaces.h"

#include "base/hash.h"

enum { FEWEST_SIDES = 12, MOST_SIDES = 256 };

static int by_creation(const void *a, const void *b) {
  return tb_compare((*(const TbFixture *const *)a)->serial, (*(const TbFixture *const *)b)->serial);
}

void tb_solids_find(TbSolids *solids, TbSpace *space, TbBounds bounds, uint32_t groups, uint32_t mask) {
  TbInts *found = &space->scratch->neighbours;
  found->count = solids->count = 0;
  tb_tree_find_overlaps(&space->static_tree, tb_box_from(bounds), found);
  tb_array_each (index, found) {
    const TbFixture *fixture = tb_fixture(space, *index);
    if (!fixture->is_sensor && (fixture->groups & mask) && (fixture->mask & groups))
      tb_array_push(solids, fixture);
  }
  tb_array_sort(solids, by_creation);
}

uint64_t tb_solids_digest(const TbSolids *solids) {
  uint64_t digest = 0;
  tb_array_each (solid, solids) {
    const TbPlacedShape *shape = &(*solid)->placed;
    digest = tb_hash_bytes(tb_hash_bits(digest, shape->geometry->key), &shape->pose, sizeof shape->pose);
  }
  return digest;
}

// A triangle gains at most one corner from each side of the bounds.
typedef struct Facet {
  TbVec3 points[3 + 4];
  int count;
} Facet;

// Keeps the part where `sign` times a coordinate is at most that times `limit`.
static Facet cut(const Facet *facet, int axis, double sign, double limit) {
  Facet kept = {.count = 0};
  for (int i = 0; i < facet->count; i++) {
    TbVec3 from = facet->points[i], to = facet->points[(i + 1) % facet->count];
    double over = sign * (tb_component(from, axis) - limit),
           next_over = sign * (tb_component(to, axis) - limit);
    if (over <= 0 && kept.count < TB_COUNT(kept.points)) kept.points[kept.count++] = from;
    if (over * next_over < 0 && kept.count < TB_COUNT(kept.points))
      kept.points[kept.count++] = tb_lerp(from, to, over / (over - next_over));
  }
  return kept;
}

// It is cut here, in double precision, since a floor may be a million times the size of a tile.
static void add_triangle(TbSurfaces *surfaces, TbVec3 a, TbVec3 b, TbVec3 c, bool has_two_sides) {
  TbBounds bounds = surfaces->bounds, own = {tb_lowest(a, tb_lowest(b, c)), tb_highest(a, tb_highest(b, c))};
  TbVec3 normal = tb_unit_or(tb_cross(tb_sub(b, a), tb_sub(c, a)), TB_ZERO);
  if (!tb_bounds_overlap(own, bounds) || tb_is_zero(normal)) return;
  Facet facet = {{a, b, c}, 3};
  for (int axis = 0; axis < 3; axis += 2) {
    facet = cut(&facet, axis, -1, tb_component(bounds.low, axis));
    facet = cut(&facet, axis, 1, tb_component(bounds.high, axis));
  }
  bool is_ground = (has_two_sides ? fabs(normal.y) : normal.y) >= surfaces->slope_cosine;
  for (int i = 0; i < facet.count; i++) is_ground &= fabs(facet.points[i].y) <= TB_NAVIGATION_REACH;
  for (int i = 2; i < facet.count; i++) {
    const int corners[] = {0, i - 1, i};
    for (int k = 0; k < 3; k++) {
      TbVec3 point = facet.points[corners[k]];
      for (int axis = 0; axis < 3; axis++) tb_array_push(&surfaces->points, (float)tb_component(point, axis));
      if (!is_ground) continue;
      surfaces->lowest = tb_min(surfaces->lowest, point.y);
      surfaces->highest = tb_max(surfaces->highest, point.y);
    }
    tb_array_push(&surfaces->is_ground, is_ground);
  }
}

// Its points are in the axes of `pose`, and run anticlockwise from outside.
static void add_face(TbSurfaces *surfaces, TbPose pose, const TbVec3 *points, int count, bool has_two_sides) {
  for (int i = 2; i < count; i++)
    add_triangle(surfaces, tb_pose_apply(pose, points[0]), tb_pose_apply(pose, points[i - 1]),
                 tb_pose_apply(pose, points[i]), has_two_sides);
}

static void add_box(TbSurfaces *surfaces, const TbPlacedPiece *box) {
  for (int side = 0; side < 6; side++) {
    TbFeature face;
    tb_piece_feature(box, tb_rotate(box->pose.rotation, tb_scale(tb_axis(side / 2), side % 2 ? 1 : -1)),
                     &face);
    add_face(surfaces, TB_ORIGIN, face.points, face.count, false);
  }
}

// A round shape is an outline that is spun about its Y. Each point has its radius in x, and they run upward.
typedef struct Outline {
  TbVec3 points[MOST_SIDES / 2 + 2];
  int count;
} Outline;

static Outline outline_of(const TbPiece *piece, int sides) {
  double radius = piece->radius, half = piece->kind == TB_SHAPE_BALL ? 0 : piece->half_size.y;
  if (piece->kind == TB_SHAPE_CONE) return (Outline){{{0, -half, 0}, {radius, -half, 0}, {0, half, 0}}, 3};
  if (piece->kind == TB_SHAPE_CYLINDER)
    return (Outline){{{0, -half, 0}, {radius, -half, 0}, {radius, half, 0}, {0, half, 0}}, 4};
  int quarter = sides / 4;
  Outline outline = {.count = 2 * quarter + 2};
  for (int i = 0; i <= quarter; i++) {
    double angle = TB_PI / 2 * i / quarter, out = radius * sin(angle), up = half + radius * cos(angle);
    outline.points[i] = tb_vec3(out, -up, 0);
    outline.points[outline.count - 1 - i] = tb_vec3(out, up, 0);
  }
  return outline;
}

// A chord across 1/n of a circle of radius r lies r π² / 2n² inside it.
static void add_round(TbSurfaces *surfaces, const TbPlacedPiece *placed) {
  int sides =
      (int)tb_clamp(TB_PI * sqrt(placed->piece.radius / (2 * surfaces->tolerance)), FEWEST_SIDES, MOST_SIDES);
  Outline outline = outline_of(&placed->piece, sides);
  TbVec3 spoke = tb_axis(0);
  for (int side = 1; side <= sides; side++) {
    double angle = 2 * TB_PI * (side % sides) / sides;
    TbVec3 next = {cos(angle), 0, -sin(angle)};
    for (int i = 1; i < outline.count; i++) {
      TbVec3 low = outline.points[i - 1], high = outline.points[i];
      TbVec3 quad[] = {{spoke.x * low.x, low.y, spoke.z * low.x},
                       {next.x * low.x, low.y, next.z * low.x},
                       {next.x * high.x, high.y, next.z * high.x},
                       {spoke.x * high.x, high.y, spoke.z * high.x}};
      add_face(surfaces, placed->pose, quad, 4, false);
    }
    spoke = next;
  }
}

static void add_piece(void *context, const TbPlacedPiece *placed, int index) {
  (void)index;
  TbSurfaces *surfaces = context;
  const TbPiece *piece = &placed->piece;
  if (piece->kind == TB_SHAPE_BOX)
    add_box(surfaces, placed);
  else if (piece->kind != TB_SHAPE_CONVEX)
    add_round(surfaces, placed);
  else if (piece->face_count == 0)
    add_face(surfaces, placed->pose, piece->points, piece->count, true);
  for (int i = 0; i < piece->face_count; i++)
    add_face(surfaces, placed->pose, piece->face_points + piece->faces[i].first, piece->faces[i].count,
             false);
}

void tb_surfaces_gather(TbSurfaces *surfaces, const TbSolids *solids) {
  surfaces->points.count = surfaces->is_ground.count = 0;
  surfaces->lowest = INFINITY;
  surfaces->highest = -INFINITY;
  tb_array_each (solid, solids) {
    // A tile's whole column, seen from a tilted mesh, would hold all of that.
    TbBounds bounds = surfaces->bounds, own = tb_shape_rough_bounds(&(*solid)->placed);
    bounds.low.y = tb_max(bounds.low.y, own.low.y);
    bounds.high.y = tb_min(bounds.high.y, own.high.y);
    tb_shape_visit(&(*solid)->placed, bounds, add_piece, surfaces);
  }
}

void tb_surfaces_release(TbSurfaces *surfaces) {
  tb_array_free(&surfaces->points);
  tb_array_free(&surfaces->is_ground);
}
