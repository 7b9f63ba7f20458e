// Chipmunk's narrowphase, rays and mass. Its shapes are filled in anew for each question, and have no body.
#include "providers/chipmunk/backend.h"

typedef struct Shape {
  union {
    cpShape base;
    cpCircleShape circle;
    cpPolyShape polygon;
  };
  struct cpSplittingPlane planes[TB_MAX_CORNERS];
} Shape;

void tb_chipmunk_find_classes(Chipmunk *chipmunk) {
  Shape shape;
  chipmunk->circle_class = cpCircleShapeInit(&shape.circle, NULL, 1, cpvzero)->shape.klass;
  chipmunk->polygon_class = cpBoxShapeInit(&shape.polygon, NULL, 1, 1, 0)->shape.klass;
}

// A capsule is a rounded polygon with two corners.
static int list_corners(const TbPiece *piece, cpVect corners[TB_MAX_CORNERS]) {
  TbVec3 half = piece->half_size;
  int count = piece->kind == TB_SHAPE_CONVEX ? piece->count : piece->kind == TB_SHAPE_BOX ? 4 : 2;
  for (int i = 0; i < count; i++)
    corners[i] = piece->kind == TB_SHAPE_CONVEX
                     ? to_cp(piece->points[i])
                     : cpv(i < 2 ? half.x : -half.x, i == 1 || i == 2 ? half.y : -half.y);
  return count;
}

