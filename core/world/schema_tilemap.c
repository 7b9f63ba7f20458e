// The fields of tile maps.
#include "tumble/tilemap.h"
#include "world/schema_rows.h"

// clang-format off
#define TRAIT TbTilemap
const TbField tb_tilemap_fields[] = {
  FIELD(FILE, "path", path, "A Tiled map, as TMX or JSON.", BOTH),
  END,
};
#undef TRAIT

#define TRAIT TbTileLayer
const TbField tb_tile_layer_fields[] = {
  FIELD(TEXT, "name", name, "The layer's name in its map.", BOTH),
  END,
};
// clang-format on
