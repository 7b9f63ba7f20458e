#include "player/draw3d/models/model.h"

#include "base/hash.h"
#include "player/draw3d/models/mesh_model.h"

enum { SIDES = 32 };

// Stretching would spoil the caps of a stem.
static bool is_stretched_to_fit(TbShapeKind kind) {
  const TbShapeType *type = tb_shape_type(kind);
  bool has_caps = type->height == TB_HEIGHT_STEM && type->radius == TB_RADIUS_ALL;
  return type->source == TB_FROM_NOTHING || (type->source == TB_FROM_SIZES && !has_caps);
}

// A capsule's model has a radius of 1.
static double capsule_half_height(const TbShapeView *shape) {
  return shape->half_size.y / tb_max(shape->radius, 1e-30);
}

// The low bits keep the sorts of key apart.
uint64_t tb_model_key(const TbDrawable *drawable) {
  const TbShapeView *shape = &drawable->shape;
  if (drawable->mesh) return tb_hash_bits(drawable->mesh->key, drawable->posed_in != NULL) << 2;
  if (drawable->image) return UINT64_MAX << 2 | 1;
  if (is_stretched_to_fit(shape->kind)) return (uint64_t)shape->kind << 2 | 1;
  if (shape->kind == TB_SHAPE_CAPSULE) return tb_hash_number(0, (float)capsule_half_height(shape)) << 2 | 3;
  return shape->key << 2 | 2;
}

TbVec3 tb_model_scale(const TbDrawable *drawable) {
  const TbShapeView *shape = &drawable->shape;
  if (drawable->mesh) return drawable->scale;
  const TbShapeType *type = tb_shape_type(shape->kind);
  if (type->source != TB_FROM_SIZES) return tb_splat(shape->units);
  if (type->radius == TB_RADIUS_NO) return tb_scale(shape->half_size, shape->units);
  double height = type->radius == TB_RADIUS_ALL ? shape->radius : shape->half_size.y;
  return tb_scale(tb_vec3(shape->radius, height, shape->radius), shape->units);
}

static TbModelVertex vertex_at(TbVec3 position, TbVec3 normal, double u, double v) {
  return (TbModelVertex){{position.x, position.y, position.z},
                         {normal.x, normal.y, normal.z},
                         .uvs = {{u, v}, {u, v}},
                         .color = {255, 255, 255, 255}};
}

TbModelVertex tb_draped_vertex(TbVec3 position, TbVec3 normal, TbBounds bounds) {
  TbVec3 size = tb_highest(tb_sub(bounds.high, bounds.low), tb_splat(1e-30));
  TbVec3 fraction = tb_over(tb_sub(position, bounds.low), size);
  return vertex_at(position, normal, fraction.x, fraction.z);
}

static void add_triangle(TbIndices *faces, int a, int b, int c) {
  const int corners[] = {a, b, c};
  for (int i = 0; i < 3; i++) tb_array_push(faces, corners[i]);
}

static void add_edge(TbModel *model, int a, int b) {
  tb_array_push(&model->edges, a);
  tb_array_push(&model->edges, b);
}

// A flat, convex face.
static void add_face(TbModel *model, const TbVec3 *points, int count) {
  TbVec3 area = tb_polygon_area(points, count);
  int first = model->vertices.count;
  for (int i = 0; i < count; i++) {
    tb_array_push(&model->vertices, tb_draped_vertex(points[i], tb_unit_or(area, tb_axis(1)), model->bounds));
    add_edge(model, first + i, first + (i + 1) % count);
    if (i >= 2) add_triangle(&model->faces, first, first + i - 1, first + i);
  }
}

// A square that reaches 1 each way from its centre, with the image upright on it.
static void add_square(TbModel *model, TbVec3 center, TbVec3 normal) {
  TbVec3 across = {fabs(normal.y) + normal.z, 0, -normal.x}, up = tb_cross(normal, across);
  TbVec3 low = tb_sub(center, up), high = tb_add(center, up);
  TbVec3 corners[] = {tb_sub(low, across), tb_add(low, across), tb_add(high, across), tb_sub(high, across)};
  add_face(model, corners, TB_COUNT(corners));
  TbModelVertex *added = &model->vertices.items[model->vertices.count - 4];
  for (int i = 0; i < 4; i++) added[i] = vertex_at(corners[i], normal, i == 1 || i == 2, i < 2);
}

// A point of a round shape's profile, from the bottom up. `tilt` is the angle of its normal above the level.
typedef struct Station {
  double radius, y, tilt;
  double v; // how far down the image it is, or FLAT_END
  bool has_hoop;
} Station;

enum { FLAT_END = -1, RING = SIDES + 1 };

// Joins two rings of vertices, given by the first of each.
static void add_band(TbIndices *faces, int low, int high, int step) {
  for (int i = 0; i < SIDES; i += step) {
    add_triangle(faces, low + i, low + i + step, high + i + step);
    add_triangle(faces, low + i, high + i + step, high + i);
  }
}