TB_INLINE const cpShape *fill(const Chipmunk *chipmunk, Shape *shape, const TbPlacedPiece *placed,
                              cpVect position, double margin) {
  const TbPiece *piece = &placed->piece;
  shape->base.hashid = 0;
  // Chipmunk reads only the centre of the bounds, to start its search from.
  shape->base.bb = cpBBNewForCircle(position, 0);
  if (piece->kind == TB_SHAPE_BALL) {
    shape->base.klass = chipmunk->circle_class;
    shape->circle.tc = position;
    shape->circle.r = piece->radius + margin;
    return &shape->base;
  }
  TbQuat q = placed->pose.rotation;
  cpVect corners[TB_MAX_CORNERS], rotation = cpv(1 - 2 * q.z * q.z, 2 * q.z * q.w), center = cpvzero;
  int count = list_corners(piece, corners);
  for (int i = 0, before = count - 1; i < count; before = i++) {
    static const cpVect box_normals[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    cpVect outward = piece->kind == TB_SHAPE_CONVEX
                         ? cpvnormalize(cpvrperp(cpvsub(corners[i], corners[before])))
                         : box_normals[count == 2 ? 3 - 2 * i : i];
    shape->planes[i] = (struct cpSplittingPlane){cpvadd(position, cpvrotate(corners[i], rotation)),
                                                 cpvrotate(outward, rotation)};
    center = cpvadd(center, shape->planes[i].v0);
  }
  shape->base.bb = cpBBNewForCircle(cpvmult(center, 1.0 / count), 0);
  shape->base.klass = chipmunk->polygon_class;
  shape->polygon.planes = shape->planes;
  shape->polygon.count = count;
  shape->polygon.r = tb_piece_padding(piece) + margin;
  return &shape->base;
}

// Filling in Chipmunk's shapes would cost several times what the answer does.
static bool collide_circles(const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                            TbRawManifold *raw) {
  cpVect offset = to_cp(tb_sub(b->pose.position, a->pose.position));
  double distance = cpvlength(offset), separation = distance - a->piece.radius - b->piece.radius;
  if (separation >= margin) return false;
  raw->normal = distance > 1e-100 ? from_cp(cpvmult(offset, 1 / distance)) : tb_axis(0);
  raw->count = 1;
  raw->points[0] = (TbRawPoint){
      tb_add_scaled(a->pose.position, raw->normal, a->piece.radius + separation / 2), separation};
  return true;
}

// `sign` is -1 if Chipmunk has swapped the shapes.
static void to_manifold(TbRawManifold *raw, const struct cpCollisionInfo *info, double sign, TbVec3 origin,
                        double margin) {
  struct cpContact *points = info->arr;
  // Against a circle, it moves a polygon's point inward by its rounding, where it should go outward.
  if (info->a->klass != info->b->klass)
    points[0].r2 = cpvsub(points[0].r2, cpvmult(info->n, 2 * ((const cpPolyShape *)info->b)->r));

  raw->normal = tb_scale(from_cp(info->n), sign);
  raw->count = info->count;
  for (int i = 0; i < info->count; i++) {
    TbVec3 padded_middle = tb_add(origin, from_cp(cpvlerp(points[i].r1, points[i].r2, 0.5)));
    raw->points[i].position = tb_add_scaled(padded_middle, raw->normal, -margin / 2);
    raw->points[i].separation = cpvdot(cpvsub(points[i].r2, points[i].r1), info->n) + margin;
  }
}

bool tb_chipmunk_collide(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                         TbWarmStart *start, TbRawManifold *raw) {
  if (a->piece.kind == TB_SHAPE_BALL && b->piece.kind == TB_SHAPE_BALL)
    return collide_circles(a, b, margin, raw);
  const Chipmunk *chipmunk = (Chipmunk *)backend;
  // Working around b keeps the precision far from the origin. Chipmunk reports only overlaps, so a is padded.
  TbVec3 origin = b->pose.position;
  cpVect offset = to_cp(tb_sub(a->pose.position, origin));
  Shape shapes[2];
  const cpShape *second = fill(chipmunk, &shapes[1], b, cpvzero, 0);
  struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
  // Where centres or corners coincide exactly, it finds a wrong normal or none. A hair's breadth gets round
  // that.
  for (int tries = 1; tries < 4; tries++) {
    const cpShape *first =
        fill(chipmunk, &shapes[0], a, cpvadd(offset, cpv(tries * 1e-10, tries * tries * 3e-11)), margin);
    struct cpCollisionInfo info = cpCollide(first, second, start && tries == 1 ? start->library : 0, points);
    if (start) start->library = info.id;
    if (info.count == 0) break;
    if (!(cpvlengthsq(info.n) > 0.5)) continue;
    to_manifold(raw, &info, info.b == second ? 1 : -1, origin, margin);
    return true;
  }
  return false;
}

// Chipmunk tests a polygon's sides one by one, so a ray that all but meets a corner can slip between two.
static bool grazes_corner(const cpPolyShape *polygon, const TbRay *ray) {
  for (int i = 0; i < polygon->count; i++) {
    cpVect offset = cpvsub(polygon->planes[i].v0, to_cp(ray->origin));
    if (fabs(cpvcross(offset, to_cp(ray->direction))) < 1e-7 + 1e-12 * cpvlengthsq(offset)) return true;
  }
  return false;
}

// Below 0 inside it. Chipmunk takes all of the line through a polygon of two corners to be inside.
static double distance_from(const cpShape *shape, cpVect point) {
  cpPointQueryInfo info;
  shape->klass->pointQuery(shape, point, &info);
  const cpPolyShape *polygon = (const cpPolyShape *)shape;
  if (shape->klass->type != CP_POLY_SHAPE || polygon->count > 2) return info.distance;
  return cpvdist(point, cpClosetPointOnSegment(point, polygon->planes[0].v0, polygon->planes[1].v0)) -
         polygon->r;
}

TbCastResult tb_chipmunk_raycast(TbBackend *backend, const TbPiece *piece, const TbRay *ray,
                                 TbImpact *impact) {
  Shape shape;
  const cpShape *filled = fill((Chipmunk *)backend, &shape, &(TbPlacedPiece){*piece, TB_ORIGIN}, cpvzero, 0);
  double distance = distance_from(filled, to_cp(ray->origin));
  bool is_polygon = piece->kind == TB_SHAPE_BOX || piece->kind == TB_SHAPE_CONVEX;
  // Nor does it see a surface that the ray starts on.
  if (fabs(distance) < 1e-7 || (is_polygon && grazes_corner(&shape.polygon, ray)))
    return tb_ray_by_gjk(piece, ray, impact);
  if (distance < 0) return TB_CAST_STARTS_INSIDE;
  cpSegmentQueryInfo info = {.alpha = INFINITY};
  filled->klass->segmentQuery(filled, to_cp(ray->origin),
                              to_cp(tb_add_scaled(ray->origin, ray->direction, ray->length)), 0, &info);
  if (!info.shape || !(cpvdot(info.normal, to_cp(ray->direction)) < 0)) return TB_CAST_MISSES;
  *impact = (TbImpact){info.alpha * ray->length, from_cp(info.normal), from_cp(info.point)};
  return TB_CAST_HITS;
}

static TbMass flat_mass(double area, cpVect center, double moment) {
  return (TbMass){area, from_cp(center), tb_mat3_diagonal(tb_vec3(0, 0, moment))};
}

static TbMass polygon_mass(const TbPiece *piece) {
  if (piece->count == 2) {
    const double thickness = 0.01; // a line has no area, and a dynamic one needs a mass
    cpVect a = to_cp(piece->points[0]), b = to_cp(piece->points[1]);
    double length = cpvdist(a, b);
    return flat_mass(length * thickness, cpvlerp(a, b, 0.5),
                     cpMomentForBox(length * thickness, length, thickness));
  }
  // Measuring from a corner keeps the precision for a small piece far from its entity.
  cpVect *corners = tb_alloc((size_t)piece->count * sizeof *corners);
  for (int i = 0; i < piece->count; i++) corners[i] = to_cp(tb_sub(piece->points[i], piece->points[0]));
  double area = cpAreaForPoly(piece->count, corners, 0);
  cpVect center = cpCentroidForPoly(piece->count, corners);
  double moment = cpMomentForPoly(area, piece->count, corners, cpvneg(center), 0);
  free(corners);
  return area > 0 ? flat_mass(area, cpvadd(center, to_cp(piece->points[0])), moment) : (TbMass){0};
}

TbMass tb_chipmunk_compute_mass(TbBackend *backend, const TbPiece *piece) {
  (void)backend;
  if (piece->kind == TB_SHAPE_CONVEX) return polygon_mass(piece);
  // The rest are a box and a disc, either of which may be empty. A capsule has half of the disc at each end.
  double radius = piece->radius, reach = piece->half_size.y, width = 2 * (piece->half_size.x + radius);
  double box = width * 2 * reach, disc = cpAreaForCircle(0, radius);
  double moment = cpMomentForBox(box, width, 2 * reach) + cpMomentForCircle(disc, 0, radius, cpvzero);
  return flat_mass(box + disc, cpvzero, moment + disc * reach * (reach + 8 * radius / (3 * TB_PI)));
}
