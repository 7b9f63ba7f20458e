// ODE's geoms, narrowphase and rays. A geom has no body; it is placed anew for each question.
#include "providers/ode/backend.h"

// Two box faces can overlap in an octagon.
enum { MOST_CONTACTS = 8 };

static const TbGeometry *geometry_of(dGeomID geom) { return dGeomGetData(geom); }

TbShape *tb_ode_create_shape(TbBackend *backend, const TbGeometry *geometry) {
  (void)backend;
  TbVec3 size = tb_scale(geometry->half_size, 2);
  dGeomID geom = geometry->kind == TB_SHAPE_BALL ? dCreateSphere(NULL, geometry->radius)
                                                 : dCreateBox(NULL, size.x, size.y, size.z);
  dGeomSetData(geom, (void *)geometry);
  return (TbShape *)geom;
}

void tb_ode_destroy_shape(TbBackend *backend, TbShape *shape) {
  (void)backend;
  dGeomDestroy((dGeomID)shape);
}

TbMass tb_ode_weigh(TbBackend *backend, TbShape *shape) {
  (void)backend;
  const TbGeometry *geometry = geometry_of((dGeomID)shape);
  TbVec3 size = tb_scale(geometry->half_size, 2);
  dMass mass;
  if (geometry->kind == TB_SHAPE_BALL)
    dMassSetSphere(&mass, 1, geometry->radius);
  else
    dMassSetBox(&mass, 1, size.x, size.y, size.z);
  return (TbMass){mass.mass, TB_ZERO, tb_mat3_diagonal(tb_vec3(mass.I[0], mass.I[5], mass.I[10]))};
}

static dGeomID place(TbShape *shape, TbVec3 position, TbQuat rotation) {
  dGeomID geom = (dGeomID)shape;
  dGeomSetPosition(geom, position.x, position.y, position.z);
  if (geometry_of(geom)->kind == TB_SHAPE_BALL) return geom;
  TbMat3 r = tb_mat3_from_quat(rotation);
  dGeomSetRotation(geom, (dMatrix3){r.x.x, r.y.x, r.z.x, 0, r.x.y, r.y.y, r.z.y, 0, r.x.z, r.y.z, r.z.z, 0});
  return geom;
}

static void add_point(TbPatch *patch, TbVec3 position, double separation) {
  patch->points[patch->count].position = position;
  patch->points[patch->count++].separation = separation;
}

// ODE reports only overlaps, so the ball is padded by the margin for the length of the call. The contact
// is on the line from its centre, which is surer than where ODE puts it.
static void collide_ball(dGeomID ball, dGeomID other, double margin, double sign, TbPatches *patches) {
  double radius = geometry_of(ball)->radius;
  dContactGeom contact;
  dGeomSphereSetRadius(ball, radius + margin);
  int count = dCollide(ball, other, 1, &contact, sizeof contact);
  dGeomSphereSetRadius(ball, radius);
  if (count == 0) return;
  TbVec3 toward_other = tb_negate(from_ode(contact.normal));
  double separation = margin - contact.depth;
  TbPatch *patch = tb_array_add(patches);
  patch->normal = tb_scale(toward_other, sign);
  patch->count = 0;
  add_point(patch, tb_add_scaled(from_ode(dGeomGetPosition(ball)), toward_other, radius + separation / 2),
            separation);
}

// Keeps the deepest point, and the three that span the most with it.
static void reduce(const dContactGeom *contacts, int count, TbVec3 normal, int kept[TB_MAX_POINTS]) {
  for (int k = 0; k < TB_MAX_POINTS; k++) {
    double best = -INFINITY;
    for (int i = 0; i < count; i++) {
      double score = contacts[i].depth;
      if (k > 0) {
        TbVec3 first = from_ode(contacts[kept[0]].pos), offset = tb_sub(from_ode(contacts[i].pos), first);
        score = k == 1 ? tb_length_squared(offset)
                       : tb_dot(tb_cross(tb_sub(from_ode(contacts[kept[1]].pos), first), offset), normal) *
                             (k == 2 ? 1 : -1);
      }
      if (score <= best) continue;
      best = score;
      kept[k] = i;
    }
  }
}

