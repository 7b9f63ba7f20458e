// Where what is drawn over the world goes.
#pragma once

#include "player/draw2d/canvas.h"
#include "player/draw2d/transform.h"

typedef struct TbClip {
  TbParallelogram area;
  bool is_in_world;
} TbClip;

// What lasts from one drawing call to the next.
typedef struct TbPenState {
  TbTransform2D transform;
  TB_ARRAY(TbClip) clips;
} TbPenState;

// From the places that a call is given to pixels.
TbTransform2D tb_pen_to_pixels(const TbPlayer *player, const TbPen *pen);
// Readies the canvas for the pen, and returns its colour.
TbColor tb_pen_use(TbPlayer *player, const TbPen *pen);
