#define DIMENSIONS 2
#define WIDE_SOLVE tb_wide_2d_avx512
#include "physics/solver/wide/wide.h"
