// Where two pieces touch, or nearly do, across one plane.
#pragma once

#include "base/memory.h"
#include "physics/shapes/piece.h"

// Of a manifold, and of those that they are chosen from.
enum { TB_MAX_POINTS = 4, TB_MAX_CANDIDATE_POINTS = 2 * TB_MAX_FEATURE_POINTS + 3 };

typedef struct TbRawPoint {
  TbVec3 position;   // midway between the two surfaces
  double separation; // negative where they overlap
} TbRawPoint;

typedef struct TbRawManifold {
  TbVec3 normal; // from the first piece to the second
  int count;
  TbRawPoint points[TB_MAX_POINTS];
  TbVec3 lead; // how far the second piece had been moved ahead; providers leave this alone
} TbRawManifold;

typedef TB_ARRAY(TbRawManifold) TbRawManifolds;

static inline double tb_raw_manifold_separation(const TbRawManifold *raw) {
  double least = INFINITY;
  for (int i = 0; i < raw->count; i++) least = tb_min(least, raw->points[i].separation);
  return least;
}

// Gives a raw manifold, whose normal is set, the deepest of some points and those that span the most with it:
// at most 2 in 2D and 4 in 3D.
void tb_raw_manifold_reduce(TbRawManifold *raw, const TbRawPoint *points, int count, int dimensions);
// Joins raw manifolds that face the same way, such as those of a box on several triangles of a flat mesh.
void tb_raw_manifolds_merge(TbRawManifolds *raw_manifolds, int dimensions);

// Any two 3D pieces: the normal from GJK and EPA, and the points by clipping the features that face each
// other. For a provider whose library gives a pair too few points to rest on. False if they are over `margin`
// apart.
bool tb_collide_by_features(const TbPlacedPiece *a, const TbPlacedPiece *b, double margin, TbWarmStart *start,
                            TbRawManifold *raw);
