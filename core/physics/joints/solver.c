// Sweeps over the joints. block.h solves each one.
#include "physics/joints/block.h"

// Forward and then back, so that a load reaches either end of a chain in one pass.
enum { SWEEPS = 2 };

TB_INLINE void rebuild(const TbSolve *solve, int first, int end, int freedoms) {
  double h = solve->seconds / solve->substeps;
  TbSoftness soft = tb_soften(h, SWEEPS * solve->iterations);
  for (int i = first; i < end; i++)
    build(&solve->joint_solver->blocks.items[i], solve->joints[i], h, soft, freedoms);
}

// A group is finished before the next begins, while its rows are still in the cache.
TB_INLINE void sweep_groups(const TbSolve *solve, Pass pass, int freedoms) {
  TbBlock *blocks = solve->joint_solver->blocks.items;
  int first = 0;
  tb_array_each (end, &solve->joint_solver->group_ends) {
    for (int i = first; i < *end && pass == RELAX; i++) keep_impulses(&blocks[i], solve->joints[i], false);
    if (pass == RELAX) rebuild(solve, first, *end, freedoms);
    for (int i = first; i < *end; i++) run(&blocks[i], pass, freedoms);
    for (int i = *end - 1; i >= first && pass != WARM_START; i--) run(&blocks[i], pass, freedoms);
    for (int i = first; i < *end && pass == RELAX; i++) keep_impulses(&blocks[i], solve->joints[i], true);
    first = *end;
  }
}

TB_INLINE void sweep(const TbSolve *solve, Pass pass) {
  if (solve->joint_count == 0) return;
  if (solve->joints[0]->dimensions == 2)
    sweep_groups(solve, pass, FLAT);
  else
    sweep_groups(solve, pass, SOLID);
}

static void find_members(const TbSolve *solve) {
  TbJointSolver *solver = solve->joint_solver;
  tb_array_resize(&solver->last_joint, solve->motion_count);
  for (int i = 0; i < solve->motion_count; i++) solver->last_joint.items[i] = TB_NONE;
  for (int i = 0; i < solve->joint_count; i++) {
    for (int side = 0; side < 2; side++) {
      int index = solve->joints[i]->motions[side];
      solver->blocks.items[i].motions[side] = solve->motions[index];
      if (index == 0) continue;
      if (solver->last_joint.items[index] == TB_NONE) tb_array_push(&solver->members, index);
      solver->last_joint.items[index] = i;
      solve->motions[index]->travel = solve->motions[index]->turn = TB_ZERO;
    }
  }
}

static void find_groups(const TbSolve *solve) {
  TbJointSolver *solver = solve->joint_solver;
  solver->group_ends.count = 0;
  for (int i = 0, last = 0; i < solve->joint_count; i++) {
    for (int side = 0; side < 2; side++) {
      int later = solver->last_joint.items[solve->joints[i]->motions[side]];
      last = later > last ? later : last;
    }
    if (last <= i) tb_array_push(&solver->group_ends, i + 1);
  }
}

void tb_joints_begin(const TbSolve *solve) {
  solve->joint_solver->members.count = 0;
  if (solve->joint_count == 0) return;
  tb_array_resize(&solve->joint_solver->blocks, solve->joint_count);
  find_members(solve);
  find_groups(solve);
  for (int i = 0; i < solve->joint_count; i++)
    solve->joints[i]->linear_impulse = solve->joints[i]->angular_impulse = TB_ZERO;
  if (solve->joints[0]->dimensions == 2)
    rebuild(solve, 0, solve->joint_count, FLAT);
  else
    rebuild(solve, 0, solve->joint_count, SOLID);
}

void tb_joints_warm_start(const TbSolve *solve) { sweep(solve, WARM_START); }

void tb_joints_push(const TbSolve *solve) { sweep(solve, PUSH); }

void tb_joints_relax(const TbSolve *solve) { sweep(solve, RELAX); }

void tb_joints_release(TbJointSolver *solver) {
  tb_array_free(&solver->members);
  tb_array_free(&solver->last_joint);
  tb_array_free(&solver->group_ends);
  tb_array_free(&solver->blocks);
}
