// Solves joints from their constraint rows, and rolling resistance, in double precision, between another
// solver's passes over contacts.
#pragma once

#include "physics/solver/rolling.h"

typedef struct TbRowSolver {
  const TbSolve *solve;
  TB_ARRAY(TbConstraint *) joints; // those of the solve that are its to do; the caller fills this
  TbInts members;                  // the bodies that they hold, but for the still one
  TB_ARRAY(bool) is_member;
  TB_ARRAY(struct TbBlock) blocks; // one for each joint
  TB_ARRAY(TbRolling) rollers;
} TbRowSolver;

// Call these in this order, with the members' velocity, spin, travel and turn up to date each time: begin;
// then in each substep warm_start, push in each pass, and after the bodies have moved, relax.
void tb_row_solver_begin(TbRowSolver *solver, const TbSolve *solve);
void tb_row_solver_warm_start(TbRowSolver *solver);
void tb_row_solver_push(TbRowSolver *solver);
void tb_row_solver_relax(TbRowSolver *solver);
void tb_row_solver_release(TbRowSolver *solver);
