// Turns glyphs into pictures with FreeType, and keeps those on one texture.
#pragma once

#include "player/draw2d/canvas.h"
#include "tumble/text.h"

enum { TB_LARGEST_GLYPH = 384, TB_GLYPH_PHASES = 4 };

// In pixels.
typedef struct TbGlyphName {
  const TbFont *font;
  int id;
  double size;
  int outline; // the width by which it is grown
  int phase;   // how far right of a whole pixel its origin lies, out of TB_GLYPH_PHASES
  bool is_bold, is_italic, is_pixelated;
} TbGlyphName;

typedef struct TbGlyphPicture {
  int left, top;      // from the glyph's origin
  TbRectangle region; // of the atlas; it may be empty
} TbGlyphPicture;

// It has its own copy of the file, as it may outlast the font's world.
typedef struct TbOpenFont {
  uint64_t key;
  struct FT_FaceRec_ *face; // or NULL
  unsigned char *bytes;
  long size; // in 64ths of a pixel
} TbOpenFont;

// All zero is ready for use.
typedef struct TbGlyphs {
  TbTypesetter *typesetter;
  struct FT_LibraryRec_ *library;
  TB_ARRAY(TbOpenFont) fonts;

  TbTexture atlas;
  TB_ARRAY(TbGlyphPicture) pictures;
  TbMap picture_by_name;
  int shelf_x, shelf_y, shelf_height;
} TbGlyphs;

// It warns once if the default font does not open.
TbTypesetter *tb_glyphs_typesetter(TbGlyphs *glyphs);
// Making room in the atlas flushes the canvas, and ends the pictures that it had.
TbGlyphPicture tb_glyphs_picture(TbGlyphs *glyphs, TbCanvas *canvas, TbGlyphName name);
void tb_glyphs_free(TbGlyphs *glyphs);
