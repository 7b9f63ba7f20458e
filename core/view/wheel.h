// How a Wheel3D looks when its Renderable3D names no shape or mesh.
#pragma once

#include "view/drawable.h"

// If the last of a 3D list is such a wheel, makes it a tyre and adds a spoke.
void tb_drawables_dress_wheel(TbDrawables *list, TbWorld *world);
