// What a 3D view takes in. It has no far plane, and the near one is not worth testing.
#pragma once

#include "view/lens.h"

// The inward normals of the view's four sides, which all pass through the eye.
typedef struct TbFrustum {
  TbVec3 sides[4];
} TbFrustum;

static inline TbFrustum tb_frustum_of(const TbView3D *view) {
  TbFrustum frustum;
  for (int i = 0; i < 4; i++) {
    TbVec3 across = tb_scale(i < 2 ? view->axes.x : view->axes.y, i % 2 ? 1 : -1);
    frustum.sides[i] = tb_add_scaled(across, view->axes.z, i < 2 ? -view->spread.x : -view->spread.y);
  }
  return frustum;
}

// The bounds are from the eye.
static inline bool tb_frustum_reaches(const TbFrustum *frustum, TbBounds bounds) {
  TbVec3 middle = tb_add(bounds.high, bounds.low), size = tb_sub(bounds.high, bounds.low);
  for (int i = 0; i < 4; i++)
    if (tb_dot(middle, frustum->sides[i]) + tb_dot(size, tb_abs(frustum->sides[i])) < 0) return false;
  return true;
}
