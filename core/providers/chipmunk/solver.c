// Solving with Chipmunk's own arbiters and constraints.
#include "physics/solver/row_solver.h"
#include "providers/chipmunk/joints.h"
#include "world/world.h"

// Chipmunk has no relaxing pass, and needs this many of its own for each that the settings ask for.
enum { PASSES_PER_ITERATION = 5 };
#define SLOP 0.002
#define PUSH_OUT_PER_SUBSTEP 0.2

typedef struct Arbiter {
  cpArbiter arbiter;
  struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
} Arbiter;

// Chipmunk works on copies, which last one tick.
typedef struct Solver {
  TB_ARRAY(cpBody) bodies;
  TB_ARRAY(Arbiter) arbiters;
  Parts parts;
  TbRowSolver rows; // for the joints that it lacks
} Solver;

static void load_body(cpBody *body, TbSolverBody *sim) {
  *body = (cpBody){0}; // cpBodyInit reads some of it
  cpBodyInit(body, 1, 1);
  body->m_inv = sim->inverse_mass.x;
  body->i_inv = sim->inverse_inertia.z.z;
  body->m = 1 / body->m_inv;
  body->i = 1 / body->i_inv;
  cpBodySetPosition(body, to_cp(sim->center));
  body->v = to_cp(sim->velocity);
  body->w = sim->spin.z;
  sim->travel = sim->turn = TB_ZERO;
}

static void store_body(const cpBody *body, TbSolverBody *sim) {
  sim->velocity = from_cp(body->v);
  sim->spin = tb_vec3(0, 0, body->w);
  sim->travel = tb_sub(from_cp(body->p), sim->center);
  sim->turn = tb_vec3(0, 0, body->a);
}

static void load_arbiter(Arbiter *slot, const TbContact *contact, cpBody *bodies) {
  const TbManifold *manifold = contact->manifold;
  cpVect normal = to_cp(tb_widen(manifold->normal)), tangent = cpvperp(normal);
  slot->arbiter = (cpArbiter){.body_a = &bodies[contact->a],
                              .body_b = &bodies[contact->b],
                              .n = normal,
                              .u = contact->friction,
                              .surface_vr = cpvproject(to_cp(tb_widen(contact->surface_velocity)), tangent),
                              .count = manifold->count,
                              .contacts = slot->points,
                              .state = CP_ARBITER_STATE_NORMAL};
  double load = 0, friction = cpvdot(to_cp(tb_widen(manifold->friction_impulse)), tangent);
  for (int i = 0; i < manifold->count; i++) load += manifold->points[i].impulse;
  for (int i = 0; i < manifold->count; i++) {
    const TbContactPoint *point = &manifold->points[i];
    slot->points[i] = (struct cpContact){.r1 = to_cp(tb_widen(point->anchor_a)),
                                         .r2 = to_cp(tb_widen(point->anchor_b)),
                                         .jnAcc = point->impulse,
                                         .jtAcc = load > 0 ? friction * point->impulse / load : 0};
  }
  contact->manifold->total_impulse = 0;
}

static void aim_arbiter(Arbiter *slot, const TbSolve *solve, const TbContact *contact, double h) {
  cpArbiterPreStep(&slot->arbiter, h, SLOP, PUSH_OUT_PER_SUBSTEP);
  // Chipmunk knows neither gaps nor a threshold for bounces, so its targets are replaced.
  for (int i = 0; i < slot->arbiter.count; i++) {
    TbPointGoal goal = tb_contact_goal(solve, contact, &contact->manifold->points[i], h);
    slot->points[i].bounce = -goal.speed;
    double push_out = tb_min(PUSH_OUT_PER_SUBSTEP * tb_max(goal.depth - SLOP, 0) / h, TB_MAX_PUSH_OUT);
    slot->points[i].bias = push_out + tb_min(goal.speed, 0);
  }
}

static void store_arbiter(Arbiter *slot, TbManifold *manifold) {
  double friction = 0;
  for (int i = 0; i < manifold->count; i++) {
    struct cpContact *point = &slot->points[i];
    manifold->total_impulse += (float)point->jnAcc;
    if (point->bounce < 0) point->jnAcc = point->jtAcc = 0;
    manifold->points[i].impulse = (float)point->jnAcc;
    friction += point->jtAcc;
  }
  tb_narrow(manifold->friction_impulse, from_cp(cpvmult(cpvperp(slot->arbiter.n), friction)));
}

// The row solver works on the core's bodies.
static void call_joints(Solver *solver, const TbSolve *solve, void (*pass)(TbRowSolver *rows)) {
  const TbInts *members = &solver->rows.members;
  tb_array_each (i, members) store_body(&solver->bodies.items[*i], solve->bodies[*i]);
  pass(&solver->rows);
  tb_array_each (i, members) {
    solver->bodies.items[*i].v = to_cp(solve->bodies[*i]->velocity);
    solver->bodies.items[*i].w = solve->bodies[*i]->spin.z;
  }
}

