// Contacts in bundles of LANES, and the passes over them.
//
// A contact point is the row C = separation ≥ 0, with J = (-n, -rA × n, n, rB × n). Each pass is projected
// Gauss-Seidel on its accumulated impulse, λ = max(λ + Δλ, 0), with Δλ as tb_soften derives it. Friction is a
// row along each tangent, whose impulses are held within the circle of radius μ·Σλ.
#pragma once

#include "base/maths/float4.h"
#include "physics/solver/wide/bodies.h"

// One direction in which a contact pushes. Its linear part is shared between rows, and kept in the bundle.
typedef struct Row {
  Wide arm[2][ANGULAR];  // the angular part of the Jacobian, for a and b
  Wide turn[2][ANGULAR]; // the spin that a unit impulse gives
  Wide mass;
  Wide impulse;
} Row;

typedef struct Point {
  Row row;
  Wide first_separation, separation;
  Wide total_impulse;
#if DIMENSIONS == 3
  Wide lever; // its distance from the centre of friction
#endif
} Point;

// Friction acts once a manifold, amid its points, rather than at each.
typedef struct Bundle {
  Ends ends;
  Wide inverse_mass[2][LINEAR];
  Wide normal[LINEAR];
  Wide tangent[TANGENTS][LINEAR];
  Wide surface_speed[TANGENTS], surface_acceleration[TANGENTS];
  Wide friction;
  Row slide[TANGENTS];
#if DIMENSIONS == 3
  Row twist;
#endif
  Wide impact_speed; // only if it may be hit
  Point *points;
  const int *contacts; // in their order
  int point_count, lane_count;
  bool may_be_hit;
} Bundle;

TB_INLINE Wide spin_along(const Row *row, const Side *a, const Side *b) {
  return dot(row->arm[1], &b->of[LINEAR], ANGULAR) - dot(row->arm[0], &a->of[LINEAR], ANGULAR);
}

// How fast b's point leaves a's along the row; or how far it has, if the sides hold shifts.
TB_INLINE Wide speed_along(const Row *row, const Wide direction[LINEAR], const Side *a, const Side *b) {
  Wide relative[LINEAR];
  for (int i = 0; i < LINEAR; i++) relative[i] = b->of[i] - a->of[i];
  return dot(direction, relative, LINEAR) + spin_along(row, a, b);
}

TB_INLINE void turn_sides(const Row *row, Wide impulse, Side *a, Side *b) {
  for (int i = 0; i < ANGULAR; i++) {
    a->of[LINEAR + i] -= row->turn[0][i] * impulse;
    b->of[LINEAR + i] += row->turn[1][i] * impulse;
  }
}

TB_INLINE void push_sides(const Bundle *bundle, const Row *row, const Wide direction[LINEAR], Wide impulse,
                          Side *a, Side *b) {
  for (int i = 0; i < LINEAR; i++) {
    a->of[i] -= bundle->inverse_mass[0][i] * direction[i] * impulse;
    b->of[i] += bundle->inverse_mass[1][i] * direction[i] * impulse;
  }
  turn_sides(row, impulse, a, b);
}

TB_INLINE void warm_start_contacts(Bundle *bundle, const Tick *tick) {
  const Bodies *bodies = &tick->bodies;
  Side a = load_side(bodies->velocity, &bundle->ends, 0), b = load_side(bodies->velocity, &bundle->ends, 1);
  for (const Point *point = bundle->points; point < bundle->points + bundle->point_count; point++)
    push_sides(bundle, &point->row, bundle->normal, point->row.impulse, &a, &b);
  for (int t = 0; t < TANGENTS; t++)
    push_sides(bundle, &bundle->slide[t], bundle->tangent[t], bundle->slide[t].impulse, &a, &b);
#if DIMENSIONS == 3
  turn_sides(&bundle->twist, bundle->twist.impulse, &a, &b);
#endif
  store_side(bodies->velocity, &bundle->ends, 0, &a);
  store_side(bodies->velocity, &bundle->ends, 1, &b);
}

TB_INLINE void set_normal_impulse(const Bundle *bundle, Row *row, Wide impulse, Side *a, Side *b) {
  impulse = most(impulse, splat(0));
  push_sides(bundle, row, bundle->normal, impulse - row->impulse, a, b);
  row->impulse = impulse;
}

