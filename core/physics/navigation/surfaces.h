// The static colliders of every shape, as the triangles that Recast takes.
#pragma once

#include "physics/state/state.h"

// In metres from the origin, on each axis. Detour's floats still hold a millimetre there.
#define TB_NAVIGATION_REACH 1e4

// Lists the solid static fixtures that a walker would hit and that may reach into `bounds`, in creation
// order.
typedef TB_ARRAY(const TbFixture *) TbSolids;
void tb_solids_find(TbSolids *solids, TbSpace *space, TbBounds bounds, uint32_t groups, uint32_t mask);
// Equal for lists that give the same triangles.
uint64_t tb_solids_digest(const TbSolids *solids);

typedef struct TbSurfaces {
  TbBounds bounds;     // they are cut to this, across the map
  double tolerance;    // how far a facet may be from a round shape
  double slope_cosine; // of the steepest ground
  TB_ARRAY(float) points;
  TB_ARRAY(uint8_t) is_ground;
  double lowest, highest; // of the ground
} TbSurfaces;

// Replaces its triangles.
void tb_surfaces_gather(TbSurfaces *surfaces, const TbSolids *solids);
void tb_surfaces_release(TbSurfaces *surfaces);
