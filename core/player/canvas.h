// Flat triangles in pixels, with Y down, batched into one draw call for each run that shares a texture.
#pragma once

#include "player/outline.h"
#include "player/textures.h"

typedef struct TbCanvasVertex {
  float x, y;
  float u, v;       // in texels
  uint8_t color[4]; // multiplied by its alpha, which is then 0 if it adds
  float region[4];  // the centres of the first and last texels that may be read
  float sharpness[2];
} TbCanvasVertex;

// What may share a draw call. Only whole images have mipmaps, which would mix a sheet's regions.
typedef enum TbBatchKind { TB_BATCH_PLAIN, TB_BATCH_REGIONS, TB_BATCH_WHOLE, TB_BATCH_REPEATED } TbBatchKind;

typedef enum TbCanvasShader {
  TB_SHADER_PLAIN,
  TB_SHADER_EXACT,
  TB_SHADER_FILTERED,
  TB_SHADER_REPEATED,
  TB_SHADER_COUNT
} TbCanvasShader;

typedef struct TbCanvas {
  GLuint programs[TB_SHADER_COUNT], vertex_array, vertex_buffer;
  TbTextures *textures;
  int width, height; // of the target
  TbBlend blend;     // of what is drawn next. Only multiplying costs a draw call
  int draw_calls;

  TbTexture *texture;
  TbBatchKind kind;
  bool multiplies;
  bool is_filtered, is_shrunk; // true of something in the batch
  TB_ARRAY(TbCanvasVertex) vertices;
  TB_ARRAY(uint32_t) indices;
} TbCanvas;

bool tb_canvas_init(TbCanvas *canvas, TbTextures *textures);
void tb_canvas_free(TbCanvas *canvas);
// Draws what has been batched to the bound framebuffer.
void tb_canvas_flush(TbCanvas *canvas);

// A part of a texture, laid on a parallelogram.
typedef struct TbQuad {
  TbVec3 corner;       // where the region's top left goes
  TbVec3 across, down; // its top edge and its left edge
  TbRectangle region;  // in texels. Nothing outside it is read
  TbColor tint;
  TbSampling filter;
  bool repeat[2]; // without end, across and down
} TbQuad;

// Quads that share an edge meet with no seam. One that is out of sight is dropped.
void tb_canvas_image(TbCanvas *canvas, TbTexture *texture, const TbQuad *quad);

// Fills a convex outline of either winding, with smooth edges. The rim lies inside it, and may be 0 wide.
void tb_canvas_fill(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width);
// Fills a convex outline with hard edges, so that the pieces of a shape meet with no seam.
void tb_canvas_piece(TbCanvas *canvas, const TbOutline *outline, TbColor fill);
// Smooths the edge of a shape that was filled in pieces.
void tb_canvas_fringe(TbCanvas *canvas, const TbOutline *outline, TbColor fill);
// The rim alone, of an outline that need not be convex.
void tb_canvas_rim(TbCanvas *canvas, const TbOutline *outline, TbColor rim, double width);
// A smooth line with square ends.
void tb_canvas_line(TbCanvas *canvas, TbVec3 from, TbVec3 to, TbColor color, double width);

// The rest is for the canvas's own files.

static inline void tb_canvas_use(TbCanvas *canvas, TbTexture *texture, TbBatchKind kind) {
  bool multiplies = canvas->blend == TB_BLEND_MULTIPLY;
  if (texture != canvas->texture || kind != canvas->kind || multiplies != canvas->multiplies)
    tb_canvas_flush(canvas);
  canvas->multiplies = multiplies;
  canvas->texture = texture;
  canvas->kind = kind;
}

static inline TbCanvasVertex *tb_canvas_vertex(TbCanvas *canvas, TbVec3 at, TbColor color) {
  TbCanvasVertex *vertex = tb_array_add(&canvas->vertices);
  unsigned alpha = color.a;
  *vertex =
      (TbCanvasVertex){at.x, at.y,
                       .color = {(color.r * alpha + 127) / 255, (color.g * alpha + 127) / 255,
                                 (color.b * alpha + 127) / 255, canvas->blend == TB_BLEND_ADD ? 0 : alpha}};
  return vertex;
}

static inline void tb_canvas_triangle(TbCanvas *canvas, int a, int b, int c) {
  tb_array_push(&canvas->indices, a);
  tb_array_push(&canvas->indices, b);
  tb_array_push(&canvas->indices, c);
}

static inline void tb_canvas_quad(TbCanvas *canvas, int a, int b, int c, int d) {
  tb_canvas_triangle(canvas, a, b, c);
  tb_canvas_triangle(canvas, a, c, d);
}
