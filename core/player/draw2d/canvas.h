// Flat triangles in pixels, with Y down, batched into one draw call for each run that shares a texture.
#pragma once

#include "player/draw2d/canvas_layer.h"
#include "player/gpu/program.h"
#include "player/gpu/vertex_array.h"
#include "tumble/effects.h"

typedef enum TbCanvasShader {
  TB_SHADER_PLAIN,
  TB_SHADER_EXACT,
  TB_SHADER_SMOOTH,
  TB_SHADER_SHARPENED,
  TB_SHADER_REPEATED,
  TB_SHADER_COUNT
} TbCanvasShader;

typedef struct TbCanvas {
  TbProgram programs[TB_SHADER_COUNT][2][2]; // by whether it is tinted, and has slanted clipping
  TbVertexArray vertex_array;
  TbTextureCache *textures;
  bool is_surface;   // the target keeps its alpha, and its first row is the top
  int width, height; // of the target
  TbBlend blend;     // of what is drawn next. Only multiplying costs a draw call
  TbCanvasClip clip; // the same
  int clip_serial;   // changes with it
  int draw_calls;

  TbCanvasLayer layers[4];
  int depth; // how many groups are open
  TbTessellator tessellator;

  TbProgram effect_program;
  TbShaderCache shaders;
  TbShaderMaterial material; // scratch
  TB_ARRAY(TbShadedQuad) shaded_quads;
  TbFloats uniform_numbers;
} TbCanvas;

bool tb_canvas_init(TbCanvas *canvas, TbTextureCache *textures);
void tb_canvas_free(TbCanvas *canvas);
// Draws all that waits to the target in use. Until then, its textures must not change.
void tb_canvas_flush(TbCanvas *canvas);

// Narrows a clip to a parallelogram. Slanted edges count at up to four angles; others only by their bounds.
void tb_clip_narrow(TbCanvasClip *clip, TbParallelogram area);
// For what is drawn next. A change costs a draw call.
void tb_canvas_set_clip(TbCanvas *canvas, const TbCanvasClip *clip);

// A part of a texture, laid on a parallelogram.
typedef struct TbImageQuad {
  TbVec3 corner;       // where the region's top left goes
  TbVec3 across, down; // its top edge and its left edge
  TbRectangle region;  // in texels. Nothing outside it is read
  TbColor tint;
  TbSampling filter;
  bool repeat[2]; // without end, across and down
  bool is_loose;  // it is nothing that a shape could abut, such as a letter or a spark
} TbImageQuad;

// Quads that share an edge meet with no seam. One that is out of sight is dropped.
void tb_canvas_image(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad);

// The same in nine parts, whose borders do not stretch. `unit` is the length in pixels, across and down, of a
// unit of `slices`.
void tb_canvas_nine_slice(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad,
                          const TbNineSlice *slices, const double unit[2]);

// Fills a convex outline of either winding, with smooth edges and no seam where it abuts another or a quad.
// The rim lies inside it, and may be 0 wide.
void tb_canvas_fill(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width);
// The same for a circle, which is spared the search for neighbours.
void tb_canvas_disc(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width);
// Fills a convex outline with hard edges, so that the pieces of a shape meet with no seam.
void tb_canvas_piece(TbCanvas *canvas, const TbOutline *outline, TbColor fill);
// Smooths the edge of a shape that was filled in pieces.
void tb_canvas_fringe(TbCanvas *canvas, const TbOutline *outline, TbColor fill);
// The rim alone, of an outline that need not be convex.
void tb_canvas_stroke(TbCanvas *canvas, const TbOutline *outline, TbColor rim, double width);
// A smooth line with square ends.
void tb_canvas_line(TbCanvas *canvas, TbVec3 from, TbVec3 to, TbColor color, double width);

// What is drawn between these two fades and blends as one thing, so no part of it shows through another. It
// is cut off at `bounds`. Groups nest two deep, and one more for a shading.
void tb_canvas_begin_group(TbCanvas *canvas, TbBounds bounds);
void tb_canvas_end_group(TbCanvas *canvas, double opacity);

// How to draw one thing through a shader, or with effects, in a draw call of its own.
typedef struct TbShading {
  const TbEffect *effect;           // may be NULL. Its shader is not looked at
  const TbShaderMaterial *material; // may be NULL
  TbParallelogram frame;            // over which uv runs from 0 to 1
  double size[2];                   // of the frame, in the thing's own units
  double fill_alpha;                // of a shape, outside of which no shader paints; or 0
  int seed;
} TbShading;

// The quad is the frame, and may not repeat.
void tb_canvas_shaded_image(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad,
                            const TbShading *shading);
// A group, which is cut off a little outside the frame.
void tb_canvas_begin_shading(TbCanvas *canvas, const TbShading *shading);
void tb_canvas_end_shading(TbCanvas *canvas, const TbShading *shading, double opacity);
// Lays a target of the canvas's size over all of it. The frame is the canvas.
void tb_canvas_shaded_target(TbCanvas *canvas, TbRenderTarget *target, const TbShading *shading);

// Whether parts of this colour would show where they overlap, and so need a group.
static inline bool tb_canvas_shows_overlap(const TbCanvas *canvas, TbColor color) {
  return color.a < 255 || canvas->blend != TB_BLEND_ALPHA;
}

static inline TbColor tb_color_opaque(TbColor color) {
  return (TbColor){color.r, color.g, color.b, 255, true};
}

// The rest is for the canvas's own files.

static inline TbCanvasLayer *tb_canvas_layer(TbCanvas *canvas) { return &canvas->layers[canvas->depth]; }

// The layer's last batch if that will do, or else a new one.
TbBatch *tb_canvas_batch(TbCanvas *canvas, TbTexture *texture, TbBatchKind kind);
// Puts a batch's program in use, and gives it all but the picture's own texture.
void tb_canvas_use_shading(TbCanvas *canvas, const TbBatch *batch, TbVec3 to_clip);
// Pixel art at a whole scale is snapped to pixels.
TbVec3 tb_image_corner(const TbImageQuad *quad, TbRectangle region);
