// What is drawn to: the window, or a picture away from it.
#pragma once

#include "player/gpu/texture.h"

// A buffer can only be copied or read back. A texture can be sampled too.
typedef enum TbAttachment { TB_NO_ATTACHMENT, TB_ATTACH_BUFFER, TB_ATTACH_TEXTURE } TbAttachment;

typedef struct TbTargetFormat {
  TbAttachment color, depth; // at most one is a texture
  bool is_multisampled;      // for buffers alone
  bool is_bright;            // its colours may pass 1
} TbTargetFormat;

// All zero is a target of no size.
typedef struct TbRenderTarget {
  unsigned framebuffer, color_buffer, depth_buffer;
  TbTexture texture;
  int width, height;
} TbRenderTarget;

// Makes it the target in use, at this size, with a viewport that covers it. A new size loses its contents.
// Give it the same format each time. Returns false if the driver cannot make it.
bool tb_target_use(TbRenderTarget *target, TbTargetFormat format, int width, int height);
void tb_target_free(TbRenderTarget *target);
// Makes the window the target in use, and lets another renderer, such as the editor's, draw there.
void tb_target_use_window(void);

// The target in use and its viewport, to come back to after drawing elsewhere.
typedef struct TbTargetBinding {
  int framebuffer;
  TbPixelArea viewport;
} TbTargetBinding;

TbTargetBinding tb_target_binding(void);
void tb_target_restore(TbTargetBinding binding);

// These write to the target in use, and reset the render state. Clearing puts its depth at the farthest.
void tb_target_clear(TbColor color);
void tb_target_clear_depth(TbPixelArea area);
void tb_target_copy_from(const TbRenderTarget *source, int x, int y);

// Three bytes a pixel, from the top row down. The caller frees them.
uint8_t *tb_target_read_rgb(const TbRenderTarget *target);
