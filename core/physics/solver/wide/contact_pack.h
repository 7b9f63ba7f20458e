// Moves contacts into the kernel's layout, and their impulses back out.
#pragma once

#include "physics/solver/wide/contacts.h"

#include <stddef.h>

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

// The arms are fixed for the tick, so the surface of a turning platform would seem to run straight on, and
// what rides it would spiral out. But as a rider moves by d, the speed under it changes by ω × d. That ω is
// of the body that spins slower, since on the other, such as a wheel, the point of contact stays where it is.
TB_INLINE void pack_turning(Bundle *bundle, const Tick *tick) {
  Side a = load_side(tick->bodies.first_velocity, &bundle->ends, 0),
       b = load_side(tick->bodies.first_velocity, &bundle->ends, 1);
  Wide square_a = dot(&a.of[LINEAR], &a.of[LINEAR], ANGULAR),
       square_b = dot(&b.of[LINEAR], &b.of[LINEAR], ANGULAR);
  Wide spin[ANGULAR], relative[LINEAR], change[LINEAR];
  // Past half a radian in a tick the first order is worse than none.
  Mask is_gentle = least(square_a, square_b) < (float)(0.25 / (tick->solve->seconds * tick->solve->seconds));
  for (int i = 0; i < ANGULAR; i++)
    spin[i] = choose(is_gentle, choose(square_a <= square_b, a.of[LINEAR + i], b.of[LINEAR + i]), splat(0));
  // The contact will stop what it has along the normal.
  Wide parting = speed_along(&bundle->points->row, bundle->normal, &a, &b), bend[LINEAR];
  for (int i = 0; i < LINEAR; i++) relative[i] = a.of[i] - b.of[i] + bundle->normal[i] * parting;
  spin_cross(spin, relative, change);
  // The second order, ω × (ω × d) / 2, goes in as its mean over the tick.
  spin_cross(spin, change, bend);
  for (int t = 0; t < TANGENTS; t++) {
    bundle->surface_acceleration[t] = dot(change, bundle->tangent[t], LINEAR);
    bundle->surface_speed[t] +=
        dot(bend, bundle->tangent[t], LINEAR) * (float)(tick->solve->seconds * tick->solve->seconds / 6);
  }
}

TB_INLINE void pack_contacts(Bundle *bundle, const Tick *tick, Sources *sources) {
  const TbSolve *solve = tick->solve;
  int sink = tick->bodies.count + tick->joint_count + (int)(bundle - tick->contacts);
  find_sources(sources, bundle, solve);
  bundle->may_be_hit = false;
  bundle->impact_speed = splat(INFINITY);
  for (int lane = 0; lane < LANES; lane++) {
    const TbContact *contact = sources->contacts[lane];
    set_ends(&bundle->ends, tick->kernel, lane, contact->a, contact->b, sink);
    if (contact->restitution == 0 && !contact->is_landing) continue;
    bundle->impact_speed[lane] = (float)tb_contact_impact_speed(solve, contact);
    bundle->may_be_hit = true;
  }
  Inertias inertias;
  load_inertias(&inertias, &tick->bodies, &bundle->ends);
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < LINEAR; i++) bundle->inverse_mass[side][i] = inertias.of[side][i];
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
    point->total_impulse = splat(0);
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
  pack_turning(bundle, tick);
}

TB_INLINE void unpack_contacts(const Bundle *bundle, const TbSolve *solve, Sources *sources) {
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
