// Makes all of a layer's colliders. Boxes that are alike merge along rows, and then down columns.
#pragma once

#include "scene/tiles/colliders.h"

// Those that it has stay if they come out the same. False with an error, or with `allowance` under 0.
bool tb_tiling_build(const TbTiling *tiling, double *allowance);
