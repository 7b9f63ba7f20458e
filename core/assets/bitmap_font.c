#include "assets/bitmap_font.h"

#include "assets/wavefront.h"

#include <string.h>

enum { LONGEST = 16384, LAST_CODE = 0x10ffff };

// Its statements are words on lines, as an OBJ file's are.
typedef struct Reader {
  TbStatements statements;
  TbBitmapFont *font;
  TbText reason;
} Reader;

// What follows `name=` in the statement, outside quotes.
static const char *find_value(const Reader *reader, const char *name) {
  size_t length = strlen(name);
  bool is_quoted = false, starts_word = true;
  for (const char *at = reader->statements.rest; *at; at++) {
    if (starts_word && !is_quoted && strncmp(at, name, length) == 0 && at[length] == '=')
      return at + length + 1;
    is_quoted ^= *at == '"';
    starts_word = *at == ' ' || *at == '\t';
  }
  return NULL;
}

// After a fault it gives `least`.
static int whole(Reader *reader, const char *name, int least, int most) {
  const char *value = find_value(reader, name);
  char *end = NULL;
  long number = value ? strtol(value, &end, 10) : 0;
  if (value && end != value && strchr(" \t", *end) && number >= least && number <= most) return (int)number;
  if (!reader->reason.count)
    tb_text_append(&reader->reason, "%s needs %s=, with a whole number from %d to %d",
                   reader->statements.keyword, name, least, most);
  return least;
}

static uint64_t pair_of(int first, int second) { return (uint64_t)first << 32 | (uint32_t)second; }

static void read_page(Reader *reader) {
  TbBitmapFont *font = reader->font;
  whole(reader, "id", font->pages.count, font->pages.count);
  const char *value = find_value(reader, "file");
  if (!value && !reader->reason.count) tb_text_append(&reader->reason, "page needs file=\"NAME\"");
  if (!value || reader->reason.count) return;
  bool is_quoted = *value == '"';
  TbText name = {0};
  tb_text_append(&name, "%.*s", (int)strcspn(value + is_quoted, is_quoted ? "\"" : " \t"), value + is_quoted);
  char *path = tb_statement_path(&reader->statements, tb_text_get(&name));
  tb_array_push(&font->pages, (TbBitmapPage){path ? path : tb_copy_text(""), reader->statements.line, NULL});
  tb_array_free(&name);
}

static void read_glyph(Reader *reader) {
  TbBitmapFont *font = reader->font;
  if (!font->pages.count && !tb_text_refuse(&reader->reason, "a page must come before the first char"))
    return;
  int code = whole(reader, "id", -1, LAST_CODE);
  TbBitmapGlyph glyph = {0};
  glyph.x = whole(reader, "x", 0, LONGEST);
  glyph.y = whole(reader, "y", 0, LONGEST);
  glyph.width = whole(reader, "width", 0, LONGEST);
  glyph.height = whole(reader, "height", 0, LONGEST);
  glyph.left = whole(reader, "xoffset", -LONGEST, LONGEST);
  glyph.top = whole(reader, "yoffset", -LONGEST, LONGEST);
  glyph.advance = whole(reader, "xadvance", -LONGEST, LONGEST);
  if (find_value(reader, "page")) glyph.page = whole(reader, "page", 0, font->pages.count - 1);
  // Some tools give -1 to the glyph that stands for all the rest.
  if (code < 0 || tb_map_get(&font->id_by_code, code) != TB_NONE) return;
  tb_array_push(&font->glyphs, glyph);
  tb_array_push(&font->codes, code);
  tb_map_put(&font->id_by_code, code, font->glyphs.count);
}

static void read_kerning(Reader *reader) {
  TbBitmapFont *font = reader->font;
  int first = whole(reader, "first", -1, LAST_CODE), second = whole(reader, "second", -1, LAST_CODE);
  if (tb_map_get(&font->kerning_by_pair, pair_of(first, second)) != TB_NONE) return;
  tb_map_put(&font->kerning_by_pair, pair_of(first, second), font->kernings.count);
  tb_array_push(&font->kernings, whole(reader, "amount", -LONGEST, LONGEST));
}

