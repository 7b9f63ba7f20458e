// PNG and JPEG files, through stb_image. A function that fails appends the reason to `why`.
#pragma once

#include "base/text.h"
#include "tumble/image.h"

enum { TB_MAX_IMAGE_SIDE = 16384 };

typedef struct TbPixels {
  uint32_t *items; // 0xAARRGGBB, in rows from the top; the caller frees them
  int width, height;
} TbPixels;

// Each of these reads the image's file, or `bytes` in its place if they are given.

// Sets the image's size and orientation, from the header alone.
bool tb_image_measure(TbImage *image, const void *bytes, int size, TbText *why);
// The pixels are turned as the image's orientation says. Exported for the player.
TB_API bool tb_image_decode(const TbImage *image, const void *bytes, int size, TbPixels *pixels, TbText *why);
