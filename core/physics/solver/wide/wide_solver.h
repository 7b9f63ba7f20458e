// Tumble's own solver, which is the default in both dimensions.
#pragma once

#include "physics/solver/solver.h"

extern const TbSolver tb_wide_solver;

// "avx2" if the processor has it, unless TUMBLE_KERNEL is "baseline".
const char *tb_wide_instruction_set(void);
