// The depth maps of lamps: six for each, as the faces of a cube, all in one texture. A face is drawn only
// when it is in view, and then only if the lamp or something in it has changed.
#pragma once

#include "player/draw3d/draw_list.h"
#include "player/draw3d/shading/lamp_grid.h"

enum { TB_MOST_SHADOWED_LAMPS = 32, TB_CUBE_FACES = 6 };

// The place of one lamp's maps. Face 2n looks along axis n, and the next one against it.
typedef struct TbShadowCube {
  TbEntity entity;
  uint64_t last_used;
  uint64_t digests[TB_CUBE_FACES]; // of what each face shows
  const TbSeenLamp *seen;          // in this view, or NULL
  int faces_in_view;               // bits
} TbShadowCube;

typedef TB_ARRAY(const TbDrawItem *) TbCasters;

// All zero is ready for use.
typedef struct TbLampShadows {
  TbRenderTarget maps;
  int side;     // of a face, in texels
  int capacity; // the cubes that the maps have room for
  int count;    // of the cubes in this view
  uint64_t views;
  TbShadowCube cubes[TB_MOST_SHADOWED_LAMPS];
  TbCasters casters[TB_CUBE_FACES]; // scratch
} TbLampShadows;

typedef void TbDrawCasters(void *context, const TbCasters *casters, const TbShadowView *view);

// Gives maps to the first of the ranked lamps that want them, and fills in their shadows' members.
void tb_lamp_shadows_choose(TbLampShadows *shadows, TbSeenLamps *ranked, const TbView3D *view, int side);
// Puts the gathered items that the maps need into TB_LAMPS_PASS.
void tb_lamp_shadows_claim(const TbLampShadows *shadows, TbDrawList *items);
// Once the items are sorted, has each face that is out of date drawn again.
void tb_lamp_shadows_update(TbLampShadows *shadows, const TbDrawList *items, double units_per_meter,
                            TbDrawCasters *draw, void *context);
// Lets the program in use read the maps.
void tb_lamp_shadows_bind(TbLampShadows *shadows, TbProgram program, TbSamplerCache *samplers);
void tb_lamp_shadows_free(TbLampShadows *shadows);
