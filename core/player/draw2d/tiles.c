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
  double low = INFINITY, high = -INFINITY, cell_size = brush->tiles->cell_size[axis];
  for (int i = 0; i < 4; i++) {
    const TbCanvasClip *clip = &brush->canvas->clip;
    TbVec3 corner = {i & 1 ? tb_min(clip->right, brush->canvas->width) : clip->left,
                     i & 2 ? tb_min(clip->bottom, brush->canvas->height) : clip->top, 0};
    double place = tb_cross(tb_sub(corner, brush->origin), other).z / tb_cross(along, other).z;
    low = tb_min(low, place);
    high = tb_max(high, place);
  }
  TbRectangle reach = brush->tiles->reach[1];
  *first = to_index(low - (axis == 0 ? reach.x + reach.width : reach.y + reach.height), cell_size);
  *last = to_index(high - (axis == 0 ? reach.x : reach.y), cell_size);
}

static void reverse(TbCell *cells, int count) {
  for (int i = 0; i < count / 2; i++) {
    TbCell cell = cells[i];
    cells[i] = cells[count - 1 - i];
    cells[count - 1 - i] = cell;
  }
}

// They come rightward and downward.
static void put_in_order(TbCellList *cells, const bool is_reversed[2]) {
  if (is_reversed[1]) reverse(cells->items, cells->count);
  for (int first = 0, end = 0; first < cells->count && is_reversed[0] != is_reversed[1]; first = end) {
    while (end < cells->count && cells->items[end].row == cells->items[first].row) end++;
    reverse(cells->items + first, end - first);
  }
}

void tb_draw_tile_layer(TbCanvas *canvas, TbWorld *world, const TbDrawable *drawable) {
  const TbTiles *tiles = tb_world_tiles(world, tb_tile_layer_source(world, drawable->entity));
  TbVec3 scale = drawable->scale;
  if (!tiles || scale.x * scale.y == 0) return;
  TbPose turn = {TB_ZERO, drawable->pose.rotation};
  Brush brush = {canvas,
                 world,
                 tiles,
                 drawable->pose.position,
                 {tb_pose_apply(turn, tb_vec3(scale.x, 0, 0)), tb_pose_apply(turn, tb_vec3(0, scale.y, 0))},
                 drawable->color,
                 drawable->look->filter};
  brush.origin = to_pixels(&brush, drawable->look->offset[0], drawable->look->offset[1]);
  TbCellRange range;
  for (int axis = 0; axis < 2; axis++) find_range(&brush, axis, &range.first[axis], &range.last[axis]);
  TbCellList *cells = tb_tile_layer_cells(world, drawable->entity, &range);
  put_in_order(cells, tiles->is_reversed);
  tb_array_each (cell, cells) draw_cell(&brush, cell);
}

void tb_animate_map_object(TbWorld *world, TbDrawable *drawable) {
  const TbMapObject *object = tb_entity_trait(world, drawable->entity, TB_MAP_OBJECT);
  const TbTiles *tiles = object && object->tile > 0 ? tb_world_tiles(world, object->map) : NULL;
  const TbTileFrame *frame = tiles ? tb_tiles_frame(world, tiles, (uint32_t)object->tile) : NULL;
  if (!frame) return;
  drawable->image = frame->image;
  drawable->region = frame->region;
}
