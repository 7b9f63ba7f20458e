// Tumble's own solver, which is the default in both dimensions.
#pragma once

#include "physics/solver/solver.h"

extern const TbSolver tb_wide_solver;

// The widest of "avx512", "avx2" and "baseline" that the processor has, unless TUMBLE_KERNEL names a narrower
// one.
const char *tb_wide_instruction_set(void);
