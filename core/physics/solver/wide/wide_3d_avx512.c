#define DIMENSIONS 3
#define WIDE_SOLVE tb_wide_3d_avx512
#include "physics/solver/wide/wide.h"
