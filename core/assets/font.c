#include "assets/font.h"

#include "base/file.h"

#include <freetype/freetype.h>

// FreeType opens a font that is cut short, and does without the tables that are gone.
static bool has_glyphs(FT_Face face) {
  return (FT_IS_SCALABLE(face) || FT_HAS_FIXED_SIZES(face)) && face->num_charmaps > 0;
}

bool tb_font_is_sound(const char *file, TbText *why) {
  FILE *stream = tb_file_open(file, why);
  if (!stream) return false;
  bool is_empty = getc(stream) == EOF;
  fclose(stream);
  if (is_empty) return tb_text_refuse(why, "is empty");
  FT_Library library = NULL;
  FT_Face face = NULL;
  bool is_sound =
      FT_Init_FreeType(&library) == 0 && FT_New_Face(library, file, 0, &face) == 0 && has_glyphs(face);
  FT_Done_FreeType(library);
  return is_sound || tb_text_refuse(why, "is damaged, or is not a TrueType or OpenType font");
}
