// The fields of tile maps, and of the entities that are made from them.
#include "tumble/tilemap.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbTilemap
const TbField tb_tilemap_fields[] = {
  FIELD(FILE, "path", path, "A Tiled map, as TMX or JSON. Writing another replaces the map's entities.",
        NAMES("map")),
  FIELD(TEXT, "loaded", loaded, "Set to the path once its entities are made. Clear it to make them afresh.", BOTH),
  FIELD(BOOL, "preview", is_preview, "Loading adds the background colour, and a camera that shows the whole map.", BOTH),
  FIELD(NUMBER, "left", area.x, "Where the map begins along X. Only an infinite map's is not 0.", READING("units")),
  FIELD(NUMBER, "top", area.y, "The same along Y.", READING("units")),
  FIELD(NUMBER, "width", area.width, "The map's width.", READING("units")),
  FIELD(NUMBER, "height", area.height, "Its height.", READING("units")),
  FIELD(NUMBER, "columns", columns, "Its width in cells.", READING("")),
  FIELD(NUMBER, "rows", rows, "Its height in cells.", READING("")),
  FIELD(NUMBER, "tileWidth", tile_width, "The width of a cell.", READING("units")),
  FIELD(NUMBER, "tileHeight", tile_height, "The height of a cell.", READING("units")),
  FIELD(COLOR, "background", background, "The map's background colour.", .read_only = true),
  FIELD(DATA, "properties", properties, "The map's custom properties.", .read_only = true),
  END,
};
#undef TRAIT

#define TRAIT TbTileLayer
#define TILE_SIZE RANGE(0, 1e6, "units"), WHEN("map=")
#define DIGEST KEPT, RANGE(0, 0x1p48, "")
const TbField tb_tile_layer_fields[] = {
  FIELD(FILE, "tileset", tileset, "A Tiled tileset, or an image whose tiles count from 0 along its rows.",
        NAMES("tileset"), WHEN("map=")),
  FIELD(INTEGER, "tileWidth", tile_size[0], "The width of a cell. 0 takes a Tiled tileset's own.", TILE_SIZE),
  FIELD(INTEGER, "tileHeight", tile_size[1], "Its height. 0 takes the tileset's own, or for an image the width.", TILE_SIZE),
  FIELD(BOOL, "solid", is_solid, "Tiles with no collision shapes of their own are solid all over.", BOTH),
  FIELD(DATA, "properties", properties, "For its colliders, as on a layer in Tiled: `friction`, `tags` and the like.", BOTH),
  FIELD(DATA, "terrains", terrains, "For `setTerrain`, besides the tileset's: `{ layout, first, joins }` by name.", BOTH),
  FIELD(CELLS, "cells", cells, "Its tiles, as a list of lines such as `\"0,3: 5 7*12 . 9\"`.", BOTH),
  FIELD(NUMBER, "tileCount", cells.count, "How many cells are filled.", READING("")),
  FIELD(TEXT, "map", map, "The Tiled map whose tilesets it uses, in place of `tileset`.", WHEN("tileset=")),
  FIELD(INTEGER, "index", index, "Which of that map's tile layers it is, from 0 at the back.", RANGE(0, 1e9, ""), WHEN("map")),
  FIELD(DATA, "firstIds", first_ids, "Where each of that map's tilesets begins among the numbers in `cells`.", WHEN("map")),
  FIELD(INTEGER, "solidDigest", solid_digest, "Tells whether saved colliders still fit the tiles.", DIGEST),
  END,
};
#undef TRAIT

#define TRAIT TbTileCollider
#define CELL KEPT, WITHIN(TB_MAX_CELL, "")
#define EDGE KEPT, WITHIN(TB_MAX_POSITION, "units")
const TbField tb_tile_collider_fields[] = {
  FIELD(INTEGER, "firstColumn", first[0], "The leftmost of the cells that it stands for.", CELL),
  FIELD(INTEGER, "firstRow", first[1], "The topmost.", CELL),
  FIELD(INTEGER, "lastColumn", last[0], "The rightmost.", CELL),
  FIELD(INTEGER, "lastRow", last[1], "The lowest.", CELL),
  FIELD(NUMBER, "left", low[0], "The left edge of a box, in its layer. Another shape has its place for each edge.", EDGE),
  FIELD(NUMBER, "top", low[1], "Its top edge.", EDGE),
  FIELD(NUMBER, "right", high[0], "Its right edge.", EDGE),
  FIELD(NUMBER, "bottom", high[1], "Its bottom edge.", EDGE),
  FIELD(INTEGER, "kind", kind, "The same for colliders that are alike enough to merge.", DIGEST),
  END,
};
#undef TRAIT

#define TRAIT TbMapObject
#define SIZE RANGE(0, TB_MAX_POSITION, "units")
static const TbChoice across[] = {{"left", 0}, {"center", 0}, {"right", 0}, END};
static const TbChoice down[] = {{"top", 0}, {"center", 0}, {"bottom", 0}, END};
const TbField tb_map_object_fields[] = {
  FIELD(TEXT, "name", name, "Its name in the map.", BOTH),
  FIELD(TEXT, "class", kind, "Its class.", BOTH),
  FIELD(TEXT, "layer", layer, "The name of its layer.", BOTH),
  FIELD(NUMBER, "width", width, "Its width in the map.", SIZE),
  FIELD(NUMBER, "height", height, "Its height.", SIZE),
  FIELD(POINTS, "points", points, "Of a polygon or a polyline, local to the entity.", ONLY_2D, .max = 10000),
  FIELD(DATA, "properties", properties, "Its custom properties, with those that it inherits.", BOTH),
  FIELD(TEXT, "map", map, "The path of the map that has its animated tile.", BOTH),
  FIELD(INTEGER, "tile", tile, "That tile's global id. It is drawn in place of the image, unless it is 0.",
        RANGE(0, (1 << TB_GID_BITS) - 1, "")),
  FIELD(TEXT, "text", text, "What a text object says. Its Renderable2D gives the colour.", BOTH),
  FIELD(NUMBER, "textSize", text_size, "The size of the letters.", DEFAULT(16), DRAWN_SIZE(1000, "units")),
  FIELD(CHOICE, "alignX", align[0], "Where the text lies across the object.", .choices = across),
  FIELD(CHOICE, "alignY", align[1], "The same, down it.", .choices = down),
  FIELD(BOOL, "bold", is_bold, "Whether the letters are bold.", BOTH),
  FIELD(BOOL, "wrap", wraps, "Whether lines break at the object's width.", BOTH),
  END,
};
// clang-format on
