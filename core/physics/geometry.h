// A collider's shape as it is simulated: in metres, with the entity's scale applied.
#pragma once

#include "base/maths.h"
#include "tumble/traits.h"

typedef struct TbGeometry {
  TbShapeKind kind;
  TbVec3 half_size; // of a box; z is 0 in 2D
  double radius;    // of a ball
  TbBounds bounds;  // in its own axes
} TbGeometry;

// Mass, and inertia about the centre of mass. 2D uses only inertia.z.z.
typedef struct TbMass {
  double mass;
  TbVec3 center;
  TbMat3 inertia;
} TbMass;

// `scale` turns the collider's lengths into metres. Sets `distorted` if a round shape cannot follow it.
TbGeometry tb_geometry_make(const TbCollider *collider, TbVec3 scale, int dimensions, bool *distorted);

static inline TbBounds tb_geometry_bounds(const TbGeometry *geometry, TbPose pose) {
  if (geometry->kind == TB_SHAPE_BALL) return tb_bounds_around(pose.position, geometry->bounds.high);
  return tb_bounds_place(geometry->bounds, pose);
}
