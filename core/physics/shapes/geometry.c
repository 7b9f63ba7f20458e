// Making a geometry from a collider's fields.
#include "physics/shapes/geometry.h"

#include "base/hash.h"
#include "world/world.h"

static const char *const UNEVEN =
    "a round collider cannot follow an uneven scale, so it takes the largest; scale it evenly";
static const char *const CROSSING =
    "the collider's outline crosses itself, so its convex hull is used; reorder the points";
static const char *const DEGENERATE =
    "the collider has too few points, or they are all in one line or plane, so a ball is used; add points";

// A scale may pass through zero as it animates, and neither library accepts a shape with no size.
static double sane(double length) { return tb_clamp(length, 1e-5, TB_MAX_SIZE); }

static bool differ(double a, double b) { return fabs(a - b) > 1e-6 * tb_max(a, b); }

static void make_primitive(TbGeometry *geometry, const TbRecipe *recipe) {
  const TbCollider *collider = recipe->collider;
  TbVec3 size = tb_abs(recipe->scale);
  if (recipe->dimensions == 2) size.z = size.x;
  TbPiece *piece = &geometry->whole;
  piece->kind = geometry->kind;
  const TbShapeType *type = tb_shape_type(piece->kind);
  if (type->radius == TB_RADIUS_NO) {
    TbVec3 half = tb_times(collider->half_size, size);
    piece->half_size = tb_vec3(sane(half.x), sane(half.y), recipe->dimensions == 2 ? 0 : sane(half.z));
    return;
  }
  double across = tb_max(size.x, size.z);
  bool has_round_ends = type->radius == TB_RADIUS_ALL, has_stem = type->height == TB_HEIGHT_STEM;
  if (differ(size.x, size.z) || (has_round_ends && differ(across, size.y))) geometry->warning = UNEVEN;
  piece->radius = sane(collider->radius * (has_stem ? across : tb_max(across, size.y)));
  double half_height = recipe->dimensions == 2 ? collider->half_size.y : collider->half_height;
  if (has_stem) piece->half_size.y = sane(half_height * size.y);
}

static TbVec3 scale_point(const TbRecipe *recipe, TbVec3 point) {
  return tb_limit(tb_times(point, recipe->scale), TB_MAX_SIZE);
}

static TbPoints scaled_points(const TbRecipe *recipe) {
  TbPoints points = {0};
  const TbTable *table = &recipe->collider->points;
  for (int i = 0; i < table->rows; i++) {
    const double *row = &table->numbers[i * table->columns];
    tb_array_push(&points, scale_point(recipe, tb_vec3(row[0], row[1], table->columns == 3 ? row[2] : 0)));
  }
  const TbMeshPart *part = recipe->part;
  if (table->rows > 0 || !part || !part->mesh) return points;
  for (int i = 0; part->is_whole && i < part->mesh->point_count; i++)
    tb_array_push(&points, scale_point(recipe, part->mesh->points[i]));
  if (part->is_whole) return points;
  tb_array_each (span, &part->spans)
    for (int i = span->first; i < span->first + span->count; i++)
      tb_array_push(&points, scale_point(recipe, tb_affine_apply(&part->placing, part->mesh->points[i])));
  return points;
}

static void keep_outline(TbGeometry *geometry, const TbPoints *outline) {
  geometry->outline = (TbSpan){geometry->polygons.points.count, outline->count};
  tb_array_each (point, outline) tb_array_push(&geometry->polygons.points, *point);
}

// Cuts a convex polygon into a fan of pieces that have few enough corners.
static void add_fan(TbPolygons *pieces, const TbVec3 *points, int count) {
  for (int first = 1; first < count - 1; first += TB_MAX_CORNERS - 2) {
    TbVec3 corners[TB_MAX_CORNERS] = {points[0]};
    int size = 1;
    for (; size < TB_MAX_CORNERS && first + size - 1 < count; size++)
      corners[size] = points[first + size - 1];
    tb_polygons_add(pieces, corners, size);
  }
}

static bool make_polygon(TbGeometry *geometry, TbPoints *points) {
  if (!tb_outline_wrap(points)) return false;
  add_fan(&geometry->polygons, points->items, points->count);
  keep_outline(geometry, points);
  geometry->kind = TB_SHAPE_CONVEX;
  geometry->has_parts = geometry->polygons.spans.count > 1;
  geometry->whole = (TbPiece){.kind = TB_SHAPE_CONVEX, .count = points->count};
  return true;
}

static bool make_concave(TbGeometry *geometry, const TbRecipe *recipe, TbPoints *points) {
  TbPolygons pieces = {0};
  if (tb_outline_tidy(points)) tb_outline_decompose(points, &pieces);
  tb_array_each (piece, &pieces.spans)
    add_fan(&geometry->polygons, pieces.points.items + piece->first, piece->count);
  tb_polygons_free(&pieces);
  if (geometry->polygons.spans.count > 0) {
    keep_outline(geometry, points);
    return geometry->has_parts = true;
  }
  geometry->warning = CROSSING;
  tb_array_free(points);
  *points = scaled_points(recipe);
  return make_polygon(geometry, points);
}

