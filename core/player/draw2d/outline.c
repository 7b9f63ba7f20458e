#include "player/draw2d/outline.h"

static void add_box(TbOutline *outline, TbVec3 half_size) {
  static const TbVec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
  for (int i = 0; i < TB_COUNT(corners); i++) tb_array_push(outline, tb_times(corners[i], half_size));
}

// Of half a circle. A chord of angle a strays from its arc by about radius * a² / 8.
static int sides_for(double radius) {
  const double stray = 0.15;
  return (int)tb_clamp(ceil(TB_PI * sqrt(radius / (8 * stray))), 4, 256);
}

// With no half height, a circle.
static void add_capsule(TbOutline *outline, double radius, double half_height, double units) {
  int sides = sides_for(radius * units);
  TbQuat step = {0, 0, sin(TB_PI / 2 / sides), cos(TB_PI / 2 / sides)};
  for (int side = 1; side >= -1; side -= 2) {
    TbVec3 center = {0, side * half_height, 0}, spoke = {side * radius, 0, 0};
    for (int i = 0; i < sides + (half_height > 0); i++, spoke = tb_rotate(step, spoke))
      tb_array_push(outline, tb_add(center, spoke));
  }
}

static void add_span(TbOutline *outline, const TbVec3 *points, TbSpan span) {
  for (int i = 0; i < span.count; i++) tb_array_push(outline, points[span.first + i]);
}

static void place(TbOutline *outline, double units, TbPose pose) {
  tb_array_each (point, outline) {
    *point = tb_pose_apply(pose, tb_scale(*point, units));
    point->z = 0;
  }
}

void tb_outline_trace(TbOutline *outline, const TbShapeView *shape, TbPose pose) {
  outline->count = 0;
  switch (shape->kind) {
  case TB_SHAPE_BOX: add_box(outline, shape->half_size); break;
  case TB_SHAPE_BALL: add_capsule(outline, shape->radius, 0, shape->units); break;
  case TB_SHAPE_CAPSULE: add_capsule(outline, shape->radius, shape->half_size.y, shape->units); break;
  default: add_span(outline, shape->points, shape->outline); break;
  }
  place(outline, shape->units, pose);
}

void tb_outline_trace_piece(TbOutline *outline, const TbShapeView *shape, int piece, TbPose pose) {
  outline->count = 0;
  add_span(outline, shape->points, shape->polygons[piece]);
  place(outline, shape->units, pose);
}

void tb_outline_trace_rounded(TbOutline *outline, TbBounds area, double radius) {
  const double apart = 1e-3;
  int sides = radius > 0 ? (sides_for(radius) + 1) / 2 : 0;
  TbQuat step = tb_quat_from_angles(tb_vec3(0, 0, TB_PI / 2 / tb_max(1, sides)));
  TbBounds core = tb_bounds_grow(area, -radius);
  TbVec3 centers[] = {core.high, {core.low.x, core.high.y, 0}, core.low, {core.high.x, core.low.y, 0}};
  TbVec3 spoke = {radius, 0, 0};
  outline->count = 0;
  for (int corner = 0; corner < 4; corner++) {
    TbVec3 center = tb_times(centers[corner], tb_vec3(1, 1, 0)),
           gap = tb_sub(centers[(corner + 1) % 4], center);
    for (int i = 0; i < sides; i++, spoke = tb_rotate(step, spoke))
      tb_array_push(outline, tb_add(center, spoke));
    if (hypot(gap.x, gap.y) > apart) tb_array_push(outline, tb_add(center, spoke));
  }
}

TbBounds tb_outline_reach(const TbOutline *outline, double width) {
  const double longest_fringe = 3;
  TbBounds bounds = TB_NO_BOUNDS;
  tb_array_each (point, outline) bounds = tb_bounds_union(bounds, (TbBounds){*point, *point});
  return tb_bounds_grow(bounds, width + longest_fringe);
}
