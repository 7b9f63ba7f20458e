// The solver proper. A source file defines DIMENSIONS and the entry point's name, WIDE_SOLVE, and includes
// this.
//
// Each substep applies forces, solves its impacts, pushes errors and overlaps out, moves the bodies, and then
// relaxes: it solves once more without the push, so that parting two bodies gives them no speed to keep.
// Contacts come after joints in each pass, and so win where the two disagree.
#pragma once

#include "physics/solver/wide/contact_pack.h"
#include "physics/solver/wide/joint_pack.h"

// The fewest bundles, and the fewest bodies to accelerate or move, that are worth handing to another thread.
enum { GRAIN = 128 / LANES, MOVING_GRAIN = 512 };

#define STAGE(name, bundles)                                                                                 \
  static void name##_stage(void *context, int first, int end, int worker) {                                  \
    (void)worker;                                                                                            \
    const Tick *tick = context;                                                                              \
    for (int i = first; i < end; i++) name(&tick->bundles[tick->first + i], tick);                           \
  }

STAGE(pack_joints, joints)
STAGE(warm_start_joints, joints)
STAGE(push_joints, joints)
STAGE(relax_joints, joints)
STAGE(unpack_joints, joints)
STAGE(warm_start_contacts, contacts)
STAGE(push_contacts, contacts)
STAGE(relax_contacts, contacts)
STAGE(measure_gaps, contacts)

static void pack_contacts_stage(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  Sources sources = {0};
  for (int i = tick->first + first; i < tick->first + end; i++) {
    if (i + 2 < tick->contact_count) prefetch_manifolds(&tick->contacts[i + 2], tick->solve);
    pack_contacts(&tick->contacts[i], tick, &sources);
  }
}

static void unpack_contacts_stage(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  Sources sources = {0};
  for (int i = tick->first + first; i < tick->first + end; i++) {
    if (i + 2 < tick->contact_count) prefetch_manifolds(&tick->contacts[i + 2], tick->solve);
    unpack_contacts(&tick->contacts[i], tick->solve, &sources);
  }
}

static void find_hits_stage(void *context, int first, int end, int worker) {
  const Tick *tick = context;
  for (int i = first; i < end; i++)
    if (tick->contacts[i].may_be_hit) find_hits(&tick->contacts[i], tick, &tick->kernel->seeds[worker]);
}

static int bundles_in(const TbRun *run) { return (run->count + LANES - 1) / LANES; }

// A small solve starts no threads, and every stage of a large one splits its colour alike, for the caches'
// sake.
static void each_color(Tick *tick, const TbColoring *coloring, TbTask *stage) {
  const TbRun *runs = coloring->runs.items;
  bool is_large = tick->solve->contact_count + tick->solve->joint_count >= TB_LARGE_SOLVE;
  tick->first = 0;
  for (int i = 0, count = 0; i < coloring->runs.count; i++) {
    count += bundles_in(&runs[i]);
    if (i + 1 < coloring->runs.count && (!is_large || runs[i + 1].color == runs[i].color)) continue;
    tb_parallel_for(stage, tick, count, is_large ? GRAIN : count);
    tick->first += count;
    count = 0;
  }
}

static void run_rows(Tick *tick, void (*pass)(TbRowSolver *solver)) {
  TbRowSolver *rows = &tick->kernel->rows;
  if (rows->members.count == 0) return;
  tb_array_each (member, &rows->members) load_body(tick, *member);
  pass(rows);
  tb_array_each (member, &rows->members) store_body(tick, *member);
}

static void run_impacts(Tick *tick) {
  TbKernel *kernel = tick->kernel;
  tb_parallel_for(find_hits_stage, tick, tick->contact_count, TB_LARGE_SOLVE / LANES);
  for (int i = 0; i < TB_MAX_WORKERS; i++) {
    tb_array_each (seed, &kernel->seeds[i]) tb_array_push(&kernel->impacts.contacts, *seed);
    kernel->seeds[i].count = 0;
  }
  if (kernel->impacts.contacts.count == 0) return;
  tb_impact_queue_run(&kernel->impacts, tick->solve, &(TbBodyAccess){tick, load_body, store_body},
                      tick->solve->seconds / tick->solve->substeps);
  // The impacts have set their bodies back, and by the old gaps the passes would stop what has yet to hit.
  each_color(tick, &kernel->contact_colors, measure_gaps_stage);
}

static void *carve(char **memory, size_t size) {
  *memory += (size + 63) / 64 * 64;
  return *memory - (size + 63) / 64 * 64;
}

