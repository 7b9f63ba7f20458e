// The piece is cut into simplices, and each of those is split at the basins' walls.
#include "physics/fields/immersion.h"

#include "physics/fields/simplices.h"

#include <string.h>

void tb_immersion_begin(TbImmersion *immersion, TbPlacedPiece piece) {
  immersion->piece = piece;
  immersion->basins.count = immersion->walls.count = 0;
}

void tb_immersion_release(TbImmersion *immersion) {
  tb_array_free(&immersion->basins);
  tb_array_free(&immersion->walls);
}

// A basin as its walls are found.
typedef struct Survey {
  TbImmersion *immersion;
  const void *owner;
  const TbPlacedPiece *shape;
  TbBasin basin;
  double top_slope; // of the wall that faces most nearly up
  bool is_dry;
} Survey;

static double reach_along(const TbPiece *piece, TbVec3 direction) {
  double skin = piece->count == 2 ? TB_LINE_THICKNESS / 2 : tb_piece_padding(piece);
  return tb_dot(tb_piece_local_support(piece, direction), direction) + skin;
}

// The wall that touches the basin where it faces along `outward`, in its own axes.
static void add_wall(Survey *survey, TbVec3 outward) {
  TbImmersion *immersion = survey->immersion;
  const TbPlacedPiece *piece = &immersion->piece, *shape = survey->shape;
  TbVec3 normal = tb_rotate(shape->pose.rotation, outward);
  TbHalfSpace wall = {tb_unrotate(piece->pose.rotation, normal),
                      reach_along(&shape->piece, outward) +
                          tb_dot(tb_sub(shape->pose.position, piece->pose.position), normal)};
  double depth = wall.offset + reach_along(&piece->piece, tb_negate(wall.normal));
  survey->is_dry |= depth <= 0;
  if (tb_dot(normal, immersion->up) > survey->top_slope) {
    survey->top_slope = tb_dot(normal, immersion->up);
    survey->basin.depth = depth;
  }
  if (reach_along(&piece->piece, wall.normal) > wall.offset) tb_array_push(&immersion->walls, wall);
}

// A curved wall is taken for flat where it is nearest to the piece.
static void add_round_walls(Survey *survey) {
  const TbPiece *shape = &survey->shape->piece;
  const TbImmersion *immersion = survey->immersion;
  TbBounds bounds = tb_piece_bounds(&immersion->piece, immersion->dimensions);
  TbVec3 at = tb_pose_unapply(survey->shape->pose, tb_lerp(bounds.low, bounds.high, 0.5));
  double half = shape->half_size.y;
  if (tb_piece_padding(shape) > 0) {
    add_wall(survey, tb_unit_or(tb_vec3(at.x, at.y - tb_clamp(at.y, -half, half), at.z), tb_axis(0)));
    return;
  }
  TbVec3 out = tb_unit_or(tb_vec3(at.x, 0, at.z), tb_axis(0));
  if (shape->kind == TB_SHAPE_CONE) out.y = shape->radius / (2 * half);
  add_wall(survey, tb_unit_or(out, out));
  add_wall(survey, tb_axis(1));
  add_wall(survey, tb_negate(tb_axis(1)));
}

static void add_walls(Survey *survey) {
  const TbPiece *shape = &survey->shape->piece;
  if (shape->kind == TB_SHAPE_BOX) {
    for (int i = 0; i < 2 * survey->immersion->dimensions; i++)
      add_wall(survey, tb_scale(tb_axis(i / 2), i % 2 ? 1 : -1));
  } else if (shape->kind != TB_SHAPE_CONVEX) {
    add_round_walls(survey);
  } else if (shape->face_count > 0) {
    for (int i = 0; i < shape->face_count; i++) add_wall(survey, shape->face_normals[i]);
  } else {
    for (int i = 0; i < shape->count; i++) {
      TbVec3 edge = tb_sub(shape->points[(i + 1) % shape->count], shape->points[i]);
      add_wall(survey, tb_unit_or(tb_vec3(edge.y, -edge.x, 0), TB_ZERO));
    }
  }
}