TB_INLINE void solve_friction(Bundle *bundle, float time, Side *a, Side *b) {
  Wide load = splat(0);
  for (int p = 0; p < bundle->point_count; p++) load += bundle->points[p].row.impulse;
  Wide limit = bundle->friction * load, impulse[TANGENTS];
  for (int t = 0; t < TANGENTS; t++) {
    const Row *row = &bundle->slide[t];
    impulse[t] =
        row->impulse - row->mass * (speed_along(row, bundle->tangent[t], a, b) +
                                    (bundle->surface_speed[t] + bundle->surface_acceleration[t] * time));
  }
#if DIMENSIONS == 2
  impulse[0] = clamp(impulse[0], limit);
#else
  Wide size = root(dot(impulse, impulse, TANGENTS)), scale = choose(size > limit, limit / size, splat(1));
  for (int t = 0; t < TANGENTS; t++) impulse[t] *= scale;
#endif
  for (int t = 0; t < TANGENTS; t++) {
    push_sides(bundle, &bundle->slide[t], bundle->tangent[t], impulse[t] - bundle->slide[t].impulse, a, b);
    bundle->slide[t].impulse = impulse[t];
  }
#if DIMENSIONS == 3

  Row *twist = &bundle->twist;
  Wide grip = splat(0);
  for (int p = 0; p < bundle->point_count; p++)
    grip += bundle->points[p].row.impulse * bundle->points[p].lever;
  grip *= bundle->friction;
  Wide torque = least(most(twist->impulse - twist->mass * spin_along(twist, a, b), -grip), grip);
  turn_sides(twist, torque - twist->impulse, a, b);
  twist->impulse = torque;
#endif
}

// Across a gap, the bodies may approach just fast enough to close it in this substep.
TB_INLINE void push_contacts(Bundle *bundle, const Tick *tick) {
  const Bodies *bodies = &tick->bodies;
  TbSoftness soft = tick->contact_softness;
  Side a = load_side(bodies->velocity, &bundle->ends, 0), b = load_side(bodies->velocity, &bundle->ends, 1);
  for (Point *point = bundle->points; point < bundle->points + bundle->point_count; point++) {
    Row *row = &point->row;
    Mask gap = point->separation > 0;
    Wide bias = choose(gap, point->separation * tick->rate,
                       most(point->separation * soft.rate, splat(-(float)TB_MAX_PUSH_OUT)));
    Wide mass = choose(gap, row->mass, row->mass * soft.mass_scale);
    Wide kept = choose(gap, row->impulse, row->impulse * (1 - soft.impulse_scale));
    set_normal_impulse(bundle, row, kept - mass * (speed_along(row, bundle->normal, &a, &b) + bias), &a, &b);
  }
  solve_friction(bundle, tick->time, &a, &b);
  store_side(bodies->velocity, &bundle->ends, 0, &a);
  store_side(bodies->velocity, &bundle->ends, 1, &b);
}

TB_INLINE void measure_gaps(Bundle *bundle, const Tick *tick) {
  Side a = load_side(tick->bodies.shift, &bundle->ends, 0),
       b = load_side(tick->bodies.shift, &bundle->ends, 1);
  for (Point *point = bundle->points; point < bundle->points + bundle->point_count; point++)
    point->separation = point->first_separation + speed_along(&point->row, bundle->normal, &a, &b);
}

TB_INLINE void relax_contacts(Bundle *bundle, const Tick *tick) {
  const Bodies *bodies = &tick->bodies;
  Point *end = bundle->points + bundle->point_count;
  measure_gaps(bundle, tick);
  Side a = load_side(bodies->velocity, &bundle->ends, 0), b = load_side(bodies->velocity, &bundle->ends, 1);
  for (Point *point = bundle->points; point < end; point++) {
    Row *row = &point->row;
    Wide speed = speed_along(row, bundle->normal, &a, &b),
         excess = speed + most(point->separation, splat(0)) * tick->rate;
    // The next substep's impact must find all of its speed.
    if (bundle->may_be_hit)
      excess = choose((-speed > bundle->impact_speed) & (row->impulse == 0), splat(0), excess);
    set_normal_impulse(bundle, row, row->impulse - row->mass * excess, &a, &b);
    point->total_impulse += row->impulse;
  }
  solve_friction(bundle, tick->time, &a, &b);
  store_side(bodies->velocity, &bundle->ends, 0, &a);
  store_side(bodies->velocity, &bundle->ends, 1, &b);
}

// Lists the contacts that would close within this substep, fast enough for an impact.
TB_INLINE void find_hits(const Bundle *bundle, const Tick *tick, TbInts *hits) {
  Side a = load_side(tick->bodies.velocity, &bundle->ends, 0),
       b = load_side(tick->bodies.velocity, &bundle->ends, 1);
  Mask is_hit = {0};
  for (const Point *point = bundle->points; point < bundle->points + bundle->point_count; point++) {
    Wide approach = -speed_along(&point->row, bundle->normal, &a, &b);
    is_hit |= (approach > bundle->impact_speed) & (approach * tick->h > point->separation);
  }
  tb_each_lane (lane, lanes_of(is_hit)) tb_array_push(hits, bundle->contacts[lane]);
}
