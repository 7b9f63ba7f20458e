// Solving with ODE's QuickStep.
#include "physics/solver/row_solver.h"
#include "providers/ode/joints.h"

// QuickStep starts from nothing each time, and needs this many passes for each that the settings ask for.
enum { PASSES_PER_ITERATION = 15 };
#define SLOP 0.001
#define PUSH_OUT_PER_SUBSTEP 0.2
// ODE's push is real speed, which a body keeps, so it is gentler than the other solvers'.
#define MAX_PUSH_OUT 0.5
// A locked axis gets this many times the inertia of the free ones.
#define LOCKED 1e9

// ODE works on copies, which last one tick.
typedef struct Solver {
  Joints joints;
  TB_ARRAY(dBodyID) bodies; // one for each body
  TB_ARRAY(dJointFeedback) feedback;
  TB_ARRAY(TbConstraint *) own_joints;
  TbRowSolver rows; // for the rest
} Solver;

// ODE visits every body in its world, so the world holds exactly as many as are awake.
static void provide_bodies(Solver *solver, int count) {
  while (solver->bodies.count > count) dBodyDestroy(tb_array_pop(&solver->bodies));
  while (solver->bodies.count < count) {
    dBodyID body = dBodyCreate(solver->joints.world);
    dBodySetGyroscopicMode(body, 0);
    tb_array_push(&solver->bodies, body);
  }
}

static TbVec3 nonzero(TbVec3 v) { return tb_vec3(v.x != 0, v.y != 0, v.z != 0); }

static TbVec3 free_rotation(const TbSolverBody *sim) {
  return nonzero(tb_vec3(sim->inverse_inertia.x.x, sim->inverse_inertia.y.y, sim->inverse_inertia.z.z));
}

static void load_mass(dBodyID body, const TbSolverBody *sim) {
  if (!tb_solver_body_is_dynamic(sim)) {
    dBodySetKinematic(body);
    return;
  }
  TbVec3 free = free_rotation(sim), inverse = sim->inverse_mass;
  TbMat3 inertia = tb_mat3_invert(sim->inverse_inertia, free);
  double lightest = tb_max(inverse.x, tb_max(inverse.y, inverse.z)),
         trace = inertia.x.x + inertia.y.y + inertia.z.z;
  double mass = lightest > 0 ? 1 / lightest : LOCKED * tb_max(trace, 1);
  // ODE aborts unless the inertia is positive definite by its own arithmetic, hence the slight excess.
  TbVec3 extra = tb_add_scaled(tb_splat(1e-9 * trace), tb_sub(TB_ONES, free), LOCKED * (trace + mass));
  inertia = tb_mat3_add(inertia, tb_mat3_diagonal(extra));
  dMass data;
  dMassSetZero(&data);
  data.mass = mass;
  const double rows[3][3] = {{inertia.x.x, inertia.x.y, inertia.x.z},
                             {inertia.x.y, inertia.y.y, inertia.y.z},
                             {inertia.x.z, inertia.y.z, inertia.z.z}};
  for (int i = 0; i < 9; i++) data.I[4 * (i / 3) + i % 3] = rows[i / 3][i % 3];
  // Rounding can spoil the inertia of a shape that is thousands of times longer than it is thick.
  if (!dIsPositiveDefinite(data.I, 3)) dMassSetSphereTotal(&data, mass, 1);
  dBodySetMass(body, &data);
}

static void lock_translation(Solver *solver, dBodyID body, TbVec3 inverse_mass) {
  if (tb_is_zero(inverse_mass)) return;
  for (int axis = 0; axis < 3; axis++) {
    if (tb_component(inverse_mass, axis) != 0) continue;
    dJointID motor = dJointCreateLMotor(solver->joints.world, solver->joints.group);
    dJointAttach(motor, body, NULL);
    dJointSetLMotorNumAxes(motor, 1);
    dJointSetLMotorAxis(motor, 0, 0, axis == 0, axis == 1, axis == 2);
    dJointSetLMotorParam(motor, dParamFMax, dInfinity);
  }
}

static TbVec3 center_of(const TbSolverBody *sim) { return tb_add(sim->center, sim->travel); }

// The inertia is in the world's axes already, so ODE's body is never turned.
static void load_body(Solver *solver, dBodyID body, const TbSolverBody *sim) {
  TbVec3 v = sim->velocity, w = sim->spin;
  TbVec3 center = center_of(sim);
  dBodySetPosition(body, center.x, center.y, center.z);
  dBodySetQuaternion(body, (dQuaternion){1, 0, 0, 0});
  dBodySetLinearVel(body, v.x, v.y, v.z);
  dBodySetAngularVel(body, w.x, w.y, w.z);
  lock_translation(solver, body, sim->inverse_mass);
}

