#include "assets/font.h"

#include "base/file.h"
#include "base/path.h"

#include <freetype/freetype.h>
#include <math.h>
#include <string.h>

// The player draws with FreeType, which opens a font that is cut short, and does without the tables that are
// gone.
static bool can_be_drawn(const TbText *bytes, bool *is_bold) {
  FT_Library library = NULL;
  FT_Face face = NULL;
  bool is_sound = FT_Init_FreeType(&library) == 0 &&
                  FT_New_Memory_Face(library, (const FT_Byte *)bytes->items, bytes->count, 0, &face) == 0 &&
                  FT_IS_SCALABLE(face) && face->num_charmaps > 0;
  *is_bold = is_sound && (face->style_flags & FT_STYLE_FLAG_BOLD);
  FT_Done_FreeType(library);
  return is_sound;
}

// It takes the bytes.
static TbTypeface *read_outlines(TbText bytes, TbText *why) {
  hb_blob_t *blob = hb_blob_create(bytes.items, bytes.count, HB_MEMORY_MODE_READONLY, bytes.items, free);
  hb_face_t *face = hb_face_create(blob, 0);
  TbTypeface *typeface = NULL;
  bool is_bold = false;
  if (hb_face_get_glyph_count(face) > 0 && can_be_drawn(&bytes, &is_bold)) {
    typeface = tb_alloc(sizeof *typeface);
    *typeface = (TbTypeface){hb_font_create(face), hb_face_get_upem(face), .is_bold = is_bold};
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(typeface->shaper, HB_DIRECTION_LTR, &extents);
    typeface->ascent = abs(extents.ascender) / typeface->em;
    typeface->descent = abs(extents.descender) / typeface->em;
    typeface->gap = fmax(0, extents.line_gap) / typeface->em;
  } else {
    tb_text_append(why, bytes.count ? "is damaged, or is not a TrueType or OpenType font" : "is empty");
  }
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return typeface;
}

// The file is read whole, since one that is mapped may be cut short by a save.
TbTypeface *tb_typeface_open_outlines(const char *file, TbText *why) {
  TbText bytes = {0};
  if (tb_file_read(file, &bytes, why)) return read_outlines(bytes, why);
  tb_array_free(&bytes);
  return NULL;
}

static TbTypeface *open_bitmap(const char *root, const char *path, TbText *why) {
  TbBitmapFont *bitmap = tb_bitmap_font_read(root, path, why);
  if (!bitmap) return NULL;
  TbTypeface *typeface = tb_alloc(sizeof *typeface);
  *typeface = (TbTypeface){tb_bitmap_font_shaper(bitmap), bitmap->size, .bitmap = bitmap};
  typeface->ascent = bitmap->base / typeface->em;
  typeface->descent = (bitmap->line_height - bitmap->base) / typeface->em;
  return typeface;
}

TbTypeface *tb_typeface_open(const char *root, const char *path, TbText *why) {
  const char *extension = strrchr(path, '.');
  if (extension && tb_names_match(extension, ".fnt")) return open_bitmap(root, path, why);
  char *file = tb_path_resolve_within(root, path, why);
  if (!file) return NULL;
  tb_text_append(why, "\"%s\" ", path);
  TbTypeface *typeface = tb_typeface_open_outlines(file, why);
  free(file);
  return typeface;
}

void tb_typeface_close(TbTypeface *typeface) {
  if (!typeface) return;
  hb_font_destroy(typeface->shaper);
  tb_bitmap_font_free(typeface->bitmap);
  free(typeface);
}

const char *tb_font_bytes(const TbFont *font, int *size) {
  hb_blob_t *blob = hb_face_reference_blob(hb_font_get_face(font->typeface->shaper));
  unsigned length = 0;
  const char *bytes = hb_blob_get_data(blob, &length);
  hb_blob_destroy(blob);
  *size = (int)length;
  return length ? bytes : NULL;
}

bool tb_font_glyph_image(const TbFont *font, int glyph, TbGlyphImage *image) {
  const TbBitmapFont *bitmap = font->typeface->bitmap;
  if (!bitmap || glyph < 1 || glyph > bitmap->glyphs.count) return false;
  const TbBitmapGlyph *found = &bitmap->glyphs.items[glyph - 1];
  double size = bitmap->size;
  *image = (TbGlyphImage){
      .page = bitmap->pages.items[found->page].image,
      .region = {found->x, found->y, found->width, found->height},
      .place = {found->left / size, (found->top - bitmap->base) / size, found->width / size,
                found->height / size},
  };
  return found->width > 0 && found->height > 0;
}
