// Equal colliders share one geometry, so a mesh is prepared once however many use it.
#pragma once

#include "physics/state/state.h"

// Each geometry that is taken must be given back. `mesh` is a path, or NULL.
TbGeometry *tb_geometry_take(TbSpace *space, const TbCollider *collider, TbMeshPart part, TbVec3 scale);
void tb_geometry_give_back(TbSpace *space, TbGeometry *geometry);
