// Recast's share: from triangles to the data of one of Detour's tiles.
#pragma once

#include "physics/navigation/recast/recast.h"

struct TbTileData {
  unsigned char *bytes; // for dtFree; null where there is no ground
  int size;
};

// False if the tile is too intricate.
bool tb_recast_build_tile(const TbVoxels &voxels, const TbTileSurfaces &surfaces, TbTileData &data);