// Turns a profile about Y, from -Z round to -Z. Its edges are the hoops, and the profile at each quarter
// turn.
static void add_turned(TbModel *model, const Station *profile, int count) {
  for (int row = 0; row < count; row++) {
    Station at = profile[row];
    for (int i = 0; i < RING; i++) {
      double angle = 2 * TB_PI * (i % SIDES) / SIDES;
      TbVec3 out = {-sin(angle), 0, -cos(angle)}, point = tb_add_scaled(tb_vec3(0, at.y, 0), out, at.radius);
      TbVec3 normal = tb_add_scaled(tb_vec3(0, sin(at.tilt), 0), out, cos(at.tilt));
      tb_array_push(&model->vertices, at.v == FLAT_END ? tb_draped_vertex(point, normal, model->bounds)
                                                       : vertex_at(point, normal, (double)i / SIDES, at.v));
      if (i == SIDES) continue;
      int here = row * RING + i;
      if (at.has_hoop) add_edge(model, here, here + 1);
      if (row > 0 && i % (SIDES / 4) == 0) add_edge(model, here - RING, here);
    }
    bool has_area = row > 0 && (at.y != profile[row - 1].y || at.radius != profile[row - 1].radius);
    if (has_area) add_band(&model->faces, (row - 1) * RING, row * RING, 1);
  }
}

// With no half height, a sphere.
static void add_capsule(TbModel *model, double half_height) {
  enum { STEPS = SIDES / 4, COUNT = 2 * (STEPS + 1) };
  Station profile[COUNT];
  for (int i = 0; i <= STEPS; i++) {
    double tilt = TB_PI / 2 * i / STEPS, y = half_height + sin(tilt);
    double rise = (half_height + tilt) / (2 * half_height + TB_PI);
    profile[STEPS - i] = (Station){cos(tilt), -y, -tilt, 0.5 + rise, i == 0 && half_height > 0};
    profile[STEPS + 1 + i] = (Station){cos(tilt), y, tilt, 0.5 - rise, i == 0};
  }
  model->bounds = tb_bounds_around(TB_ZERO, tb_vec3(1, 1 + half_height, 1));
  add_turned(model, profile, COUNT);
  for (int row = 0, step; row + 1 < COUNT; row += step) {
    step = row == STEPS ? 1 : 2;
    add_band(&model->coarse_faces, row * RING, (row + step) * RING, 2);
  }
}

// A cylinder if the top's radius is 1, and a cone if it is 0.
static void add_drum(TbModel *model, double top) {
  double tilt = atan2(1 - top, 2);
  Station profile[] = {
      {0, -1, -TB_PI / 2, FLAT_END, false},
      {1, -1, -TB_PI / 2, FLAT_END, false},
      {1, -1, tilt, 1, true},
      {top, 1, tilt, 0, true},
      {top, 1, TB_PI / 2, FLAT_END, false},
      {0, 1, TB_PI / 2, FLAT_END, false},
  };
  add_turned(model, profile, top > 0 ? 6 : 4);
}

static TbBounds include(TbBounds bounds, const TbVec3 *points, int count) {
  for (int i = 0; i < count; i++) bounds = tb_bounds_union(bounds, (TbBounds){points[i], points[i]});
  return bounds;
}

static void add_polygons(TbModel *model, const TbShapeView *shape) {
  const TbSpan *polygons = shape->polygons;
  model->bounds = TB_NO_BOUNDS;
  for (int i = 0; i < shape->polygon_count; i++)
    model->bounds = include(model->bounds, shape->points + polygons[i].first, polygons[i].count);
  for (int i = 0; i < shape->polygon_count; i++)
    add_face(model, shape->points + polygons[i].first, polygons[i].count);
}

static void add_shape(TbModel *model, const TbShapeView *shape) {
  model->bounds = tb_bounds_around(TB_ZERO, tb_vec3(1, shape->kind != TB_SHAPE_PLANE, 1));
  switch (shape->kind) {
  case TB_SHAPE_BOX:
    for (int face = 0; face < 6; face++) {
      TbVec3 normal = tb_scale(tb_axis(face / 2), face % 2 ? 1 : -1);
      add_square(model, normal, normal);
    }
    break;
  case TB_SHAPE_PLANE: add_square(model, TB_ZERO, tb_axis(1)); break;
  case TB_SHAPE_BALL: add_capsule(model, 0); break;
  case TB_SHAPE_CAPSULE: add_capsule(model, capsule_half_height(shape)); break;
  case TB_SHAPE_CYLINDER: add_drum(model, 1); break;
  case TB_SHAPE_CONE: add_drum(model, 0); break;
  default: add_polygons(model, shape); break;
  }
}

static void add_billboard(TbModel *model) {
  model->bounds = tb_bounds_around(TB_ZERO, tb_vec3(1, 1, 0));
  add_square(model, TB_ZERO, tb_axis(2));
}

TbModel tb_model_create(const TbDrawable *drawable) {
  if (drawable->mesh)
    return drawable->posed_in ? tb_model_create_posed(drawable->mesh) : tb_model_create_still(drawable->mesh);
  TbModel model = {0};
  if (drawable->image)
    add_billboard(&model);
  else
    add_shape(&model, &drawable->shape);
  TbModelPart whole = {.material = TB_NONE,
                       .faces = {0, model.faces.count},
                       .bounds = model.bounds,
                       .least_alpha = 255,
                       .most_alpha = 255};
  tb_array_push(&model.parts, whole);
  return model;
}

void tb_model_free(TbModel *model) {
  tb_array_free(&model->vertices);
  tb_array_free(&model->faces);
  tb_array_free(&model->coarse_faces);
  tb_array_free(&model->edges);
  tb_array_free(&model->parts);
  tb_array_free(&model->deformations);
}
