// Fonts, and text set in lines. It needs no window, and no length depends on how large the text is shown.
#pragma once

#include "tumble/renderable.h"

typedef struct TbTypeface TbTypeface;

typedef struct TbFont {
  char *path;           ///< in the game's folder
  uint64_t key;         ///< changes with the file and its contents
  TbTypeface *typeface; ///< the core's own
  int pixel_size;       ///< at which a BMFont was drawn, or 0
} TbFont;

/// The TrueType, OpenType or BMFont file at a path in the game's folder. It lasts as long as the world. NULL,
/// with an error, if it is missing or broken.
TB_API const TbFont *tb_world_font(TbWorld *world, const char *path);
/// Reads the file again, if it has been used, and updates its TbFont in place, unless the file will not do.
TB_API bool tb_world_refresh_font(TbWorld *world, const char *path);
/// The contents of a TrueType or OpenType file. NULL for a BMFont.
TB_API const char *tb_font_bytes(const TbFont *font, int *size);

typedef struct TbGlyphImage {
  const TbImage *page;
  TbRectangle region; ///< of the page
  TbRectangle place;  ///< from the pen on the baseline, as parts of the font's size
} TbGlyphImage;

/// False unless the font is a BMFont, and the glyph has a picture.
TB_API bool tb_font_glyph_image(const TbFont *font, int glyph, TbGlyphImage *image);

typedef enum TbAlign { TB_ALIGN_START, TB_ALIGN_MIDDLE, TB_ALIGN_END } TbAlign;

enum { TB_MAX_FONTS = 8 };

/// How a stretch of text looks.
typedef struct TbTextLook {
  const TbFont
      *fonts[TB_MAX_FONTS]; ///< up to the first NULL. Each is tried in turn, and then the default font
  double size;
  bool is_bold, is_italic, is_underlined;
  TbColor color; ///< if unset, the style's
} TbTextLook;

typedef struct TbTextSpan {
  int start, end; ///< in bytes
  TbTextLook look;
} TbTextSpan;

typedef struct TbTextStyle {
  TbTextLook look;         ///< of all that is in no span
  const TbTextSpan *spans; ///< in order, and apart
  int span_count;
  double width;       ///< at which lines wrap, or 0
  double line_height; ///< multiplies the font's own; 0 is as 1
  TbAlign align;      ///< the part of each line that lies at x
  bool is_pixelated;  ///< glyphs have hard edges, and lie on whole units
  bool is_editable;   ///< it has no ligatures that a caret could not enter

  // The rest moves no glyph within the text.
  TbAlign vertical_align;  ///< the part of the whole that lies at y
  TbColor color;           ///< its alpha fades the spans too. A pen's takes its place
  TbColor outline, shadow; ///< each may be unset
  double outline_width;
  double rotation, scale; ///< about x and y. A scale of 0 is as 1
  int hidden_count;       ///< of characters at the end, which take up room and are not drawn
} TbTextStyle;

typedef struct TbPlacedGlyph {
  const TbFont *font;
  int id;              ///< in the font
  int character;       ///< the first of those that it shows, counted from 0
  int byte;            ///< at which that begins
  int span;            ///< or -1
  double x, y;         ///< of its origin, from the style's x and the top of the text
  double pen, advance; ///< the stretch of the line that it takes up
  bool is_right_to_left;
  bool needs_bolding; ///< its font is not bold, and it should be
} TbPlacedGlyph;

typedef struct TbTextLayout {
  const TbPlacedGlyph *glyphs; ///< a line after another, each from left to right
  int glyph_count, character_count;
  double width, height;
  const int *missing; ///< the code points that no font has
  int missing_count;
} TbTextLayout;

/// Holds the default font, and the layouts that were asked for lately. Use it from one thread at a time.
typedef struct TbTypesetter TbTypesetter;

TB_API TbTypesetter *tb_typesetter_create(void);
TB_API void tb_typesetter_destroy(TbTypesetter *typesetter);
/// NULL if the default font has opened. Without it, text that needs it takes up no room.
TB_API const char *tb_typesetter_fault(const TbTypesetter *typesetter);
/// The layout lasts until the next call. A byte that is not UTF-8 reads as the replacement character.
TB_API const TbTextLayout *tb_typesetter_set(TbTypesetter *typesetter, const char *text,
                                             const TbTextStyle *style);
