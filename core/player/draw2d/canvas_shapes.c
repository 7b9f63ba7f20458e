// Shapes on the canvas, with smooth edges.
#include "player/draw2d/canvas.h"

// Area over perimeter: a depth to which a convex outline can shrink without turning inside out. Its sign is
// the winding.
static double signed_depth(const TbOutline *outline) {
  double area = 0, perimeter = 0;
  for (int i = 0, previous = outline->count - 1; i < outline->count; previous = i++) {
    TbVec3 edge = tb_sub(outline->items[i], outline->items[previous]);
    area += tb_cross(tb_sub(outline->items[previous], outline->items[0]), edge).z / 2;
    perimeter += tb_length(edge);
  }
  return perimeter > 0 ? area / perimeter : 0;
}

static void add_shape(TbCanvas *canvas, const TbOutline *outline, TbCanvasShape shape) {
  TbCanvasLayer *layer = tb_canvas_layer(canvas);
  tb_canvas_batch(canvas, NULL, TB_BATCH_PLAIN)->shapes.count++;
  shape.points = (TbSpan){layer->points.count, outline->count};
  shape.blend = canvas->blend;
  tb_array_push(&layer->shapes, shape);
  tb_array_each (point, outline) tb_array_push(&layer->points, *point);
}

static TbCanvasShape rimmed(TbColor rim, double width, TbColor inside) {
  return (TbCanvasShape){
      .rings = {{-0.5, tb_color_fade(rim, 0)}, {0.5, rim}, {width - 0.5, rim}, {width + 0.5, inside}},
      .ring_count = 4,
      .is_hollow = inside.a == 0};
}

// What is thinner than a pixel grows fainter instead.
static TbCanvasShape plain(TbColor fill, double depth) {
  TbCanvasShape shape = {.rings = {{-0.5, tb_color_fade(fill, 0)},
                                   {tb_min(0.5, depth), tb_color_fade(fill, tb_min(1, 2 * depth))}},
                         .ring_count = 2,
                         .full_color = fill};
  shape.full_color.is_set = depth < 0.5;
  return shape;
}

static void fill_convex(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim,
                        double rim_width, bool may_abut) {
  double depth = signed_depth(outline);
  bool has_rim = rim_width >= 1 && fabs(depth) > rim_width + 0.5;
  if (depth == 0 || (fill.a == 0 && (!has_rim || rim.a == 0))) return;
  TbCanvasShape shape = has_rim ? rimmed(rim, rim_width, fill) : plain(fill, fabs(depth));
  shape.winding = copysign(1, depth);
  shape.depth = fabs(depth);
  shape.may_abut = may_abut;
  add_shape(canvas, outline, shape);
}

void tb_canvas_fill(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width) {
  fill_convex(canvas, outline, fill, rim, rim_width, true);
}

void tb_canvas_disc(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width) {
  fill_convex(canvas, outline, fill, rim, rim_width, false);
}

void tb_canvas_piece(TbCanvas *canvas, const TbOutline *outline, TbColor fill) {
  double depth = signed_depth(outline), inset = tb_canvas_shows_overlap(canvas, fill) ? 0 : -TB_OVERLAP;
  TbCanvasShape shape = {.rings = {{inset, fill}}, .ring_count = 1, .winding = copysign(1, depth)};
  if (depth != 0) add_shape(canvas, outline, shape);
}

// For the edge of an outline that need not be convex.
static void add_border(TbCanvas *canvas, const TbOutline *outline, TbCanvasShape shape) {
  double depth = signed_depth(outline);
  shape.winding = copysign(1, depth);
  shape.is_hollow = shape.may_abut = true;
  if (depth != 0 && shape.rings[1].color.a > 0) add_shape(canvas, outline, shape);
}

void tb_canvas_stroke(TbCanvas *canvas, const TbOutline *outline, TbColor rim, double width) {
  add_border(canvas, outline, rimmed(rim, width, tb_color_fade(rim, 0)));
}

void tb_canvas_fringe(TbCanvas *canvas, const TbOutline *outline, TbColor fill) {
  add_border(canvas, outline,
             (TbCanvasShape){.rings = {{-0.6, tb_color_fade(fill, 0)}, {0, fill}}, .ring_count = 2});
}

void tb_canvas_line(TbCanvas *canvas, TbVec3 from, TbVec3 to, TbColor color, double width) {
  TbVec3 along = tb_scale(tb_unit_or(tb_sub(to, from), tb_axis(0)), width / 2),
         across = {-along.y, along.x, 0};
  from = tb_sub(from, along);
  to = tb_add(to, along);
  TbVec3 corners[] = {tb_sub(from, across), tb_sub(to, across), tb_add(to, across), tb_add(from, across)};
  TbCanvasShape shape = {.rings = {{-0.5, tb_color_fade(color, 0)}, {tb_min(0.5, width / 2), color}},
                         .ring_count = 2,
                         .winding = 1};
  add_shape(canvas, &(TbOutline){corners, 4, 4}, shape);
}
