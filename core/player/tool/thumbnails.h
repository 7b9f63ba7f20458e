// Small pictures that an editor keeps.
#pragma once

#include "player/gpu/target.h"
#include "tumble/player.h"

typedef struct TbThumbnails {
  TB_ARRAY(TbRenderTarget) pictures;

  // What is put aside while one is drawn.
  int number;
  TbRenderTarget picture;
  TbColor background;
  TbVec3 screen;
  double pixel_scale;
  int texture_count;
} TbThumbnails;
