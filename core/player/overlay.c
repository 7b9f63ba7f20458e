// What scripts and the runtime draw over the world.
#include "physics/shapes/polygons.h"
#include "player/draw2d/draw_2d.h"
#include "player/player.h"
#include "player/text/layout.h"

#include <string.h>

static double zoom_of(const TbPlayer *player, const TbPen *pen) {
  TbTransform2D map = tb_pen_to_pixels(player, pen);
  return tb_transform_zoom(&map);
}

static TbVec3 pixel_of(const TbPlayer *player, const TbPen *pen, double x, double y) {
  TbTransform2D map = tb_pen_to_pixels(player, pen);
  return tb_transform_point(&map, x, y);
}

static bool is_in_sight(const TbPlayer *player, const TbVec3 *points, int count, double margin) {
  TbBounds bounds = TB_NO_BOUNDS, view = {TB_ZERO, tb_vec3(player->canvas.width, player->canvas.height, 0)};
  for (int i = 0; i < count; i++) bounds = tb_bounds_union(bounds, (TbBounds){points[i], points[i]});
  return tb_bounds_overlap(tb_bounds_grow(bounds, margin + 1), view);
}

// What is thinner than a pixel grows fainter instead.
static void stroke(TbPlayer *player, TbColor color, double width) {
  tb_canvas_stroke(&player->canvas, &player->outline, tb_color_fade(color, tb_min(1, width)),
                   tb_max(1, width));
}

static void paint_rectangle(TbPlayer *player, const TbPen *pen, double x, double y, double width,
                            double height, double radius) {
  TbTransform2D map = tb_pen_to_pixels(player, pen);
  TbVec3 corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = tb_transform_point(&map, i & 1 ? x + width : x, i & 2 ? y + height : y);
  double zoom = tb_transform_zoom(&map), depth = tb_min(width, height) / 2;
  if (!(depth * zoom > 0) || !is_in_sight(player, corners, 4, 0)) return;
  TbColor color = tb_pen_use(player, pen);
  bool is_hollow = pen->stroke > 0 && pen->stroke < depth;
  // A band that is wider than its corner's radius would fold over itself.
  if (is_hollow && radius > 0) radius = tb_max(radius, pen->stroke);
  // It is traced at about its size in pixels, which decides how many sides a corner has.
  TbBounds area = {TB_ZERO, tb_vec3(width * zoom, height * zoom, 0)};
  tb_outline_trace_rounded(&player->outline, area, tb_min(radius, depth) * zoom);
  tb_array_each (point, &player->outline)
    *point = tb_add(corners[0], tb_transform_vector(&map, point->x / zoom, point->y / zoom));
  if (is_hollow)
    stroke(player, color, pen->stroke * zoom);
  else if (width == height && radius >= depth)
    tb_canvas_disc(&player->canvas, &player->outline, color, color, 0);
  else
    tb_canvas_fill(&player->canvas, &player->outline, color, color, 0);
}

static void paint_line(TbPlayer *player, const TbPen *pen, double x1, double y1, double x2, double y2) {
  TbVec3 ends[] = {pixel_of(player, pen, x1, y1), pixel_of(player, pen, x2, y2)};
  double width = pen->stroke * zoom_of(player, pen);
  if (width <= 0 || !is_in_sight(player, ends, 2, width)) return;
  TbColor color = tb_color_fade(tb_pen_use(player, pen), tb_min(1, width));
  tb_canvas_line(&player->canvas, ends[0], ends[1], color, tb_max(1, width));
}

static void fill_polygon(TbPlayer *player, const TbPoints *outline, TbColor color) {
  TbPolygons pieces = {0};
  tb_outline_decompose(outline, &pieces);
  if (pieces.spans.count == 1) {
    tb_canvas_fill(&player->canvas, &player->outline, color, color, 0);
  } else {
    tb_array_each (span, &pieces.spans)
      tb_canvas_piece(&player->canvas, &(TbOutline){pieces.points.items + span->first, span->count, 0},
                      color);
    tb_canvas_fringe(&player->canvas, &player->outline, color);
  }
  tb_polygons_free(&pieces);
}

