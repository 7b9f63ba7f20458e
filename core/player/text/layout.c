#include "player/text/layout.h"

#include <string.h>

typedef struct Line {
  const char *start, *end;
  double width;
} Line;

// Text in the pixels of its face, which `zoom` enlarges if it is larger than any face.
typedef struct Setting {
  TbFaceName name;
  TbFace *face;
  double zoom, line_height;
  TbVec3 size;
  TB_ARRAY(Line) lines;
} Setting;

// A byte that is not UTF-8 reads as the replacement character.
static uint32_t next_code(const char **text) {
  const uint32_t replacement = 0xfffd;
  uint32_t code = (uint8_t) * (*text)++;
  if (code < 0x80) return code == '\t' ? ' ' : code;
  if (code < 0xc2 || code > 0xf4) return replacement;
  int following = 1 + (code >= 0xe0) + (code >= 0xf0);
  for (code &= 0x3f >> following; following > 0; following--) {
    if (((uint8_t) * *text & 0xc0) != 0x80) return replacement;
    code = code << 6 | ((uint8_t) * (*text)++ & 0x3f);
  }
  return code > 0x10ffff ? replacement : code;
}

static int kerning(TbFace *face, uint32_t previous, uint32_t code) {
  return previous ? TTF_GetFontKerningSizeGlyphs32(face->font, previous, code) : 0;
}

// Breaks at the last space that fits, or else inside the word. Returns where the next line starts, or NULL.
static const char *fit_line(TbFace *face, const char *text, double room, Line *line) {
  Line to_space = {0};
  *line = (Line){text, text, 0};
  for (uint32_t previous = 0;;) {
    const char *after = line->end;
    if (!*after) return NULL;
    uint32_t code = next_code(&after);
    if (code == '\n') return after;
    if (code == ' ' && previous && previous != ' ') to_space = *line;
    double width = line->width;
    if (code >= ' ') width += kerning(face, previous, code) + tb_face_glyph(face, code)->advance;
    if (width > room && code > ' ' && previous) break;
    *line = (Line){text, after, width};
    previous = code;
  }
  if (to_space.start) *line = to_space;
  return line->end + strspn(line->end, " \t");
}

static Setting set(TbGlyphs *glyphs, const char *text, const TbTextStyle *style) {
  int size = (int)lround(tb_clamp(style->size, 1, TB_LARGEST_FACE));
  Setting setting = {{style->font, size, 0, style->is_bold},
                     .zoom = tb_max(1, style->size / TB_LARGEST_FACE)};
  setting.face = tb_glyphs_face(glyphs, setting.name);
  if (!setting.face) return setting;
  setting.line_height = TTF_FontLineSkip(setting.face->font);
  while (text) {
    Line *line = tb_array_add(&setting.lines);
    text = fit_line(setting.face, text, style->width > 0 ? style->width / setting.zoom : INFINITY, line);
    setting.size = tb_vec3(tb_max(setting.size.x, line->width), setting.size.y + setting.line_height, 0);
  }
  return setting;
}

TbVec3 tb_layout_measure(TbGlyphs *glyphs, const char *text, const TbTextStyle *style) {
  Setting setting = set(glyphs, text, style);
  tb_array_free(&setting.lines);
  return tb_scale(setting.size, setting.zoom);
}

// One coat of the text: its shadow, its outline or its letters.
typedef struct Coat {
  TbGlyphs *glyphs;
  TbCanvas *canvas;
  const Setting *setting;
  TbAlign align;
  TbVec3 origin, across, down; // the top of the first line at its anchor, and a pixel of the face each way
  TbFace *face;
  TbColor color;
  TbBounds *reach; // if set, nothing is drawn, and this grows round what would be
} Coat;

static TbVec3 place(const Coat *coat, double x, double y) {
  return tb_add_scaled(tb_add_scaled(coat->origin, coat->across, x), coat->down, y);
}

// Allows for all that a glyph may reach, so that text out of sight takes no room in the atlas.
static bool is_near_sight(const Coat *coat, TbVec3 pen) {
  TbBounds view = {TB_ZERO, tb_vec3(coat->canvas->width, coat->canvas->height, 0)};
  double reach = 3 * coat->setting->line_height * coat->setting->zoom;
  return tb_bounds_overlap(tb_bounds_around(pen, tb_splat(reach)), view);
}

