// AngelCode's BMFont format, as text: glyphs that are regions of images. All lengths are in pixels.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"
#include "tumble/text.h"

#include <hb.h>

typedef struct TbBitmapGlyph {
  int page, x, y, width, height;
  int left, top; // from the pen, at the top of the line
  int advance;
} TbBitmapGlyph;

typedef struct TbBitmapPage {
  char *path; // in the game's folder
  int line;   // that names it
  const TbImage *image;
} TbBitmapPage;

typedef struct TbBitmapFont {
  int size, line_height, base;
  TB_ARRAY(TbBitmapPage) pages;
  TB_ARRAY(TbBitmapGlyph) glyphs; // a glyph's id is its index and 1, since 0 stands for one that is missing
  TbMap id_by_code;
  TbMap kerning_by_pair; // of code points, as an index of `kernings`
  TbInts codes, kernings;
} TbBitmapFont;

// NULL on failure, with the file, the line and the reason appended to `why`. The pages have no images yet.
TbBitmapFont *tb_bitmap_font_read(const char *root, const char *path, TbText *why);
// One through which HarfBuzz sets it. It must not outlast the font.
hb_font_t *tb_bitmap_font_shaper(TbBitmapFont *font);
void tb_bitmap_font_free(TbBitmapFont *font);