// Lays out the scratch memory.
static void arrange(Tick *tick) {
  TbKernel *kernel = tick->kernel;
  size_t points = 0, limits = 0, count = (size_t)kernel->packed.count;
  tb_array_each (run, &kernel->contact_colors.runs) {
    tick->contact_count += bundles_in(run);
    points += (size_t)bundles_in(run) * (size_t)(run->variant + 1);
  }
  tb_array_each (run, &kernel->joint_colors.runs) {
    tick->joint_count += bundles_in(run);
    limits += (size_t)bundles_in(run) * (size_t)run->variant;
  }
  size_t contacts = (size_t)tick->contact_count, joints = (size_t)tick->joint_count,
         row = count * sizeof(Freedoms);
  size_t sinks = (contacts + joints) * sizeof(Freedoms), padding = 1024;
  char *memory = tb_kernel_scratch(kernel, contacts * sizeof(Bundle) + points * sizeof(Point) +
                                               joints * sizeof(JointBundle) + limits * sizeof(Limits) +
                                               7 * row + sinks + count * sizeof(Inertia) + padding);
  Bundle *bundle = tick->contacts = carve(&memory, contacts * sizeof(Bundle));
  Point *point = carve(&memory, points * sizeof(Point));
  tb_array_each (run, &kernel->contact_colors.runs) {
    for (int done = 0; done < run->count; done += LANES, bundle++, point += run->variant + 1) {
      bundle->points = point;
      bundle->contacts = &kernel->contact_colors.order.items[run->first + done];
      bundle->point_count = run->variant + 1;
      bundle->lane_count = run->count - done < LANES ? run->count - done : LANES;
    }
  }
  JointBundle *joint = tick->joints = carve(&memory, joints * sizeof(JointBundle));
  Limits *limit = carve(&memory, limits * sizeof(Limits));
  tb_array_each (run, &kernel->joint_colors.runs) {
    for (int done = 0; done < run->count; done += LANES, joint++) {
      joint->limits = run->variant ? limit++ : NULL;
      joint->joints = &kernel->joint_colors.order.items[run->first + done];
      joint->lane_count = run->count - done < LANES ? run->count - done : LANES;
    }
  }
  Bodies *bodies = &tick->bodies;
  bodies->count = kernel->packed.count;
  bodies->velocity = carve(&memory, row + sinks);
  bodies->first_velocity = carve(&memory, row);
  bodies->shift = carve(&memory, row);
  bodies->free_flight = carve(&memory, row);
  bodies->kick = carve(&memory, row);
  bodies->decay = carve(&memory, row);
  bodies->lead = carve(&memory, row);
  bodies->inertia = carve(&memory, count * sizeof(Inertia));
}

static void substep(Tick *tick, int number, bool may_be_hit) {
  const TbColoring *joints = &tick->kernel->joint_colors, *contacts = &tick->kernel->contact_colors;
  tick->time = ((float)number + 0.5F) * tick->h;
  tb_parallel_for(accelerate, tick, tick->bodies.count, MOVING_GRAIN);
  if (number == 0) {
    each_color(tick, joints, warm_start_joints_stage);
    each_color(tick, contacts, warm_start_contacts_stage);
  }
  run_rows(tick, tb_row_solver_warm_start);
  if (may_be_hit) run_impacts(tick);
  for (int pass = 0; pass < tick->solve->iterations; pass++) {
    tick->is_first_pass = pass == 0;
    run_rows(tick, tb_row_solver_push);
    each_color(tick, joints, push_joints_stage);
    each_color(tick, contacts, push_contacts_stage);
  }
  tb_parallel_for(move, tick, tick->bodies.count, MOVING_GRAIN);
  run_rows(tick, tb_row_solver_relax);
  each_color(tick, joints, relax_joints_stage);
  each_color(tick, contacts, relax_contacts_stage);
}

void WIDE_SOLVE(TbKernel *kernel, const TbSolve *solve) {
  double h = solve->seconds / solve->substeps;
  Tick tick = {.kernel = kernel,
               .solve = solve,
               .h = (float)h,
               .rate = (float)(1 / h),
               .contact_softness = tb_soften(solve, solve->iterations),
               .joint_softness = tb_soften(solve, 2 * solve->iterations)};
  arrange(&tick);
  tb_impact_queue_begin(&kernel->impacts);
  tb_parallel_for(pack_bodies, &tick, tick.bodies.count, TB_BODY_GRAIN);
  each_color(&tick, &kernel->joint_colors, pack_joints_stage);
  each_color(&tick, &kernel->contact_colors, pack_contacts_stage);
  bool may_be_hit = false;
  for (int i = 0; i < tick.contact_count; i++) may_be_hit |= tick.contacts[i].may_be_hit;

  for (int i = 0; i < solve->substeps; i++) substep(&tick, i, may_be_hit);

  each_color(&tick, &kernel->joint_colors, unpack_joints_stage);
  each_color(&tick, &kernel->contact_colors, unpack_contacts_stage);
  for (int i = 0; i < kernel->impacts.impulses.count; i++)
    if (kernel->impacts.impulses.items[i] != 0)
      solve->contacts[i].manifold->total_impulse += kernel->impacts.impulses.items[i];
  tb_parallel_for(unpack_bodies, &tick, tick.bodies.count, TB_BODY_GRAIN);
}
