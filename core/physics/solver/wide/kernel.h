// The wide contact kernel: a warm-started impulse solver with substeps, that works on several contacts at
// once.
//
// kernel.c colours the contact graph, so that no two contacts of a bundle share a dynamic body. wide.h solves
// the bundles, and is compiled for each dimension and instruction set. Lanes never mix and nothing is fused
// or approximated, so four lanes and eight give the same bits.
#pragma once

#include "base/memory.h"
#include "physics/solver/row_solver.h"

// Contacts that share no dynamic body and have the same number of points: a stretch of TbKernel.order.
typedef struct TbRun {
  int first, count, points;
} TbRun;

typedef struct TbKernel TbKernel;

struct TbKernel {
  TbRowSolver joints;
  void (*solve_runs)(TbKernel *kernel, const TbSolve *solve);

  TbInts index_of;                 // for each body; TB_NONE if it touches nothing
  TbInts packed;                   // the body in each place
  TB_ARRAY(uint64_t) colors_taken; // for each body
  TbInts next_color;               // for each body, once some contact has found none in the masks
  TbInts run_starts;
  TbInts run_of; // for each contact
  TbInts order;  // contacts
  TB_ARRAY(TbRun) runs;
  TbSoftness softness;

  void *scratch;
  size_t scratch_size;
};

// Aligned to a cache line. It holds anything until it is written, and lasts until the next call.
void *tb_kernel_scratch(TbKernel *kernel, size_t size);

void tb_wide_2d_baseline(TbKernel *kernel, const TbSolve *solve);
void tb_wide_3d_baseline(TbKernel *kernel, const TbSolve *solve);
void tb_wide_2d_avx2(TbKernel *kernel, const TbSolve *solve);
void tb_wide_3d_avx2(TbKernel *kernel, const TbSolve *solve);
