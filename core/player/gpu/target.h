// A picture that is drawn away from the window, and then copied to it or saved.
#pragma once

#include "player/gpu/gl.h"

// All zero is a target of no size.
typedef struct TbRenderTarget {
  GLuint framebuffer, color, depth;
  int width, height;
  bool has_hard_edges; // one sample a pixel, even for 3D
} TbRenderTarget;

// Makes the target the one drawn to, at this size. One for 3D has depth and several samples a pixel.
// Returns false if the driver cannot make it.
bool tb_target_use(TbRenderTarget *target, int width, int height, bool for_3d);
// Copies the picture to a place in another framebuffer, 0 being the window, and leaves that one bound.
void tb_target_copy(const TbRenderTarget *target, GLuint framebuffer, int x, int y);
// On failure the reason is in SDL_GetError.
bool tb_target_save(const TbRenderTarget *target, const char *path);
