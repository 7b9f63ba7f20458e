// Tiled maps. The runtime's importer reads one, makes its entities, and leaves its tiles here to be drawn.
#pragma once

#include "tumble/image.h"
#include "tumble/renderable.h"
#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbTilemap {
  char *path, *loaded;
  bool is_preview;
  TbRectangle area;
  double columns, rows, tile_width, tile_height;
  TbColor background;
  TbValue *properties;
} TbTilemap;

typedef struct TbTileLayer {
  char *map;
  double index;
} TbTileLayer;

typedef enum TbTextAlign { TB_TEXT_START, TB_TEXT_MIDDLE, TB_TEXT_END } TbTextAlign;

typedef struct TbMapObject {
  char *name, *kind, *layer;
  double width, height;
  TbTable points;
  TbValue *properties;
  char *map;
  double tile;
  char *text;
  double text_size;
  TbTextAlign align[2];
  bool wraps, is_bold;
} TbMapObject;

/// The top bits of a gid, counted from the lowest. The diagonal flip comes first.
enum { TB_GID_BITS = 28, TB_GID_DIAGONAL_BIT = 29, TB_GID_FLIP_Y_BIT = 30, TB_GID_FLIP_X_BIT = 31 };

/// A cell that is not empty.
typedef struct TbCell {
  int32_t column, row;
  uint32_t gid;
} TbCell;

typedef struct TbCells {
  TbCell *items; ///< by row, then by column
  int count;
} TbCells;

/// How a tile looks. One that is animated has several frames.
typedef struct TbTileFrame {
  uint32_t gid;
  double end; ///< milliseconds into the animation; infinite for a frame that it stops on
  const TbImage *image;
  TbColor color_key;
  TbRectangle region; ///< of the image
  double size[2];
  double offset[2]; ///< of its box's bottom left corner from its cell's
  double inset[2];  ///< from each side of that box
} TbTileFrame;

typedef struct TbTiles {
  double cell_size[2];
  bool is_reversed[2]; ///< cells are drawn leftward, and upward
  TbTileFrame *frames; ///< by gid, then by time
  TbCells *layers;
  int frame_count, layer_count;
} TbTiles;

/// One of the extensions that mark a file as a map, without its dot, or NULL past the last.
TB_API const char *tb_map_extension(int index);

/// As tb_scene_load, but a Tiled map becomes an entity with the id "map" that previews it.
TB_API bool tb_scene_or_map_load(TbWorld *world, const char *path);

/// The XML or JSON file at a path in the game's folder, to be freed. An XML element becomes an object with
/// "tag", "line", "attributes", "children" and "text".
TB_API TbValue *tb_world_read_document(TbWorld *world, const char *path);
/// Decodes base64 that must hold exactly `count` gids. `compression` is "", "zlib", "gzip" or "zstd".
TB_API bool tb_gids_unpack(TbWorld *world, const char *text, const char *compression, uint32_t *gids,
                           int count);
TB_API void tb_cells_sort(TbCells *cells);
/// The index of the first cell that is not before this place.
TB_API int tb_cells_seek(const TbCells *cells, int column, int row);

/// Keeps a copy of a map's tiles under its path, in place of any that were there.
TB_API void tb_world_set_tiles(TbWorld *world, const char *path, const TbTiles *tiles);
/// NULL unless that map has been loaded.
TB_API const TbTiles *tb_world_tiles(TbWorld *world, const char *path);
/// The frame that a gid, with or without flips, shows at the world's time. NULL if it has none.
TB_API const TbTileFrame *tb_tiles_frame(const TbWorld *world, const TbTiles *tiles, uint32_t gid);
/// What a cell covers when it shows that frame, in the units of its layer.
TB_API TbRectangle tb_tiles_place(const TbTiles *tiles, const TbCell *cell, const TbTileFrame *frame);
/// What an entity's TileLayer covers, in its own units. False if it has none, or no tiles.
TB_API bool tb_tile_layer_area(TbWorld *world, TbEntity entity, TbRectangle *area);

/// Copies the read-only fields of `facts` to the entity's Tilemap, and marks its path as loaded.
TB_API void tb_tilemap_describe(TbWorld *world, TbEntity entity, const TbTilemap *facts);
