// A bound on a model in every pose, for culling without one.
#pragma once

#include "features/models/rig/rig.h"

// No clip, or mix of clips, or turn of any node, takes a vertex farther than this from the model's origin.
double tb_rig_reach(TbRig *rig);
