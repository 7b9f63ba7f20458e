// How the tiles of each map and tileset look, which every layer that names it shares.
#include "base/pooled_json.h"
#include "world/cells.h"
#include "world/trait.h"

#include <string.h>

typedef struct LoadedTiles {
  char *source;
  TbTiles tiles;
  int room; // for frames
} LoadedTiles;

typedef struct Store {
  TB_ARRAY(LoadedTiles) all;
  TbMap by_source;
  TbText source; // the last that was asked for
} Store;

static void release(void *annex) {
  Store *store = annex;
  tb_array_each (loaded, &store->all) {
    free(loaded->tiles.frames);
    free(loaded->source);
  }
  tb_array_free(&store->all);
  tb_array_free(&store->source);
  tb_map_free(&store->by_source);
}

static const TbAnnexType STORE = {.size = sizeof(Store), .release = release};

static LoadedTiles *find(TbWorld *world, const char *source) {
  Store *store = tb_world_annex(world, &STORE);
  int index = source ? tb_map_get_name(&store->by_source, source) : TB_NONE;
  return index == TB_NONE ? NULL : &store->all.items[index];
}

static int seek_frame(const TbTiles *tiles, uint32_t gid) {
  int low = 0, high = tiles->frame_count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (tiles->frames[middle].gid < gid)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const TbTileFrame *tb_tiles_frame(const TbWorld *world, const TbTiles *tiles, uint32_t gid) {
  gid &= (1U << TB_GID_BITS) - 1;
  int first = seek_frame(tiles, gid), last = first;
  if (first == tiles->frame_count || tiles->frames[first].gid != gid) return NULL;
  while (last + 1 < tiles->frame_count && tiles->frames[last + 1].gid == gid) last++;
  if (first == last) return &tiles->frames[first];
  // The nudge keeps a frame that begins exactly on a tick from being rounded into the next.
  double time = fmod((double)world->tick * world->tick_length * 1000 + 1e-4, tiles->frames[last].end);
  while (first < last && tiles->frames[first].end <= time) first++;
  return &tiles->frames[first];
}

TbRectangle tb_tiles_place(const TbTiles *tiles, const TbCell *cell, const TbTileFrame *frame) {
  int turned = (int)(cell->gid >> TB_GID_DIAGONAL_BIT & 1);
  double width = frame->size[turned], height = frame->size[!turned];
  return (TbRectangle){cell->column * tiles->cell_size[0] + frame->offset[0] + frame->inset[turned],
                       (cell->row + 1.0) * tiles->cell_size[1] + frame->offset[1] - frame->inset[!turned] -
                           height,
                       width, height};
}

void tb_world_set_tiles(TbWorld *world, const char *source, const TbTiles *tiles) {
  if (!find(world, source)) {
    Store *store = tb_world_annex(world, &STORE);
    tb_array_push(&store->all, (LoadedTiles){.source = tb_copy_text(source)});
    tb_map_put_name(&store->by_source, store->all.items[store->all.count - 1].source, store->all.count - 1);
  }
  TbTiles *kept = &find(world, source)->tiles;
  *kept = (TbTiles){.cell_size = {tiles->cell_size[0], tiles->cell_size[1]},
                    .is_reversed = {tiles->is_reversed[0], tiles->is_reversed[1]},
                    .frames = kept->frames};
}

// One of no width is empty.
static void enclose(TbRectangle *whole, TbRectangle part) {
  if (whole->width == 0) *whole = part;
  double left = tb_min(whole->x, part.x), right = tb_max(whole->x + whole->width, part.x + part.width);
  double top = tb_min(whole->y, part.y), bottom = tb_max(whole->y + whole->height, part.y + part.height);
  *whole = (TbRectangle){left, top, right - left, bottom - top};
}

void tb_world_add_tile(TbWorld *world, const char *source, const TbTileFrame *frames, int count) {
  LoadedTiles *loaded = find(world, source);
  TbTiles *tiles = &loaded->tiles;
  if (tiles->frame_count + count > loaded->room)
    tiles->frames = tb_array_grow(tiles->frames, &loaded->room, tiles->frame_count + count, sizeof *frames);
  int at = seek_frame(tiles, frames->gid), end = seek_frame(tiles, frames->gid + 1);
  memmove(tiles->frames + at + count, tiles->frames + end,
          (size_t)(tiles->frame_count - end) * sizeof *frames);
  memcpy(tiles->frames + at, frames, (size_t)count * sizeof *frames);
  tiles->frame_count += count - (end - at);
  for (int i = 0; i < count; i++) {
    enclose(&tiles->reach[0], tb_tiles_place(tiles, &(TbCell){0}, &frames[i]));
    enclose(&tiles->reach[1], tb_tiles_place(tiles, &(TbCell){.gid = 1U << TB_GID_DIAGONAL_BIT}, &frames[i]));
    enclose(&tiles->reach[1], tiles->reach[0]);
  }
}

const TbTiles *tb_world_tiles(TbWorld *world, const char *source) {
  LoadedTiles *loaded = find(world, source);
  return loaded ? &loaded->tiles : NULL;
}

const char *tb_tile_layer_source(TbWorld *world, TbEntity entity) {
  const TbTileLayer *layer = tb_entity_trait(world, entity, TB_TILE_LAYER);
  if (!layer || layer->map) return layer ? layer->map : "";
  TbText *source = &((Store *)tb_world_annex(world, &STORE))->source;
  tb_text_truncate(source, 0);
  if (layer->tileset)
    tb_text_append(source, "%s?%dx%d", layer->tileset, (int)layer->tile_size[0], (int)layer->tile_size[1]);
  return tb_text_get(source);
}

bool tb_tile_layer_area(TbWorld *world, TbEntity entity, TbRectangle *area) {
  const TbTileLayer *layer = tb_entity_trait(world, entity, TB_TILE_LAYER);
  const TbTiles *tiles = tb_world_tiles(world, tb_tile_layer_source(world, entity));
  if (!tiles || layer->cells.count == 0) return false;
  TbCellRange extent = tb_cells_extent(&layer->cells);
  *area = tiles->reach[tb_cells_have_diagonals(&layer->cells)];
  area->x += extent.first[0] * tiles->cell_size[0];
  area->y += extent.first[1] * tiles->cell_size[1];
  area->width += ((double)extent.last[0] - extent.first[0]) * tiles->cell_size[0];
  area->height += ((double)extent.last[1] - extent.first[1]) * tiles->cell_size[1];
  return tiles->frame_count > 0;
}

void tb_tilemap_describe(TbWorld *world, TbEntity entity, const TbTilemap *facts) {
  int slot = tb_world_slot(world, entity);
  TbTilemap *map = slot == TB_NONE ? NULL : tb_record_trait(tb_record(world, slot), TB_TILEMAP);
  if (!map) return;
  TbTilemap old = *map;
  *map = *facts;
  map->path = old.path;
  map->is_preview = old.is_preview;
  map->loaded = old.path ? tb_pools_copy_text(world->pools, old.path) : NULL;
  map->properties = old.properties;
  tb_json_store(world->pools, &map->properties, facts->properties);
  tb_pools_give_back_text(world->pools, old.loaded);
}
