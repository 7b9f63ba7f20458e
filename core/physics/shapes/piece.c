#include "physics/shapes/piece.h"

static double toward(double direction, double size) { return direction < 0 ? -size : size; }

// The point of a disc about the Y axis that is farthest along a direction.
static TbVec3 rim_point(TbVec3 direction, double radius, double y) {
  TbVec3 out = tb_unit_or(tb_vec3(direction.x, 0, direction.z), TB_ZERO);
  return tb_vec3(out.x * radius, y, out.z * radius);
}

TbVec3 tb_piece_local_support(const TbPiece *piece, TbVec3 d) {
  TbVec3 half = piece->half_size;
  switch (piece->kind) {
  case TB_SHAPE_BALL: return TB_ZERO;
  case TB_SHAPE_BOX: return tb_vec3(toward(d.x, half.x), toward(d.y, half.y), toward(d.z, half.z));
  case TB_SHAPE_CAPSULE: return tb_vec3(0, toward(d.y, half.y), 0);
  case TB_SHAPE_CYLINDER: return rim_point(d, piece->radius, toward(d.y, half.y));
  case TB_SHAPE_CONE: {
    TbVec3 rim = rim_point(d, piece->radius, -half.y);
    return tb_dot(rim, d) > half.y * d.y ? rim : tb_vec3(0, half.y, 0);
  }
  default: return piece->points[tb_farthest_point(piece->points, piece->count, d)];
  }
}

