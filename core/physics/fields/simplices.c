#include "physics/fields/simplices.h"

enum { SIDES = 24, QUARTER_STEPS = 8, MOST_PROFILE_POINTS = 2 * (QUARTER_STEPS + 1) };

typedef struct Cutter {
  TbSimplexVisitor *visit;
  void *context;
  TbVec3 apex; // of every tetrahedron
} Cutter;

// A polygon in 2D, or a face in 3D.
static void cut_fan(const Cutter *cutter, const TbVec3 *points, int count) {
  for (int i = 2; i < count; i++)
    cutter->visit(cutter->context, (TbVec3[]){points[0], points[i - 1], points[i], cutter->apex});
}

static void cut_rectangle(const Cutter *cutter, TbVec3 center, TbVec3 u, TbVec3 v) {
  TbVec3 near = tb_sub(center, u), far = tb_add(center, u);
  cut_fan(cutter, (TbVec3[]){tb_sub(near, v), tb_sub(far, v), tb_add(far, v), tb_add(near, v)}, 4);
}

static void cut_box(const Cutter *cutter, TbVec3 half, int dimensions) {
  TbVec3 axes[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
  if (dimensions == 2) cut_rectangle(cutter, TB_ZERO, axes[0], axes[1]);
  for (int face = 0; dimensions == 3 && face < 6; face++)
    cut_rectangle(cutter, tb_scale(axes[face % 3], face < 3 ? 1 : -1), axes[(face + 1) % 3],
                  axes[(face + 2) % 3]);
}

static void cut_convex(Cutter *cutter, const TbPiece *piece) {
  const TbVec3 *points = piece->points;
  cutter->apex = points[0];
  for (int i = 0; i < piece->face_count; i++)
    cut_fan(cutter, piece->face_points + piece->faces[i].first, piece->faces[i].count);
  if (piece->face_count == 0) cut_fan(cutter, points, piece->count);
  if (piece->count != 2) return;
  TbVec3 half = tb_scale(tb_sub(points[1], points[0]), 0.5);
  cut_rectangle(cutter, tb_add(points[0], half), half,
                tb_scale(tb_perpendicular(tb_unit_or(half, tb_axis(0))), TB_LINE_THICKNESS / 2));
}

// A corner of a polygon of `sides` must lie this far out for it to have the area of the unit circle.
static double corner_reach(int sides) { return sqrt(2 * TB_PI / sides / sin(2 * TB_PI / sides)); }

// The right half of its outline, from the bottom of its axis to the top.
static int trace_profile(const TbPiece *piece, TbVec3 profile[MOST_PROFILE_POINTS]) {
  double radius = piece->radius, half = piece->half_size.y;
  int count = 0;
  if (tb_piece_padding(piece) == 0) {
    profile[count++] = tb_vec3(0, -half, 0);
    profile[count++] = tb_vec3(radius, -half, 0);
    if (piece->kind == TB_SHAPE_CYLINDER) profile[count++] = tb_vec3(radius, half, 0);
    profile[count++] = tb_vec3(0, half, 0);
    return count;
  }
  radius *= corner_reach(4 * QUARTER_STEPS);
  for (int i = 0; i <= QUARTER_STEPS; i++) {
    double angle = TB_PI / 2 * i / QUARTER_STEPS, x = radius * sin(angle), y = half + radius * cos(angle);
    profile[i] = tb_vec3(x, -y, 0);
    profile[MOST_PROFILE_POINTS - 1 - i] = tb_vec3(x, y, 0);
  }
  return MOST_PROFILE_POINTS;
}

// A spoke is where the profile's X points.
static TbVec3 swing(TbVec3 point, TbVec3 axis, TbVec3 spoke) {
  return tb_add_scaled(tb_scale(axis, point.y), spoke, point.x);
}

static void cut_round(const Cutter *cutter, const TbPiece *piece, int dimensions, TbVec3 up) {
  TbVec3 profile[MOST_PROFILE_POINTS], axis = piece->kind == TB_SHAPE_BALL ? up : tb_axis(1);
  int count = trace_profile(piece, profile);
  if (dimensions == 2) {
    for (int side = -1; side <= 1; side += 2) {
      TbVec3 half[MOST_PROFILE_POINTS], spoke = tb_scale(tb_perpendicular(axis), side);
      for (int i = 0; i < count; i++) half[i] = swing(profile[i], axis, spoke);
      cut_fan(cutter, half, count);
    }
    return;
  }
  TbVec3 level = tb_cross(axis, up);
  level = tb_within(level, 1e-9) ? tb_perpendicular(axis) : tb_unit_or(level, TB_ZERO);
  TbVec3 from = tb_scale(level, corner_reach(SIDES));
  double cosine = cos(2 * TB_PI / SIDES), sine = sin(2 * TB_PI / SIDES);
  for (int side = 0; side < SIDES; side++) {
    TbVec3 to = tb_add_scaled(tb_scale(from, cosine), tb_cross(axis, from), sine);
    for (const TbVec3 *low = profile; low < profile + count - 1; low++)
      cut_fan(cutter,
              (TbVec3[]){swing(low[0], axis, from), swing(low[0], axis, to), swing(low[1], axis, to),
                         swing(low[1], axis, from)},
              4);
    from = to;
  }
}

void tb_piece_visit_simplices(const TbPiece *piece, int dimensions, TbVec3 up, TbSimplexVisitor *visit,
                              void *context) {
  Cutter cutter = {visit, context, TB_ZERO};
  if (piece->kind == TB_SHAPE_BOX)
    cut_box(&cutter, piece->half_size, dimensions);
  else if (piece->kind == TB_SHAPE_CONVEX)
    cut_convex(&cutter, piece);
  else
    cut_round(&cutter, piece, dimensions, up);
}
