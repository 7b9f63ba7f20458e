// Tiled maps and their layers of tiles.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbTilemap {
  char *path;
} TbTilemap;

typedef struct TbTileLayer {
  char *name;
} TbTileLayer;
