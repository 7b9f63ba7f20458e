// Where two pieces touch, or nearly do, across one plane.
#pragma once

#include "base/memory.h"
#include "physics/shapes/piece.h"

enum { TB_MAX_POINTS = 4 };

typedef struct TbPatchPoint {
  TbVec3 position;   // midway between the two surfaces
  double separation; // negative where they overlap
} TbPatchPoint;

typedef struct TbPatch {
  TbVec3 normal; // from the first piece to the second
  int count;
  TbPatchPoint points[TB_MAX_POINTS];
  TbVec3 lead; // how far the second piece had been moved ahead; providers leave this alone
} TbPatch;

typedef TB_ARRAY(TbPatch) TbPatches;

static inline double tb_patch_separation(const TbPatch *patch) {
  double least = INFINITY;
  for (int i = 0; i < patch->count; i++) least = tb_min(least, patch->points[i].separation);
  return least;
}

// Gives a patch, whose normal is set, the deepest of some points and those that span the most with it:
// at most 2 in 2D and 4 in 3D.
void tb_patch_choose(TbPatch *patch, const TbPatchPoint *points, int count, int dimensions);
// Joins patches that face the same way, such as those of a box on several triangles of a flat mesh.
void tb_patches_merge(TbPatches *patches, int dimensions);

// Any two 3D pieces: the normal from GJK and EPA, and the points by clipping the features that face each
// other. For a provider whose library gives a pair too few points to rest on. False if they are over `margin`
// apart.
bool tb_patch_from_features(const TbPlacedPiece *a, const TbPlacedPiece *b, double margin, TbPatch *patch);
