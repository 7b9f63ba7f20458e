// Text. Each string becomes a texture, which is kept for as long as every frame draws it.
#pragma once

#include "player/canvas.h"
#include "tumble/player.h"

#include <SDL_ttf.h>

typedef struct TbLabel {
  char *text;
  int size, wrap;
  TbAlign align;
  GLuint texture; // 0 if there is nothing to show
  int width, height;
  bool used;
} TbLabel;

// All zero is ready for use. The font is opened when it is first needed.
typedef struct TbLabels {
  TbLabel *items;
  int count, capacity;
  TTF_Font *font;
  bool font_tried;
} TbLabels;

// The place and the style are in pixels.
void tb_labels_draw(TbLabels *labels, TbCanvas *canvas, const char *text, TbVec3 at, TbTextStyle style);
// Drops the labels that were not drawn since the last sweep. The canvas must have been flushed.
void tb_labels_sweep(TbLabels *labels);
void tb_labels_free(TbLabels *labels);
