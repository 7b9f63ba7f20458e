// A joint's rows are large, and a tick sweeps them dozens of times. So where there are many joints, islands
// are solved a batch at a time, each through all its substeps while it is in the cache.
#pragma once

#include "physics/solver/solver.h"

typedef struct TbBatch {
  TbInts numbers; // of its bodies, in the whole
  TB_ARRAY(TbSolverBody *) bodies;
  TB_ARRAY(TbContact) contacts;
  TB_ARRAY(TbConstraint *) joints;
} TbBatch;

typedef struct TbBatchSlot {
  int batch, number;
  int island_joints; // if it is the first of its island
} TbBatchSlot;

// Scratch memory.
typedef struct TbBatches {
  TbInts islands;
  TB_ARRAY(TbBatchSlot) slots; // for each body
  TB_ARRAY(TbBatch) all;
  int count; // in use
} TbBatches;

// Has the solver solve the whole, in one call or in several.
void tb_batches_solve(TbBatches *batches, const TbSolver *solver, TbSolverScratch *scratch,
                      const TbSolve *whole);
void tb_batches_release(TbBatches *batches);
