// Groups on the canvas. Each is drawn aside, in a texture that a frame's groups share, and then as an image.
#include "player/draw2d/canvas.h"

// It never shrinks, or each change of target would make it anew.
static void fit_texture(TbCanvasLayer *layer, int width, int height) {
  if (layer->target.width >= width && layer->target.height >= height) return;
  width = tb_max(width, layer->target.width);
  height = tb_max(height, layer->target.height);
  TbTargetBinding picture = tb_target_binding();
  tb_target_use(&layer->target, TB_LAYER_FORMAT, width, height);
  tb_target_restore(picture);
  layer->has_old_groups = true;
}

// Groups stand side by side on shelves, which a flush empties.
static void find_room(TbCanvas *canvas, TbCanvasLayer *layer, TbGroupPlace *place) {
  if (layer->shelf_x + place->width > canvas->width) {
    layer->shelf_y += layer->shelf_height;
    layer->shelf_x = layer->shelf_height = 0;
  }
  if (layer->shelf_y + place->height > canvas->height) tb_canvas_flush(canvas);
  place->x = layer->shelf_x;
  place->y = layer->shelf_y;
  layer->shelf_x += place->width;
  if (place->height > layer->shelf_height) layer->shelf_height = place->height;
}

// In whole pixels. It may be empty.
static TbGroupPlace part_in_sight(const TbCanvas *canvas, TbBounds bounds) {
  double left = floor(tb_max(0, bounds.low.x)), right = ceil(tb_min(canvas->width, bounds.high.x));
  double top = floor(tb_max(0, bounds.low.y)), bottom = ceil(tb_min(canvas->height, bounds.high.y));
  if (!(left < right && top < bottom)) return (TbGroupPlace){0};
  return (TbGroupPlace){.canvas_x = (int)left,
                        .canvas_y = canvas->height - (int)bottom,
                        .width = (int)(right - left),
                        .height = (int)(bottom - top)};
}

void tb_canvas_begin_group(TbCanvas *canvas, TbBounds bounds) {
  TbCanvasLayer *layer = &canvas->layers[canvas->depth + 1];
  fit_texture(layer, canvas->width, canvas->height);
  layer->place = part_in_sight(canvas, bounds);
  find_room(canvas, layer, &layer->place);
  layer->outer_blend = canvas->blend;
  canvas->blend = TB_BLEND_ALPHA;
  canvas->depth++;
}

void tb_canvas_end_group(TbCanvas *canvas, double opacity) {
  TbCanvasLayer *layer = &canvas->layers[canvas->depth--];
  TbGroupPlace place = layer->place;
  canvas->blend = layer->outer_blend;
  TbImageQuad quad = {.corner = {place.canvas_x, canvas->height - place.canvas_y, 0},
                      .across = {place.width, 0, 0},
                      .down = {0, -place.height, 0},
                      .region = {place.x, place.y, place.width, place.height},
                      .tint = tb_color_fade(TB_WHITE, opacity),
                      .is_loose = true};
  tb_canvas_image(canvas, &layer->target.texture, &quad);
}
