// The search for a way through a mesh.
#pragma once

#include "physics/navigation/corridor.h"

// Leads from `start`, which is on the mesh, to `end`. Where no way does, or `end` is on no polygon, the
// corridor leads as near as it can and `is_whole` is false. It lasts until the world's next search.
const TbCorridor *tb_navmesh_search(TbNavmesh *mesh, TbWaypoint start, TbWaypoint end, bool *is_whole);
