// Sweeps over the joints. block.h solves each one.
#include "physics/solver/joint_block.h"

// Forward and then back, so that a load reaches either end of a chain in one pass.
enum { SWEEPS = 2 };

static void build_all(const TbSolve *solve) {
  double h = solve->seconds / solve->substeps;
  TbSoftness soft = tb_soften(h, SWEEPS * solve->iterations);
  for (int i = 0; i < solve->joint_count; i++) {
    TbBlock *block = &solve->joint_solver->blocks.items[i];
    if (solve->joints[i]->dimensions == 2)
      build(block, solve->joints[i], h, soft, FLAT);
    else
      build(block, solve->joints[i], h, soft, SOLID);
  }
}

TB_INLINE void sweep_with(const TbSolve *solve, Pass pass, int freedoms) {
  TbBlock *blocks = solve->joint_solver->blocks.items;
  for (int i = 0; i < solve->joint_count; i++) run(&blocks[i], pass, freedoms);
  for (int i = solve->joint_count - 1; i >= 0 && pass != WARM_START; i--) run(&blocks[i], pass, freedoms);
}

TB_INLINE void sweep(const TbSolve *solve, Pass pass) {
  if (solve->joint_count == 0) return;
  if (solve->joints[0]->dimensions == 2)
    sweep_with(solve, pass, FLAT);
  else
    sweep_with(solve, pass, SOLID);
}

void tb_joints_begin(const TbSolve *solve) {
  TbJointSolver *solver = solve->joint_solver;
  solver->members.count = 0;
  if (solve->joint_count == 0) return;
  tb_array_resize(&solver->blocks, solve->joint_count);
  tb_array_resize(&solver->is_member, solve->body_count);
  for (int i = 0; i < solve->body_count; i++) solver->is_member.items[i] = i == 0;
  for (int i = 0; i < solve->joint_count; i++) {
    TbConstraint *joint = solve->joints[i];
    for (int side = 0; side < 2; side++) {
      int index = joint->bodies[side];
      if (!solver->is_member.items[index]) tb_array_push(&solver->members, index);
      solver->is_member.items[index] = true;
      solver->blocks.items[i].bodies[side] = solve->bodies[index];
      solve->bodies[index]->travel = solve->bodies[index]->turn = TB_ZERO;
    }
    joint->linear_impulse = joint->angular_impulse = TB_ZERO;
  }
  build_all(solve);
}

void tb_joints_warm_start(const TbSolve *solve) { sweep(solve, WARM_START); }

void tb_joints_push(const TbSolve *solve) { sweep(solve, PUSH); }

void tb_joints_relax(const TbSolve *solve) {
  TbBlock *blocks = solve->joint_solver->blocks.items;
  for (int i = 0; i < solve->joint_count; i++) keep_impulses(&blocks[i], solve->joints[i], false);
  build_all(solve);
  sweep(solve, RELAX);
  for (int i = 0; i < solve->joint_count; i++) keep_impulses(&blocks[i], solve->joints[i], true);
}

void tb_joints_release(TbJointSolver *solver) {
  tb_array_free(&solver->members);
  tb_array_free(&solver->is_member);
  tb_array_free(&solver->blocks);
}
