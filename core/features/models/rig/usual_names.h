// Finds clips and bones by the names that artists give them.
#pragma once

#include "assets/model_data.h"

// Each is an index, or TB_NONE. `gait` is a TbGait, or TB_GAIT_RUN.
int tb_usual_clip(const TbModelData *model, int gait);
int tb_usual_upper_bone(const TbModelData *model);
