// ODE's narrowphase, rays and mass. Its geoms are resized and placed for each question, and have no body.
//
// It is right for a ball against any primitive that it has, for two boxes and for two capsules. Other pairs
// get too few points to rest on, and it has no cone, so those go to the core's own routines.
#include "providers/ode/backend.h"

// Two box faces can overlap in an octagon.
enum { MOST_CONTACTS = 8 };
// dBoxBox's codes: a face of the first box, of the second, or else two edges.
enum { LAST_FACE_OF_A = 3, LAST_FACE_OF_B = 6 };

static bool has_geom(const TbPiece *piece) {
  return piece->kind != TB_SHAPE_CONVEX && piece->kind != TB_SHAPE_CONE;
}

static void to_matrix(dMatrix3 out, TbQuat rotation) {
  TbMat3 transposed = tb_mat3_from_quat(tb_quat_inverse(rotation));
  to_ode(out, transposed.x);
  to_ode(out + 4, transposed.y);
  to_ode(out + 8, transposed.z);
  out[3] = out[7] = out[11] = 0;
}

// `which` picks one of the two geoms of each kind. `padding` is for round ones.
static dGeomID place(const Ode *ode, int which, const TbPlacedPiece *placed, double padding) {
  const TbPiece *piece = &placed->piece;
  TbVec3 position = placed->pose.position, size = tb_scale(piece->half_size, 2);
  dGeomID geom = piece->kind == TB_SHAPE_BALL      ? ode->balls[which]
                 : piece->kind == TB_SHAPE_CAPSULE ? ode->capsules[which]
                 : piece->kind == TB_SHAPE_BOX     ? ode->box
                                                   : ode->cylinder;
  dGeomSetPosition(geom, position.x, position.y, position.z);
  if (piece->kind == TB_SHAPE_BALL) {
    dGeomSphereSetRadius(geom, piece->radius + padding);
    return geom;
  }
  // Its capsules and cylinders lie along Z.
  const TbQuat z_to_y = {-M_SQRT1_2, 0, 0, M_SQRT1_2};
  dMatrix3 rotation;
  to_matrix(rotation, piece->kind == TB_SHAPE_BOX ? placed->pose.rotation
                                                  : tb_quat_multiply(placed->pose.rotation, z_to_y));
  dGeomSetRotation(geom, rotation);
  if (piece->kind == TB_SHAPE_BOX) dGeomBoxSetLengths(geom, size.x, size.y, size.z);
  if (piece->kind == TB_SHAPE_CAPSULE) dGeomCapsuleSetParams(geom, piece->radius + padding, size.y);
  if (piece->kind == TB_SHAPE_CYLINDER) dGeomCylinderSetParams(geom, piece->radius, size.y);
  return geom;
}

// ODE reports only overlaps, so the ball is padded by the margin. `sign` is 1 if the ball is the first piece.
static bool collide_ball(const Ode *ode, const TbPlacedPiece *ball, const TbPlacedPiece *other, double margin,
                         double sign, TbRawManifold *raw) {
  TbVec3 center = ball->pose.position;
  dContactGeom contact;
  if (dCollide(place(ode, 0, ball, margin), place(ode, 1, other, 0), 1, &contact, sizeof contact) == 0)
    return false;
  TbVec3 toward_other = tb_negate(from_ode(contact.normal));
  double separation = margin - contact.depth;
  raw->normal = tb_scale(toward_other, sign);
  raw->count = 1;
  raw->points[0] =
      (TbRawPoint){tb_add_scaled(center, toward_other, ball->piece.radius + separation / 2), separation};
  return true;
}

// Its point is midway through the overlap of the padded capsule and the other.
static bool collide_capsules(const Ode *ode, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                             TbWarmStart *start, TbRawManifold *raw) {
  // It gives a second point only if they are all but exactly parallel.
  double alignment = tb_dot(tb_rotate(a->pose.rotation, tb_axis(1)), tb_rotate(b->pose.rotation, tb_axis(1)));
  if (fabs(alignment) >= 0.999) return tb_collide_by_features(a, b, margin, start, raw);
  dContactGeom contact;
  if (dCollide(place(ode, 0, a, margin), place(ode, 1, b, 0), 1, &contact, sizeof contact) == 0) return false;
  raw->normal = tb_negate(from_ode(contact.normal));
  raw->count = 1;
  raw->points[0] =
      (TbRawPoint){tb_add_scaled(from_ode(contact.pos), raw->normal, -margin / 2), margin - contact.depth};
  return true;
}

