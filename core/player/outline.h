// 2D shapes as loops of points, ready to be filled.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "tumble/traits.h"

typedef TB_ARRAY(TbVec3) TbOutline;

// Replaces the outline with a shape's, about the origin. Sizes are in pixels, which sets how fine curves are.
void tb_outline_trace(TbOutline *outline, TbShapeKind shape, TbVec3 half_size);
void tb_outline_place(TbOutline *outline, TbPose pose);
