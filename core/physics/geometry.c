#include "physics/geometry.h"

#include "world/world.h"

// A scale may pass through zero as it animates, and neither library accepts a shape with no size.
static double sane(double length) { return tb_clamp(length, 1e-5, TB_MAX_SIZE); }

TbGeometry tb_geometry_make(const TbCollider *collider, TbVec3 scale, int dimensions, bool *distorted) {
  TbGeometry geometry = {.kind = collider->shape};
  TbVec3 size = tb_abs(dimensions == 2 ? tb_vec3(scale.x, scale.y, scale.y) : scale);
  TbVec3 reach = tb_times(collider->half_size, size);
  *distorted = false;
  if (geometry.kind == TB_SHAPE_BALL) {
    double largest = tb_max(size.x, tb_max(size.y, size.z));
    *distorted = tb_min(size.x, tb_min(size.y, size.z)) < largest * (1 - 1e-6);
    geometry.radius = sane(collider->radius * largest);
    reach = tb_splat(geometry.radius);
  }
  geometry.half_size = tb_vec3(sane(reach.x), sane(reach.y), dimensions == 2 ? 0 : sane(reach.z));
  geometry.bounds = tb_bounds_around(TB_ZERO, geometry.half_size);
  return geometry;
}