// ODE's point is on the padded box that does not own the face. This moves it back to the same spot on the
// true box, and measures its separation again from there.
static TbRawPoint unpad(const dContactGeom *contact, const TbPlacedPiece *other, TbVec3 outward,
                        double face_height) {
  TbVec3 half = other->piece.half_size, local = tb_pose_unapply(other->pose, from_ode(contact->pos));
  TbVec3 point = tb_pose_apply(other->pose, tb_lowest(tb_highest(local, tb_negate(half)), half));
  double separation = tb_dot(point, outward) - face_height;
  return (TbRawPoint){tb_add_scaled(point, outward, -separation / 2), separation};
}

// False if the points are all beside the true face, and only on its padding.
static bool lies_over(const TbPlacedPiece *box, TbVec3 outward, const TbRawPoint *points, int count) {
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < count; i++) {
    TbVec3 local =
        tb_unrotate(box->pose.rotation, tb_reject(tb_sub(points[i].position, box->pose.position), outward));
    bounds = tb_bounds_union(bounds, (TbBounds){local, local});
  }
  return tb_bounds_overlap(bounds, tb_bounds_around(TB_ZERO, box->piece.half_size));
}

static bool collide_boxes(const TbPlacedPiece *a, const TbPlacedPiece *b, double margin, TbWarmStart *start,
                          TbRawManifold *raw) {
  dVector3 positions[2], sides[2], normal;
  dMatrix3 rotations[2];
  for (int i = 0; i < 2; i++) {
    const TbPlacedPiece *box = i ? b : a;
    to_ode(positions[i], box->pose.position);
    to_ode(sides[i], tb_add(tb_scale(box->piece.half_size, 2), tb_splat(margin)));
    to_matrix(rotations[i], box->pose.rotation);
  }
  dContactGeom contacts[MOST_CONTACTS];
  dReal depth;
  int code, count = dBoxBox(positions[0], rotations[0], sides[0], positions[1], rotations[1], sides[1],
                            normal, &depth, &code, MOST_CONTACTS, contacts, sizeof *contacts);
  if (count == 0) return false;
  // Between two edges ODE gives one point, even where they lie along each other.
  if (code > LAST_FACE_OF_B) return tb_collide_by_features(a, b, margin, start, raw);

  raw->normal = from_ode(normal);
  bool a_has_face = code <= LAST_FACE_OF_A;
  TbVec3 outward = a_has_face ? raw->normal : tb_negate(raw->normal);
  double face_height = tb_dot(tb_piece_support(a_has_face ? a : b, outward), outward);
  TbRawPoint points[MOST_CONTACTS];
  for (int i = 0; i < count; i++) points[i] = unpad(&contacts[i], a_has_face ? b : a, outward, face_height);
  if (!lies_over(a_has_face ? a : b, outward, points, count))
    return tb_collide_by_features(a, b, margin, start, raw);
  tb_raw_manifold_reduce(raw, points, count, 3);
  return true;
}

bool tb_ode_collide(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                    TbWarmStart *start, TbRawManifold *raw) {
  if (!has_geom(&a->piece) || !has_geom(&b->piece)) return tb_collide_by_features(a, b, margin, start, raw);
  if (a->piece.kind == TB_SHAPE_BALL) return collide_ball((Ode *)backend, a, b, margin, 1, raw);
  if (b->piece.kind == TB_SHAPE_BALL) return collide_ball((Ode *)backend, b, a, margin, -1, raw);
  if (a->piece.kind == TB_SHAPE_BOX && b->piece.kind == TB_SHAPE_BOX)
    return collide_boxes(a, b, margin, start, raw);
  if (a->piece.kind == TB_SHAPE_CAPSULE && b->piece.kind == TB_SHAPE_CAPSULE)
    return collide_capsules((Ode *)backend, a, b, margin, start, raw);
  return tb_collide_by_features(a, b, margin, start, raw);
}

static bool holds(const TbPiece *piece, TbVec3 point) {
  TbVec3 beyond = tb_sub(tb_abs(point), piece->half_size);
  if (piece->kind == TB_SHAPE_BOX) return beyond.x < 0 && beyond.y < 0 && beyond.z < 0;
  if (piece->kind == TB_SHAPE_CYLINDER && beyond.y >= 0) return false;
  return tb_length(tb_highest(beyond, TB_ZERO)) < piece->radius;
}

