#include "player/model.h"

enum { SIDES = 32 };

static bool is_stretched_to_fit(TbShapeKind kind) {
  return kind == TB_SHAPE_BOX || kind == TB_SHAPE_BALL || kind == TB_SHAPE_CYLINDER ||
         kind == TB_SHAPE_CONE || kind == TB_SHAPE_PLANE;
}

// The low bits keep the three sorts of key apart.
uint64_t tb_model_key(const TbDrawable *drawable) {
  if (drawable->mesh) return (uint64_t)(uintptr_t)drawable->mesh << 2;
  if (is_stretched_to_fit(drawable->shape.kind)) return (uint64_t)drawable->shape.kind << 2 | 1;
  return drawable->shape.key << 2 | 2;
}

TbVec3 tb_model_scale(const TbDrawable *drawable) {
  const TbShapeView *shape = &drawable->shape;
  if (drawable->mesh) return drawable->scale;
  switch (shape->kind) {
  case TB_SHAPE_BOX: return tb_scale(shape->half_size, shape->units);
  case TB_SHAPE_BALL: return tb_splat(shape->radius * shape->units);
  case TB_SHAPE_CYLINDER:
  case TB_SHAPE_CONE:
    return tb_scale(tb_vec3(shape->radius, shape->half_size.y, shape->radius), shape->units);
  default: return tb_splat(shape->units);
  }
}

static void add_vertex(TbModel *model, TbVec3 position, TbVec3 normal) {
  tb_array_push(&model->vertices,
                (TbModelVertex){{position.x, position.y, position.z}, {normal.x, normal.y, normal.z}});
}

static void add_triangle(TbModel *model, int a, int b, int c) {
  const int corners[] = {a, b, c};
  for (int i = 0; i < 3; i++) tb_array_push(&model->triangles, corners[i]);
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
    add_vertex(model, points[i], tb_unit_or(area, tb_axis(1)));
    add_edge(model, first + i, first + (i + 1) % count);
    if (i >= 2) add_triangle(model, first, first + i - 1, first + i);
  }
}

// A square that reaches 1 each way from its centre.
static void add_square(TbModel *model, TbVec3 center, TbVec3 normal) {
  TbVec3 across = tb_perpendicular(normal), up = tb_cross(normal, across);
  TbVec3 low = tb_sub(center, up), high = tb_add(center, up);
  TbVec3 corners[] = {tb_sub(low, across), tb_add(low, across), tb_add(high, across), tb_sub(high, across)};
  add_face(model, corners, TB_COUNT(corners));
}

// A point of a round shape's profile, from the bottom up. `tilt` is the angle of its normal above the level.
typedef struct Station {
  double radius, y, tilt;
  bool has_hoop;
} Station;

// Turns a profile about Y. Its edges are the hoops, and the profile itself at each quarter turn.
static void add_turned(TbModel *model, const Station *profile, int count) {
  for (int row = 0; row < count; row++) {
    Station at = profile[row];
    int first = model->vertices.count;
    for (int i = 0; i < SIDES; i++) {
      TbVec3 out = {sin(2 * TB_PI * i / SIDES), 0, cos(2 * TB_PI * i / SIDES)};
      int here = first + i, next = first + (i + 1) % SIDES;
      add_vertex(model, tb_add_scaled(tb_vec3(0, at.y, 0), out, at.radius),
                 tb_add_scaled(tb_vec3(0, sin(at.tilt), 0), out, cos(at.tilt)));
      if (at.has_hoop) add_edge(model, here, next);
      if (row == 0) continue;
      if (i % (SIDES / 4) == 0) add_edge(model, here - SIDES, here);
      add_triangle(model, here - SIDES, next - SIDES, next);
      add_triangle(model, here - SIDES, next, here);
    }
  }
}

// With no half height, a sphere.
static void add_capsule(TbModel *model, double radius, double half_height) {
  enum { STEPS = SIDES / 4, COUNT = 2 * (STEPS + 1) };
  Station profile[COUNT];
  for (int i = 0; i <= STEPS; i++) {
    double tilt = TB_PI / 2 * i / STEPS, y = half_height + radius * sin(tilt);
    profile[STEPS - i] = (Station){radius * cos(tilt), -y, -tilt, i == 0 && half_height > 0};
    profile[STEPS + 1 + i] = (Station){radius * cos(tilt), y, tilt, i == 0};
  }
  add_turned(model, profile, COUNT);
}

// A cylinder if the top's radius is 1, and a cone if it is 0.
static void add_drum(TbModel *model, double top) {
  double tilt = atan2(1 - top, 2);
  Station profile[] = {
      {0, -1, -TB_PI / 2, false}, {1, -1, -TB_PI / 2, false}, {1, -1, tilt, true},
      {top, 1, tilt, true},       {top, 1, TB_PI / 2, false}, {0, 1, TB_PI / 2, false},
  };
  add_turned(model, profile, top > 0 ? 6 : 4);
}

static void add_shape(TbModel *model, const TbShapeView *shape) {
  switch (shape->kind) {
  case TB_SHAPE_BOX:
    for (int face = 0; face < 6; face++) {
      TbVec3 normal = tb_scale(tb_axis(face / 2), face % 2 ? 1 : -1);
      add_square(model, normal, normal);
    }
    break;
  case TB_SHAPE_PLANE: add_square(model, TB_ZERO, tb_axis(1)); break;
  case TB_SHAPE_BALL: add_capsule(model, 1, 0); break;
  case TB_SHAPE_CAPSULE: add_capsule(model, shape->radius, shape->half_size.y); break;
  case TB_SHAPE_CYLINDER: add_drum(model, 1); break;
  case TB_SHAPE_CONE: add_drum(model, 0); break;
  default:
    for (int i = 0; i < shape->polygon_count; i++)
      add_face(model, shape->points + shape->polygons[i].first, shape->polygons[i].count);
    break;
  }
}

TbModel tb_model_create(const TbDrawable *drawable) {
  TbModel model = {0};
  const TbMesh *mesh = drawable->mesh;
  if (!mesh) add_shape(&model, &drawable->shape);
  for (int i = 0; mesh && i + 2 < mesh->point_count; i += 3) add_face(&model, mesh->points + i, 3);
  return model;
}

void tb_model_free(TbModel *model) {
  tb_array_free(&model->vertices);
  tb_array_free(&model->triangles);
  tb_array_free(&model->edges);
}
