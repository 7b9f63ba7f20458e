// Shapes characters into glyphs, breaks them into lines, and puts each line in the order that it is seen.
#pragma once

#include "features/text/characters.h"

typedef TB_ARRAY(TbPlacedGlyph) TbPlacedGlyphs;

// What one text is set with. The glyphs start empty, and the size at 0.
typedef struct TbComposition {
  TbCharacters *characters;
  const TbTextStyle *style;
  const TbDefaultFonts *defaults;
  hb_buffer_t *buffer;
  TbPlacedGlyphs *glyphs;
  double width, height;
} TbComposition;

void tb_lines_compose(TbComposition *composition);
