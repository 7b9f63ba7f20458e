#include "player/draw_2d.h"

static const double LINE_WIDTH = 2;

// A solid shape has a darker edge, and one that can be seen through has a firmer one.
static TbColor line_color(TbColor fill) {
  if (fill.a < 255) return (TbColor){fill.r, fill.g, fill.b, (uint8_t)tb_min(255, fill.a * 2), true};
  return (TbColor){fill.r * 0.68, fill.g * 0.68, fill.b * 0.74, 255, true};
}

// `drawable` is in pixels. What has no collider is scenery, and is left plain.
static void draw(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, double line_width) {
  TbColor line = line_color(drawable->color);
  tb_outline_trace(outline, drawable->shape, drawable->half_size);
  tb_outline_place(outline, drawable->pose);
  tb_canvas_fill(canvas, outline, drawable->color, line, drawable->has_collider ? line_width : 0);

  double radius = drawable->half_size.x;
  bool has_spoke = drawable->shape == TB_SHAPE_BALL && drawable->has_collider && drawable->can_turn;
  if (!has_spoke || fabs(radius) < 2 * line_width) return;
  TbPose middle = {tb_pose_apply(drawable->pose, tb_vec3(radius * 0.48, 0, 0)), drawable->pose.rotation};
  tb_outline_trace(outline, TB_SHAPE_BOX, tb_vec3(radius * 0.48, line_width / 2, 0));
  tb_outline_place(outline, middle);
  tb_canvas_fill(canvas, outline, line, line, 0);
}

void tb_draw_2d(TbCanvas *canvas, TbDrawables *list, const TbCamera2D *camera, double pixel_scale) {
  double zoom = camera->zoom * pixel_scale;
  TbBounds view = tb_bounds_grow((TbBounds){TB_ZERO, tb_vec3(canvas->width, canvas->height, 0)}, 1);
  int shown = 0;
  tb_array_each (drawable, list) {
    drawable->pose.position = tb_scale(tb_sub(drawable->pose.position, camera->corner), zoom);
    drawable->half_size = tb_scale(drawable->half_size, zoom);
    if (tb_bounds_overlap(tb_drawable_bounds(drawable), view)) list->items[shown++] = *drawable;
  }
  list->count = shown;
  tb_array_sort(list, tb_drawable_compare);

  TbOutline outline = {0};
  tb_array_each (drawable, list) draw(canvas, &outline, drawable, tb_max(1, LINE_WIDTH * pixel_scale));
  tb_array_free(&outline);
}
