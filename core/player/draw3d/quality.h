// How much work goes into a 3D picture.
#pragma once

#include <stdbool.h>

typedef struct TbQuality {
  bool is_fast; // hard edges and coarser shadows, for much less work
} TbQuality;

// Fast for a window on a software renderer, unless TUMBLE_QUALITY says otherwise. It needs the context.
TbQuality tb_quality_choose(void);
