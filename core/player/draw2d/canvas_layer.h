// What the canvas holds until it is flushed. Only its own files look inside.
#pragma once

#include "player/draw2d/outline.h"
#include "player/draw2d/seams.h"
#include "player/gpu/target.h"
#include "player/gpu/texture_cache.h"
#include "player/materials/shader_cache.h"

typedef struct TbCanvasVertex {
  float x, y;
  float u, v;       // in texels
  uint8_t color[4]; // multiplied by its alpha, which is then 0 if it adds
  float region[4];  // the centres of the first and last texels that may be read
  float sharpness[2];
} TbCanvasVertex;

// A copy of an outline, moved inward. Colours blend from each ring to the next, which smooths the edges.
typedef struct TbRing {
  double inset;
  TbColor color;
} TbRing;

enum { TB_MOST_RINGS = 4 };

// It becomes triangles only at the flush, when its neighbours are known.
typedef struct TbCanvasShape {
  TbSpan points;
  TbRing rings[TB_MOST_RINGS]; // from the outside in
  int ring_count;
  double winding;
  double depth; // to which it can shrink without turning inside out, if it is convex
  TbBlend blend;
  bool is_hollow;     // inside its last ring
  bool may_abut;      // its first two rings are a smooth edge, which a neighbour makes hard
  TbColor full_color; // set if it is so thin that its rings are fainter than this
} TbCanvasShape;

typedef struct TbParallelogram {
  TbVec3 corner, across, down;
} TbParallelogram;

// What may share a draw call. Only whole images have mipmaps, which would mix a sheet's regions.
typedef enum TbBatchKind {
  TB_BATCH_PLAIN,
  TB_BATCH_REGIONS,
  TB_BATCH_WHOLE,
  TB_BATCH_REPEATED,
  TB_BATCH_SHADED
} TbBatchKind;

// Where a group lies on the canvas, and where it is drawn in its layer's texture. Y is up.
typedef struct TbGroupPlace {
  int canvas_x, canvas_y, x, y, width, height;
} TbGroupPlace;

// The part of the canvas that may be drawn on. It has no padding, so that two can be compared as bytes.
typedef struct TbCanvasClip {
  int left, top, right, bottom; // in pixels
  int edge_count;
  float edges[TB_MOST_CLIP_PLANES][4]; // slanted ones: a pixel is inside where a x + b y + c >= 0
} TbCanvasClip;

#define TB_NO_CLIP ((TbCanvasClip){.right = INT32_MAX, .bottom = INT32_MAX})

// What effect.frag.glsl is told, as vectors of four.
typedef struct TbShadingSettings {
  float origin[2], texel[2]; // the texel at uv (0, 0); one over the texture's size
  float axes[4];             // texels to a unit of u, and of v
  float region[4];           // the centres of the first and last texels that may be read
  float sharpness[2], size[2];
  float tint[4], flash[4], outline[4], ember[4];
  float outline_width, dissolve, grain, seed;
  float adds, is_sprite, is_pixel_art, fill_alpha;
} TbShadingSettings;

typedef struct TbShadedQuad {
  TbShadingSettings settings;
  const TbCompiledShader *shader; // or NULL
  int first_number;               // of its uniforms
  TbTexture *images[TB_MOST_SHADER_IMAGES];
} TbShadedQuad;

// One draw call.
typedef struct TbBatch {
  TbTexture *texture;
  TbBatchKind kind;
  bool multiplies;
  bool is_filtered, is_sharpened, is_shrunk, is_tinted; // true of something in it
  TbSpan shapes, indices;
  TbGroupPlace place;
  TbCanvasClip clip;
  int clip_serial;
  int shaded_quad; // its index, if that is its kind
} TbBatch;

// The first layer is the picture. Each further one has the groups that are nested so deep, side by side.
typedef struct TbCanvasLayer {
  TB_ARRAY(TbBatch) batches;
  TB_ARRAY(TbCanvasVertex) vertices;
  TB_ARRAY(uint32_t) indices;
  TB_ARRAY(TbCanvasShape) shapes;
  TbOutline points;
  TB_ARRAY(TbParallelogram) sprites; // which shapes may abut

  TbRenderTarget target;
  int shelf_x, shelf_y, shelf_height;
  bool has_old_groups; // it must be cleared before it is next drawn to
  TbGroupPlace place;  // of the open group
  TbBlend outer_blend; // with which that will be laid on the layer before
} TbCanvasLayer;

#define TB_LAYER_FORMAT ((TbTargetFormat){.color = TB_ATTACH_TEXTURE})

// A stretch of a shape's outline that is all smooth or all hard.
typedef struct TbSide {
  TbVec3 start, inward;
  bool is_hard;
} TbSide;

// All zero is ready for use.
typedef struct TbTessellator {
  TbSeams seams;
  TB_ARRAY(TbSide) sides;
} TbTessellator;

// Turns the layer's shapes into vertices and indices, and gives those to their batches.
void tb_tessellate(TbTessellator *tessellator, TbCanvasLayer *layer);

// The nearest line between pixels. Ties go the same way for neighbours whose places were rounded differently.
static inline double tb_snap_to_pixel(double place) { return floor(place + 0.501); }

// A driver has its own rule for an edge through the centres of pixels. This moves a corner off them, to the
// side that pixel art is snapped to.
static inline TbVec3 tb_avoid_ties(TbVec3 corner) {
  const double most = 0.49;
  double x = tb_snap_to_pixel(corner.x), y = tb_snap_to_pixel(corner.y);
  return tb_vec3(tb_clamp(corner.x, x - most, x + most), tb_clamp(corner.y, y - most, y + most), 0);
}

static inline bool tb_is_upright(TbVec3 direction) {
  return tb_min(fabs(direction.x), fabs(direction.y)) < 1e-6;
}

// In pixels. Opaque neighbours overlap by this along a slanted edge, or the driver's rounding of their
// corners would leave pinholes.
#define TB_OVERLAP (1.0 / 32)

static inline TbCanvasVertex *tb_layer_vertex(TbCanvasLayer *layer, TbVec3 at, TbColor color, TbBlend blend) {
  TbCanvasVertex *vertex = tb_array_add(&layer->vertices);
  unsigned alpha = color.a;
  *vertex = (TbCanvasVertex){at.x, at.y,
                             .color = {(color.r * alpha + 127) / 255, (color.g * alpha + 127) / 255,
                                       (color.b * alpha + 127) / 255, blend == TB_BLEND_ADD ? 0 : alpha}};
  return vertex;
}

static inline void tb_layer_triangle(TbCanvasLayer *layer, int a, int b, int c) {
  tb_array_push(&layer->indices, a);
  tb_array_push(&layer->indices, b);
  tb_array_push(&layer->indices, c);
}

static inline void tb_layer_quad(TbCanvasLayer *layer, int a, int b, int c, int d) {
  tb_layer_triangle(layer, a, b, c);
  tb_layer_triangle(layer, a, c, d);
}