static void add_basin(void *context, const TbPlacedPiece *shape, int index) {
  (void)index;
  Survey survey = *(const Survey *)context;
  TbImmersion *immersion = survey.immersion;
  int first = immersion->walls.count;
  survey.shape = shape;
  add_walls(&survey);
  if (survey.is_dry) {
    immersion->walls.count = first;
    return;
  }
  survey.basin.owner = survey.owner;
  survey.basin.walls = (TbSpan){first, immersion->walls.count - first};
  tb_array_push(&immersion->basins, survey.basin);
}

void tb_immersion_add(TbImmersion *immersion, const TbPlacedShape *sensor, const void *owner) {
  TbBounds bounds = tb_piece_bounds(&immersion->piece, immersion->dimensions);
  tb_shape_visit(sensor, tb_bounds_grow(bounds, TB_LINE_THICKNESS), add_basin,
                 &(Survey){immersion, owner, .top_slope = -INFINITY});
}

static double measure_simplex(const TbVec3 *corners, int dimensions) {
  TbVec3 area = tb_cross(tb_sub(corners[1], corners[0]), tb_sub(corners[2], corners[0]));
  return dimensions == 2 ? fabs(area.z) / 2 : fabs(tb_dot(area, tb_sub(corners[3], corners[0]))) / 6;
}

// Sums its first and second moments in the basin's `center` and `gyration`.
static void fill(TbBasin *basin, const TbVec3 *corners, int dimensions) {
  double volume = measure_simplex(corners, dimensions);
  TbVec3 sum = TB_ZERO;
  TbMat3 squares = {0};
  for (int i = 0; i <= dimensions; i++) {
    sum = tb_add(sum, corners[i]);
    squares = tb_mat3_add(squares, tb_mat3_outer(corners[i], corners[i]));
  }
  basin->volume += volume;
  basin->center = tb_add_scaled(basin->center, sum, volume / (dimensions + 1));
  basin->gyration = tb_mat3_add(basin->gyration, tb_mat3_scale(tb_mat3_add(squares, tb_mat3_outer(sum, sum)),
                                                               volume / (dimensions + 1) / (dimensions + 2)));
}

// A simplex's corners that are farthest inside and outside a wall, and their heights over it.
typedef struct Straddle {
  int inner, outer;
  double low, high;
} Straddle;

static Straddle straddle(const TbVec3 *corners, int dimensions, const TbHalfSpace *wall) {
  Straddle found = {0, 0, INFINITY, -INFINITY};
  for (int i = 0; i <= dimensions; i++) {
    double height = tb_dot(corners[i], wall->normal) - wall->offset;
    if (height < found.low) found.inner = i, found.low = height;
    if (height > found.high) found.outer = i, found.high = height;
  }
  return found;
}

// Gives a simplex to the first basin from `index` on that holds it. One that crosses a wall is split there,
// into two that each have one edge fewer across it.
static void pour(TbImmersion *immersion, const TbVec3 *corners, int index) {
  int dimensions = immersion->dimensions;
  for (; index < immersion->basins.count; index++) {
    TbBasin *basin = &immersion->basins.items[index];
    Straddle cut = {0};
    bool is_outside = false;
    for (int i = 0; i < basin->walls.count && !is_outside; i++) {
      const TbHalfSpace *wall = &immersion->walls.items[basin->walls.first + i];
      Straddle found = straddle(corners, dimensions, wall);
      is_outside = found.low >= -immersion->tolerance;
      if (cut.high == 0 && found.high > immersion->tolerance) cut = found;
    }
    if (is_outside) continue;
    if (cut.high == 0) {
      fill(basin, corners, dimensions);
      return;
    }
    for (int side = 0; side < 2; side++) {
      TbVec3 part[4];
      memcpy(part, corners, sizeof part);
      part[side ? cut.inner : cut.outer] =
          tb_lerp(corners[cut.inner], corners[cut.outer], cut.low / (cut.low - cut.high));
      pour(immersion, part, index);
    }
    return;
  }
}

