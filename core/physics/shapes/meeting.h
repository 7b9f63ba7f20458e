// Questions about two whole shapes, answered piece by piece.
#pragma once

#include "physics/shapes/geometry.h"
#include "physics/shapes/gjk.h"

// Visits each piece of `a`, swept by `travel`, with each piece of `b` that may come within `margin` of it.
// At most one of the two may be a plane.
typedef void TbMeetingVisitor(void *context, const TbPlacedPiece *a, int index_a, const TbPlacedPiece *b,
                              int index_b);
void tb_shapes_visit(const TbPlacedShape *a, TbVec3 travel, const TbPlacedShape *b, double margin,
                     TbMeetingVisitor *visit, void *context);

// The distance from a piece to a shape, or infinity if it is over `reach`. Skips the piece numbered `except`.
double tb_shape_distance(const TbPlacedShape *shape, int except, const TbPlacedPiece *piece, double reach);
bool tb_shapes_overlap(const TbPlacedShape *a, const TbPlacedShape *b);
// The first impact of any two pieces. It starts inside if any two do, and then `impact` is that of the rest,
// with an infinite distance if they have none.
TbCastResult tb_shapes_cast(const TbPlacedShape *mover, TbVec3 direction, double length,
                            const TbPlacedShape *target, TbImpact *impact);
// The same, with only the impacts that `sift` passes, as it leaves them. `index` is the target's piece.
typedef bool TbImpactSieve(void *context, const TbPlacedPiece *mover, const TbPlacedPiece *target, int index,
                           TbImpact *impact);
TbCastResult tb_shapes_cast_sifted(const TbPlacedShape *mover, TbVec3 direction, double length,
                                   const TbPlacedShape *target, TbImpactSieve *sift, void *context,
                                   TbImpact *impact);
