// Particles on the canvas.
#pragma once

#include "features/particles/particles.h"
#include "player/draw2d/canvas.h"
#include "view/lens.h"

// All zero is ready for use.
typedef struct TbParticleRenderer {
  TbTexture dot, circle;
  TbPuffs puffs;
} TbParticleRenderer;

// Returns how many of its particles are alive at that time.
int tb_draw_puff(TbParticleRenderer *renderer, TbCanvas *canvas, const TbPuff *puff, const TbLens *lens,
                 double time);
