// The default font, and a memory of layouts: a game draws the same few texts in every frame.
#include "base/hash.h"
#include "features/text/lines.h"

#include <stdio.h>

enum { REMEMBERED = 1024, MOST_GLYPHS_KEPT = 1 << 17 };

typedef struct Remembered {
  uint64_t key;
  TbTextLayout layout;
  TbPlacedGlyphs glyphs;
  TbInts missing;
} Remembered;

struct TbTypesetter {
  TbDefaultFonts defaults;
  TbText fault;
  TbCharacters characters;
  hb_buffer_t *buffer;
  Remembered remembered[REMEMBERED]; // each in the place that its key gives
  int glyphs_kept;
};

static TbFont open_default(const char *file, TbText *why) {
  tb_text_append(why, "the font %s ", file);
  return (TbFont){.key = tb_hash_text(0, file), .typeface = tb_typeface_open_outlines(file, why)};
}

// A packed game has its own copy, and names the folder.
static TbFont open_dejavu(const char *style, TbText *why) {
  const char *folder = getenv("TUMBLE_DEJAVU");
  char file[FILENAME_MAX];
  snprintf(file, sizeof file, "%s/DejaVuSans%s.ttf", folder ? folder : TB_DEJAVU_FOLDER, style);
  return open_default(file, why);
}

TbTypesetter *tb_typesetter_create(void) {
  TbTypesetter *typesetter = tb_alloc(sizeof *typesetter);
  typesetter->buffer = hb_buffer_create();
  const char *chosen = getenv("TUMBLE_FONT");
  if (chosen && *chosen) {
    typesetter->defaults.regular = open_default(chosen, &typesetter->fault);
  } else {
    typesetter->defaults.bold = open_dejavu("-Bold", &typesetter->fault);
    tb_text_truncate(&typesetter->fault, 0);
    typesetter->defaults.regular = open_dejavu("", &typesetter->fault);
  }
  return typesetter;
}

static void forget_all(TbTypesetter *typesetter) {
  for (Remembered *old = typesetter->remembered; old < typesetter->remembered + REMEMBERED; old++) {
    tb_array_free(&old->glyphs);
    tb_array_free(&old->missing);
    old->key = 0;
  }
  typesetter->glyphs_kept = 0;
}

void tb_typesetter_destroy(TbTypesetter *typesetter) {
  if (!typesetter) return;
  forget_all(typesetter);
  tb_typeface_close(typesetter->defaults.regular.typeface);
  tb_typeface_close(typesetter->defaults.bold.typeface);
  tb_array_free(&typesetter->fault);
  tb_characters_free(&typesetter->characters);
  hb_buffer_destroy(typesetter->buffer);
  free(typesetter);
}

const char *tb_typesetter_fault(const TbTypesetter *typesetter) {
  return typesetter->defaults.regular.typeface ? NULL : tb_text_get(&typesetter->fault);
}

// With each font's address, since a layout points to it.
static uint64_t hash_look(uint64_t hash, const TbTextLook *look) {
  for (int i = 0; i < TB_MAX_FONTS && look->fonts[i]; i++)
    hash = tb_hash_bits(tb_hash_bits(hash, (uintptr_t)look->fonts[i]), look->fonts[i]->key);
  return tb_hash_bits(tb_hash_number(hash, look->size), look->is_bold);
}

// Never 0.
static uint64_t key_of(const char *text, const TbTextStyle *style) {
  size_t length = strlen(text);
  uint64_t hash = hash_look(tb_hash_bytes(length, text, length), &style->look);
  for (int i = 0; i < style->span_count; i++) {
    const TbTextSpan *span = &style->spans[i];
    hash = hash_look(tb_hash_bits(tb_hash_bits(hash, span->start), span->end), &span->look);
  }
  hash = tb_hash_number(tb_hash_number(hash, style->width), style->line_height);
  return tb_hash_bits(hash, style->align << 2 | style->is_pixelated << 1 | style->is_editable) | 1ULL << 63;
}

const TbTextLayout *tb_typesetter_set(TbTypesetter *typesetter, const char *text, const TbTextStyle *style) {
  uint64_t key = key_of(text, style);
  Remembered *kept = &typesetter->remembered[key % REMEMBERED];
  if (kept->key == key) return &kept->layout;
  if (typesetter->glyphs_kept > MOST_GLYPHS_KEPT) forget_all(typesetter);
  typesetter->glyphs_kept -= kept->glyphs.capacity;
  kept->key = key;
  kept->glyphs.count = kept->missing.count = 0;

  TbCharacters *characters = &typesetter->characters;
  tb_characters_read(characters, typesetter->buffer, text, style, &typesetter->defaults);
  TbComposition composition = {characters, style, &typesetter->defaults, typesetter->buffer,
                               .glyphs = &kept->glyphs};
  tb_lines_compose(&composition);
  tb_array_each (code, &characters->missing) tb_array_push(&kept->missing, *code);
  typesetter->glyphs_kept += kept->glyphs.capacity;
  kept->layout = (TbTextLayout){
      .glyphs = kept->glyphs.items,
      .glyph_count = kept->glyphs.count,
      .character_count = characters->all.count,
      .width = composition.width,
      .height = composition.height,
      .missing = kept->missing.items,
      .missing_count = kept->missing.count,
  };
  return &kept->layout;
}