static bool make_polyline(TbGeometry *geometry, const TbPoints *points) {
  for (int from = 0, to = 1; to < points->count; to++) {
    TbVec3 segment[] = {points->items[from], points->items[to]};
    if (tb_within(tb_sub(segment[1], segment[0]), 1e-6)) continue;
    tb_polygons_add(&geometry->polygons, segment, 2);
    from = to;
  }
  keep_outline(geometry, points);
  return geometry->has_parts = geometry->polygons.spans.count > 0;
}

static bool make_hull(TbGeometry *geometry, TbPoints *points) {
  TbPolygons *faces = &geometry->polygons;
  if (!tb_hull_wrap(points, faces)) return false;
  tb_array_each (corner, points) tb_array_push(&geometry->corners, *corner);
  tb_array_each (face, &faces->spans) {
    tb_array_push(&geometry->face_normals,
                  tb_unit_or(tb_polygon_area(faces->points.items + face->first, face->count), TB_ZERO));
  }
  geometry->whole =
      (TbPiece){.kind = TB_SHAPE_CONVEX, .count = points->count, .face_count = faces->spans.count};
  return true;
}

// A mirrored triangle is turned over, to keep its outside out.
static void add_triangle(TbGeometry *geometry, const TbRecipe *recipe, TbVec3 a, TbVec3 b, TbVec3 c) {
  bool mirrored = recipe->scale.x * recipe->scale.y * recipe->scale.z < 0;
  TbVec3 corners[] = {a, mirrored ? c : b, mirrored ? b : c};
  double longest = tb_max(tb_length_squared(tb_sub(b, a)), tb_length_squared(tb_sub(c, a)));
  if (tb_length(tb_polygon_area(corners, 3)) > 1e-9 * longest)
    tb_polygons_add(&geometry->polygons, corners, 3);
}

static bool make_trimesh(TbGeometry *geometry, const TbRecipe *recipe, const TbPoints *points) {
  for (int i = 0; i + 2 < points->count; i += 3)
    add_triangle(geometry, recipe, points->items[i], points->items[i + 1], points->items[i + 2]);
  return geometry->has_parts = geometry->polygons.spans.count > 0;
}

static TbVec3 height_sample(const TbRecipe *recipe, const TbTable *heights, int row, int column) {
  TbVec3 half = recipe->collider->half_size;
  return scale_point(recipe, tb_vec3(half.x * (2.0 * column / (heights->columns - 1) - 1),
                                     heights->numbers[row * heights->columns + column],
                                     half.z * (2.0 * row / (heights->rows - 1) - 1)));
}

static bool make_heightfield(TbGeometry *geometry, const TbRecipe *recipe) {
  double level[4] = {0};
  TbTable heights = recipe->collider->heights.rows ? recipe->collider->heights : (TbTable){level, 2, 2};
  for (int row = 0; row + 1 < heights.rows; row++) {
    for (int column = 0; column + 1 < heights.columns; column++) {
      TbVec3 first = height_sample(recipe, &heights, row, column),
             last = height_sample(recipe, &heights, row + 1, column + 1);
      add_triangle(geometry, recipe, first, height_sample(recipe, &heights, row + 1, column), last);
      add_triangle(geometry, recipe, first, last, height_sample(recipe, &heights, row, column + 1));
    }
  }
  return geometry->has_parts = geometry->polygons.spans.count > 0;
}

// False if the points make no such shape.
static bool make(TbGeometry *geometry, const TbRecipe *recipe) {
  TbShapeSource source = tb_shape_type(geometry->kind)->source;
  if (source == TB_FROM_SIZES) make_primitive(geometry, recipe);
  if (source == TB_FROM_SIZES || source == TB_FROM_NOTHING) return true;
  TbPoints points = scaled_points(recipe);
  bool made;
  switch (source) {
  case TB_FROM_HULL:
    made = recipe->dimensions == 2 ? make_polygon(geometry, &points) : make_hull(geometry, &points);
    break;
  case TB_FROM_LOOP: made = make_concave(geometry, recipe, &points); break;
  case TB_FROM_CHAIN: made = make_polyline(geometry, &points); break;
  case TB_FROM_TRIANGLES: made = make_trimesh(geometry, recipe, &points); break;
  default:
    made = points.count > 0 && recipe->collider->heights.rows == 0 ? make_trimesh(geometry, recipe, &points)
                                                                   : make_heightfield(geometry, recipe);
  }
  tb_array_free(&points);
  return made;
}

