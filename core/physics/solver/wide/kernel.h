// The wide kernel: a warm-started impulse solver with substeps, that works on several constraints at once.
//
// kernel.c colours the graph of contacts and of plain hinges and ball joints, so that no two of a colour
// share a dynamic body. wide.h solves each colour in bundles, and is compiled for each dimension and
// instruction set. Lanes never mix and nothing is fused or approximated, so every width and any number of
// threads give the same bits.
#pragma once

#include "base/workers.h"
#include "physics/solver/impact_queue.h"
#include "physics/solver/row_solver.h"

// Constraints of one colour and one variant: a stretch of their `order`.
typedef struct TbRun {
  int first, count;
  int color;
  int variant; // a contact's points less 1; whether a joint has limits
} TbRun;

typedef struct TbColoring {
  TbInts order;
  TB_ARRAY(TbRun) runs;
} TbColoring;

typedef struct TbColorItem {
  int bodies[2];
  int run; // its variant, until it is coloured
} TbColorItem;

typedef struct TbKernel TbKernel;

struct TbKernel {
  void (*solve_runs)(TbKernel *kernel, const TbSolve *solve);
  TbRowSolver rows; // for the joints that are not wide
  TbImpactQueue impacts;
  TbInts seeds[TB_MAX_WORKERS]; // contacts that may be hit

  TB_ARRAY(TbConstraint *) joints;
  TbColoring joint_colors, contact_colors;
  TB_ARRAY(uint8_t) roles; // for each body, TB_CONSTRAINED and TB_MOVABLE
  TbInts index_of;         // for each body, in `packed`; TB_NONE if it touches nothing
  TbInts packed;

  TB_ARRAY(TbColorItem) items;
  TB_ARRAY(uint64_t) colors_taken; // for each body
  TbInts next_color;               // for each body, once some constraint has found none in the masks
  TbInts run_starts;

  void *scratch;
  size_t scratch_size;
};

enum { TB_CONSTRAINED = 1, TB_MOVABLE = 2 };

// Aligned to a cache line. It holds anything until it is written, and lasts until the next call.
void *tb_kernel_scratch(TbKernel *kernel, size_t size);

void tb_wide_2d_baseline(TbKernel *kernel, const TbSolve *solve);
void tb_wide_3d_baseline(TbKernel *kernel, const TbSolve *solve);
void tb_wide_2d_avx2(TbKernel *kernel, const TbSolve *solve);
void tb_wide_3d_avx2(TbKernel *kernel, const TbSolve *solve);
void tb_wide_2d_avx512(TbKernel *kernel, const TbSolve *solve);
void tb_wide_3d_avx512(TbKernel *kernel, const TbSolve *solve);
