// Cuts a face of any number of corners into triangles.
#pragma once

#include "base/maths/maths.h"
#include "base/memory.h"

// Appends `count` - 2 triangles, as indices into `points`, wound as those are. The face may be concave, and
// need not be flat. Returns how many times a corner was tested against a triangle, which is 0 if it is
// convex.
double tb_triangulate(const TbVec3 *points, int count, TbInts *triangles);