static int collide_padded(dGeomID a, dGeomID b, TbVec3 lead, double margin, dContactGeom *contacts) {
  dVector3 position, sides[2], normal;
  dReal depth;
  int code;
  to_ode(position, tb_add(from_ode(dGeomGetPosition(a)), lead));
  for (int i = 0; i < 2; i++)
    to_ode(sides[i], tb_add(tb_scale(geometry_of(i ? b : a)->half_size, 2), tb_splat(margin)));
  int count = dBoxBox(position, dGeomGetRotation(a), sides[0], dGeomGetPosition(b), dGeomGetRotation(b),
                      sides[1], normal, &depth, &code, MOST_CONTACTS, contacts, sizeof *contacts);
  to_ode(contacts[0].normal, count ? from_ode(normal) : TB_ZERO);
  contacts[0].side1 = code;
  return count;
}

static void collide_boxes(dGeomID a, dGeomID b, double margin, TbPatches *patches) {
  dContactGeom contacts[MOST_CONTACTS];
  int count = collide_padded(a, b, TB_ZERO, margin, contacts);
  if (count == 0) return;
  TbPatch *patch = tb_array_add(patches);
  TbVec3 normal = patch->normal = from_ode(contacts[0].normal);
  patch->count = 0;

  // ODE's points are on the padded box that does not own the face, or midway between two edges. Each is
  // moved back to the same spot on the true box, and its separation measured again from there.
  int code = contacts[0].side1;
  bool on_b = code <= 3;
  dGeomID face = on_b ? a : b, other = on_b ? b : a;
  TbVec3 out = on_b ? normal : tb_negate(normal), half = geometry_of(other)->half_size, reach;
  dMultiply1_331(&reach.x, dGeomGetRotation(face), &out.x);
  double face_height =
      tb_dot(tb_abs(reach), geometry_of(face)->half_size) + tb_dot(from_ode(dGeomGetPosition(face)), out);
  int kept[TB_MAX_POINTS] = {0, 1, 2, 3};
  if (count > TB_MAX_POINTS) reduce(contacts, count, normal, kept);
  for (int k = 0; k < count && k < TB_MAX_POINTS; k++) {
    const dContactGeom *contact = &contacts[kept[k]];
    if (code > 6) {
      dVector3 other_reach;
      dMultiply1_331(other_reach, dGeomGetRotation(other), &out.x);
      double padding = margin / 2 * tb_dot(tb_add(tb_abs(reach), tb_abs(from_ode(other_reach))), TB_ONES);
      add_point(patch, from_ode(contact->pos), padding - contact->depth);
      continue;
    }
    dVector3 local, point;
    dGeomGetPosRelPoint(other, contact->pos[0], contact->pos[1], contact->pos[2], local);
    TbVec3 clamped = tb_lowest(tb_highest(from_ode(local), tb_negate(half)), half);
    dGeomGetRelPointPos(other, clamped.x, clamped.y, clamped.z, point);
    double separation = tb_dot(from_ode(point), out) - face_height;
    add_point(patch, tb_add_scaled(from_ode(point), out, -separation / 2), separation);
  }
}

void tb_ode_collide(TbBackend *backend, const TbPlacedShape *a, const TbPlacedShape *b, double margin,
                    TbPatches *patches) {
  (void)backend;
  dGeomID first = place(a->shape, a->pose.position, a->pose.rotation);
  dGeomID second = place(b->shape, b->pose.position, b->pose.rotation);
  if (geometry_of(first)->kind == TB_SHAPE_BALL)
    collide_ball(first, second, margin, 1, patches);
  else if (geometry_of(second)->kind == TB_SHAPE_BALL)
    collide_ball(second, first, margin, -1, patches);
  else
    collide_boxes(first, second, margin, patches);
}

TbRayResult tb_ode_raycast(TbBackend *backend, TbShape *shape, const TbRay *ray, TbRayHit *hit) {
  dGeomID line = ((Ode *)backend)->ray, geom = place(shape, TB_ZERO, TB_NO_ROTATION);
  const TbGeometry *geometry = geometry_of(geom);
  TbVec3 o = ray->origin, d = ray->direction, room = tb_sub(geometry->half_size, tb_abs(o));
  if (geometry->kind == TB_SHAPE_BALL ? tb_length(o) < geometry->radius
                                      : room.x > 0 && room.y > 0 && room.z > 0)
    return TB_RAY_STARTS_INSIDE;
  dGeomRaySet(line, o.x, o.y, o.z, d.x, d.y, d.z);
  dGeomRaySetLength(line, ray->length);
  dContactGeom contact;
  if (dCollide(line, geom, 1, &contact, sizeof contact) == 0 || tb_dot(from_ode(contact.normal), d) >= 0)
    return TB_RAY_MISSES;
  *hit = (TbRayHit){contact.depth, from_ode(contact.normal)};
  return TB_RAY_HITS;
}
