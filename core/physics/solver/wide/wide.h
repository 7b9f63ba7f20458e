// The solver proper. A source file defines DIMENSIONS and the entry point's name, WIDE_SOLVE, and includes
// this.
//
// Each substep applies forces, pushes overlaps apart, moves the bodies, and then relaxes: it solves once more
// without the push, so that parting two bodies gives them no speed to keep. Bounces come last.
//
// A contact point is the row C = separation ≥ 0, with J = (-n, -rA × n, n, rB × n). Each pass is projected
// Gauss-Seidel on its accumulated impulse, λ = max(λ + Δλ, 0), with Δλ as tb_soften derives it. Friction is a
// row along each tangent, whose impulses are held within the circle of radius μ·Σλ.
#pragma once

#include "physics/solver/wide/pack.h"

enum { BOUNCE_PASSES = 6 };

static void warm_start(const Bundle *bundle, const Bodies *bodies) {
  Side a = load_side(bodies->velocity, bundle->bodies[0]), b = load_side(bodies->velocity, bundle->bodies[1]);
  for (const Point *point = bundle->points; point < bundle->points + bundle->point_count; point++)
    push_sides(bundle, &point->row, bundle->normal, point->row.impulse, &a, &b);
  for (int t = 0; t < TANGENTS; t++)
    push_sides(bundle, &bundle->slide[t], bundle->tangent[t], bundle->slide[t].impulse, &a, &b);
#if DIMENSIONS == 3
  turn_sides(&bundle->twist, bundle->twist.impulse, &a, &b);
#endif
  store_side(bodies->velocity, bundle->bodies[0], &a);
  store_side(bodies->velocity, bundle->bodies[1], &b);
}

// Applying every contact's impulse again would give each body the change that they gave it in the last
// substep, so only the first substep has to warm start contact by contact.
static void accelerate(const Bodies *bodies) {
  for (int i = 0; i < bodies->count; i++) {
    for (int q = 0; q < FREEDOM_QUADS; q++) {
      Quad velocity = bodies->velocity[i].quads[q],
           from_contacts = velocity - bodies->free_flight[i].quads[q];
      Quad free_flight = velocity * bodies->decay[i].quads[q] + bodies->kick[i].quads[q];
      bodies->free_flight[i].quads[q] = free_flight;
      bodies->velocity[i].quads[q] = free_flight + from_contacts;
    }
  }
}

static void move(const Bodies *bodies, float h) {
  for (int i = 0; i < bodies->count; i++)
    for (int q = 0; q < FREEDOM_QUADS; q++) bodies->shift[i].quads[q] += bodies->velocity[i].quads[q] * h;
}

TB_INLINE void set_normal_impulse(const Bundle *bundle, Row *row, Wide impulse, Side *a, Side *b) {
  impulse = most(impulse, splat(0));
  push_sides(bundle, row, bundle->normal, impulse - row->impulse, a, b);
  row->impulse = impulse;
}

