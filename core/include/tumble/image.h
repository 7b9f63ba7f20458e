// Image files, as far as a headless world knows them: where they are and how large.
#pragma once

#include "tumble/types.h"

typedef struct TbImage {
  char *path;        ///< in the game's folder
  char *file;        ///< absolute, or NULL if it is missing or unreadable, when a placeholder stands in
  int width, height; ///< in pixels, once it is upright
  uint64_t key;      ///< changes with the file and its contents, so it can name a cached texture
  int orientation;   ///< EXIF's, from 2 to 8, or 0 if it is stored upright
  bool is_canvas;    ///< its path is "canvas:NAME": the player has its pixels and knows its size
} TbImage;

/// The PNG or JPEG at a path in the game's folder. It lasts as long as the world. One that is missing or
/// unreadable warns once. NULL, with an error, only for a path that leaves the folder.
TB_API const TbImage *tb_world_image(TbWorld *world, const char *path);
/// Looks at the file again, if it has been used, and updates its TbImage in place, unless the file will not
/// do. This decodes every pixel, where the first use reads only the header.
TB_API bool tb_world_refresh_image(TbWorld *world, const char *path);
/// Fits the image in a square, and writes `side` rows of `side` pixels from the top, each as 0xAARRGGBB.
/// False if it cannot be decoded.
TB_API bool tb_image_icon(const TbImage *image, int side, uint32_t *pixels);
