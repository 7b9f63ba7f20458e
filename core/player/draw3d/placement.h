// Where a drawable's model goes, as the vertex shader is told it.
#pragma once

#include "player/draw3d/draw_list.h"

// Fills in the item's instance, bounds and distance. Returns the distance to its nearest point.
double tb_item_place(TbDrawItem *item, const TbRenderable *look, TbBounds local, const TbView3D *view);
// From the eye to a point in the model's axes.
double tb_instance_distance(const TbInstance *instance, TbVec3 local);
