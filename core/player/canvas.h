// Flat triangles in pixels, with Y down, batched into one draw call for each run that shares a texture.
#pragma once

#include "player/gl.h"
#include "player/outline.h"

typedef struct TbCanvasVertex {
  float x, y, u, v;
  uint8_t color[4];
} TbCanvasVertex;

typedef struct TbCanvas {
  GLuint program, vertex_array, vertex_buffer;
  GLuint white, texture;
  int width, height; // of the target
  TB_ARRAY(TbCanvasVertex) vertices;
  TB_ARRAY(uint32_t) indices;
} TbCanvas;

bool tb_canvas_init(TbCanvas *canvas);
void tb_canvas_free(TbCanvas *canvas);

// Fills a convex outline of either winding, with smooth edges. The rim lies inside it, and may be 0 wide.
void tb_canvas_fill(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width);
// Fills a convex outline with hard edges, so that the pieces of a shape meet with no seam.
void tb_canvas_piece(TbCanvas *canvas, const TbOutline *outline, TbColor fill);
// The rim alone, of an outline that need not be convex.
void tb_canvas_rim(TbCanvas *canvas, const TbOutline *outline, TbColor rim, double width);
// A smooth line with square ends.
void tb_canvas_line(TbCanvas *canvas, TbVec3 from, TbVec3 to, TbColor color, double width);
// A tinted texture, or a plain rectangle if `texture` is 0.
void tb_canvas_rectangle(TbCanvas *canvas, TbBounds area, GLuint texture, TbColor color);
// Draws what has been batched to the bound framebuffer.
void tb_canvas_flush(TbCanvas *canvas);
