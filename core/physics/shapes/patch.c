#include "physics/shapes/patch.h"

// Points nearer each other than this add nothing, in metres.
#define SAME_POINT 1e-4

// How much a point would add to those chosen so far.
static double spread(const TbPatch *patch, TbVec3 position) {
  TbVec3 first = patch->points[0].position, offset = tb_reject(tb_sub(position, first), patch->normal);
  if (patch->count == 1) return tb_length(offset);
  TbVec3 edge = tb_sub(patch->points[1].position, first);
  TbVec3 side = tb_unit_or(tb_cross(patch->normal, edge), TB_ZERO);
  if (patch->count == 2) return fabs(tb_dot(offset, side));
  // The fourth is the one farthest outside the triangle.
  double outside = 0, winding = tb_dot(tb_sub(patch->points[2].position, first), side) > 0 ? 1 : -1;
  for (int i = 0; i < 3; i++) {
    TbVec3 from = patch->points[i].position, along = tb_sub(patch->points[(i + 1) % 3].position, from);
    outside = tb_max(outside, winding * tb_dot(tb_sub(position, from),
                                               tb_unit_or(tb_cross(along, patch->normal), TB_ZERO)));
  }
  return outside;
}

void tb_patch_choose(TbPatch *patch, const TbPatchPoint *points, int count, int dimensions) {
  // The deepest may lie anywhere on a level face, so among equals the one farthest from the middle comes
  // first.
  double deepest = INFINITY, farthest = -1;
  TbVec3 middle = TB_ZERO;
  for (int i = 0; i < count; i++) {
    deepest = tb_min(deepest, points[i].separation);
    middle = tb_lerp(middle, points[i].position, 1.0 / (i + 1));
  }
  for (int i = 0; i < count; i++) {
    double distance = tb_length_squared(tb_sub(points[i].position, middle));
    if (points[i].separation > deepest + 1e-3 || distance <= farthest) continue;
    farthest = distance;
    patch->points[0] = points[i];
  }
  for (patch->count = 1; patch->count < 2 * (dimensions - 1); patch->count++) {
    double best = 0;
    TbPatchPoint chosen;
    for (int i = 0; i < count; i++) {
      // A point that touches is worth more than one a little farther out that does not.
      double width = spread(patch, points[i].position),
             score = width / (1 + 50 * (points[i].separation - deepest));
      if (width < SAME_POINT || score <= best) continue;
      best = score;
      chosen = points[i];
    }
    if (best == 0) break;
    patch->points[patch->count] = chosen;
  }
}

void tb_patches_merge(TbPatches *patches, int dimensions) {
  int kept = 0;
  for (int i = 0; i < patches->count; i++) {
    const TbPatch *patch = &patches->items[i];
    TbPatch *twin = patches->items;
    while (twin < patches->items + kept && (tb_dot(twin->normal, patch->normal) < 1 - 1e-6 ||
                                            !tb_within(tb_sub(twin->lead, patch->lead), 1e-6)))
      twin++;
    if (twin == patches->items + kept) {
      patches->items[kept++] = *patch;
      continue;
    }
    TbPatchPoint points[2 * TB_MAX_POINTS];
    for (int p = 0; p < twin->count; p++) points[p] = twin->points[p];
    for (int p = 0; p < patch->count; p++) points[twin->count + p] = patch->points[p];
    tb_patch_choose(twin, points, twin->count + patch->count, dimensions);
  }
  patches->count = kept;
}
