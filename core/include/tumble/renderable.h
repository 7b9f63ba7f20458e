// How an entity looks.
#pragma once

#include "tumble/image.h"
#include "tumble/traits.h"
#include "tumble/types.h"

/// The entity's collider, or one of the primitives.
#define TB_FIGURE_ENUM(id, name_2d, name_3d, needs, source, ...) TB_IF_PRIMITIVE(source, TB_FIGURE_##id, )
typedef enum TbFigure { TB_FIGURE_COLLIDER, TB_SHAPE_TYPES(TB_FIGURE_ENUM) } TbFigure;

typedef enum TbSampling { TB_SAMPLING_SMOOTH, TB_SAMPLING_PIXEL } TbSampling;
typedef enum TbBlend { TB_BLEND_ALPHA, TB_BLEND_ADD, TB_BLEND_MULTIPLY } TbBlend;
typedef enum TbBillboard {
  TB_BILLBOARD_NONE,
  TB_BILLBOARD_FULL,
  TB_BILLBOARD_UPRIGHT,
  TB_BILLBOARD_FIXED
} TbBillboard;

typedef struct TbRectangle {
  double x, y, width, height;
} TbRectangle;

#define TB_WHITE ((TbColor){255, 255, 255, 255, true})

/// The part of an image that a region's fields name: a size of 0 reaches its edge, and none passes it.
TB_API TbRectangle tb_image_region(const TbImage *image, TbRectangle fields);

typedef struct TbRenderable {
  char *image; ///< in 2D, drawn in place of the shape; in 3D, wrapped round it
  TbColor color;
  bool visible;
  double opacity;
  TbSampling filter;
  TbFigure shape;
  TbVec3 half_size;
  double radius, half_height;

  // 2D, and a billboard's image
  double order;
  TbRectangle region; ///< of the image, in its pixels
  double size[2], pivot[2], offset[2], parallax[2];
  bool flip[2], repeat[2];
  bool outline;
  TbBlend blend;
  TbColor color_key;

  // 3D
  char *mesh; ///< drawn in place of the shape
  char *hidden_nodes;
  double tile_size, glow, gloss;
  bool casts_shadow; ///< in 2D too
  TbBillboard billboard;
} TbRenderable;
