// Text as a row of characters, each with the font, script and direction in which it is to be shaped.
#pragma once

#include "assets/font.h"

#include <fribidi.h>

// Either may have no typeface.
typedef struct TbDefaultFonts {
  TbFont regular, bold;
} TbDefaultFonts;

typedef struct TbCharacter {
  const TbFont *font; // NULL if it takes up no room
  const TbTextLook *look;
  int byte, span;
  hb_script_t script;
  double advance; // of the cluster that it starts
  bool starts_cluster;
} TbCharacter;

// All zero is ready for use. The arrays run side by side, as the libraries want them.
typedef struct TbCharacters {
  TB_ARRAY(TbCharacter) all;
  TB_ARRAY(uint32_t) codes;
  TB_ARRAY(char) breaks; // libunistring's verdict on a break before each
  TB_ARRAY(FriBidiCharType) types;
  TB_ARRAY(FriBidiBracketType) brackets;
  TB_ARRAY(FriBidiLevel) levels; // odd ones run from right to left
  TbInts missing;
} TbCharacters;

// Fills in all but the advances, clusters and levels. The buffer is scratch.
void tb_characters_read(TbCharacters *characters, hb_buffer_t *buffer, const char *text,
                        const TbTextStyle *style, const TbDefaultFonts *defaults);
// Finds the levels of one paragraph, and returns the direction of the whole.
FriBidiParType tb_characters_resolve_levels(TbCharacters *characters, int start, int end);
// Whether two characters can be shaped together.
bool tb_characters_share_run(const TbCharacters *characters, int a, int b);
void tb_characters_free(TbCharacters *characters);

// The first that a look has. NULL if there is none at all.
const TbFont *tb_look_font(const TbTextLook *look, const TbDefaultFonts *defaults);
