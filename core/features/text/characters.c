#include "features/text/characters.h"

#include <unilbrk.h>

enum { MOST_MISSING = 32 };
// As in Unicode's stream-safe text. Shaping takes the square of the marks on one letter.
enum { MOST_MARKS = 30 };

typedef struct Chain {
  const TbFont *fonts[TB_MAX_FONTS + 2];
  int count;
} Chain;

static Chain chain_of(const TbTextLook *look, const TbDefaultFonts *defaults) {
  Chain chain = {0};
  for (int i = 0; i < TB_MAX_FONTS && look->fonts[i]; i++) chain.fonts[chain.count++] = look->fonts[i];
  if (look->is_bold && defaults->bold.typeface) chain.fonts[chain.count++] = &defaults->bold;
  if (defaults->regular.typeface) chain.fonts[chain.count++] = &defaults->regular;
  return chain;
}

const TbFont *tb_look_font(const TbTextLook *look, const TbDefaultFonts *defaults) {
  return chain_of(look, defaults).fonts[0];
}

static bool has_glyph(const TbFont *font, uint32_t code) {
  hb_codepoint_t glyph;
  return hb_font_get_nominal_glyph(font->typeface->shaper, code, &glyph);
}

static hb_unicode_general_category_t category_of(uint32_t code) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

// HarfBuzz hides joiners and the like, and makes any kind of space from the plain one.
static bool needs_no_glyph(uint32_t code) {
  bool selects_variant = (code >= 0xfe00 && code <= 0xfe0f) || (code >= 0xe0100 && code <= 0xe01ef);
  return selects_variant || category_of(code) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
         (code != ' ' && category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR);
}

static bool is_mark(uint32_t code) {
  hb_unicode_general_category_t category = category_of(code);
  return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

// An accent or a joiner stays in the font of the character before it.
static const TbFont *choose_font(TbCharacters *characters, const Chain *chain, uint32_t code,
                                 const TbFont *before) {
  if (category_of(code) == HB_UNICODE_GENERAL_CATEGORY_CONTROL || !chain->count) return NULL;
  if (needs_no_glyph(code)) return before ? before : chain->fonts[0];
  if (before && is_mark(code) && has_glyph(before, code)) return before;
  for (int i = 0; i < chain->count; i++)
    if (has_glyph(chain->fonts[i], code)) return chain->fonts[i];
  if (characters->missing.count < MOST_MISSING && !tb_ints_contain(&characters->missing, (int)code))
    tb_array_push(&characters->missing, (int)code);
  return chain->fonts[chain->count - 1];
}

static bool is_shared(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

// Spaces, digits and accents take the script before them, or at the start the one after.
static void spread_scripts(TbCharacters *characters) {
  hb_script_t script = HB_SCRIPT_LATIN;
  tb_array_each (character, &characters->all) {
    if (is_shared(character->script)) continue;
    script = character->script;
    break;
  }
  tb_array_each (character, &characters->all)
    script = character->script = is_shared(character->script) ? script : character->script;
}

static void classify(TbCharacters *characters) {
  int count = characters->all.count;
  tb_array_resize(&characters->breaks, count);
  tb_array_resize(&characters->types, count);
  tb_array_resize(&characters->brackets, count);
  tb_array_resize(&characters->levels, count);
  if (!count) return;
  u32_possible_linebreaks(characters->codes.items, count, "UTF-8", characters->breaks.items);
  fribidi_get_bidi_types(characters->codes.items, count, characters->types.items);
  fribidi_get_bracket_types(characters->codes.items, count, characters->types.items,
                            characters->brackets.items);
}

void tb_characters_read(TbCharacters *characters, hb_buffer_t *buffer, const char *text,
                        const TbTextStyle *style, const TbDefaultFonts *defaults) {
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf8(buffer, text, -1, 0, -1);
  unsigned count = 0;
  const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(buffer, &count);
  characters->all.count = characters->codes.count = characters->missing.count = 0;
  TbCharacter last = {0};
  Chain chain = {0};
  for (int i = 0, span = 0, marks = 0; i < (int)count; i++) {
    uint32_t code = decoded[i].codepoint == '\t' ? ' ' : decoded[i].codepoint;
    TbCharacter next = {.look = &style->look, .byte = (int)decoded[i].cluster, .span = TB_NONE};
    while (span < style->span_count && style->spans[span].end <= next.byte) span++;
    if (span < style->span_count && style->spans[span].start <= next.byte) {
      next.look = &style->spans[span].look;
      next.span = span;
    }
    if (next.look != last.look) chain = chain_of(next.look, defaults);
    marks = is_mark(code) ? marks + 1 : needs_no_glyph(code) ? marks : 0;
    next.font = marks > MOST_MARKS ? NULL : choose_font(characters, &chain, code, last.font);
    next.script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    tb_array_push(&characters->all, last = next);
    tb_array_push(&characters->codes, code);
  }
  spread_scripts(characters);
  classify(characters);
}

FriBidiParType tb_characters_resolve_levels(TbCharacters *characters, int start, int end) {
  FriBidiParType direction = FRIBIDI_PAR_WLTR;
  FriBidiCharType all = 0;
  for (int i = start; i < end; i++) {
    all |= characters->types.items[i];
    characters->levels.items[i] = 0;
  }
  bool is_mixed = all & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC);
  bool is_resolved = is_mixed && fribidi_get_par_embedding_levels_ex(
                                     characters->types.items + start, characters->brackets.items + start,
                                     end - start, &direction, characters->levels.items + start);
  return is_resolved ? direction : FRIBIDI_PAR_LTR;
}

// A change of colour alone keeps the kerning, and the joins between letters.
bool tb_characters_share_run(const TbCharacters *characters, int a, int b) {
  const TbCharacter *first = &characters->all.items[a], *second = &characters->all.items[b];
  return first->font == second->font && first->script == second->script &&
         first->look->size == second->look->size && first->look->is_bold == second->look->is_bold &&
         characters->levels.items[a] == characters->levels.items[b];
}

void tb_characters_free(TbCharacters *characters) {
  tb_array_free(&characters->all);
  tb_array_free(&characters->codes);
  tb_array_free(&characters->breaks);
  tb_array_free(&characters->types);
  tb_array_free(&characters->brackets);
  tb_array_free(&characters->levels);
  tb_array_free(&characters->missing);
}