typedef struct Pouring {
  TbImmersion *immersion;
  double volume; // wet or dry
} Pouring;

static void pour_simplex(void *context, const TbVec3 *corners) {
  Pouring *pouring = context;
  double volume = measure_simplex(corners, pouring->immersion->dimensions);
  pouring->volume += volume;
  if (volume > 0) pour(pouring->immersion, corners, 0);
}

// From a whole ball to a circle's segment, or a sphere's cap. That keeps the ball's gyration.
static void cut_cap(TbBasin *basin, const TbHalfSpace *wall, double radius, int dimensions) {
  double level = tb_clamp(wall->offset, -radius, radius), chord_squared = (radius - level) * (radius + level);
  double moment = TB_PI / 4 * chord_squared * chord_squared;
  basin->volume = TB_PI / 3 * (radius + level) * (radius + level) * (2 * radius - level);
  if (dimensions == 2) {
    moment = 2 * chord_squared * sqrt(chord_squared) / 3;
    basin->volume = radius * radius * acos(-level / radius) + level * sqrt(chord_squared);
  }
  if (basin->volume > 0) basin->center = tb_scale(wall->normal, -tb_min(moment / basin->volume, radius));
}

// From the moments that `fill` sums to what they stand for.
static void finish_moments(TbBasin *basin) {
  basin->center = tb_scale(basin->center, 1 / basin->volume);
  TbMat3 spread = tb_mat3_add(tb_mat3_scale(basin->gyration, 1 / basin->volume),
                              tb_mat3_outer(basin->center, tb_negate(basin->center)));
  basin->gyration = tb_mat3_add(tb_mat3_diagonal(tb_splat(spread.x.x + spread.y.y + spread.z.z)),
                                tb_mat3_scale(spread, -1));
}

static void measure_by_simplices(TbImmersion *immersion, const TbGeometry *geometry) {
  const TbPlacedPiece *piece = &immersion->piece;
  Pouring pouring = {immersion, 0};
  immersion->tolerance = 1e-11 * (geometry->reach + TB_LINE_THICKNESS);
  tb_piece_visit_simplices(&piece->piece, immersion->dimensions,
                           tb_unrotate(piece->pose.rotation, immersion->up), pour_simplex, &pouring);
  tb_array_each (basin, &immersion->basins) {
    if (basin->volume == 0) continue;
    finish_moments(basin);
    // Facets do not quite have the volume of a round piece.
    if (!geometry->has_parts) basin->volume *= geometry->mass.mass / pouring.volume;
  }
}

void tb_immersion_measure(TbImmersion *immersion, const TbGeometry *geometry) {
  if (immersion->basins.count == 0) return;
  const TbPiece *piece = &immersion->piece.piece;
  TbBasin *first = immersion->basins.items;
  bool is_under = first->walls.count == 0 && !geometry->has_parts && !geometry->is_upside_down;
  bool has_cap = piece->kind == TB_SHAPE_BALL && immersion->basins.count == 1 && first->walls.count == 1;
  if (is_under || has_cap) {
    first->volume = geometry->mass.mass;
    first->center = geometry->mass.center;
    first->gyration = tb_mat3_scale(geometry->mass.inertia, 1 / first->volume);
    if (has_cap) cut_cap(first, immersion->walls.items, piece->radius, immersion->dimensions);
  } else {
    measure_by_simplices(immersion, geometry);
  }
  tb_array_each (basin, &immersion->basins) {
    basin->center = tb_pose_apply(immersion->piece.pose, basin->center);
    basin->gyration = tb_mat3_rotate(basin->gyration, immersion->piece.pose.rotation);
  }
}
