// A convex piece cut into triangles in 2D, or tetrahedra in 3D.
#pragma once

#include "physics/shapes/piece.h"

// A 2D line is as thick as this, in metres, as it is for its mass.
#define TB_LINE_THICKNESS 0.01

// The visitor gets one corner more than there are dimensions, in the piece's own axes. A round piece gets
// facets, which lie evenly about `up` however it has rolled, so that they favour no angle.
typedef void TbSimplexVisitor(void *context, const TbVec3 *corners);
void tb_piece_visit_simplices(const TbPiece *piece, int dimensions, TbVec3 up, TbSimplexVisitor *visit,
                              void *context);
