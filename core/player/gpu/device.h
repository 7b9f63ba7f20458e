// The graphics device: what it can do, and how a draw call meets the pixels that are there.
//
// This folder is a thin layer over OpenGL 3.3, and its headers name nothing of OpenGL's. It works on the
// window's context, which frees whatever is left when it closes. A failure leaves its reason in SDL_GetError.
#pragma once

#include <stdbool.h>

// Call first, once the window has its context.
bool tb_gpu_start(void);
// Whether there is no graphics card.
bool tb_gpu_is_software(void);
// In texels a side.
int tb_gpu_largest_texture(void);

// The middle three leave the target's alpha alone, or a compositor would show the desktop through a picture.
typedef enum TbBlendMode {
  TB_BLEND_MODE_NONE,
  TB_BLEND_MODE_STRAIGHT,      // source * alpha + target * (1 - alpha)
  TB_BLEND_MODE_PREMULTIPLIED, // source + target * (1 - alpha)
  TB_BLEND_MODE_MULTIPLY,      // source * target + target * (1 - alpha)
  TB_BLEND_MODE_LAYER,         // premultiplied, in the target's alpha too
} TbBlendMode;

enum { TB_MOST_CLIP_PLANES = 8 };

typedef enum TbDepthTest {
  TB_DEPTH_UNTESTED,
  TB_DEPTH_LESS,
  TB_DEPTH_LESS_OR_EQUAL,
  TB_DEPTH_GREATER_OR_EQUAL,
} TbDepthTest;

// In pixels, from the bottom left of the target.
typedef struct TbPixelArea {
  int x, y, width, height;
} TbPixelArea;

// All zero overwrites every pixel that it covers.
typedef struct TbRenderState {
  TbBlendMode blend;
  TbDepthTest depth_test;
  bool writes_depth;
  bool clamps_depth; // what lies beyond the near or far plane is flattened against it, and not clipped
  bool biases_depth; // faces stand back a little, so that lines which lie on them show
  bool culls_back_faces, culls_front_faces; // at most one
  bool is_mirrored;                         // the front of a triangle is its clockwise side
  double line_width;                        // 0 if no lines are drawn
  int clip_planes;                          // how many of the vertex shader's gl_ClipDistance count
  const TbPixelArea *scissor;               // or NULL
} TbRenderState;

// For the draw calls that follow. It sets every part, so nobody has to put the last state back.
void tb_gpu_set_state(const TbRenderState *state);
void tb_gpu_set_viewport(TbPixelArea area);