static void read_statement(Reader *reader) {
  const TbStatements *statement = &reader->statements;
  TbBitmapFont *font = reader->font;
  if (tb_statement_is(statement, "info")) {
    // It is negative if the tool matched the height of a letter, and not of a cell.
    font->size = find_value(reader, "size") ? abs(whole(reader, "size", -LONGEST, LONGEST)) : 0;
  } else if (tb_statement_is(statement, "common")) {
    font->line_height = whole(reader, "lineHeight", 1, LONGEST);
    font->base = whole(reader, "base", 0, LONGEST);
    if (font->base > font->line_height) font->base = font->line_height;
  } else if (tb_statement_is(statement, "page")) {
    read_page(reader);
  } else if (tb_statement_is(statement, "char")) {
    read_glyph(reader);
  } else if (tb_statement_is(statement, "kerning")) {
    read_kerning(reader);
  } else if (statement->keyword[0] == '<' || strncmp(statement->keyword, "BMF", 3) == 0) {
    tb_text_append(&reader->reason, "this is a BMFont in XML or binary; export it as text");
  }
}

TbBitmapFont *tb_bitmap_font_read(const char *root, const char *path, TbText *why) {
  Reader reader = {0};
  if (!tb_statements_open(&reader.statements, root, path, why)) return NULL;
  TbBitmapFont *font = reader.font = tb_alloc(sizeof *font);
  while (!reader.reason.count && tb_statements_next(&reader.statements)) read_statement(&reader);
  if (!reader.reason.count && !(font->line_height && font->glyphs.count))
    tb_text_append(&reader.reason,
                   "a BMFont needs a line that starts with \"common\", and one with \"char\"");
  if (!font->size) font->size = font->line_height;
  if (reader.reason.count) {
    tb_text_append(why, "%s:%d: %s", path, reader.statements.line ? reader.statements.line : 1,
                   tb_text_get(&reader.reason));
    tb_bitmap_font_free(font);
    font = NULL;
  }
  tb_statements_close(&reader.statements);
  tb_array_free(&reader.reason);
  return font;
}

static hb_bool_t find_glyph(hb_font_t *shaper, void *data, hb_codepoint_t code, hb_codepoint_t *glyph,
                            void *unused) {
  (void)shaper, (void)unused;
  int id = tb_map_get(&((const TbBitmapFont *)data)->id_by_code, code);
  *glyph = id == TB_NONE ? 0 : id;
  return id != TB_NONE;
}

static hb_position_t find_advance(hb_font_t *shaper, void *data, hb_codepoint_t glyph, void *unused) {
  (void)shaper, (void)unused;
  return glyph ? ((const TbBitmapFont *)data)->glyphs.items[glyph - 1].advance : 0;
}

static hb_position_t find_kerning(hb_font_t *shaper, void *data, hb_codepoint_t first, hb_codepoint_t second,
                                  void *unused) {
  (void)shaper, (void)unused;
  const TbBitmapFont *font = data;
  if (!first || !second) return 0;
  int index = tb_map_get(&font->kerning_by_pair,
                         pair_of(font->codes.items[first - 1], font->codes.items[second - 1]));
  return index == TB_NONE ? 0 : font->kernings.items[index];
}

hb_font_t *tb_bitmap_font_shaper(TbBitmapFont *font) {
  hb_font_funcs_t *functions = hb_font_funcs_create();
  hb_font_funcs_set_nominal_glyph_func(functions, find_glyph, NULL, NULL);
  hb_font_funcs_set_glyph_h_advance_func(functions, find_advance, NULL, NULL);
  hb_font_funcs_set_glyph_h_kerning_func(functions, find_kerning, NULL, NULL);
  hb_face_t *face = hb_face_create(hb_blob_get_empty(), 0);
  hb_font_t *shaper = hb_font_create(face);
  hb_font_set_funcs(shaper, functions, font, NULL);
  hb_face_destroy(face);
  hb_font_funcs_destroy(functions);
  return shaper;
}

void tb_bitmap_font_free(TbBitmapFont *font) {
  if (!font) return;
  tb_array_each (page, &font->pages) free(page->path);
  tb_array_free(&font->pages);
  tb_array_free(&font->glyphs);
  tb_array_free(&font->codes);
  tb_array_free(&font->kernings);
  tb_map_free(&font->id_by_code);
  tb_map_free(&font->kerning_by_pair);
  free(font);
}