// A band may lie over itself where the polygon is narrow, and lines do wherever they meet.
static void trace_polygon(TbPlayer *player, TbColor color, double width, bool is_simple) {
  TbCanvas *canvas = &player->canvas;
  const TbOutline *outline = &player->outline;
  bool is_group = tb_canvas_shows_overlap(canvas, color);
  TbColor ink = tb_color_opaque(color);
  if (is_group) tb_canvas_begin_group(canvas, tb_outline_reach(outline, width));
  if (is_simple) stroke(player, ink, width);
  for (int i = 0; !is_simple && i < outline->count; i++)
    tb_canvas_line(canvas, outline->items[i], outline->items[(i + 1) % outline->count], ink,
                   tb_max(1, width));
  if (is_group) tb_canvas_end_group(canvas, color.a / 255.0);
}

static void paint_polygon(TbPlayer *player, const TbPen *pen, const double *coordinates, int count) {
  TbColor color = tb_pen_use(player, pen);
  TbOutline *outline = &player->outline;
  TbPoints tidy = {0};
  outline->count = 0;
  for (const double *point = coordinates; point < coordinates + 2 * (ptrdiff_t)count; point += 2) {
    tb_array_push(outline, pixel_of(player, pen, point[0], point[1]));
    tb_array_push(&tidy, outline->items[outline->count - 1]);
  }
  double width = pen->stroke * zoom_of(player, pen);
  if (!is_in_sight(player, outline->items, count, width)) {
    tb_array_free(&tidy);
    return;
  }
  if (tb_outline_tidy(&tidy)) {
    outline->count = 0;
    tb_array_each (point, &tidy) tb_array_push(outline, *point);
    if (width > 0)
      trace_polygon(player, color, width, true);
    else
      fill_polygon(player, &tidy, color);
  } else {
    trace_polygon(player, color, width, false);
  }
  tb_array_free(&tidy);
}

// Under a shader, the shape is drawn opaque in a group. Returns the pen to draw it with.
static TbPen begin_shape(TbPlayer *player, const TbPen *pen, TbShading *shading, TbRectangle area) {
  if (!shading) return *pen;
  TbTransform2D map = tb_pen_to_pixels(player, pen);
  tb_shading_frame(shading, &map, area);
  shading->fill_alpha = 1;
  tb_pen_use(player, pen);
  tb_canvas_begin_shading(&player->canvas, shading);
  return (TbPen){tb_color_opaque(pen->color), 1, pen->stroke, TB_BLEND_ALPHA, pen->is_in_world};
}

static void end_shape(TbPlayer *player, const TbPen *pen, const TbShading *shading) {
  if (shading) tb_canvas_end_shading(&player->canvas, shading, pen->opacity * pen->color.a / 255);
}

static TbRectangle area_round(const double *coordinates, int count, double margin) {
  TbBounds bounds = TB_NO_BOUNDS;
  for (const double *point = coordinates; point < coordinates + 2 * (ptrdiff_t)count; point += 2)
    bounds = tb_bounds_union(bounds, tb_bounds_around(tb_vec3(point[0], point[1], 0), tb_splat(margin)));
  return (TbRectangle){bounds.low.x, bounds.low.y, bounds.high.x - bounds.low.x,
                       bounds.high.y - bounds.low.y};
}

static void draw_rectangle(TbPlayer *player, const TbCall *call, TbShading *shading) {
  const double *numbers = call->numbers;
  TbRectangle area = {numbers[0], numbers[1], numbers[2], numbers[3]};
  TbPen pen = begin_shape(player, &call->pen, shading, area);
  paint_rectangle(player, &pen, area.x, area.y, area.width, area.height, numbers[4]);
  end_shape(player, &call->pen, shading);
}

void tb_player_draw_rectangle(TbPlayer *player, const TbPen *pen, double x, double y, double width,
                              double height, double radius) {
  tb_call_submit(player, &(TbCall){draw_rectangle, *pen, .numbers = {x, y, width, height, radius}});
}

static void draw_line(TbPlayer *player, const TbCall *call, TbShading *shading) {
  const double *ends = call->numbers;
  TbPen pen = begin_shape(player, &call->pen, shading, area_round(ends, 2, call->pen.stroke * sqrt(0.5)));
  paint_line(player, &pen, ends[0], ends[1], ends[2], ends[3]);
  end_shape(player, &call->pen, shading);
}

