// Solves joints row by row, with soft locks and a relaxing pass like the contact kernel's.
//
// Within a joint, each row first loses its part along the locks before it. One sweep then solves the locks
// exactly, and a motor or a limit feels the inertia about the joint rather than about the body's centre.
#include "physics/solve.h"

// Forward and then back, so that a load reaches either end of a chain in one pass.
enum { SWEEPS = 2, MOST_LOCKS = TB_ROW_SPRING, MOST_ROWS = 8 };
// The fastest that a joint pulls its anchors together, in m/s or rad/s.
#define MAX_PULL 20.0

// The change of impulse is -(gain·speed + push + leak·impulse).
typedef struct Terms {
  double gain, push, leak;
} Terms;

typedef struct Row {
  TbJacobian gauge;               // measures its speed
  TbVec3 velocities[2], spins[2]; // that a unit of impulse gives
  Terms terms[2];                 // when pushing, and when relaxing
  double impulse, least, most;
  double shares[MOST_LOCKS]; // how much of each earlier lock was taken out of it
  TbVec3 force, torque;      // what a unit of its own impulse amounts to
  int slot;
} Row;

typedef struct TbBlock {
  TbMotion *motions[2];
  int count, lock_count;
  Row rows[MOST_ROWS];
} TbBlock;

static double gauge(const TbJacobian *j, const TbVec3 velocities[2], const TbVec3 spins[2]) {
  return tb_dot(j->linear, tb_sub(velocities[1], velocities[0])) + tb_dot(j->arms[1], spins[1]) -
         tb_dot(j->arms[0], spins[0]);
}

static void find_response(Row *row, const TbJacobian *j, TbMotion *const motions[2]) {
  for (int side = 0; side < 2; side++) {
    row->velocities[side] = tb_scale(tb_times(motions[side]->inverse_mass, j->linear), side ? 1 : -1);
    row->spins[side] = tb_scale(tb_mat3_apply(motions[side]->inverse_inertia, j->arms[side]), side ? 1 : -1);
  }
}

// A gentle spring is stepped explicitly, which loses no energy. The stiffer it is, the more implicit the
// step.
static Terms elastic_terms(const TbDemand *demand, double response, double h) {
  double implicit = tb_min(4 * demand->stiffness * h * h * response, 1);
  double damping = h * (demand->damping + implicit * h * demand->stiffness),
         scale = 1 / (1 + damping * response);
  return (Terms){scale * damping,
                 scale * h * (demand->stiffness * demand->error - demand->damping * demand->speed), scale};
}

static void set_terms(Row *row, const TbDemand *demand, double response, double h, TbSoftness soft) {
  double mass = 1 / response, pull = tb_clamp(soft.rate * demand->error, -MAX_PULL, MAX_PULL);
  row->terms[0] = (Terms){soft.mass_scale * mass, soft.mass_scale * mass * pull, soft.impulse_scale};
  row->terms[1] = (Terms){mass, 0, 0};
  if (demand->kind == TB_ROW_MOTOR) row->terms[0] = row->terms[1] = (Terms){mass, -mass * demand->speed, 0};
  if (demand->kind == TB_ROW_LIMIT && demand->error > 0)
    row->terms[0] = row->terms[1] = (Terms){mass, mass * demand->error / h, 0};
  if (demand->kind == TB_ROW_ELASTIC) {
    row->terms[0] = elastic_terms(demand, response, h);
    row->terms[1] = (Terms){0};
  }
  row->most = demand->most_force * h;
  row->least = demand->kind == TB_ROW_LIMIT ? 0 : -row->most;
}

static TbJacobian subtract(TbJacobian a, const TbJacobian *b, double share) {
  return (TbJacobian){
      tb_add_scaled(a.linear, b->linear, -share),
      {tb_add_scaled(a.arms[0], b->arms[0], -share), tb_add_scaled(a.arms[1], b->arms[1], -share)}};
}

// Leaves out a row that nothing can move along, as when a body's rotation is fixed already.
static void add_row(TbBlock *block, TbDemand demand, double errors[MOST_LOCKS], double h, TbSoftness soft) {
  Row *row = &block->rows[block->count];
  TbJacobian rest = demand.jacobian;
  find_response(row, &rest, block->motions);
  double whole = gauge(&rest, row->velocities, row->spins);
  for (int i = 0; i < block->lock_count; i++) {
    const Row *lock = &block->rows[i];
    row->shares[i] = gauge(&rest, lock->velocities, lock->spins) * lock->terms[1].gain;
    rest = subtract(rest, &lock->gauge, row->shares[i]);
    if (demand.kind == TB_ROW_LOCK) demand.error -= row->shares[i] * errors[i];
  }
  find_response(row, &rest, block->motions);
  double response = gauge(&rest, row->velocities, row->spins);
  if (!(response > 1e-12 * whole)) return;
  row->gauge = demand.kind == TB_ROW_LOCK ? rest : demand.jacobian;
  row->force = demand.jacobian.linear;
  row->torque = tb_is_zero(row->force) ? demand.jacobian.arms[1] : TB_ZERO;
  row->slot = demand.slot;
  set_terms(row, &demand, response, h, soft);
  if (demand.kind == TB_ROW_LOCK) errors[block->lock_count++] = demand.error;
  block->count++;
}

