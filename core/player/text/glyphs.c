#include "player/text/glyphs.h"

#include "base/hash.h"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <stdio.h>

enum { MOST_FONTS = 32, FIRST_ATLAS = 512, LARGEST_ATLAS = 4096, MOST_PICTURES = 1 << 17 };
// FreeType counts in 64ths of a pixel.
enum { PIXEL = 64 };

TbTypesetter *tb_glyphs_typesetter(TbGlyphs *glyphs) {
  if (glyphs->typesetter) return glyphs->typesetter;
  glyphs->typesetter = tb_typesetter_create();
  const char *fault = tb_typesetter_fault(glyphs->typesetter);
  if (fault)
    fprintf(stderr,
            "tumble: warning: text is not drawn, because %s. "
            "Install fonts-dejavu-core, or set TUMBLE_FONT to a TrueType file.\n",
            fault);
  return glyphs->typesetter;
}

static void close_fonts(TbGlyphs *glyphs) {
  tb_array_each (font, &glyphs->fonts) {
    FT_Done_Face(font->face);
    free(font->bytes);
  }
  tb_array_free(&glyphs->fonts);
}

static TbOpenFont *open_font(TbGlyphs *glyphs, const TbFont *font) {
  tb_array_each (open, &glyphs->fonts) {
    if (open->key == font->key) return open;
  }
  if (glyphs->fonts.count == MOST_FONTS) close_fonts(glyphs);
  if (!glyphs->library) FT_Init_FreeType(&glyphs->library);
  int size = 0;
  const char *bytes = tb_font_bytes(font, &size);
  TbOpenFont *open = tb_array_add(&glyphs->fonts);
  *open = (TbOpenFont){.key = font->key};
  if (!bytes) return open;
  open->bytes = memcpy(tb_alloc(size), bytes, size);
  FT_New_Memory_Face(glyphs->library, open->bytes, size, 0, &open->face);
  return open;
}

static void grow(const TbGlyphs *glyphs, FT_Glyph *glyph, TbGlyphName name) {
  FT_Stroker stroker = NULL;
  if (FT_Stroker_New(glyphs->library, &stroker) != 0) return;
  FT_Stroker_Set(stroker, (FT_Fixed)name.outline * PIXEL, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND,
                 0);
  FT_Glyph_Stroke(glyph, stroker, true);
  FT_Stroker_Done(stroker);
}

// Hinting is upright only, so that each glyph keeps the width that the layout gave it. NULL on failure.
static FT_BitmapGlyph render(TbGlyphs *glyphs, TbGlyphName name) {
  TbOpenFont *font = open_font(glyphs, name.font);
  long size = lround(name.size * PIXEL);
  if (!font->face || (font->size != size && FT_Set_Char_Size(font->face, 0, size, 72, 72) != 0)) return NULL;
  font->size = size;
  FT_Int32 flags = FT_LOAD_NO_BITMAP |
                   (name.is_pixelated ? FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT : FT_LOAD_TARGET_LIGHT);
  if (FT_Load_Glyph(font->face, name.id, flags) != 0) return NULL;
  FT_Outline *outline = &font->face->glyph->outline;
  if (name.is_bold)
    FT_Outline_EmboldenXY(outline, name.is_pixelated ? PIXEL * lround(fmax(1, name.size / 24)) : size / 24,
                          0);
  if (name.is_italic) FT_Outline_Transform(outline, &(FT_Matrix){0x10000, 0x10000 / 5, 0, 0x10000});
  FT_Outline_Translate(outline, name.phase * PIXEL / TB_GLYPH_PHASES, 0);
  FT_Glyph glyph = NULL;
  if (FT_Get_Glyph(font->face->glyph, &glyph) != 0) return NULL;
  if (name.outline) grow(glyphs, &glyph, name);
  FT_BBox box;
  FT_Glyph_Get_CBox(glyph, FT_GLYPH_BBOX_PIXELS, &box);
  bool fits = box.xMax - box.xMin < LARGEST_ATLAS && box.yMax - box.yMin < LARGEST_ATLAS;
  if (fits && FT_Glyph_To_Bitmap(&glyph, name.is_pixelated ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL,
                                 NULL, true) == 0)
    return (FT_BitmapGlyph)glyph;
  FT_Done_Glyph(glyph);
  return NULL;
}