// Whether a ray comes within rounding of a box. ODE lets one slip between two that share a face.
static bool grazes_box(const TbPiece *box, const TbRay *ray) {
  double first = 0, last = ray->length;
  for (int axis = 0; axis < 3; axis++) {
    double half = tb_component(box->half_size, axis) + 1e-9, from = tb_component(ray->origin, axis);
    double speed = tb_component(ray->direction, axis);
    if (speed == 0 && fabs(from) > half) return false;
    if (speed == 0) continue;
    first = tb_max(first, (-copysign(half, speed) - from) / speed);
    last = tb_min(last, (copysign(half, speed) - from) / speed);
  }
  return first <= last;
}

TbCastResult tb_ode_raycast(TbBackend *backend, const TbPiece *piece, const TbRay *ray, TbImpact *impact) {
  if (!has_geom(piece)) return tb_ray_by_gjk(piece, ray, impact);
  const Ode *ode = (Ode *)backend;
  TbVec3 o = ray->origin, d = ray->direction;
  // It takes a ray that starts on a box for one that is inside.
  TbVec3 beyond = tb_sub(tb_abs(o), piece->half_size);
  if (piece->kind == TB_SHAPE_BOX && fabs(tb_max(tb_max(beyond.x, beyond.y), beyond.z)) < 1e-9)
    return tb_ray_by_gjk(piece, ray, impact);
  if (holds(piece, o)) return TB_CAST_STARTS_INSIDE;
  dGeomRaySet(ode->ray, o.x, o.y, o.z, d.x, d.y, d.z);
  dGeomRaySetLength(ode->ray, ray->length);
  dContactGeom contact;
  if (dCollide(ode->ray, place(ode, 1, &(TbPlacedPiece){*piece, TB_ORIGIN}, 0), 1, &contact,
               sizeof contact) == 0 ||
      tb_dot(from_ode(contact.normal), d) >= 0)
    return piece->kind == TB_SHAPE_BOX && grazes_box(piece, ray) ? tb_ray_by_gjk(piece, ray, impact)
                                                                 : TB_CAST_MISSES;
  *impact = (TbImpact){contact.depth, from_ode(contact.normal), from_ode(contact.pos)};
  return TB_CAST_HITS;
}

// A tetrahedron's covariance about its centre is a twentieth of the sum over its corners.
static TbMass tetrahedron_mass(const TbVec3 corners[4]) {
  TbVec3 base = corners[0],
         center = tb_scale(tb_add(tb_add(base, corners[1]), tb_add(corners[2], corners[3])), 0.25);
  double volume =
      fabs(tb_dot(tb_cross(tb_sub(corners[1], base), tb_sub(corners[2], base)), tb_sub(corners[3], base))) /
      6;
  TbMass mass = {.mass = volume, .center = center};
  for (int i = 0; i < 4; i++)
    mass.inertia = tb_mat3_add(mass.inertia, tb_parallel_axis(volume / 20, tb_sub(corners[i], center)));
  return mass;
}

static TbMass hull_mass(const TbPiece *piece) {
  TbMass mass = {0};
  for (const TbSpan *face = piece->faces; face < piece->faces + piece->face_count; face++) {
    const TbVec3 *points = piece->face_points + face->first;
    for (int i = 2; i < face->count; i++)
      mass = tb_mass_combine(
          mass, tetrahedron_mass((TbVec3[]){piece->points[0], points[0], points[i - 1], points[i]}));
  }
  return mass;
}

static TbMass cone_mass(double radius, double height) {
  double mass = TB_PI * radius * radius * height / 3, about_axis = 0.3 * mass * radius * radius;
  double across = about_axis / 2 + 3 * mass * height * height / 80;
  return (TbMass){mass, {0, -height / 4, 0}, tb_mat3_diagonal(tb_vec3(across, about_axis, across))};
}

TbMass tb_ode_compute_mass(TbBackend *backend, const TbPiece *piece) {
  (void)backend;
  enum { ALONG_Y = 2 };
  TbVec3 size = tb_scale(piece->half_size, 2);
  dMass mass;
  switch (piece->kind) {
  case TB_SHAPE_BALL: dMassSetSphere(&mass, 1, piece->radius); break;
  case TB_SHAPE_BOX: dMassSetBox(&mass, 1, size.x, size.y, size.z); break;
  case TB_SHAPE_CAPSULE: dMassSetCapsule(&mass, 1, ALONG_Y, piece->radius, size.y); break;
  case TB_SHAPE_CYLINDER: dMassSetCylinder(&mass, 1, ALONG_Y, piece->radius, size.y); break;
  case TB_SHAPE_CONE: return cone_mass(piece->radius, size.y);
  default: return piece->face_count ? hull_mass(piece) : (TbMass){0};
  }
  return (TbMass){mass.mass, TB_ZERO, tb_mat3_diagonal(tb_vec3(mass.I[0], mass.I[5], mass.I[10]))};
}
