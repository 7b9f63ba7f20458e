// Fonts, and one texture that holds the glyphs which have been drawn with them.
#pragma once

#include "player/draw2d/canvas.h"

#include <SDL_ttf.h>

enum { TB_LARGEST_FACE = 384 };

typedef struct TbGlyph {
  int advance;
  int left, top;      // of its picture, from the pen at the top of the line
  TbRectangle region; // of the atlas; it may be empty
  int atlas_serial;   // the region holds while this is the atlas's
} TbGlyph;

// In pixels.
typedef struct TbFaceName {
  const TbFont *font; // NULL for the default
  int size, outline;
  bool is_bold;
} TbFaceName;

typedef struct TbFace {
  TTF_Font *font;
  uint64_t key, last_use;
  int outline;
  TB_ARRAY(TbGlyph) glyphs;
  TbMap glyph_by_code;
} TbFace;

// All zero is ready for use.
typedef struct TbGlyphs {
  TB_ARRAY(TbFace *) faces;
  uint64_t uses;
  TbMap failures; // the keys of fonts that have been warned of
  bool has_started;

  TbTexture atlas;
  int atlas_serial;
  int shelf_x, shelf_y, shelf_height;
} TbGlyphs;

// NULL, after one warning, if not even the default font opens. Only the latest few dozen stay valid.
TbFace *tb_glyphs_face(TbGlyphs *glyphs, TbFaceName name);
// It lasts until the face's next glyph is asked for.
TbGlyph *tb_face_glyph(TbFace *face, uint32_t code);
// The same, with its picture in the atlas. Making room there flushes the canvas.
const TbGlyph *tb_glyphs_picture(TbGlyphs *glyphs, TbCanvas *canvas, TbFace *face, uint32_t code);
void tb_glyphs_free(TbGlyphs *glyphs);