TB_INLINE void solve_friction(Bundle *bundle, Side *a, Side *b) {
  Wide load = splat(0);
  for (int p = 0; p < bundle->point_count; p++) load += bundle->points[p].row.impulse;
  Wide limit = bundle->friction * load, impulse[TANGENTS];
  for (int t = 0; t < TANGENTS; t++) {
    const Row *row = &bundle->slide[t];
    impulse[t] =
        row->impulse - row->mass * (speed_along(row, bundle->tangent[t], a, b) + bundle->surface_speed[t]);
  }
#if DIMENSIONS == 2
  impulse[0] = least(most(impulse[0], -limit), limit);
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
static void push_apart(Bundle *bundle, const Bodies *bodies, TbSoftness soft, float rate) {
  Side a = load_side(bodies->velocity, bundle->bodies[0]), b = load_side(bodies->velocity, bundle->bodies[1]);
  for (Point *point = bundle->points; point < bundle->points + bundle->point_count; point++) {
    Row *row = &point->row;
    Mask gap = point->separation > 0;
    Wide bias = choose(gap, point->separation * rate,
                       most(point->separation * soft.rate, splat(-(float)TB_MAX_PUSH_OUT)));
    Wide mass = choose(gap, row->mass, row->mass * soft.mass_scale);
    Wide kept = choose(gap, row->impulse, row->impulse * (1 - soft.impulse_scale));
    set_normal_impulse(bundle, row, kept - mass * (speed_along(row, bundle->normal, &a, &b) + bias), &a, &b);
  }
  solve_friction(bundle, &a, &b);
  store_side(bodies->velocity, bundle->bodies[0], &a);
  store_side(bodies->velocity, bundle->bodies[1], &b);
}

static void relax(Bundle *bundle, const Bodies *bodies, float rate) {
  Point *end = bundle->points + bundle->point_count;
  Side a = load_side(bodies->shift, bundle->bodies[0]), b = load_side(bodies->shift, bundle->bodies[1]);
  for (Point *point = bundle->points; point < end; point++)
    point->separation = point->first_separation + speed_along(&point->row, bundle->normal, &a, &b);
  a = load_side(bodies->velocity, bundle->bodies[0]);
  b = load_side(bodies->velocity, bundle->bodies[1]);
  for (Point *point = bundle->points; point < end; point++) {
    Row *row = &point->row;
    Wide excess = speed_along(row, bundle->normal, &a, &b) + most(point->separation, splat(0)) * rate;
    set_normal_impulse(bundle, row, row->impulse - row->mass * excess, &a, &b);
    point->total_impulse += row->impulse;
  }
  solve_friction(bundle, &a, &b);
  store_side(bodies->velocity, bundle->bodies[0], &a);
  store_side(bodies->velocity, bundle->bodies[1], &b);
}

// Only a point that was really hit bounces. The last pass forgets its impulse, since the bodies are parting.
static void bounce(Bundle *bundle, const Bodies *bodies, bool last) {
  Side a = load_side(bodies->velocity, bundle->bodies[0]), b = load_side(bodies->velocity, bundle->bodies[1]);
  for (Point *point = bundle->points; point < bundle->points + bundle->point_count; point++) {
    Row *row = &point->row;
    Mask hit = (point->bounce > 0) & (point->total_impulse > 0);
    Wide before = row->impulse, excess = speed_along(row, bundle->normal, &a, &b) - point->bounce;
    set_normal_impulse(bundle, row, choose(hit, before - row->mass * excess, before), &a, &b);
    point->total_impulse += row->impulse - before;
    if (last) row->impulse = choose(hit, splat(0), row->impulse);
  }
  store_side(bodies->velocity, bundle->bodies[0], &a);
  store_side(bodies->velocity, bundle->bodies[1], &b);
}

// Lays out the scratch memory, and returns the end of the bundles.
static Bundle *arrange(TbKernel *kernel, Bodies *bodies, Bundle **bundles) {
  size_t bundle_count = 0, point_count = 0, body_count = (size_t)kernel->packed.count;
  tb_array_each (run, &kernel->runs) {
    size_t count = (size_t)(run->count + LANES - 1) / LANES;
    bundle_count += count;
    point_count += count * (size_t)run->points;
  }
  Bundle *bundle = *bundles =
      tb_kernel_scratch(kernel, bundle_count * sizeof(Bundle) + point_count * sizeof(Point) +
                                    body_count * (6 * sizeof(Freedoms) + sizeof(Inertia)));
  Point *points = (Point *)(bundle + bundle_count);
  tb_array_each (run, &kernel->runs) {
    for (int done = 0; done < run->count; done += LANES, bundle++, points += run->points) {
      bundle->points = points;
      bundle->contacts = &kernel->order.items[run->first + done];
      bundle->point_count = run->points;
      bundle->lane_count = run->count - done < LANES ? run->count - done : LANES;
      bundle->bounces = false;
    }
  }
  Freedoms *rows = (Freedoms *)points;
  *bodies = (Bodies){.count = kernel->packed.count,
                     .velocity = rows,
                     .first_velocity = rows + body_count,
                     .shift = rows + 2 * body_count,
                     .free_flight = rows + 3 * body_count,
                     .kick = rows + 4 * body_count,
                     .decay = rows + 5 * body_count,
                     .inertia = (Inertia *)(rows + 6 * body_count)};
  return bundle;
}

void WIDE_SOLVE(TbKernel *kernel, const TbSolve *solve) {
  double h = solve->seconds / solve->substeps;
  float rate = (float)(1 / h);
  Bodies bodies;
  Sources sources = {0};
  Bundle *first, *end = arrange(kernel, &bodies, &first);
  pack_bodies(&bodies, kernel, solve, h);
  for (Bundle *bundle = first; bundle < end; bundle++) {
    if (bundle + 2 < end) prefetch_manifolds(bundle + 2, solve);
    pack_bundle(bundle, &bodies, kernel, solve, &sources);
  }

  for (int substep = 0; substep < solve->substeps; substep++) {
    accelerate(&bodies);
    for (Bundle *bundle = first; substep == 0 && bundle < end; bundle++) warm_start(bundle, &bodies);
    call_joints(&bodies, kernel, tb_row_solver_warm_start);
    for (int pass = 0; pass < solve->iterations; pass++) {
      call_joints(&bodies, kernel, tb_row_solver_push);
      for (Bundle *bundle = first; bundle < end; bundle++)
        push_apart(bundle, &bodies, kernel->softness, rate);
    }
    move(&bodies, (float)h);
    call_joints(&bodies, kernel, tb_row_solver_relax);
    for (Bundle *bundle = first; bundle < end; bundle++) relax(bundle, &bodies, rate);
  }
  for (int pass = 1; pass <= BOUNCE_PASSES; pass++)
    for (Bundle *bundle = first; bundle < end; bundle++)
      if (bundle->bounces) bounce(bundle, &bodies, pass == BOUNCE_PASSES);

  for (Bundle *bundle = first; bundle < end; bundle++) {
    if (bundle + 2 < end) prefetch_manifolds(bundle + 2, solve);
    unpack_bundle(bundle, solve, &sources);
  }
  for (int i = 1; i < bodies.count; i++) unpack_body(&bodies, i, solve->bodies[kernel->packed.items[i]]);
}
