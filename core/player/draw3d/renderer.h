// 3D shapes, lit by the sun, the sky and lamps, with one instanced draw call for each opaque model and
// material.
#pragma once

#include "player/draw3d/batch.h"
#include "player/draw3d/effects.h"
#include "player/draw3d/lamp_shadows.h"
#include "player/draw3d/particles.h"
#include "player/draw3d/quality.h"
#include "player/draw3d/shading/sky.h"

// Set `lighting`, `lamps` and `resources` before drawing.
typedef struct TbRenderer3D {
  TbLighting lighting;
  TbLamps3D lamps;
  TbResources resources;
  TbQuality quality;
  TbModelCache models;
  TbPrograms3D programs;
  TbShadows shadows;
  TbSeenLamps ranked_lamps;
  TbLampGrid lamp_grid;
  TbLampShadows lamp_shadows;
  TbSky sky;
  const TbView3D *view; // the one being drawn
  TbDrawList items;
  TbBatch3D batch;
  TbEffects3D effects;
  TbParticles3D particles; // any that are placed are drawn with the next list
  int draw_calls;          // of items and their shadows, since it was last zeroed
} TbRenderer3D;

bool tb_renderer_3d_init(TbRenderer3D *renderer);
void tb_renderer_3d_free(TbRenderer3D *renderer);

// The target in use must have a depth buffer.
// Faces that wires will lie on stand back a little, so that those show.
void tb_draw_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, bool under_wires);
// The shapes' edges, unlit, and faint where something is in front of them.
void tb_draw_wires_3d(TbRenderer3D *renderer, const TbDrawables *list, const TbView3D *view, double width);
