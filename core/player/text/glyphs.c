#include "player/text/glyphs.h"

#include "base/hash.h"

#include <stdio.h>

enum { MOST_FACES = 48, FIRST_ATLAS = 512, LARGEST_ATLAS = 4096 };

static bool is_first_failure(TbGlyphs *glyphs, uint64_t key) {
  bool is_first = tb_map_get(&glyphs->failures, key) == TB_NONE;
  if (is_first) tb_map_put(&glyphs->failures, key, 0);
  return is_first;
}

// A packed game has its own copy, and names the folder.
static void locate_dejavu(char path[FILENAME_MAX], const char *style) {
  const char *folder = getenv("TUMBLE_DEJAVU");
  snprintf(path, FILENAME_MAX, "%s/DejaVuSans%s.ttf", folder ? folder : TB_DEJAVU_FOLDER, style);
}

static TTF_Font *open_default(TbGlyphs *glyphs, TbFaceName name) {
  char regular[FILENAME_MAX], bold[FILENAME_MAX];
  locate_dejavu(regular, "");
  locate_dejavu(bold, "-Bold");
  const char *chosen = getenv("TUMBLE_FONT"), *path = chosen && *chosen ? chosen : regular;
  TTF_Font *font = path != chosen && name.is_bold ? TTF_OpenFont(bold, name.size) : NULL;
  if (!font) font = TTF_OpenFont(path, name.size);
  if (!font && is_first_failure(glyphs, 0))
    fprintf(stderr,
            "tumble: warning: text is not drawn, because the font %s cannot be opened. "
            "Install fonts-dejavu-core, or set TUMBLE_FONT to a TrueType file.\n",
            path);
  return font;
}

static TTF_Font *open_font(TbGlyphs *glyphs, TbFaceName name) {
  if (!glyphs->has_started) glyphs->has_started = TTF_Init() == 0;
  TTF_Font *font = name.font ? TTF_OpenFont(name.font->file, name.size) : NULL;
  if (name.font && !font && is_first_failure(glyphs, name.font->key))
    fprintf(stderr,
            "tumble: warning: \"%s\" is not a TrueType or OpenType font; the default font stands in\n",
            name.font->path);
  if (!font) font = open_default(glyphs, name);
  if (!font) return NULL;
  if (name.is_bold) TTF_SetFontStyle(font, TTF_STYLE_BOLD);
  TTF_SetFontOutline(font, name.outline);
  return font;
}

static void close_face(TbFace *face) {
  if (face->font) TTF_CloseFont(face->font);
  tb_array_free(&face->glyphs);
  tb_map_free(&face->glyph_by_code);
}

static TbFace *vacant_face(TbGlyphs *glyphs) {
  if (glyphs->faces.count < MOST_FACES) return *tb_array_add(&glyphs->faces) = tb_alloc(sizeof(TbFace));
  TbFace *oldest = glyphs->faces.items[0];
  tb_array_each (face, &glyphs->faces) {
    if ((*face)->last_use < oldest->last_use) oldest = *face;
  }
  close_face(oldest);
  return oldest;
}

TbFace *tb_glyphs_face(TbGlyphs *glyphs, TbFaceName name) {
  if (name.font && !name.font->file) name.font = NULL;
  uint64_t style = (uint64_t)name.size << 32 | (uint64_t)name.outline << 1 | name.is_bold;
  uint64_t key = tb_hash_bits(name.font ? name.font->key : 0, style);
  TbFace *found = NULL;
  tb_array_each (face, &glyphs->faces) {
    if ((*face)->key == key) found = *face;
  }
  if (!found) {
    found = vacant_face(glyphs);
    *found = (TbFace){open_font(glyphs, name), key, .outline = name.outline};
  }
  found->last_use = ++glyphs->uses;
  return found->font ? found : NULL;
}

TbGlyph *tb_face_glyph(TbFace *face, uint32_t code) {
  int index = tb_map_get(&face->glyph_by_code, code);
  if (index != TB_NONE) return &face->glyphs.items[index];
  TbGlyph glyph = {.atlas_serial = TB_NONE};
  TTF_GlyphMetrics32(face->font, code, NULL, NULL, NULL, NULL, &glyph.advance);
  tb_map_put(&face->glyph_by_code, code, face->glyphs.count);
  tb_array_push(&face->glyphs, glyph);
  return &face->glyphs.items[face->glyphs.count - 1];
}