void tb_player_draw_line(TbPlayer *player, const TbPen *pen, double x1, double y1, double x2, double y2) {
  tb_call_submit(player, &(TbCall){draw_line, *pen, .numbers = {x1, y1, x2, y2}});
}

static void draw_polygon(TbPlayer *player, const TbCall *call, TbShading *shading) {
  const double *coordinates = call->parts[0].bytes;
  int count = (int)(call->parts[0].size / sizeof(double[2]));
  TbPen pen =
      begin_shape(player, &call->pen, shading, area_round(coordinates, count, call->pen.stroke * sqrt(0.5)));
  paint_polygon(player, &pen, coordinates, count);
  end_shape(player, &call->pen, shading);
}

void tb_player_draw_polygon(TbPlayer *player, const TbPen *pen, const double *coordinates, int count) {
  tb_call_submit(player, &(TbCall){draw_polygon, *pen, .parts = {{coordinates, count * sizeof(double[2])}}});
}

static void draw_image(TbPlayer *player, const TbCall *call, TbShading *shading) {
  TbVec3 origin = {call->numbers[0], call->numbers[1], 0}, along = {call->numbers[2], call->numbers[3], 0};
  TbTransform2D map = tb_pen_to_pixels(player, &call->pen), own = {origin, along, {-along.y, along.x, 0}};
  TbTransform2D axes = tb_transform_chain(&map, &own);
  TbDrawable sprite = {
      .look = call->parts[0].bytes, .slices = call->parts[1].bytes, .color = tb_pen_use(player, &call->pen)};
  TbImage image = tb_image_measured(&player->canvas, call->image);
  tb_drawable_show_image(&sprite, &image);
  tb_draw_sprite_in(&player->canvas, &sprite, &axes, shading);
}

void tb_player_draw_image(TbPlayer *player, const TbPen *pen, const TbImage *image, const TbRenderable *look,
                          const TbNineSlice *slices, double x, double y, double rotation, double scale) {
  tb_call_submit(player, &(TbCall){draw_image,
                                   *pen,
                                   {x, y, scale * cos(rotation), scale * sin(rotation)},
                                   image,
                                   {{look, sizeof *look}, {slices, sizeof *slices}}});
}

// All that the letters may reach, with their outline and their shadow.
static TbRectangle area_of_text(TbPlayer *player, const char *text, const TbTextStyle *style) {
  const TbTextLayout *layout = tb_typesetter_set(tb_glyphs_typesetter(&player->glyphs), text, style);
  double margin = style->look.size / 8 + (style->outline.is_set ? style->outline_width : 0);
  return (TbRectangle){-layout->width * style->align / 2 - margin,
                       -layout->height * style->vertical_align / 2 - margin, layout->width + 2 * margin,
                       layout->height + 2 * margin};
}

static void draw_text(TbPlayer *player, const TbCall *call, TbShading *shading) {
  const char *text = call->parts[0].bytes;
  TbTextStyle style = *(const TbTextStyle *)call->parts[1].bytes;
  style.spans = call->parts[2].bytes;
  style.color = tb_pen_use(player, &call->pen);
  TbTransform2D map = tb_pen_to_pixels(player, &call->pen);
  map.origin = tb_transform_point(&map, call->numbers[0], call->numbers[1]);
  if (shading) {
    TbTransform2D axes = tb_layout_axes(&map, &style);
    tb_shading_frame(shading, &axes, area_of_text(player, text, &style));
    style.color = tb_color_opaque(style.color);
    tb_canvas_begin_shading(&player->canvas, shading);
  }
  tb_layout_draw(&player->glyphs, &player->canvas, text, &map, &style);
  end_shape(player, &call->pen, shading);
}

void tb_player_draw_text(TbPlayer *player, const TbPen *pen, const char *text, double x, double y,
                         const TbTextStyle *style) {
  TbCallPart spans = {style->spans, style->span_count * sizeof *style->spans};
  tb_call_submit(
      player,
      &(TbCall){draw_text, *pen, {x, y}, .parts = {{text, strlen(text) + 1}, {style, sizeof *style}, spans}});
}
