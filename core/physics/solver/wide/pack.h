// Moves bodies and contacts into the kernel's layout, and the results back out.
#pragma once

#include "physics/solver/wide/bundle.h"

#include <stddef.h>

TB_INLINE Freedoms to_freedoms(TbVec3 linear, TbVec3 angular) {
#if DIMENSIONS == 2
  return (Freedoms){{{(float)linear.x, (float)linear.y, (float)angular.z, 0}}};
#else
  return (Freedoms){{{(float)linear.x, (float)linear.y, (float)linear.z, (float)angular.x},
                     {(float)angular.y, (float)angular.z, 0, 0}}};
#endif
}

TB_INLINE TbVec3 linear_part(Freedoms f) {
  return tb_vec3(f.quads[0][0], f.quads[0][1], DIMENSIONS == 2 ? 0 : f.quads[0][2]);
}

TB_INLINE TbVec3 angular_part(Freedoms f) {
#if DIMENSIONS == 2
  return tb_vec3(0, 0, f.quads[0][2]);
#else
  return tb_vec3(f.quads[0][3], f.quads[1][0], f.quads[1][1]);
#endif
}

TB_INLINE Inertia to_inertia(TbVec3 mass, const TbMat3 *m) {
#if DIMENSIONS == 2
  return (Inertia){{{(float)mass.x, (float)mass.y, (float)m->z.z, 0}}};
#else
  return (Inertia){{{(float)mass.x, (float)mass.y, (float)mass.z, (float)m->x.x},
                    {(float)m->x.y, (float)m->x.z, (float)m->y.x, (float)m->y.y},
                    {(float)m->y.z, (float)m->z.x, (float)m->z.y, (float)m->z.z}}};
#endif
}

static void pack_bodies(const Bodies *bodies, const TbKernel *kernel, const TbSolve *solve, double h) {
  for (int i = 0; i < bodies->count; i++) {
    if (i + 8 < bodies->count) tb_prefetch(solve->bodies[kernel->packed.items[i + 8]], sizeof(TbSolverBody));
    const TbSolverBody *sim = solve->bodies[kernel->packed.items[i]];
    bodies->velocity[i] = bodies->first_velocity[i] = bodies->free_flight[i] =
        to_freedoms(sim->velocity, sim->spin);
    bodies->shift[i] = to_freedoms(TB_ZERO, TB_ZERO);
    bodies->kick[i] = to_freedoms(tb_scale(sim->acceleration, h), tb_scale(sim->spin_acceleration, h));
    bodies->decay[i] =
        to_freedoms(tb_splat(tb_decay(sim->linear_damping, h)), tb_splat(tb_decay(sim->angular_damping, h)));
    bodies->inertia[i] = to_inertia(sim->inverse_mass, &sim->inverse_inertia);
  }
}

// Only the change is taken from single precision, so a velocity that the solver left alone stays exact.
// Rounding the old velocity again here would not do: GCC 12 drops such a round trip when it vectorises.
static void unpack_body(const Bodies *bodies, int index, TbSolverBody *sim) {
  Freedoms before = bodies->first_velocity[index], after = bodies->velocity[index];
  sim->velocity = tb_add(sim->velocity, tb_sub(linear_part(after), linear_part(before)));
  sim->spin = tb_add(sim->spin, tb_sub(angular_part(after), angular_part(before)));
  sim->travel = linear_part(bodies->shift[index]);
  sim->turn = angular_part(bodies->shift[index]);
}

// The joint solver works on the bodies. What it adds is not the contacts' to repeat, so it counts as free
// flight.
static void call_joints(const Bodies *bodies, TbKernel *kernel, void (*pass)(TbRowSolver *solver)) {
  const TbSolve *solve = kernel->joints.solve;
  const TbInts *members = &kernel->joints.members;
  const int *index_of = kernel->index_of.items;
  tb_array_each (member, members) unpack_body(bodies, index_of[*member], solve->bodies[*member]);
  pass(&kernel->joints);
  tb_array_each (member, members) {
    int index = index_of[*member];
    Freedoms now = to_freedoms(solve->bodies[*member]->velocity, solve->bodies[*member]->spin);
    for (int q = 0; q < FREEDOM_QUADS; q++)
      bodies->free_flight[index].quads[q] += now.quads[q] - bodies->velocity[index].quads[q];
    bodies->velocity[index] = bodies->first_velocity[index] = now;
  }
}

// The Inertia of both sides of a bundle.
typedef struct Inertias {
  Wide of[2][4 * INERTIA_QUADS];
} Inertias;

TB_INLINE void cross(const Wide *a, const Wide *b, Wide out[ANGULAR]) {
#if DIMENSIONS == 3
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
#endif
  out[ANGULAR - 1] = a[0] * b[1] - a[1] * b[0];
}