// About its own origin.
static TbBounds core_bounds(const TbPiece *piece, TbQuat rotation) {
  if (piece->kind == TB_SHAPE_BALL) return (TbBounds){TB_ZERO, TB_ZERO};
  TbMat3 axes = tb_mat3_from_quat(rotation);
  TbBounds bounds = TB_NO_BOUNDS;
  if (piece->kind == TB_SHAPE_CONVEX) {
    for (int i = 0; i < piece->count; i++) {
      TbVec3 point = tb_mat3_apply(axes, piece->points[i]);
      bounds = tb_bounds_union(bounds, (TbBounds){point, point});
    }
    return bounds;
  }
  const TbVec3 rows[3] = {
      {axes.x.x, axes.y.x, axes.z.x}, {axes.x.y, axes.y.y, axes.z.y}, {axes.x.z, axes.y.z, axes.z.z}};
  double low[3], high[3];
  for (int i = 0; i < 3; i++) {
    high[i] = tb_dot(tb_piece_local_support(piece, rows[i]), rows[i]);
    low[i] = piece->kind == TB_SHAPE_CONE ? tb_dot(tb_piece_local_support(piece, tb_negate(rows[i])), rows[i])
                                          : -high[i];
  }
  return (TbBounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

TbBounds tb_piece_bounds(const TbPlacedPiece *placed, int dimensions) {
  TbBounds core = core_bounds(&placed->piece, placed->pose.rotation);
  TbBounds bounds = tb_bounds_grow(
      (TbBounds){tb_add(core.low, placed->pose.position), tb_add(core.high, placed->pose.position)},
      tb_piece_padding(&placed->piece));
  if (dimensions == 2) bounds.low.z = bounds.high.z = 0;
  return bounds;
}

static double room_inside(const TbPiece *piece, TbVec3 center) {
  double room = INFINITY;
  for (int i = 0; i < piece->face_count; i++)
    room = tb_min(room,
                  tb_dot(tb_sub(piece->face_points[piece->faces[i].first], center), piece->face_normals[i]));
  for (int i = 0; i < piece->count && piece->face_count == 0; i++) {
    TbVec3 along = tb_unit_or(tb_sub(piece->points[(i + 1) % piece->count], piece->points[i]), TB_ZERO);
    room = tb_min(room, tb_length(tb_reject(tb_sub(center, piece->points[i]), along)));
  }
  return room;
}

TbVec3 tb_piece_middle(const TbPiece *piece) {
  if (piece->kind != TB_SHAPE_CONVEX) return TB_ZERO;
  TbVec3 sum = TB_ZERO;
  for (int i = 0; i < piece->count; i++) sum = tb_add(sum, piece->points[i]);
  return tb_scale(sum, 1.0 / piece->count);
}

double tb_piece_inner_radius(const TbPiece *piece, int dimensions) {
  TbVec3 half = piece->half_size;
  double room = piece->radius;
  if (piece->kind == TB_SHAPE_BOX) room = tb_min(tb_min(half.x, half.y), dimensions == 2 ? INFINITY : half.z);
  if (piece->kind == TB_SHAPE_CYLINDER) room = tb_min(room, half.y);
  if (piece->kind == TB_SHAPE_CONE) room = room * half.y / hypot(room, 2 * half.y);
  if (piece->kind == TB_SHAPE_CONVEX) room = room_inside(piece, tb_piece_middle(piece));
  return room;
}

static void add(TbFeature *feature, TbVec3 point) { feature->points[feature->count++] = point; }

static void box_face(TbVec3 half, TbVec3 d, TbFeature *feature) {
  TbVec3 size = tb_abs(d);
  int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
  feature->normal = tb_scale(tb_axis(axis), toward(tb_component(d, axis), 1));
  TbVec3 u = tb_axis((axis + 1) % 3), v = tb_cross(feature->normal, u);
  for (int i = 0; i < 4; i++) {
    TbVec3 corner =
        tb_add_scaled(tb_add_scaled(feature->normal, u, i == 0 || i == 3 ? 1 : -1), v, i < 2 ? 1 : -1);
    add(feature, tb_times(corner, half));
  }
}

// An octagon stands for the disc. When that tilts, one corner is its lowest point.
static void disc(double radius, double y, TbVec3 d, TbFeature *feature) {
  feature->normal = tb_vec3(0, toward(y, 1), 0);
  TbVec3 spoke = d.x * d.x + d.z * d.z > 1e-6 ? rim_point(d, radius, 0) : tb_vec3(radius, 0, 0);
  for (int i = 0; i < 8; i++) {
    add(feature, tb_vec3(spoke.x, y, spoke.z));
    spoke = tb_scale(tb_add(spoke, tb_cross(feature->normal, spoke)), sqrt(0.5));
  }
}

static void polygon_face(const TbPiece *piece, TbVec3 d, TbFeature *feature) {
  const TbVec3 *points = piece->points;
  int count = piece->count;
  bool reversed = false;
  if (piece->face_count > 0) {
    int face = tb_farthest_point(piece->face_normals, piece->face_count, d);
    feature->normal = piece->face_normals[face];
    points = piece->face_points + piece->faces[face].first;
    count = piece->faces[face].count;
  } else {
    TbVec3 normal = tb_unit_or(tb_cross(tb_sub(points[1], points[0]), tb_sub(points[2], points[0])), d);
    reversed = tb_dot(normal, d) < 0;
    feature->normal = reversed ? tb_negate(normal) : normal;
  }
  int kept = count < TB_MAX_FEATURE_POINTS ? count : TB_MAX_FEATURE_POINTS;
  for (int i = 0; i < kept; i++)
    add(feature, points[reversed ? count - 1 - i : kept == count ? i : i * count / kept]);
}

static void local_feature(const TbPiece *piece, TbVec3 d, TbFeature *feature) {
  double radius = piece->radius, half = piece->half_size.y, across = sqrt(d.x * d.x + d.z * d.z);
  if (piece->kind == TB_SHAPE_BOX) {
    box_face(piece->half_size, d, feature);
  } else if (piece->kind == TB_SHAPE_CONVEX) {
    polygon_face(piece, d, feature);
  } else if (piece->kind == TB_SHAPE_BALL) {
    add(feature, tb_scale(d, radius));
  } else if (piece->kind == TB_SHAPE_CAPSULE) {
    for (int end = -1; end <= 1; end += 2) add(feature, tb_add_scaled(tb_vec3(0, end * half, 0), d, radius));
  } else if (piece->kind == TB_SHAPE_CYLINDER && fabs(d.y) > across) {
    disc(radius, toward(d.y, half), d, feature);
  } else if (piece->kind == TB_SHAPE_CONE &&
             -d.y > (2 * half * across + radius * d.y) / hypot(radius, 2 * half)) {
    disc(radius, -half, d, feature);
  } else {
    add(feature, rim_point(d, radius, -half));
    add(feature, rim_point(d, piece->kind == TB_SHAPE_CONE ? 0 : radius, half));
  }
}

void tb_piece_feature(const TbPlacedPiece *placed, TbVec3 direction, TbFeature *feature) {
  feature->count = 0;
  feature->normal = TB_ZERO;
  local_feature(&placed->piece, tb_unrotate(placed->pose.rotation, direction), feature);
  TbMat3 axes = tb_mat3_from_quat(placed->pose.rotation);
  feature->normal = tb_mat3_apply(axes, feature->normal);
  for (int i = 0; i < feature->count; i++)
    feature->points[i] = tb_add(placed->pose.position, tb_mat3_apply(axes, feature->points[i]));
}
