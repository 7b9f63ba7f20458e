// The tiles of each loaded map, which every layer that names the map shares.
#include "base/pooled_json.h"
#include "tumble/tilemap.h"
#include "world/trait.h"

#include <string.h>

typedef struct LoadedTiles {
  char *path;
  TbTiles tiles;
  TbRectangle *areas; // of each layer
} LoadedTiles;

typedef struct Store {
  TB_ARRAY(LoadedTiles) all;
  TbMap by_path;
} Store;

static void release_tiles(LoadedTiles *loaded) {
  for (int i = 0; i < loaded->tiles.layer_count; i++) free(loaded->tiles.layers[i].items);
  free(loaded->tiles.layers);
  free(loaded->tiles.frames);
  free(loaded->areas);
}

static void release(void *annex) {
  Store *store = annex;
  tb_array_each (loaded, &store->all) {
    release_tiles(loaded);
    free(loaded->path);
  }
  tb_array_free(&store->all);
  tb_map_free(&store->by_path);
}

static const TbAnnexType STORE = {.size = sizeof(Store), .release = release};

static LoadedTiles *find(TbWorld *world, const char *path) {
  Store *store = tb_world_annex(world, &STORE);
  int index = path ? tb_map_get_name(&store->by_path, path) : TB_NONE;
  return index == TB_NONE ? NULL : &store->all.items[index];
}

static int by_place(const void *first, const void *second) {
  const TbCell *a = first, *b = second;
  return a->row != b->row ? tb_compare(a->row, b->row) : tb_compare(a->column, b->column);
}

void tb_cells_sort(TbCells *cells) { tb_array_sort(cells, by_place); }

int tb_cells_seek(const TbCells *cells, int column, int row) {
  int low = 0, high = cells->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (by_place(&cells->items[middle], &(TbCell){column, row, 0}) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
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

static TbRectangle measure(const TbWorld *world, const TbTiles *tiles, const TbCells *cells) {
  double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
  tb_array_each (cell, cells) {
    const TbTileFrame *frame = tb_tiles_frame(world, tiles, cell->gid);
    if (!frame) continue;
    TbRectangle place = tb_tiles_place(tiles, cell, frame);
    left = tb_min(left, place.x);
    top = tb_min(top, place.y);
    right = tb_max(right, place.x + place.width);
    bottom = tb_max(bottom, place.y + place.height);
  }
  return left < right ? (TbRectangle){left, top, right - left, bottom - top} : (TbRectangle){0};
}

static void *copy_items(const void *items, int count, size_t size) {
  return tb_pools_copy(NULL, items, (size_t)count * size);
}

void tb_world_set_tiles(TbWorld *world, const char *path, const TbTiles *tiles) {
  if (!find(world, path)) {
    Store *store = tb_world_annex(world, &STORE);
    tb_array_push(&store->all, (LoadedTiles){.path = tb_copy_text(path)});
    tb_map_put_name(&store->by_path, store->all.items[store->all.count - 1].path, store->all.count - 1);
  }
  LoadedTiles *loaded = find(world, path);
  release_tiles(loaded);
  loaded->tiles = *tiles;
  loaded->tiles.frames = copy_items(tiles->frames, tiles->frame_count, sizeof(TbTileFrame));
  loaded->tiles.layers = copy_items(tiles->layers, tiles->layer_count, sizeof(TbCells));
  loaded->areas = tb_alloc(((size_t)tiles->layer_count + 1) * sizeof(TbRectangle));
  for (int i = 0; i < tiles->layer_count; i++) {
    const TbCells *cells = &tiles->layers[i];
    loaded->tiles.layers[i].items = copy_items(cells->items, cells->count, sizeof(TbCell));
    loaded->areas[i] = measure(world, tiles, cells);
  }
}

const TbTiles *tb_world_tiles(TbWorld *world, const char *path) {
  LoadedTiles *loaded = find(world, path);
  return loaded ? &loaded->tiles : NULL;
}

bool tb_tile_layer_area(TbWorld *world, TbEntity entity, TbRectangle *area) {
  const TbTileLayer *layer = tb_entity_trait(world, entity, TB_TILE_LAYER);
  const LoadedTiles *loaded = layer ? find(world, layer->map) : NULL;
  if (!loaded || layer->index >= loaded->tiles.layer_count) return false;
  *area = loaded->areas[(int)layer->index];
  return area->width > 0;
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