static void store_body(dBodyID body, TbSolverBody *sim, double h) {
  if (tb_solver_body_is_dynamic(sim)) {
    sim->velocity = tb_times(from_ode(dBodyGetLinearVel(body)), nonzero(sim->inverse_mass));
    sim->spin = tb_times(from_ode(dBodyGetAngularVel(body)), free_rotation(sim));
  }
  sim->travel = tb_add_scaled(sim->travel, sim->velocity, h);
  sim->turn = tb_add_scaled(sim->turn, sim->spin, h);
}

// ODE's friction is a pyramid, which is exact only along its axes. So one follows the slip, or else the load.
static TbVec3 choose_friction_axis(const TbSolverBody *a, const TbSolverBody *b, const TbContact *contact,
                                   const TbContactPoint *point, TbVec3 normal) {
  TbVec3 slip =
      tb_reject(tb_add(tb_contact_velocity(a, b, point), tb_widen(contact->surface_velocity)), normal);
  if (tb_length(slip) < 0.01) slip = tb_reject(tb_sub(b->acceleration, a->acceleration), normal);
  return tb_length(slip) < 1e-6 ? tb_perpendicular(normal) : tb_unit_or(slip, TB_ZERO);
}

static void add_contact(Solver *solver, const TbSolve *solve, const TbContact *contact,
                        const TbContactPoint *point, double h) {
  const TbSolverBody *a = solve->bodies[contact->a], *b = solve->bodies[contact->b];
  TbVec3 normal = tb_unit_or(tb_widen(contact->manifold->normal), TB_ZERO);
  TbVec3 along = choose_friction_axis(a, b, contact, point, normal),
         surface = tb_widen(contact->surface_velocity);
  TbPointGoal goal = tb_contact_goal(solve, contact, point, h);
  double push_out = tb_min(PUSH_OUT_PER_SUBSTEP * (goal.depth - SLOP) / h, MAX_PUSH_OUT);
  // ODE's normal points at its first body, which therefore is b, unless b is the still one.
  double sign = contact->b ? 1 : -1;
  dContact spec = {.surface = {.mode = dContactApprox1 | dContactFDir1 | dContactMotion1 | dContactMotion2 |
                                       dContactMotionN,
                               .mu = contact->friction,
                               .motionN = push_out > 0 ? tb_max(goal.speed, push_out) : goal.speed,
                               .motion1 = -sign * tb_dot(surface, along),
                               .motion2 = -tb_dot(surface, tb_cross(normal, along))}};
  if (contact->manifold->count == 1 && contact->friction > 0) {
    // A negative coefficient leaves out the rows for rolling.
    spec.surface.mode |= dContactAxisDep | dContactRolling;
    spec.surface.mu2 = spec.surface.mu;
    spec.surface.rho = spec.surface.rho2 = -1;
    spec.surface.rhoN = spec.surface.mu * TB_CONTACT_SPOT;
  }
  to_ode(spec.geom.pos, contact->b ? tb_add(center_of(b), tb_widen(point->anchor_b))
                                   : tb_add(center_of(a), tb_widen(point->anchor_a)));
  to_ode(spec.geom.normal, tb_scale(normal, sign));
  to_ode(spec.fdir1, along);
  dJointID joint = dJointCreateContact(solver->joints.world, solver->joints.group, &spec);
  dJointAttach(joint, solver->bodies.items[contact->b ? contact->b : contact->a],
               contact->b ? solver->bodies.items[contact->a] : NULL);
  dJointFeedback *feedback = &solver->feedback.items[solver->feedback.count++];
  *feedback = (dJointFeedback){0};
  dJointSetFeedback(joint, feedback);
}

// Keeps each point's impulse on b along the normal, and their sum across it.
static const dJointFeedback *keep_impulses(const TbContact *contact, const dJointFeedback *feedback,
                                           double h) {
  TbManifold *manifold = contact->manifold;
  TbVec3 normal = tb_widen(manifold->normal), friction = TB_ZERO;
  for (int i = 0; i < manifold->count; i++, feedback++) {
    TbVec3 impulse = tb_scale(from_ode(feedback->f1), contact->b ? h : -h);
    manifold->points[i].impulse = (float)tb_max(tb_dot(impulse, normal), 0);
    manifold->total_impulse += manifold->points[i].impulse;
    friction = tb_add(friction, tb_reject(impulse, normal));
  }
  tb_narrow(manifold->friction_impulse, friction);
  return feedback;
}

static void strike(TbSolverBody *sim, const float anchor[3], TbVec3 impulse) {
  sim->velocity = tb_add(sim->velocity, tb_times(sim->inverse_mass, impulse));
  sim->spin = tb_add(sim->spin, tb_mat3_apply(sim->inverse_inertia, tb_cross(tb_widen(anchor), impulse)));
}