// Starts again with an empty atlas, a larger one while it can grow.
static void renew_atlas(TbGlyphs *glyphs, TbCanvas *canvas) {
  tb_canvas_flush(canvas);
  int largest = tb_gpu_largest_texture();
  int side = SDL_clamp(2 * glyphs->atlas.width, FIRST_ATLAS, SDL_min(largest, LARGEST_ATLAS));
  tb_texture_free(&glyphs->atlas);
  glyphs->atlas = tb_texture_create(TB_TEXTURE_COVERAGE, side, side, NULL);
  glyphs->atlas_serial++;
  glyphs->shelf_x = glyphs->shelf_y = glyphs->shelf_height = 0;
}

// Glyphs stand side by side on shelves.
static bool find_room(TbGlyphs *glyphs, TbCanvas *canvas, SDL_Rect *room) {
  if (glyphs->shelf_x + room->w > glyphs->atlas.width) {
    glyphs->shelf_y += glyphs->shelf_height;
    glyphs->shelf_x = glyphs->shelf_height = 0;
  }
  if (room->w > glyphs->atlas.width || glyphs->shelf_y + room->h > glyphs->atlas.height)
    renew_atlas(glyphs, canvas);
  if (SDL_max(room->w, room->h) > glyphs->atlas.width) return false;
  room->x = glyphs->shelf_x;
  room->y = glyphs->shelf_y;
  glyphs->shelf_x += room->w;
  glyphs->shelf_height = SDL_max(glyphs->shelf_height, room->h);
  return true;
}

// 0 outside the surface.
static uint8_t coverage(const SDL_Surface *surface, int x, int y) {
  if (x < 0 || y < 0 || x >= surface->w || y >= surface->h) return 0;
  return ((const uint32_t *)((const uint8_t *)surface->pixels + (size_t)y * surface->pitch))[x] >> 24;
}

// With a clear pixel all round, so that its edges stay smooth when it is turned.
static SDL_Rect inked_part(const SDL_Surface *surface) {
  SDL_Rect part = {0};
  for (int y = 0; y < surface->h; y++) {
    int left = 0, right = surface->w - 1;
    while (left <= right && !coverage(surface, left, y)) left++;
    while (left <= right && !coverage(surface, right, y)) right--;
    if (left <= right) SDL_UnionRect(&part, &(SDL_Rect){left - 1, y - 1, right - left + 3, 3}, &part);
  }
  return part;
}

static void upload(const TbGlyphs *glyphs, const SDL_Surface *surface, SDL_Rect part, SDL_Rect room) {
  uint8_t *pixels = tb_alloc((size_t)part.w * part.h);
  for (int y = 0; y < part.h; y++)
    for (int x = 0; x < part.w; x++) pixels[y * part.w + x] = coverage(surface, part.x + x, part.y + y);
  tb_texture_write(&glyphs->atlas, (TbPixelArea){room.x, room.y, room.w, room.h}, pixels);
  free(pixels);
}

const TbGlyph *tb_glyphs_picture(TbGlyphs *glyphs, TbCanvas *canvas, TbFace *face, uint32_t code) {
  TbGlyph *glyph = tb_face_glyph(face, code);
  if (glyph->atlas_serial == glyphs->atlas_serial) return glyph;
  SDL_Surface *surface = TTF_RenderGlyph32_Blended(face->font, code, (SDL_Color){255, 255, 255, 255});
  SDL_Rect part = surface ? inked_part(surface) : (SDL_Rect){0}, room = part;
  glyph->region = (TbRectangle){0};
  if (surface && part.w > 0 && find_room(glyphs, canvas, &room)) {
    upload(glyphs, surface, part, room);
    // The surface begins at the pen and the top of the line, unless the glyph reaches past them.
    int left = 0, top = 0;
    TTF_GlyphMetrics32(face->font, code, &left, NULL, NULL, &top, NULL);
    int overshoot = top - TTF_FontAscent(face->font);
    glyph->left = part.x + SDL_min(0, left) - face->outline;
    glyph->top = part.y - SDL_max(0, overshoot) - face->outline;
    glyph->region = (TbRectangle){room.x, room.y, room.w, room.h};
  }
  SDL_FreeSurface(surface);
  glyph->atlas_serial = glyphs->atlas_serial;
  return glyph;
}

void tb_glyphs_free(TbGlyphs *glyphs) {
  tb_array_each (face, &glyphs->faces) {
    close_face(*face);
    free(*face);
  }
  tb_array_free(&glyphs->faces);
  tb_map_free(&glyphs->failures);
  if (glyphs->has_started) TTF_Quit();
}
