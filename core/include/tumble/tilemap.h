// Tile layers and Tiled maps. The runtime's importer reads maps and tilesets, makes a map's entities, and
// tells the core how each tile looks and collides.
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

/// A grid with no edges. All zero is an empty one.
typedef struct TbCells {
  struct TbChunks *chunks;
  double count; ///< of those that are filled
} TbCells;

typedef struct TbTileLayer {
  char *tileset;
  double tile_size[2];
  bool is_solid;
  TbValue *properties, *terrains;
  TbCells cells;
  char *map;
  double index;
  TbValue *first_ids;
  double solid_digest;
} TbTileLayer;

/// Each pair is along X and Y.
typedef struct TbTileCollider {
  double first[2], last[2]; ///< of its cells
  double low[2], high[2];   ///< its edges, in its layer
  double kind;
} TbTileCollider;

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

/// No column or row is farther from 0.
enum { TB_MAX_CELL = 2000000000 };

/// Both ends count. Each pair is a column and a row.
typedef struct TbCellRange {
  int first[2], last[2];
} TbCellRange;

typedef struct TbCellList {
  TbCell *items;
  int count, capacity;
} TbCellList;

/// How many cells hold a gid.
typedef struct TbTally {
  uint32_t gid;
  int count;
} TbTally;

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
  bool is_reversed[2];  ///< cells are drawn leftward, and upward
  TbRectangle reach[2]; ///< what any tile in the cell at 0, 0 may cover: with no diagonal flip, and with any
  TbTileFrame *frames;  ///< by gid, then by time
  int frame_count;
} TbTiles;

/// One collision shape of a tile.
typedef struct TbStamp {
  TbValue *definition;    ///< of its collider's entity. That of a box has no size
  double low[2], high[2]; ///< a box's edges, or another shape's place in both, from the top left of its cell
  bool is_box;            ///< an upright rectangle, or a level or upright line
  bool stacks;            ///< it may join the boxes above and below it
  double cost;            ///< of each collider that is made from it
} TbStamp;

/// The stamps of each gid, for layers whose tiles collide alike. It belongs to no world.
typedef struct TbStamps TbStamps;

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
/// Cells in the form that a scene gives to TileLayer.cells, to be freed. It sorts them.
TB_API TbValue *tb_cells_describe(TbCell *cells, int count);

/// Begins the tiles of a map or a tileset afresh, with no frames.
TB_API void tb_world_set_tiles(TbWorld *world, const char *source, const TbTiles *tiles);
/// Sets the frames of one gid.
TB_API void tb_world_add_tile(TbWorld *world, const char *source, const TbTileFrame *frames, int count);
/// NULL unless they have been set.
TB_API const TbTiles *tb_world_tiles(TbWorld *world, const char *source);
/// What names a layer's tiles: its map, or its tileset and tile size as in "cave.png?16x16". The text lasts
/// until the next call.
TB_API const char *tb_tile_layer_source(TbWorld *world, TbEntity entity);
/// The frame that a gid, with or without flips, shows at the world's time. NULL if it has none.
TB_API const TbTileFrame *tb_tiles_frame(const TbWorld *world, const TbTiles *tiles, uint32_t gid);
/// What a cell covers when it shows that frame, in the units of its layer.
TB_API TbRectangle tb_tiles_place(const TbTiles *tiles, const TbCell *cell, const TbTileFrame *frame);
/// What an entity's TileLayer covers, in its own units. False if it has none, or no tiles.
TB_API bool tb_tile_layer_area(TbWorld *world, TbEntity entity, TbRectangle *area);

TB_API TbStamps *tb_stamps_create(double cell_width, double cell_height);
TB_API void tb_stamps_destroy(TbStamps *stamps);
/// Once for each gid, with its flips. It copies the definitions.
TB_API void tb_stamps_add(TbStamps *stamps, uint32_t gid, const TbStamp *items, int count);

// The entity of each call below must have a TileLayer.

/// 0 if the cell is empty.
TB_API uint32_t tb_tile_layer_get(const TbWorld *world, TbEntity entity, int column, int row);
/// Those in a range that are filled, row by row. The list lasts until the next call.
TB_API TbCellList *tb_tile_layer_cells(TbWorld *world, TbEntity entity, const TbCellRange *range);
/// Changes a cell, and the colliders round it. `stamps` must have both the old gid and the new.
TB_API bool tb_tile_layer_set(TbWorld *world, TbEntity entity, const TbStamps *stamps, int column, int row,
                              uint32_t gid);
/// Each gid that it holds, and then one of 0. The list lasts until the next call.
TB_API const TbTally *tb_tile_layer_tally(TbWorld *world, TbEntity entity);
/// Takes on the colliders that a layer has, and brings them up to date if its cells or their stamps have
/// changed. It takes their cost from `allowance`, and makes none if that leaves it under 0.
TB_API bool tb_tile_layer_build(TbWorld *world, TbEntity entity, const TbStamps *stamps, double *allowance);
/// A collider that a layer no longer needs, for the caller to destroy, or TB_NO_ENTITY once there are no
/// more.
TB_API TbEntity tb_world_next_spent_collider(TbWorld *world);

/// Changes just the cells that differ between two values of TileLayer.cells. It leaves the colliders for
/// tb_tile_layer_build.
TB_API bool tb_tile_layer_merge(TbWorld *world, TbEntity entity, const TbValue *before, const TbValue *after);

/// Copies the read-only fields of `facts` to the entity's Tilemap, and marks its path as loaded.
TB_API void tb_tilemap_describe(TbWorld *world, TbEntity entity, const TbTilemap *facts);
