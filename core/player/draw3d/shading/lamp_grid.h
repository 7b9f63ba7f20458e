// Clustered shading: the view is cut into cells, across and by depth, and each lists the lamps that reach it.
// A pixel then pays only for those of its own cell.
#pragma once

#include "player/gpu/program.h"
#include "player/gpu/texture.h"
#include "view/lamps.h"
#include "view/lens.h"

enum { TB_MOST_LAMPS_IN_VIEW = 1024, TB_MOST_LAMPS_IN_CELL = 255 };

// A lamp as one view has it.
typedef struct TbSeenLamp {
  const TbLamp3D *lamp;
  TbVec3 from_eye;
  double remoteness;      // its distance in radii
  double shadow_strength; // 0 if it has no shadow map
  int shadow_cube;
} TbSeenLamp;

typedef TB_ARRAY(TbSeenLamp) TbSeenLamps;

// Cells that lie side by side, and that one lamp reaches.
typedef struct TbCellRun {
  uint32_t entry;
  int first, count;
} TbCellRun;

// All zero is ready to be filled.
typedef struct TbLampGrid {
  double near, far; // the depths between which the lamps shine
  TbPixelArea viewport;
  TbTexture lamps, cells;
  TB_ARRAY(const TbSeenLamp *) seen;
  TB_ARRAY(TbCellRun) runs;
  TB_ARRAY(uint32_t) entries;
} TbLampGrid;

// How far the lamp is from the bounds along each axis. They are from the eye.
static inline TbVec3 tb_lamp_gaps(const TbSeenLamp *seen, TbBounds bounds) {
  return tb_highest(tb_highest(tb_sub(bounds.low, seen->from_eye), tb_sub(seen->from_eye, bounds.high)),
                    TB_ZERO);
}

static inline bool tb_lamp_reaches(const TbSeenLamp *seen, TbBounds bounds) {
  return tb_length_squared(tb_lamp_gaps(seen, bounds)) <
         seen->lamp->light->radius * seen->lamp->light->radius;
}

// Replaces the contents with all of the lamps, from the least remote.
void tb_lamps_rank(TbSeenLamps *ranked, const TbLamps3D *lamps, TbVec3 eye);
bool tb_lamp_is_in_view(const TbSeenLamp *seen, const TbView3D *view);

// For the target in use. Past a limit, the first lamps are kept.
void tb_lamp_grid_fill(TbLampGrid *grid, const TbSeenLamps *lamps, const TbView3D *view);
// Whether any of its lamps may shine within these bounds, which are from the eye.
bool tb_lamp_grid_reaches(const TbLampGrid *grid, TbBounds bounds);
// Lets the program in use read it.
void tb_lamp_grid_bind(TbLampGrid *grid, TbProgram program, TbSamplerCache *samplers);
void tb_lamp_grid_free(TbLampGrid *grid);
