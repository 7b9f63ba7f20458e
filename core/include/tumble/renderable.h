// How an entity looks.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef enum TbFigure {
  TB_FIGURE_COLLIDER,
  TB_FIGURE_BOX,
  TB_FIGURE_BALL,
  TB_FIGURE_CAPSULE,
  TB_FIGURE_CYLINDER,
  TB_FIGURE_CONE,
} TbFigure;

typedef enum TbSampling { TB_SAMPLING_SMOOTH, TB_SAMPLING_PIXEL } TbSampling;
typedef enum TbBlend { TB_BLEND_ALPHA, TB_BLEND_ADD } TbBlend;

typedef struct TbRectangle {
  double x, y, width, height;
} TbRectangle;

typedef struct TbRenderable {
  char *image; ///< in 2D, drawn in place of the shape; in 3D, wrapped round it
  TbColor color;
  bool visible;
  double opacity;
  TbSampling filter;
  TbFigure shape;
  TbVec3 half_size;
  double radius, half_height;

  // 2D
  double order;
  TbRectangle region; ///< of the image, in its pixels
  double size[2], pivot[2], offset[2], parallax[2];
  bool flip[2], repeat[2];
  bool outline;
  TbBlend blend;

  // 3D
  char *mesh; ///< drawn in place of the shape
  double tile_size, glow, gloss;
  bool casts_shadow;
} TbRenderable;
