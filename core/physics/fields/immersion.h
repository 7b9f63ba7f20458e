// How much of a convex piece lies in each of some sensors, and where.
#pragma once

#include "physics/shapes/geometry.h"

// All points whose dot product with `normal` is at most `offset`.
typedef struct TbHalfSpace {
  TbVec3 normal;
  double offset;
} TbHalfSpace;

// A convex piece of a sensor, and what it holds.
typedef struct TbBasin {
  const void *owner;
  TbSpan walls; // those that cut the piece
  double depth; // of the piece's lowest point
  double volume;
  TbVec3 center;   // of that volume, in the world
  TbMat3 gyration; // its inertia about that, for each unit of mass
} TbBasin;

typedef struct TbImmersion {
  TbPlacedPiece piece;
  int dimensions;
  TbVec3 up;        // of unit length
  double tolerance; // a corner this near a wall is on it, as those that a split has made must be
  TB_ARRAY(TbBasin) basins;
  TB_ARRAY(TbHalfSpace) walls; // in the piece's own axes
} TbImmersion;

// Keeps the memory of the last use.
void tb_immersion_begin(TbImmersion *immersion, TbPlacedPiece piece);
// Where sensors overlap, the one that was added first holds that part.
void tb_immersion_add(TbImmersion *immersion, const TbPlacedShape *sensor, const void *owner);
// Fills in each basin's volume, centre and gyration. `geometry` is that of the piece.
void tb_immersion_measure(TbImmersion *immersion, const TbGeometry *geometry);
void tb_immersion_release(TbImmersion *immersion);
