// Sweeps over the joints. row_block.h solves each one.
#include "physics/solver/row_solver.h"

#include "physics/solver/row_block.h"

// Forward and then back, so that a load reaches either end of a chain in one pass.
enum { SWEEPS = 2 };

static void build_all(TbRowSolver *solver) {
  const TbSolve *solve = solver->solve;
  double h = solve->seconds / solve->substeps;
  TbSoftness soft = tb_soften(solve, SWEEPS * solve->iterations);
  for (int i = 0; i < solver->joints.count; i++) {
    TbBlock *block = &solver->blocks.items[i];
    if (solver->joints.items[i]->dimensions == 2)
      build(block, solver->joints.items[i], h, soft, FLAT);
    else
      build(block, solver->joints.items[i], h, soft, SOLID);
  }
}

TB_INLINE void sweep_with(TbRowSolver *solver, Pass pass, int freedoms) {
  TbBlock *blocks = solver->blocks.items;
  for (int i = 0; i < solver->joints.count; i++) run(&blocks[i], pass, freedoms);
  for (int i = solver->joints.count - 1; i >= 0 && pass != WARM_START; i--) run(&blocks[i], pass, freedoms);
}

TB_INLINE void sweep(TbRowSolver *solver, Pass pass) {
  tb_array_each (roller, &solver->rollers) {
    if (pass == WARM_START)
      tb_rolling_apply(roller, roller->impulse);
    else
      tb_rolling_solve(roller);
  }
  if (solver->joints.count == 0) return;
  if (solver->joints.items[0]->dimensions == 2)
    sweep_with(solver, pass, FLAT);
  else
    sweep_with(solver, pass, SOLID);
}

static void add_member(TbRowSolver *solver, int index) {
  const TbSolve *solve = solver->solve;
  while (solver->is_member.count < solve->body_count)
    tb_array_push(&solver->is_member, solver->is_member.count == 0);
  if (solver->is_member.items[index]) return;
  solver->is_member.items[index] = true;
  tb_array_push(&solver->members, index);
  solve->bodies[index]->travel = solve->bodies[index]->turn = TB_ZERO;
}

void tb_row_solver_begin(TbRowSolver *solver, const TbSolve *solve) {
  solver->solve = solve;
  solver->members.count = solver->is_member.count = solver->rollers.count = 0;
  for (int i = 0; solve->has_rolling && i < solve->contact_count; i++) {
    if (solve->contacts[i].rolling_lever == 0) continue;
    add_member(solver, solve->contacts[i].a);
    add_member(solver, solve->contacts[i].b);
    tb_array_push(&solver->rollers, tb_rolling_begin(solve, &solve->contacts[i]));
  }
  tb_array_resize(&solver->blocks, solver->joints.count);
  for (int i = 0; i < solver->joints.count; i++) {
    TbConstraint *joint = solver->joints.items[i];
    for (int side = 0; side < 2; side++) {
      add_member(solver, joint->bodies[side]);
      solver->blocks.items[i].bodies[side] = solve->bodies[joint->bodies[side]];
    }
    joint->linear_impulse = joint->angular_impulse = TB_ZERO;
  }
  if (solver->joints.count > 0) build_all(solver);
}

void tb_row_solver_warm_start(TbRowSolver *solver) { sweep(solver, WARM_START); }

void tb_row_solver_push(TbRowSolver *solver) { sweep(solver, PUSH); }

void tb_row_solver_relax(TbRowSolver *solver) {
  TbBlock *blocks = solver->blocks.items;
  for (int i = 0; i < solver->joints.count; i++) keep_impulses(&blocks[i], solver->joints.items[i], false);
  build_all(solver);
  sweep(solver, RELAX);
  for (int i = 0; i < solver->joints.count; i++) keep_impulses(&blocks[i], solver->joints.items[i], true);
}

void tb_row_solver_release(TbRowSolver *solver) {
  tb_array_free(&solver->joints);
  tb_array_free(&solver->members);
  tb_array_free(&solver->is_member);
  tb_array_free(&solver->blocks);
  tb_array_free(&solver->rollers);
}
