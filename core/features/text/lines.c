#include "features/text/lines.h"

#include <math.h>
#include <unilbrk.h>

// A line that is wrapped at its own measured width must stay one line.
static const double SLACK = 1 + 1e-9;

static double snap(const TbComposition *composition, double length) {
  return composition->style->is_pixelated ? round(length) : length;
}

// Adds the glyphs of characters that share a run, from left to right, and returns where the pen ends. Letters
// join across its ends, but for the end of the line.
static double shape_run(TbComposition *composition, int start, int end, int line_end, double pen) {
  const TbCharacters *characters = composition->characters;
  const TbCharacter *first = &characters->all.items[start];
  if (!first->font) return pen;
  const TbTypeface *typeface = first->font->typeface;
  bool is_right_to_left = characters->levels.items[start] & 1;
  hb_buffer_t *buffer = composition->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, characters->codes.items, line_end, start, end - start);
  hb_buffer_set_direction(buffer, is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, first->script);
  const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START,
                                     HB_FEATURE_GLOBAL_END};
  hb_shape(typeface->shaper, buffer, &no_ligatures, composition->style->is_editable);

  unsigned count = 0;
  const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
  double scale = first->look->size / typeface->em;
  bool needs_bolding = first->look->is_bold && !typeface->is_bold && !typeface->bitmap;
  double bolding = needs_bolding ? fmax(composition->style->is_pixelated, first->look->size / 24) : 0;
  for (unsigned i = 0; i < count; i++) {
    const TbCharacter *character = &characters->all.items[shaped[i].cluster];
    TbPlacedGlyph glyph = {
        .font = first->font,
        .id = (int)shaped[i].codepoint,
        .character = (int)shaped[i].cluster,
        .byte = character->byte,
        .span = character->span,
        .x = pen + snap(composition, places[i].x_offset * scale),
        .y = -snap(composition, places[i].y_offset * scale),
        .pen = pen,
        .advance = places[i].x_advance ? snap(composition, places[i].x_advance * scale + bolding) : 0,
        .is_right_to_left = is_right_to_left,
        .needs_bolding = needs_bolding,
    };
    tb_array_push(composition->glyphs, glyph);
    pen += glyph.advance;
  }
  return pen;
}

// Shapes a paragraph as one line, only to learn how wide each cluster is.
static void measure_clusters(TbComposition *composition, int start, int end) {
  TbCharacters *characters = composition->characters;
  TbPlacedGlyphs *glyphs = composition->glyphs;
  int kept = glyphs->count;
  for (int from = start, to = start; from < end; from = to) {
    while (to < end && tb_characters_share_run(characters, from, to)) to++;
    shape_run(composition, from, to, end, 0);
    while (glyphs->count > kept) {
      TbPlacedGlyph glyph = tb_array_pop(glyphs);
      characters->all.items[glyph.character].advance += glyph.advance;
      characters->all.items[glyph.character].starts_cluster = true;
    }
  }
}

// Where the next line starts: at the last break that Unicode allows and that fits, or else inside the word.
// Spaces may hang over the edge.
static int fit_line(const TbComposition *composition, int start, int end) {
  const TbCharacters *characters = composition->characters;
  double width = 0;
  bool has_ink = false;
  for (int i = start, last_break = TB_NONE; i < end; i++) {
    const TbCharacter *character = &characters->all.items[i];
    width += character->advance;
    if (!character->starts_cluster || characters->codes.items[i] == ' ') continue;
    if (has_ink && characters->breaks.items[i] == UC_BREAK_POSSIBLE) last_break = i;
    if (has_ink && width > composition->style->width * SLACK) return last_break == TB_NONE ? i : last_break;
    has_ink = true;
  }
  return end;
}

// Returns the line's width.
static double shape_line(TbComposition *composition, int start, int end, FriBidiParType direction) {
  TbCharacters *characters = composition->characters;
  int count = end - start;
  if (count == 0) return 0;
  FriBidiStrIndex *seen = tb_alloc(count * sizeof *seen);
  for (int i = 0; i < count; i++) seen[i] = start + i;
  FriBidiLevel deepest = fribidi_reorder_line(0, characters->types.items + start, count, 0, direction,
                                              characters->levels.items + start, NULL, seen);
  double pen = 0;
  for (int from = 0, to = 1; deepest && from < count; from = to++) {
    while (to < count && abs(seen[to] - seen[to - 1]) == 1 &&
           tb_characters_share_run(characters, seen[from], seen[to]))
      to++;
    int lowest = seen[from] < seen[to - 1] ? seen[from] : seen[to - 1];
    pen = shape_run(composition, lowest, lowest + to - from, end, pen);
  }
  free(seen);
  return pen;
}

typedef struct Extents {
  double above, below; // the baseline
} Extents;

// Only a look's first font counts, so that a letter from a fallback moves no line.
static void make_room(const TbComposition *composition, const TbTextLook *look, Extents *extents) {
  const TbFont *font = tb_look_font(look, composition->defaults);
  if (!font) return;
  const TbTypeface *typeface = font->typeface;
  extents->above = fmax(extents->above, (typeface->ascent + typeface->gap / 2) * look->size);
  extents->below = fmax(extents->below, (typeface->descent + typeface->gap / 2) * look->size);
}

static void add_line(TbComposition *composition, int start, int end, FriBidiParType direction) {
  const TbTextStyle *style = composition->style;
  const TbCharacter *all = composition->characters->all.items;
  TbPlacedGlyphs *glyphs = composition->glyphs;
  int first = glyphs->count;
  double width = shape_line(composition, start, end, direction);
  Extents extents = {0};
  if (start == end) make_room(composition, &style->look, &extents);
  for (int i = start; i < end; i++)
    if (i == start || all[i].look != all[i - 1].look) make_room(composition, all[i].look, &extents);
  double natural = extents.above + extents.below;
  double height = snap(composition, style->line_height > 0 ? natural * style->line_height : natural);
  double baseline = composition->height + snap(composition, extents.above + (height - natural) / 2);
  double left = -snap(composition, width * style->align / 2);
  for (int i = first; i < glyphs->count; i++) {
    glyphs->items[i].x += left;
    glyphs->items[i].pen += left;
    glyphs->items[i].y += baseline;
  }
  composition->width = fmax(composition->width, width);
  composition->height += height;
}

static void add_paragraph(TbComposition *composition, int start, int end) {
  FriBidiParType direction = tb_characters_resolve_levels(composition->characters, start, end);
  bool wraps = composition->style->width > 0;
  if (wraps) measure_clusters(composition, start, end);
  do {
    int next = wraps ? fit_line(composition, start, end) : end, last = next;
    while (next < end && last > start && composition->characters->codes.items[last - 1] == ' ') last--;
    add_line(composition, start, last, direction);
    start = next;
  } while (start < end);
}

void tb_lines_compose(TbComposition *composition) {
  const TbCharacters *characters = composition->characters;
  for (int start = 0, end = 0; start <= characters->codes.count; start = ++end) {
    while (end < characters->codes.count && characters->codes.items[end] != '\n') end++;
    add_paragraph(composition, start, end);
  }
}