static void repeat_impulses(const TbSolve *solve, double sign) {
  tb_each_contact (contact, solve) {
    const TbManifold *manifold = contact->manifold;
    for (const TbContactPoint *point = manifold->points; point < manifold->points + manifold->count;
         point++) {
      TbVec3 impulse = tb_add_scaled(tb_scale(tb_widen(manifold->normal), point->impulse),
                                     tb_widen(manifold->friction_impulse), 1.0 / manifold->count);
      strike(solve->bodies[contact->a], point->anchor_a, tb_scale(impulse, -sign));
      strike(solve->bodies[contact->b], point->anchor_b, tb_scale(impulse, sign));
    }
  }
}

// QuickStep cannot stop between its passes, so the joints that ODE lacks have theirs before it. For that long
// the contacts push as they last did, or a spring would see its wheel falling.
static void solve_joints(Solver *solver, const TbSolve *solve) {
  if (solver->rows.members.count == 0) return;
  repeat_impulses(solve, 1);
  tb_row_solver_warm_start(&solver->rows);
  for (int pass = 0; pass < solve->iterations; pass++) tb_row_solver_push(&solver->rows);
  repeat_impulses(solve, -1);
}

static void substep(Solver *solver, const TbSolve *solve, double h) {
  solver->feedback.count = 0;
  tb_each_contact (contact, solve)
    for (int i = 0; i < contact->manifold->count; i++)
      add_contact(solver, solve, contact, &contact->manifold->points[i], h);
  for (int i = 1; i < solve->body_count; i++) tb_solver_body_accelerate(solve->bodies[i], h);
  solve_joints(solver, solve);
  for (int i = 1; i < solve->body_count; i++) load_body(solver, solver->bodies.items[i], solve->bodies[i]);
  solver->joints.parts.count = 0;
  tb_array_each (joint, &solver->own_joints)
    tb_ode_add_joint(&solver->joints, *joint, solver->bodies.items, solve, h);
  dWorldQuickStep(solver->joints.world, h);
  tb_array_each (part, &solver->joints.parts) tb_ode_store_part(part, h);
  const dJointFeedback *feedback = solver->feedback.items;
  tb_each_contact (contact, solve) feedback = keep_impulses(contact, feedback, h);
  for (int i = 1; i < solve->body_count; i++) store_body(solver->bodies.items[i], solve->bodies[i], h);
  dJointGroupEmpty(solver->joints.group);
  tb_row_solver_relax(&solver->rows);
}

static void solve_tick(TbSolverScratch *scratch, const TbSolve *solve) {
  Solver *solver = (Solver *)scratch;
  provide_bodies(solver, solve->body_count);
  dWorldSetQuickStepNumIterations(solver->joints.world, solve->iterations * PASSES_PER_ITERATION);
  tb_array_reserve(&solver->feedback, solve->contact_count * TB_MAX_POINTS);
  for (int i = 1; i < solve->body_count; i++) {
    load_mass(solver->bodies.items[i], solve->bodies[i]);
    solve->bodies[i]->travel = solve->bodies[i]->turn = TB_ZERO;
  }
  for (int i = 0; i < solve->contact_count; i++) solve->contacts[i].manifold->total_impulse = 0;
  // QuickStep shuffles its rows with one seed for the whole process, which would tie worlds together.
  dRandSetSeed(0);
  solver->rows.joints.count = solver->own_joints.count = 0;
  tb_ode_find_machines(&solver->joints, solve);
  tb_array_reserve(&solver->joints.parts, TB_JOINT_ROWS * solve->joint_count);
  for (int i = 0; i < solve->joint_count; i++) {
    TbConstraint *joint = solve->joints[i];
    joint->linear_impulse = joint->angular_impulse = TB_ZERO;
    if (tb_ode_has_joint(&solver->joints, joint))
      tb_array_push(&solver->own_joints, joint);
    else
      tb_array_push(&solver->rows.joints, joint);
  }
  tb_row_solver_begin(&solver->rows, solve);
  for (int i = 0; i < solve->substeps; i++) substep(solver, solve, solve->seconds / solve->substeps);
  tb_array_each (joint, &solver->own_joints) tb_solve_measure(solve, *joint);
}

static TbSolverScratch *create(int dimensions) {
  (void)dimensions;
  dInitODE2(0);
  dAllocateODEDataForThread(dAllocateMaskAll);
  Solver *solver = tb_alloc(sizeof *solver);
  solver->joints.world = dWorldCreate();
  solver->joints.group = dJointGroupCreate(0);
  provide_bodies(solver, 1);
  dBodySetKinematic(solver->bodies.items[0]);
  return (TbSolverScratch *)solver;
}

static void destroy(TbSolverScratch *scratch) {
  Solver *solver = (Solver *)scratch;
  dJointGroupDestroy(solver->joints.group);
  dWorldDestroy(solver->joints.world);
  tb_array_free(&solver->bodies);
  tb_array_free(&solver->feedback);
  tb_array_free(&solver->own_joints);
  tb_array_free(&solver->joints.parts);
  tb_array_free(&solver->joints.in_machine);
  tb_row_solver_release(&solver->rows);
  free(solver);
  dCloseODE();
}

const TbSolver tb_ode_solver = {create, destroy, solve_tick};