// A lock's impulse here includes what was taken out of the rows after it. `sign` puts that in or takes it
// out.
static void convert_impulse(TbBlock *block, int lock, double sign) {
  for (int i = lock + 1; i < block->count; i++)
    block->rows[lock].impulse += sign * block->rows[i].shares[lock] * block->rows[i].impulse;
}

static void build(TbBlock *block, TbConstraint *joint, const TbSolve *solve) {
  double h = solve->seconds / solve->substeps, errors[MOST_LOCKS];
  TbPose poses[2];
  for (int side = 0; side < 2; side++) {
    const TbMotion *motion = block->motions[side] = solve->motions[joint->motions[side]];
    poses[side] = (TbPose){tb_add(joint->bodies[side].position, motion->travel),
                           tb_quat_turn(joint->bodies[side].rotation, motion->turn)};
  }
  TbDemand demands[TB_JOINT_ROWS];
  TbSoftness soft = tb_soften(h, SWEEPS * solve->iterations);
  block->count = block->lock_count = 0;
  for (int i = 0, count = tb_constraint_demands(joint, poses, h, demands); i < count; i++)
    add_row(block, demands[i], errors, h, soft);
  for (Row *row = block->rows; row < block->rows + block->count; row++)
    row->impulse = tb_clamp(joint->impulses[row->slot], row->least, row->most);
  for (int i = 0; i < block->lock_count; i++) convert_impulse(block, i, 1);
}

static void keep_impulses(const TbBlock *solved, TbConstraint *joint, bool count_them) {
  TbBlock block = *solved;
  for (int i = block.lock_count - 1; i >= 0; i--) convert_impulse(&block, i, -1);
  for (int slot = 0; slot < TB_JOINT_ROWS; slot++) joint->impulses[slot] = 0;
  for (const Row *row = block.rows; row < block.rows + block.count; row++) {
    joint->impulses[row->slot] = row->impulse;
    if (!count_them) continue;
    joint->linear_impulse = tb_add_scaled(joint->linear_impulse, row->force, row->impulse);
    joint->angular_impulse = tb_add_scaled(joint->angular_impulse, row->torque, row->impulse);
  }
}

typedef enum Pass { PUSH, RELAX, WARM_START } Pass;

static void run(TbBlock *block, Pass pass) {
  TbVec3 velocities[2] = {block->motions[0]->velocity, block->motions[1]->velocity};
  TbVec3 spins[2] = {block->motions[0]->spin, block->motions[1]->spin};
  for (Row *row = block->rows; row < block->rows + block->count; row++) {
    double change = row->impulse;
    if (pass != WARM_START) {
      Terms terms = row->terms[pass];
      double wanted =
          row->impulse * (1 - terms.leak) - terms.gain * gauge(&row->gauge, velocities, spins) - terms.push;
      change = tb_clamp(wanted, row->least, row->most) - row->impulse;
      row->impulse += change;
    }
    for (int side = 0; side < 2; side++) {
      velocities[side] = tb_add_scaled(velocities[side], row->velocities[side], change);
      spins[side] = tb_add_scaled(spins[side], row->spins[side], change);
    }
  }
  for (int side = 0; side < 2; side++) {
    block->motions[side]->velocity = velocities[side];
    block->motions[side]->spin = spins[side];
  }
}

static void sweep(const TbSolve *solve, Pass pass) {
  TbBlock *blocks = solve->joint_solver->blocks.items;
  for (int i = 0; i < solve->joint_count; i++) run(&blocks[i], pass);
  for (int i = solve->joint_count - 1; i >= 0 && pass != WARM_START; i--) run(&blocks[i], pass);
}

void tb_joints_begin(const TbSolve *solve) {
  TbJointSolver *solver = solve->joint_solver;
  solver->members.count = 0;
  if (solve->joint_count == 0) return;
  tb_array_resize(&solver->blocks, solve->joint_count);
  tb_array_resize(&solver->is_member, solve->motion_count);
  for (int i = 0; i < solve->motion_count; i++) solver->is_member.items[i] = i == 0;
  for (int i = 0; i < solve->joint_count; i++) {
    TbConstraint *joint = solve->joints[i];
    for (int side = 0; side < 2; side++) {
      int index = joint->motions[side];
      if (!solver->is_member.items[index]) tb_array_push(&solver->members, index);
      solver->is_member.items[index] = true;
      solve->motions[index]->travel = solve->motions[index]->turn = TB_ZERO;
    }
    joint->linear_impulse = joint->angular_impulse = TB_ZERO;
    build(&solver->blocks.items[i], joint, solve);
  }
}

void tb_joints_warm_start(const TbSolve *solve) { sweep(solve, WARM_START); }

void tb_joints_push(const TbSolve *solve) { sweep(solve, PUSH); }

void tb_joints_relax(const TbSolve *solve) {
  TbBlock *blocks = solve->joint_solver->blocks.items;
  for (int i = 0; i < solve->joint_count; i++) {
    keep_impulses(&blocks[i], solve->joints[i], false);
    build(&blocks[i], solve->joints[i], solve);
  }
  sweep(solve, RELAX);
  for (int i = 0; i < solve->joint_count; i++) keep_impulses(&blocks[i], solve->joints[i], true);
}

void tb_joints_release(TbJointSolver *solver) {
  tb_array_free(&solver->members);
  tb_array_free(&solver->is_member);
  tb_array_free(&solver->blocks);
}