// Fills in `turn` from `arm`, and returns the angular part of the row's inverse mass.
TB_INLINE Wide weigh_arms(Row *row, const Inertias *inertias) {
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < ANGULAR; i++)
      row->turn[side][i] = dot(&inertias->of[side][LINEAR + i * ANGULAR], row->arm[side], ANGULAR);
  return dot(row->arm[0], row->turn[0], ANGULAR) + dot(row->arm[1], row->turn[1], ANGULAR);
}

// Returns the row's inverse mass.
TB_INLINE Wide aim_row(Row *row, const Wide direction[LINEAR], Wide anchors[2][4], const Inertias *inertias) {
  for (int side = 0; side < 2; side++) cross(anchors[side], direction, row->arm[side]);
  Wide response = weigh_arms(row, inertias);
  for (int i = 0; i < LINEAR; i++)
    response += (inertias->of[0][i] + inertias->of[1][i]) * direction[i] * direction[i];
  return response;
}

TB_INLINE void choose_tangents(Bundle *bundle) {
  const Wide *n = bundle->normal;
#if DIMENSIONS == 2
  bundle->tangent[0][0] = -n[1];
  bundle->tangent[0][1] = n[0];
#else
  Mask steep = magnitude(n[2]) > 0.7F;
  Wide side[3] = {choose(steep, splat(0), -n[1]), choose(steep, -n[2], n[0]), choose(steep, n[1], splat(0))};
  Wide scale = reciprocal(root(dot(side, side, 3)));
  for (int i = 0; i < 3; i++) bundle->tangent[0][i] = side[i] * scale;
  cross(n, bundle->tangent[0], bundle->tangent[1]);
#endif
}

// What the lanes of a bundle come from. A spare lane gets a contact between two copies of the still body.
typedef struct Sources {
  void *contacts[LANES], *manifolds[LANES];
  TbContact spare;
  TbManifold spare_manifold;
} Sources;

TB_INLINE void find_sources(Sources *sources, const Bundle *bundle, const TbSolve *solve) {
  for (int lane = 0; lane < LANES; lane++) {
    const TbContact *contact =
        lane < bundle->lane_count ? &solve->contacts[bundle->contacts[lane]] : &sources->spare;
    sources->contacts[lane] = (void *)contact;
    sources->manifolds[lane] = lane < bundle->lane_count ? contact->manifold : &sources->spare_manifold;
  }
}

// Manifolds lie in their pairs, far apart.
TB_INLINE void prefetch_manifolds(const Bundle *bundle, const TbSolve *solve) {
  for (int lane = 0; lane < bundle->lane_count; lane++)
    tb_prefetch(solve->contacts[bundle->contacts[lane]].manifold, offsetof(TbManifold, points[1]));
}

TB_INLINE size_t point_offset(int point, size_t member) {
  return offsetof(TbManifold, points) + (size_t)point * sizeof(TbContactPoint) + member;
}

// `anchors` are each point's, and `center` is where friction acts.
TB_INLINE void pack_friction(Bundle *bundle, const Sources *sources, const Inertias *inertias,
                             Wide center[2][4], Wide anchors[][2][4]) {
  Wide surface[4], kept[4], response[TANGENTS];
  gather(sources->contacts, offsetof(TbContact, surface_velocity), surface);
  gather(sources->manifolds, offsetof(TbManifold, friction_impulse), kept);
  bundle->friction = surface[3];
  choose_tangents(bundle);
  for (int t = 0; t < TANGENTS; t++) {
    response[t] = aim_row(&bundle->slide[t], bundle->tangent[t], center, inertias);
    bundle->slide[t].impulse = dot(kept, bundle->tangent[t], LINEAR);
    bundle->surface_speed[t] = dot(surface, bundle->tangent[t], LINEAR);
  }
#if DIMENSIONS == 2
  (void)anchors;
  bundle->slide[0].mass = reciprocal(response[0]);
#else
  // One mass for both tangents keeps friction opposite to the slip. This one bounds the 2 by 2 block.
  const Row *u = &bundle->slide[0], *v = &bundle->slide[1];
  Wide coupling = dot(u->arm[0], v->turn[0], 3) + dot(u->arm[1], v->turn[1], 3);
  for (int i = 0; i < 3; i++)
    coupling += (inertias->of[0][i] + inertias->of[1][i]) * bundle->tangent[0][i] * bundle->tangent[1][i];
  bundle->slide[0].mass = bundle->slide[1].mass =
      reciprocal(most(response[0], response[1]) + magnitude(coupling));

  for (int i = 0; i < 3; i++) bundle->twist.arm[0][i] = bundle->twist.arm[1][i] = bundle->normal[i];
  bundle->twist.mass = reciprocal(weigh_arms(&bundle->twist, inertias));
  bundle->twist.impulse = kept[3];
  for (int p = 0; p < bundle->point_count; p++) {
    Wide offset[3] = {anchors[p][0][0] - center[0][0], anchors[p][0][1] - center[0][1],
                      anchors[p][0][2] - center[0][2]};
    bundle->points[p].lever = most(root(dot(offset, offset, 3)), splat((float)TB_CONTACT_SPOT));
  }
#endif
}

