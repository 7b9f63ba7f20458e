#include "player/outline.h"

static void trace_box(TbOutline *outline, TbVec3 half_size) {
  static const TbVec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
  for (int i = 0; i < TB_COUNT(corners); i++) tb_array_push(outline, tb_times(corners[i], half_size));
}

static void trace_circle(TbOutline *outline, double radius) {
  // A chord of angle a strays from its arc by about radius * a² / 8.
  const double stray = 0.15;
  int sides = (int)tb_clamp(ceil(2 * TB_PI * sqrt(radius / (8 * stray))), 8, 512);
  TbQuat step = {0, 0, sin(TB_PI / sides), cos(TB_PI / sides)};
  TbVec3 point = {radius, 0, 0};
  for (int i = 0; i < sides; i++, point = tb_rotate(step, point)) tb_array_push(outline, point);
}

void tb_outline_trace(TbOutline *outline, TbShapeKind shape, TbVec3 half_size) {
  outline->count = 0;
  switch (shape) {
  case TB_SHAPE_BOX: trace_box(outline, half_size); break;
  case TB_SHAPE_BALL: trace_circle(outline, fabs(half_size.x)); break;
  }
}

void tb_outline_place(TbOutline *outline, TbPose pose) {
  tb_array_each (point, outline) {
    *point = tb_pose_apply(pose, *point);
    point->z = 0;
  }
}