// Starts again with an empty atlas, a larger one while it can grow.
static void renew_atlas(TbGlyphs *glyphs, TbCanvas *canvas) {
  tb_canvas_flush(canvas);
  int side =
      (int)tb_clamp(2 * glyphs->atlas.width, FIRST_ATLAS, tb_min(tb_gpu_largest_texture(), LARGEST_ATLAS));
  tb_texture_free(&glyphs->atlas);
  glyphs->atlas = tb_texture_create(TB_TEXTURE_COVERAGE, side, side, NULL);
  tb_map_free(&glyphs->picture_by_name);
  glyphs->pictures.count = glyphs->shelf_x = glyphs->shelf_y = glyphs->shelf_height = 0;
}

// Glyphs stand side by side on shelves.
static bool find_room(TbGlyphs *glyphs, TbCanvas *canvas, TbPixelArea *room) {
  if (glyphs->shelf_x + room->width > glyphs->atlas.width) {
    glyphs->shelf_y += glyphs->shelf_height;
    glyphs->shelf_x = glyphs->shelf_height = 0;
  }
  if (room->width > glyphs->atlas.width || glyphs->shelf_y + room->height > glyphs->atlas.height)
    renew_atlas(glyphs, canvas);
  if (room->width > glyphs->atlas.width || room->height > glyphs->atlas.height) return false;
  room->x = glyphs->shelf_x;
  room->y = glyphs->shelf_y;
  glyphs->shelf_x += room->width;
  if (room->height > glyphs->shelf_height) glyphs->shelf_height = room->height;
  return true;
}

static uint8_t coverage(const FT_Bitmap *bitmap, int x, int y) {
  const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
  if (bitmap->pixel_mode != FT_PIXEL_MODE_MONO) return row[x];
  return row[x / 8] & (0x80 >> x % 8) ? 255 : 0;
}

// With a clear pixel all round, so that its edges stay smooth when it is turned.
static TbGlyphPicture upload(TbGlyphs *glyphs, TbCanvas *canvas, FT_BitmapGlyph glyph) {
  int width = (int)glyph->bitmap.width, height = (int)glyph->bitmap.rows;
  TbPixelArea room = {0, 0, width + 2, height + 2};
  if (!width || !height || !find_room(glyphs, canvas, &room)) return (TbGlyphPicture){0};
  uint8_t *pixels = tb_alloc((size_t)room.width * room.height);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) pixels[(y + 1) * room.width + x + 1] = coverage(&glyph->bitmap, x, y);
  tb_texture_write(&glyphs->atlas, room, pixels);
  free(pixels);
  return (TbGlyphPicture){glyph->left - 1, -glyph->top - 1, {room.x, room.y, room.width, room.height}};
}

TbGlyphPicture tb_glyphs_picture(TbGlyphs *glyphs, TbCanvas *canvas, TbGlyphName name) {
  uint64_t style =
      name.outline << 8 | name.phase << 3 | name.is_bold << 2 | name.is_italic << 1 | name.is_pixelated;
  uint64_t key = tb_hash_number(tb_hash_bits(name.font->key, style << 32 | (uint32_t)name.id), name.size);
  int index = tb_map_get(&glyphs->picture_by_name, key);
  if (index != TB_NONE) return glyphs->pictures.items[index];
  if (glyphs->pictures.count == MOST_PICTURES) renew_atlas(glyphs, canvas);
  FT_BitmapGlyph glyph = render(glyphs, name);
  TbGlyphPicture picture = glyph ? upload(glyphs, canvas, glyph) : (TbGlyphPicture){0};
  FT_Done_Glyph((FT_Glyph)glyph);
  tb_map_put(&glyphs->picture_by_name, key, glyphs->pictures.count);
  tb_array_push(&glyphs->pictures, picture);
  return picture;
}

void tb_glyphs_free(TbGlyphs *glyphs) {
  close_fonts(glyphs);
  FT_Done_FreeType(glyphs->library);
  tb_typesetter_destroy(glyphs->typesetter);
  tb_array_free(&glyphs->pictures);
  tb_map_free(&glyphs->picture_by_name);
}
