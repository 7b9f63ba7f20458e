#include "player/draw2d/tiles.h"

#include "tumble/entity.h"
#include "tumble/tilemap.h"

typedef struct Brush {
  TbCanvas *canvas;
  TbWorld *world;
  const TbTiles *tiles;
  TbVec3 origin, axes[2]; // of the layer, in pixels
  TbColor tint;
  TbSampling filter;
} Brush;

typedef TB_ARRAY(TbSpan) Rows;

static TbVec3 to_pixels(const Brush *brush, double x, double y) {
  return tb_add_scaled(tb_add_scaled(brush->origin, brush->axes[0], x), brush->axes[1], y);
}

static void draw_cell(const Brush *brush, const TbCell *cell) {
  const TbTileFrame *frame = tb_tiles_frame(brush->world, brush->tiles, cell->gid);
  if (!frame) return;
  TbRectangle place = tb_tiles_place(brush->tiles, cell, frame);
  bool flip_x = cell->gid >> TB_GID_FLIP_X_BIT & 1, flip_y = cell->gid >> TB_GID_FLIP_Y_BIT & 1;
  int turned = (int)(cell->gid >> TB_GID_DIAGONAL_BIT & 1);
  TbVec3 edges[] = {tb_scale(brush->axes[0], flip_x ? -place.width : place.width),
                    tb_scale(brush->axes[1], flip_y ? -place.height : place.height)};
  TbImageQuad quad = {.corner =
                          to_pixels(brush, place.x + flip_x * place.width, place.y + flip_y * place.height),
                      .across = edges[turned],
                      .down = edges[!turned],
                      .region = frame->region,
                      .tint = brush->tint,
                      .filter = brush->filter};
  TbTexture *texture = tb_texture_cache_get_keyed(brush->canvas->textures, frame->image, frame->color_key);
  tb_canvas_image(brush->canvas, texture, &quad);
}

static int to_index(double place, double cell_size) {
  return (int)tb_max(-2e9, tb_min(2e9, floor(place / cell_size)));
}

// The columns or the rows whose tiles may show on the canvas.
static void find_range(const Brush *brush, int axis, int *first, int *last) {
  TbVec3 along = brush->axes[axis], other = brush->axes[!axis];
  double low = INFINITY, high = -INFINITY, reach = 0, cell_size = brush->tiles->cell_size[axis];
  for (int i = 0; i < 4; i++) {
    TbVec3 corner = tb_vec3(i & 1 ? brush->canvas->width : 0, i & 2 ? brush->canvas->height : 0, 0);
    double place = tb_cross(tb_sub(corner, brush->origin), other).z / tb_cross(along, other).z;
    low = tb_min(low, place);
    high = tb_max(high, place);
  }
  for (const TbTileFrame *frame = brush->tiles->frames;
       frame < brush->tiles->frames + brush->tiles->frame_count; frame++)
    reach = tb_max(reach, tb_max(frame->size[0] + frame->inset[0], frame->size[1] + frame->inset[1]) +
                              fabs(frame->offset[axis]));
  *first = to_index(low - reach, cell_size);
  *last = to_index(high + reach, cell_size);
}

static Rows find_rows(const Brush *brush, const TbCells *cells) {
  int left, right, top, bottom;
  find_range(brush, 0, &left, &right);
  find_range(brush, 1, &top, &bottom);
  Rows rows = {0};
  for (int next = tb_cells_seek(cells, left, top); next < cells->count && cells->items[next].row <= bottom;) {
    int row = cells->items[next].row, first = tb_cells_seek(cells, left, row);
    tb_array_push(&rows, (TbSpan){first, tb_cells_seek(cells, right + 1, row) - first});
    next = tb_cells_seek(cells, left, row + 1);
  }
  return rows;
}

void tb_draw_tile_layer(TbCanvas *canvas, TbWorld *world, const TbDrawable *drawable) {
  const TbTileLayer *layer = tb_entity_trait(world, drawable->entity, TB_TILE_LAYER);
  const TbTiles *tiles = tb_world_tiles(world, layer->map);
  TbVec3 scale = drawable->scale;
  if (!tiles || layer->index >= tiles->layer_count || scale.x * scale.y == 0) return;
  TbPose turn = {TB_ZERO, drawable->pose.rotation};
  Brush brush = {canvas,
                 world,
                 tiles,
                 drawable->pose.position,
                 {tb_pose_apply(turn, tb_vec3(scale.x, 0, 0)), tb_pose_apply(turn, tb_vec3(0, scale.y, 0))},
                 drawable->color,
                 drawable->look->filter};
  brush.origin = to_pixels(&brush, drawable->look->offset[0], drawable->look->offset[1]);
  const TbCells *cells = &tiles->layers[(int)layer->index];
  Rows rows = find_rows(&brush, cells);
  for (int i = 0; i < rows.count; i++) {
    TbSpan row = rows.items[tiles->is_reversed[1] ? rows.count - 1 - i : i];
    for (int j = 0; j < row.count; j++)
      draw_cell(&brush, &cells->items[row.first + (tiles->is_reversed[0] ? row.count - 1 - j : j)]);
  }
  tb_array_free(&rows);
}

void tb_animate_map_object(TbWorld *world, TbDrawable *drawable) {
  const TbMapObject *object = tb_entity_trait(world, drawable->entity, TB_MAP_OBJECT);
  const TbTiles *tiles = object && object->tile > 0 ? tb_world_tiles(world, object->map) : NULL;
  const TbTileFrame *frame = tiles ? tb_tiles_frame(world, tiles, (uint32_t)object->tile) : NULL;
  if (!frame) return;
  drawable->image = frame->image;
  drawable->region = frame->region;
}
