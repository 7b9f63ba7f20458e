// Chipmunk's shapes, narrowphase and rays. A shape has no body; it is placed anew for each question.
#include "providers/chipmunk/backend.h"

TbShape *tb_chipmunk_create_shape(TbBackend *backend, const TbGeometry *geometry) {
  (void)backend;
  if (geometry->kind == TB_SHAPE_BALL) return (TbShape *)cpCircleShapeNew(NULL, geometry->radius, cpvzero);
  return (TbShape *)cpBoxShapeNew(NULL, 2 * geometry->half_size.x, 2 * geometry->half_size.y, 0);
}

void tb_chipmunk_destroy_shape(TbBackend *backend, TbShape *shape) {
  (void)backend;
  cpShapeFree((cpShape *)shape);
}

TbMass tb_chipmunk_weigh(TbBackend *backend, TbShape *shape) {
  (void)backend;
  struct cpShapeMassInfo info = ((cpShape *)shape)->massInfo;
  return (TbMass){info.area, from_cp(info.cog), tb_mat3_diagonal(tb_vec3(0, 0, info.area * info.i))};
}

static cpShape *place(TbShape *shape, TbVec3 position, TbQuat rotation) {
  double cosine = 1 - 2 * rotation.z * rotation.z, sine = 2 * rotation.z * rotation.w;
  cpShapeUpdate((cpShape *)shape, cpTransformNew(cosine, sine, -sine, cosine, position.x, position.y));
  return (cpShape *)shape;
}

static cpFloat *rounding_of(cpShape *shape) {
  return shape->klass->type == CP_CIRCLE_SHAPE ? &((cpCircleShape *)shape)->r : &((cpPolyShape *)shape)->r;
}

void tb_chipmunk_collide(TbBackend *backend, const TbPlacedShape *a, const TbPlacedShape *b, double margin,
                         TbPatches *patches) {
  (void)backend;
  // Working around b keeps the precision far from the origin. Chipmunk starts its search from the line
  // between the centres, and finds no normal if there is none.
  TbVec3 origin = b->pose.position, offset = tb_sub(a->pose.position, origin);
  cpShape *first =
      place(a->shape, tb_within(offset, 1e-12) ? tb_vec3(1e-10, 0, 0) : offset, a->pose.rotation);
  cpShape *second = place(b->shape, TB_ZERO, b->pose.rotation);

  // Chipmunk reports only overlaps, so one shape is padded by the margin for the length of the call.
  struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
  cpFloat *rounding = rounding_of(first), unpadded = *rounding;
  *rounding += margin;
  struct cpCollisionInfo info = cpCollide(first, second, 0, points);
  *rounding = unpadded;
  if (info.count == 0) return;
  // Against a circle, Chipmunk moves a polygon's point inward by its rounding, where it should go outward.
  if (info.a->klass->type == CP_CIRCLE_SHAPE && info.b->klass->type == CP_POLY_SHAPE)
    points[0].r2 =
        cpvsub(points[0].r2,
               cpvmult(info.n, 2 * (*rounding_of((cpShape *)info.b) + (info.b == first ? margin : 0))));

  TbPatch *patch = tb_array_add(patches);
  patch->normal = tb_scale(from_cp(info.n), info.a == first ? 1 : -1);
  patch->count = info.count;
  for (int i = 0; i < info.count; i++) {
    TbVec3 padded_middle = tb_add(origin, from_cp(cpvlerp(points[i].r1, points[i].r2, 0.5)));
    patch->points[i].position = tb_add_scaled(padded_middle, patch->normal, -margin / 2);
    patch->points[i].separation = cpvdot(cpvsub(points[i].r2, points[i].r1), info.n) + margin;
  }
}

TbRayResult tb_chipmunk_raycast(TbBackend *backend, TbShape *shape, const TbRay *ray, TbRayHit *hit) {
  (void)backend;
  const cpShape *placed = place(shape, TB_ZERO, TB_NO_ROTATION);
  cpVect start = to_cp(ray->origin), end = to_cp(tb_add_scaled(ray->origin, ray->direction, ray->length));
  if (cpBBContainsVect(placed->bb, start) && cpShapePointQuery(placed, start, NULL) < 0)
    return TB_RAY_STARTS_INSIDE;
  // cpShapeSegmentQuery would count a start on the surface as inside, whichever way the ray points.
  cpSegmentQueryInfo info = {.alpha = INFINITY};
  placed->klass->segmentQuery(placed, start, end, 0, &info);
  if (!info.shape || !(cpvdot(info.normal, to_cp(ray->direction)) < 0)) return TB_RAY_MISSES;
  *hit = (TbRayHit){info.alpha * ray->length, from_cp(info.normal)};
  return TB_RAY_HITS;
}