static void find_bounds(TbGeometry *geometry) {
  TbPlacedShape shape = {geometry, TB_ORIGIN};
  for (int i = 0; geometry->has_parts && i < geometry->polygons.spans.count; i++) {
    TbPlacedPiece piece = tb_shape_piece(&shape, i);
    tb_tree_put(&geometry->tree, i, tb_box_from(tb_piece_bounds(&piece, geometry->dimensions)));
  }
  tb_tree_settle(&geometry->tree);
  tb_pooled_free(geometry->tree.pools, &geometry->tree.changed);
  if (geometry->kind != TB_SHAPE_PLANE) {
    geometry->bounds = tb_shape_bounds(&shape);
    return;
  }
  geometry->bounds = tb_bounds_around(TB_ZERO, tb_splat(TB_MAX_POSITION));
  *(geometry->is_flipped ? &geometry->bounds.low.y : &geometry->bounds.high.y) = 0;
}

static double find_reach(const TbGeometry *geometry) {
  const TbPiece *whole = &geometry->whole;
  if (tb_piece_padding(whole) > 0) return whole->half_size.y + whole->radius;
  if (whole->radius > 0) return tb_length(tb_vec3(whole->radius, whole->half_size.y, 0));
  double squared = 0;
  tb_array_each (point, &geometry->polygons.points) squared = tb_max(squared, tb_length_squared(*point));
  return squared > 0 ? sqrt(squared)
                     : tb_length(tb_highest(tb_abs(geometry->bounds.low), tb_abs(geometry->bounds.high)));
}

// The arrays grow on the C heap while a geometry is made, and then move to the pools at their final size.
static void *move_items(TbPools *pools, void *items, size_t size) {
  void *moved = tb_pools_copy(pools, items, size);
  free(items);
  return moved;
}

#define size_of(array) ((size_t)(array).count * sizeof *(array).items)

static void move_to_pools(TbPools *pools, TbGeometry *geometry) {
  TbPolygons *polygons = &geometry->polygons;
  polygons->points.items = move_items(pools, polygons->points.items, size_of(polygons->points));
  polygons->spans.items = move_items(pools, polygons->spans.items, size_of(polygons->spans));
  geometry->corners.items = move_items(pools, geometry->corners.items, size_of(geometry->corners));
  geometry->face_normals.items =
      move_items(pools, geometry->face_normals.items, size_of(geometry->face_normals));
  TbPiece *whole = &geometry->whole;
  if (whole->kind != TB_SHAPE_CONVEX) return;
  whole->points = whole->face_count > 0 ? geometry->corners.items : polygons->points.items;
  whole->faces = polygons->spans.items;
  whole->face_points = polygons->points.items;
  whole->face_normals = geometry->face_normals.items;
}

TbGeometry *tb_geometry_create(TbPools *pools, const TbRecipe *recipe) {
  TbGeometry *geometry = tb_pools_take(pools, sizeof *geometry);
  *geometry = (TbGeometry){.kind = recipe->collider->shape,
                           .dimensions = recipe->dimensions,
                           .is_flipped = recipe->scale.y < 0,
                           .tree = TB_POOLED_TREE(pools)};
  if (!make(geometry, recipe)) {
    geometry->kind = TB_SHAPE_BALL;
    geometry->outline.count = 0;
    make_primitive(geometry, recipe);
    geometry->warning = DEGENERATE;
  }
  geometry->is_upside_down = geometry->is_flipped && tb_shape_type(geometry->kind)->has_top;
  move_to_pools(pools, geometry);
  find_bounds(geometry);
  geometry->reach = find_reach(geometry);
  return geometry;
}

void tb_geometry_destroy(TbPools *pools, TbGeometry *geometry) {
  tb_pools_give_back(pools, geometry->polygons.points.items, size_of(geometry->polygons.points));
  tb_pools_give_back(pools, geometry->polygons.spans.items, size_of(geometry->polygons.spans));
  tb_pools_give_back(pools, geometry->corners.items, size_of(geometry->corners));
  tb_pools_give_back(pools, geometry->face_normals.items, size_of(geometry->face_normals));
  tb_tree_release(&geometry->tree);
  tb_pools_give_back(pools, geometry, sizeof *geometry);
}

uint64_t tb_recipe_key(const TbRecipe *recipe) {
  const TbCollider *collider = recipe->collider;
  uint64_t key = tb_hash_vec3(
      tb_hash_bits((uint64_t)recipe->dimensions, tb_hash_scramble(collider->shape + 1U)), recipe->scale);
  key = tb_hash_number(tb_hash_number(tb_hash_vec3(key, collider->half_size), collider->radius),
                       collider->half_height);
  if (tb_shape_type(collider->shape)->source == TB_FROM_SIZES) return key;
  key = tb_hash_bits(key, recipe->part ? recipe->part->key : 0);
  return tb_hash_table(tb_hash_table(key, &collider->points), &collider->heights);
}
