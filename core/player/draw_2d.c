#include "player/draw_2d.h"

static const double LINE_WIDTH = 2, POLYLINE_WIDTH = 3;

void tb_drawables_to_pixels(TbDrawables *list, const TbCanvas *canvas, const TbLens *lens) {
  const TbView2D *camera = &lens->views->flat;
  double zoom = camera->zoom * lens->pixel_scale;
  TbBounds view = {TB_ZERO, tb_vec3(canvas->width, canvas->height, 0)};
  view = tb_bounds_grow(view, POLYLINE_WIDTH * lens->pixel_scale + 1);
  int shown = 0;
  tb_array_each (drawable, list) {
    drawable->pose.position = tb_scale(tb_sub(drawable->pose.position, camera->corner), zoom);
    drawable->shape.units *= zoom;
    if (tb_bounds_overlap(tb_drawable_bounds(drawable), view)) list->items[shown++] = *drawable;
  }
  list->count = shown;
  tb_array_sort(list, tb_drawable_compare);
}

// Shows how a ball is turned.
static void draw_spoke(TbCanvas *canvas, const TbDrawable *drawable, TbColor color, double width) {
  double radius = drawable->shape.radius * drawable->shape.units;
  if (!drawable->can_turn || width == 0 || radius < 2 * width) return;
  TbVec3 tip = tb_pose_apply(drawable->pose, tb_vec3(copysign(radius - width, drawable->scale.x), 0, 0));
  tb_canvas_line(canvas, drawable->pose.position, tip, color, width);
}

void tb_draw_shape_2d(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, TbColor fill,
                      TbColor rim, double rim_width) {
  const TbShapeView *shape = &drawable->shape;
  for (int i = 0; shape->kind == TB_SHAPE_CONCAVE && i < shape->polygon_count; i++) {
    tb_outline_trace_piece(outline, shape, i, drawable->pose);
    tb_canvas_piece(canvas, outline, fill);
  }
  tb_outline_trace(outline, shape, drawable->pose);
  if (shape->kind == TB_SHAPE_POLYLINE) {
    for (int i = 1; i < outline->count && rim_width > 0; i++)
      tb_canvas_line(canvas, outline->items[i - 1], outline->items[i], rim, rim_width);
  } else if (shape->kind == TB_SHAPE_CONCAVE) {
    if (rim_width > 0) tb_canvas_rim(canvas, outline, rim, rim_width);
  } else {
    tb_canvas_fill(canvas, outline, fill, rim, rim_width);
  }
  if (shape->kind == TB_SHAPE_BALL) draw_spoke(canvas, drawable, rim, rim_width);
}

// A solid shape has a darker edge, and one that can be seen through has a firmer one.
static TbColor line_color(TbColor fill) {
  if (fill.a < 255) return (TbColor){fill.r, fill.g, fill.b, (uint8_t)tb_min(255, fill.a * 2), true};
  return (TbColor){fill.r * 0.68, fill.g * 0.68, fill.b * 0.74, 255, true};
}

void tb_draw_2d(TbCanvas *canvas, TbDrawables *list, const TbLens *lens) {
  TbOutline outline = {0};
  tb_drawables_to_pixels(list, canvas, lens);
  tb_array_each (drawable, list) {
    TbColor color = drawable->color;
    bool is_line = drawable->shape.kind == TB_SHAPE_POLYLINE;
    double width = tb_max(1, (is_line ? POLYLINE_WIDTH : LINE_WIDTH) * lens->pixel_scale);
    // What has no collider is scenery, and is left plain.
    if (!drawable->has_collider) width = 0;
    tb_draw_shape_2d(canvas, &outline, drawable, color, is_line ? color : line_color(color), width);
  }
  tb_array_free(&outline);
}