// Chipmunk aborts on NaN. A body that goes this fast is stopped by the core.
static void keep_finite(cpBody *body) {
  const double limit = 10 * TB_MAX_SPEED;
  body->v = cpv(tb_clamp(body->v.x, -limit, limit), tb_clamp(body->v.y, -limit, limit));
  body->w = tb_clamp(body->w, -limit, limit);
}

static void substep(Solver *solver, const TbSolve *solve, double h) {
  Arbiter *arbiters = solver->arbiters.items;
  for (int i = 0; i < solve->contact_count; i++) aim_arbiter(&arbiters[i], solve, &solve->contacts[i], h);
  tb_array_each (part, &solver->parts) tb_chipmunk_prepare_part(part, h);
  for (int i = 1; i < solve->body_count; i++) {
    cpBody *body = &solver->bodies.items[i];
    const TbSolverBody *sim = solve->bodies[i];
    double spin = body->w * tb_decay(sim->angular_damping, h) + sim->spin_acceleration.z * h;
    cpBodyUpdateVelocity(body, to_cp(sim->acceleration), tb_decay(sim->linear_damping, h), h);
    body->w = spin; // Chipmunk has one damping for both
  }
  for (int i = 0; i < solve->contact_count; i++) cpArbiterApplyCachedImpulse(&arbiters[i].arbiter, 1);
  tb_array_each (part, &solver->parts) part->base.klass->applyCachedImpulse(&part->base, 1);
  call_joints(solver, solve, tb_row_solver_warm_start);
  for (int pass = 0; pass < solve->iterations * PASSES_PER_ITERATION; pass++) {
    call_joints(solver, solve, tb_row_solver_push);
    tb_array_each (part, &solver->parts) part->base.klass->applyImpulse(&part->base, h);
    tb_chipmunk_mesh_gears(&solver->parts, h);
    for (int i = 0; i < solve->contact_count; i++) cpArbiterApplyImpulse(&arbiters[i].arbiter);
  }
  tb_array_each (part, &solver->parts) tb_chipmunk_count_impulse(part);
  for (int i = 0; i < solve->contact_count; i++) store_arbiter(&arbiters[i], solve->contacts[i].manifold);
  for (int i = 1; i < solve->body_count; i++) {
    keep_finite(&solver->bodies.items[i]);
    cpBodyUpdatePosition(&solver->bodies.items[i], h);
    store_body(&solver->bodies.items[i], solve->bodies[i]);
  }
  call_joints(solver, solve, tb_row_solver_relax);
}

static void solve_tick(TbSolverScratch *scratch, const TbSolve *solve) {
  Solver *solver = (Solver *)scratch;
  tb_array_resize(&solver->bodies, solve->body_count);
  tb_array_resize(&solver->arbiters, solve->contact_count);
  for (int i = 0; i < solve->body_count; i++) load_body(&solver->bodies.items[i], solve->bodies[i]);
  for (int i = 0; i < solve->contact_count; i++)
    load_arbiter(&solver->arbiters.items[i], &solve->contacts[i], solver->bodies.items);
  double h = solve->seconds / solve->substeps;
  solver->rows.joints.count = 0;
  tb_chipmunk_clear_parts(&solver->parts, solve->joint_count, h);
  for (int i = 0; i < solve->joint_count; i++) {
    if (i + 4 < solve->joint_count) tb_prefetch(solve->joints[i + 4], sizeof(TbConstraint));
    TbConstraint *joint = solve->joints[i];
    joint->linear_impulse = joint->angular_impulse = TB_ZERO;
    if (!tb_chipmunk_add_joint(&solver->parts, joint, solver->bodies.items, h))
      tb_array_push(&solver->rows.joints, joint);
  }
  tb_row_solver_begin(&solver->rows, solve);
  for (int i = 0; i < solve->substeps; i++) substep(solver, solve, h);
  tb_array_each (part, &solver->parts) tb_chipmunk_store_part(part, solve);
}

static TbSolverScratch *create(int dimensions) {
  (void)dimensions;
  return tb_alloc(sizeof(Solver));
}

static void destroy(TbSolverScratch *scratch) {
  Solver *solver = (Solver *)scratch;
  tb_array_free(&solver->bodies);
  tb_array_free(&solver->arbiters);
  tb_array_free(&solver->parts);
  tb_row_solver_release(&solver->rows);
  free(solver);
}

const TbSolver tb_chipmunk_solver = {create, destroy, solve_tick};
