// Font files, as far as a headless world knows them: which glyphs they have, and how much room each takes.
#pragma once

#include "assets/bitmap_font.h"

#include <hb.h>

struct TbTypeface {
  hb_font_t *shaper;
  double em;                   // the font's size, in the shaper's units
  double ascent, descent, gap; // as parts of the size; all are 0 or more
  bool is_bold;
  TbBitmapFont *bitmap; // or NULL
};

// Each gives NULL on failure, and appends the reason to `why`.

// A TrueType or OpenType file. The reason does not name it.
TbTypeface *tb_typeface_open_outlines(const char *file, TbText *why);
// Any font, by its path in the game's folder. A BMFont's pages are yet to be found.
TbTypeface *tb_typeface_open(const char *root, const char *path, TbText *why);
void tb_typeface_close(TbTypeface *typeface);