// The speed at impact includes what the bodies gain while they close the gap.
static void pack_bounces(Bundle *bundle, const Bodies *bodies, Wide restitution, const TbSolve *solve) {
  Side a = load_side(bodies->velocity, bundle->bodies[0]), b = load_side(bodies->velocity, bundle->bodies[1]);
  Side kick_a = load_side(bodies->kick, bundle->bodies[0]),
       kick_b = load_side(bodies->kick, bundle->bodies[1]);
  for (Point *point = bundle->points; point < bundle->points + bundle->point_count; point++) {
    Wide approach = -speed_along(&point->row, bundle->normal, &a, &b);
    Wide pull = -speed_along(&point->row, bundle->normal, &kick_a, &kick_b) *
                (float)(solve->substeps / solve->seconds);
    Wide impact = root(most(approach * approach + 2 * pull * most(point->separation, splat(0)), splat(0)));
    point->bounce = choose(approach > (float)solve->bounce_threshold, restitution * impact, splat(0));
  }
}

static void pack_bundle(Bundle *bundle, const Bodies *bodies, const TbKernel *kernel, const TbSolve *solve,
                        Sources *sources) {
  find_sources(sources, bundle, solve);
  Wide restitution = splat(0);
  for (int lane = 0; lane < LANES; lane++) {
    const TbContact *contact = sources->contacts[lane];
    bundle->bodies[0][lane] = kernel->index_of.items[contact->a];
    bundle->bodies[1][lane] = kernel->index_of.items[contact->b];
    if (contact->restitution == 0) continue;
    restitution[lane] = contact->restitution;
    bundle->bounces = true;
  }
  Inertias inertias;
  for (int side = 0; side < 2; side++) {
    void *from[LANES];
    point_at_bodies(bodies->inertia, sizeof(Inertia), bundle->bodies[side], from);
    for (size_t q = 0; q < INERTIA_QUADS; q++) gather(from, q * sizeof(Quad), &inertias.of[side][4 * q]);
    for (int i = 0; i < LINEAR; i++) bundle->inverse_mass[side][i] = inertias.of[side][i];
  }
  Wide normal[4], anchors[TB_MAX_POINTS][2][4], center[2][4] = {0}, shares = splat(0),
                                                deepest = splat(INFINITY);
  gather(sources->manifolds, offsetof(TbManifold, normal), normal);
  for (int i = 0; i < LINEAR; i++) bundle->normal[i] = normal[i];
  for (int p = 0; p < bundle->point_count; p++) {
    Point *point = &bundle->points[p];
    gather(sources->manifolds, point_offset(p, offsetof(TbContactPoint, anchor_a)), anchors[p][0]);
    gather(sources->manifolds, point_offset(p, offsetof(TbContactPoint, anchor_b)), anchors[p][1]);
    point->row.mass = reciprocal(aim_row(&point->row, bundle->normal, anchors[p], &inertias));
    point->row.impulse = anchors[p][1][3];
    point->separation = point->first_separation = anchors[p][0][3];
    point->total_impulse = point->bounce = splat(0);
    deepest = least(deepest, point->separation);
  }
  // Friction acts amid the points that touch. Weighing them by their loads would feed back and wobble.
  for (int p = 0; p < bundle->point_count; p++) {
    Wide share = most(1 - (bundle->points[p].separation - deepest) * (1 / 0.005F), splat(0));
    shares += share;
    for (int side = 0; side < 2; side++)
      for (int i = 0; i < LINEAR; i++) center[side][i] += share * anchors[p][side][i];
  }
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < LINEAR; i++) center[side][i] /= shares;
  pack_friction(bundle, sources, &inertias, center, anchors);
  if (bundle->bounces) pack_bounces(bundle, bodies, restitution, solve);
}

static void unpack_bundle(const Bundle *bundle, const TbSolve *solve, Sources *sources) {
  find_sources(sources, bundle, solve);
  Wide kept[4] = {0}, total = splat(0);
  for (int i = 0; i < LINEAR; i++)
    for (int t = 0; t < TANGENTS; t++) kept[i] += bundle->tangent[t][i] * bundle->slide[t].impulse;
#if DIMENSIONS == 3
  kept[3] = bundle->twist.impulse;
#endif
  scatter(sources->manifolds, offsetof(TbManifold, friction_impulse), kept);
  for (int p = 0; p < bundle->point_count; p++) total += bundle->points[p].total_impulse;
  for (int lane = 0; lane < bundle->lane_count; lane++) {
    TbManifold *manifold = sources->manifolds[lane];
    manifold->total_impulse = total[lane];
    for (int p = 0; p < bundle->point_count; p++)
      manifold->points[p].impulse = bundle->points[p].row.impulse[lane];
  }
}