static void paint_glyph(const Coat *coat, uint32_t code, double x, double y) {
  if (code == ' ' || !is_near_sight(coat, place(coat, x, y))) return;
  const TbGlyph *glyph = tb_glyphs_picture(coat->glyphs, coat->canvas, coat->face, code);
  TbImageQuad quad = {place(coat, x + glyph->left, y + glyph->top),
                      tb_scale(coat->across, glyph->region.width),
                      tb_scale(coat->down, glyph->region.height),
                      glyph->region,
                      .tint = coat->color,
                      .is_loose = true};
  if (!coat->reach) tb_canvas_image(coat->canvas, &coat->glyphs->atlas, &quad);
  for (int i = 0; coat->reach && i < 4; i++) {
    TbVec3 corner = tb_add_scaled(tb_add_scaled(quad.corner, quad.across, i & 1), quad.down, i >> 1);
    *coat->reach = tb_bounds_union(*coat->reach, (TbBounds){corner, corner});
  }
}

static void paint(Coat coat, TbFace *face, TbColor color) {
  const Setting *setting = coat.setting;
  coat.face = face;
  coat.color = color;
  for (int i = 0; face && i < setting->lines.count; i++) {
    Line line = setting->lines.items[i];
    double x = -round(line.width * coat.align / 2);
    for (uint32_t previous = 0, code; line.start < line.end; previous = code) {
      code = next_code(&line.start);
      if (code < ' ') continue;
      x += kerning(setting->face, previous, code);
      paint_glyph(&coat, code, x, i * setting->line_height);
      x += tb_face_glyph(setting->face, code)->advance;
    }
  }
}

static TbBounds reach_of(Coat coat, TbFace *face) {
  TbBounds reach = TB_NO_BOUNDS;
  coat.reach = &reach;
  paint(coat, face, TB_WHITE);
  return reach;
}

// The outlines of neighbouring letters overlap. Each is a band along a letter's edge, so a shadow needs the
// letters too.
static void paint_edge(Coat coat, TbFace *edge, TbFace *letters, TbColor color) {
  bool is_group = color.a < 255;
  if (is_group) tb_canvas_begin_group(coat.canvas, reach_of(coat, edge));
  paint(coat, edge, tb_color_opaque(color));
  paint(coat, letters, tb_color_opaque(color));
  if (is_group) tb_canvas_end_group(coat.canvas, color.a / 255.0);
}

static void paint_coats(Coat coat, TbFace *edge, const TbTextStyle *style) {
  TbFace *letters = coat.setting->face, *widest = edge ? edge : letters;
  Coat shadow = coat;
  double drop = tb_max(1, round(coat.setting->name.size / 14.0));
  shadow.origin = place(&coat, drop, drop);
  bool is_group = (edge || style->shadow.is_set) && tb_canvas_shows_overlap(coat.canvas, style->color);
  if (is_group) {
    TbBounds reach = reach_of(coat, widest);
    tb_canvas_begin_group(coat.canvas,
                          style->shadow.is_set ? tb_bounds_union(reach, reach_of(shadow, widest)) : reach);
  }
  if (style->shadow.is_set && edge) paint_edge(shadow, edge, letters, style->shadow);
  if (style->shadow.is_set && !edge) paint(shadow, letters, style->shadow);
  if (edge) paint_edge(coat, edge, NULL, style->outline);
  paint(coat, letters, is_group ? tb_color_opaque(style->color) : style->color);
  if (is_group) tb_canvas_end_group(coat.canvas, style->color.a / 255.0);
}

void tb_layout_draw(TbGlyphs *glyphs, TbCanvas *canvas, const char *text, TbPose pose,
                    const TbTextStyle *style) {
  // It would be rounded up to the smallest face, of one pixel.
  if (style->size < 0.5 || style->color.a == 0) return;
  Setting setting = set(glyphs, text, style);
  if (!setting.face) return;
  Coat coat = {glyphs,
               canvas,
               &setting,
               style->align,
               .origin = {round(pose.position.x), round(pose.position.y), 0},
               .across = tb_rotate(pose.rotation, tb_vec3(setting.zoom, 0, 0)),
               .down = tb_rotate(pose.rotation, tb_vec3(0, setting.zoom, 0))};
  coat.origin = place(&coat, 0, -round(setting.size.y * style->vertical_align / 2));

  TbFaceName outlined = setting.name;
  if (style->outline.is_set && style->outline_width > 0)
    outlined.outline = (int)lround(tb_clamp(style->outline_width / setting.zoom, 1, outlined.size));
  paint_coats(coat, outlined.outline ? tb_glyphs_face(glyphs, outlined) : NULL, style);
  tb_array_free(&setting.lines);
}
