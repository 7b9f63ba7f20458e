// A way through a mesh: the polygons that it crosses, and the shortest line through them.
#pragma once

#include "physics/navigation/navmesh.h"

typedef TB_ARRAY(TbPolyRef) TbPolyRefs;

typedef struct TbCorridor {
  TbPolyRefs polygons;
  TB_ARRAY(TbWaypoint) corners; // with both ends
  double length;
} TbCorridor;

// Finds the corners of its polygons, which it changes wherever the line would bend on open ground.
void tb_corridor_tighten(TbCorridor *corridor, TbNavmesh *mesh, TbVec3 from, TbVec3 to);
