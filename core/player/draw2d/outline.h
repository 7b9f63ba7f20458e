// 2D shapes as runs of points, ready to be filled. Sizes are in pixels, which sets how fine curves are.
#pragma once

#include "view/drawable.h"

typedef TB_ARRAY(TbVec3) TbOutline;

// Each replaces the outline. It is a loop, unless the shape is a polyline.
void tb_outline_trace(TbOutline *outline, const TbShapeView *shape, TbPose pose);
// One of the shape's convex pieces.
void tb_outline_trace_piece(TbOutline *outline, const TbShapeView *shape, int piece, TbPose pose);
// A rectangle with round corners, whose radius is at most half its shorter side.
void tb_outline_trace_rounded(TbOutline *outline, TbBounds area, double radius);

// All that a line this wide along it may cover, with its corners and its smooth edge.
TbBounds tb_outline_reach(const TbOutline *outline, double width);
