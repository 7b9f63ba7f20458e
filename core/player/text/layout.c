#include "player/text/layout.h"

#include "view/drawable.h"

// In pixels. Larger letters gain nothing from lying between two.
enum { LARGEST_PHASED = 48 };

// One coat of the text: its shadow, its outline or its letters.
typedef struct Coat {
  TbGlyphs *glyphs;
  TbCanvas *canvas;
  const TbTextLayout *layout;
  const TbTextStyle *style;
  TbVec3 origin, across, down; // the top of the first line at its anchor, and a unit of the text each way
  double zoom;                 // the length of each of those two
  bool is_upright;
  double outline;  // in units; 0 for the letters themselves
  TbColor color;   // if unset, each span has its own
  uint8_t alpha;   // by which that fades
  TbBounds *reach; // if set, nothing is drawn, and this grows round what would be
} Coat;

static TbVec3 place(const Coat *coat, double x, double y) {
  return tb_add_scaled(tb_add_scaled(coat->origin, coat->across, x), coat->down, y);
}

static const TbTextLook *look_of(const Coat *coat, const TbPlacedGlyph *glyph) {
  return glyph->span == TB_NONE ? &coat->style->look : &coat->style->spans[glyph->span].look;
}

// Allows for all that a glyph may reach, so that text out of sight takes no room in the atlas.
static bool is_near_sight(const Coat *coat, TbVec3 pen, double size) {
  TbBounds view = {TB_ZERO, tb_vec3(coat->canvas->width, coat->canvas->height, 0)};
  return tb_bounds_overlap(tb_bounds_around(pen, tb_splat(4 * size * coat->zoom)), view);
}

// `area` is in units, from `pen`.
static void lay(const Coat *coat, TbTexture *texture, TbVec3 pen, TbRectangle area, TbRectangle region,
                TbColor color) {
  TbImageQuad quad = {tb_add_scaled(tb_add_scaled(pen, coat->across, area.x), coat->down, area.y),
                      tb_scale(coat->across, area.width),
                      tb_scale(coat->down, area.height),
                      region,
                      .tint = color,
                      .filter = coat->style->is_pixelated ? TB_SAMPLING_PIXEL : TB_SAMPLING_SMOOTH,
                      .is_loose = true};
  if (!coat->reach) tb_canvas_image(coat->canvas, texture, &quad);
  for (int i = 0; coat->reach && i < 4; i++) {
    TbVec3 corner = tb_add_scaled(tb_add_scaled(quad.corner, quad.across, i & 1), quad.down, i >> 1);
    *coat->reach = tb_bounds_union(*coat->reach, tb_bounds_around(corner, tb_splat(1)));
  }
}

// Hard pixels are outlined by a copy in each of eight directions, which keeps the corners square.
static void stamp(const Coat *coat, TbTexture *texture, TbVec3 pen, TbRectangle area, TbRectangle region,
                  TbColor color, double spread) {
  for (int down = -1; down <= 1; down++)
    for (int across = -1; across <= 1; across++) {
      bool is_middle = !across && !down;
      TbRectangle moved = {area.x + across * spread, area.y + down * spread, area.width, area.height};
      if (is_middle == (spread == 0)) lay(coat, texture, pen, moved, region, color);
    }
}

static double hard_outline(const Coat *coat) {
  return coat->outline > 0 && coat->style->is_pixelated ? tb_max(1, round(coat->outline)) : coat->outline;
}

static void paint_image(const Coat *coat, const TbGlyphImage *image, TbVec3 pen, double size, TbColor color) {
  TbRectangle part = image->place,
              area = {part.x * size, part.y * size, part.width * size, part.height * size};
  TbTexture *page = tb_texture_cache_get(coat->canvas->textures, image->page);
  stamp(coat, page, pen, area, image->region, color, hard_outline(coat));
}

static void paint_outlines(const Coat *coat, const TbPlacedGlyph *glyph, TbVec3 pen, TbColor color) {
  const TbTextLook *look = look_of(coat, glyph);
  bool is_pixelated = coat->style->is_pixelated;
  double wanted = is_pixelated ? look->size : look->size * coat->zoom;
  // In quarters of a pixel, so that text which keeps changing its size meets the same ones again.
  double size = round(4 * tb_clamp(wanted, 1, TB_LARGEST_GLYPH)) / 4;
  double texel = is_pixelated || wanted > TB_LARGEST_GLYPH ? look->size / size : 1 / coat->zoom;
  TbGlyphName name = {glyph->font,
                      glyph->id,
                      size,
                      .is_bold = glyph->needs_bolding,
                      .is_italic = look->is_italic,
                      .is_pixelated = is_pixelated};
  if (coat->outline > 0 && !is_pixelated)
    name.outline = (int)lround(tb_clamp(coat->outline / texel, 1, size));
  if (coat->is_upright && !is_pixelated) {
    double phases = size <= LARGEST_PHASED ? TB_GLYPH_PHASES : 1, x = floor(pen.x * phases + 0.5) / phases;
    pen = tb_vec3(floor(x), tb_snap_to_pixel(pen.y), 0);
    name.phase = (int)((x - pen.x) * TB_GLYPH_PHASES);
  }
  TbGlyphPicture picture = tb_glyphs_picture(coat->glyphs, coat->canvas, name);
  TbRectangle area = {picture.left * texel, picture.top * texel, picture.region.width * texel,
                      picture.region.height * texel};
  if (area.width > 0)
    stamp(coat, &coat->glyphs->atlas, pen, area, picture.region, color,
          is_pixelated ? hard_outline(coat) : 0);
}

static void underline(const Coat *coat, const TbPlacedGlyph *first, double right, TbColor color) {
  double size = look_of(coat, first)->size, y = first->y + size / 8;
  double width = tb_max(1, round((size / 16 + 2 * coat->outline) * coat->zoom)), inset = size / 32;
  TbVec3 ends[] = {place(coat, first->pen + inset, y), place(coat, right - inset, y)};
  for (int i = 0; i < 2; i++) {
    if (coat->is_upright) ends[i].y = round(ends[i].y - width / 2) + width / 2;
    if (coat->reach)
      *coat->reach = tb_bounds_union(*coat->reach, tb_bounds_around(ends[i], tb_splat(width + 1)));
  }
  if (!coat->reach) tb_canvas_line(coat->canvas, ends[0], ends[1], color, width);
}

static bool is_shown(const Coat *coat, const TbPlacedGlyph *glyph) {
  return glyph->character < coat->layout->character_count - coat->style->hidden_count;
}

static TbColor color_of(const Coat *coat, const TbTextLook *look) {
  if (coat->color.is_set) return coat->color;
  return tb_color_fade(look->color.is_set ? look->color : tb_color_opaque(coat->style->color),
                       coat->alpha / 255.0);
}

// One stroke goes under all the neighbours that share a span.
static void paint_underlines(const Coat *coat) {
  const TbPlacedGlyph *glyphs = coat->layout->glyphs;
  for (int from = 0, to = 1; from < coat->layout->glyph_count; from = to++) {
    const TbTextLook *look = look_of(coat, &glyphs[from]);
    if (!look->is_underlined || !is_shown(coat, &glyphs[from])) continue;
    while (to < coat->layout->glyph_count && glyphs[to].span == glyphs[from].span &&
           is_shown(coat, &glyphs[to]) && glyphs[to].pen >= glyphs[to - 1].pen &&
           fabs(glyphs[to].y - glyphs[from].y) < look->size / 2)
      to++;
    underline(coat, &glyphs[from], glyphs[to - 1].pen + glyphs[to - 1].advance, color_of(coat, look));
  }
}

static void paint(Coat coat, double outline, TbColor color) {
  coat.outline = outline;
  coat.color = color;
  for (int i = 0; i < coat.layout->glyph_count; i++) {
    const TbPlacedGlyph *glyph = &coat.layout->glyphs[i];
    const TbTextLook *look = look_of(&coat, glyph);
    TbVec3 pen = place(&coat, glyph->x, glyph->y);
    // A smaller one would be rounded up to a pixel.
    if (!is_shown(&coat, glyph) || look->size * coat.zoom < 0.5 || !is_near_sight(&coat, pen, look->size))
      continue;
    TbGlyphImage image;
    if (tb_font_glyph_image(glyph->font, glyph->id, &image))
      paint_image(&coat, &image, pen, look->size, color_of(&coat, look));
    else
      paint_outlines(&coat, glyph, pen, color_of(&coat, look));
  }
  paint_underlines(&coat);
}

static TbBounds reach_of(Coat coat, double outline) {
  TbBounds reach = TB_NO_BOUNDS;
  coat.reach = &reach;
  paint(coat, outline, TB_WHITE);
  return reach;
}

// The outlines of neighbouring letters overlap. Each is a band along a letter's edge, so a shadow needs the
// letters too.
static void paint_edge(Coat coat, double outline, bool has_letters, TbColor color) {
  bool is_group = color.a < 255;
  if (is_group) tb_canvas_begin_group(coat.canvas, reach_of(coat, outline));
  paint(coat, outline, tb_color_opaque(color));
  if (has_letters) paint(coat, 0, tb_color_opaque(color));
  if (is_group) tb_canvas_end_group(coat.canvas, color.a / 255.0);
}

static void paint_coats(Coat coat) {
  const TbTextStyle *style = coat.style;
  double outline = style->outline.is_set ? tb_max(0, style->outline_width) : 0;
  double grain = style->is_pixelated ? 1 : coat.zoom,
         drop = tb_max(1, round(style->look.size * grain / 14)) / grain;
  Coat shadow = coat;
  shadow.origin = place(&coat, drop, drop);
  bool is_group = (outline > 0 || style->shadow.is_set) && tb_canvas_shows_overlap(coat.canvas, style->color);
  if (is_group) {
    TbBounds reach = reach_of(coat, outline);
    tb_canvas_begin_group(coat.canvas,
                          style->shadow.is_set ? tb_bounds_union(reach, reach_of(shadow, outline)) : reach);
  }
  if (style->shadow.is_set && outline > 0) paint_edge(shadow, outline, true, style->shadow);
  if (style->shadow.is_set && outline == 0) paint(shadow, 0, style->shadow);
  if (outline > 0) paint_edge(coat, outline, false, style->outline);
  coat.alpha = is_group ? 255 : style->color.a;
  paint(coat, 0, (TbColor){0});
  if (is_group) tb_canvas_end_group(coat.canvas, style->color.a / 255.0);
}

TbTransform2D tb_layout_axes(const TbTransform2D *map, const TbTextStyle *style) {
  double scale = style->scale > 0 ? style->scale : 1;
  TbVec3 along = {scale * cos(style->rotation), scale * sin(style->rotation), 0};
  return tb_transform_chain(map, &(TbTransform2D){TB_ZERO, along, {-along.y, along.x, 0}});
}

void tb_layout_draw(TbGlyphs *glyphs, TbCanvas *canvas, const char *text, const TbTransform2D *map,
                    const TbTextStyle *style) {
  TbTransform2D axes = tb_layout_axes(map, style);
  TbVec3 across = axes.x_axis, down = axes.y_axis;
  double zoom = tb_max(tb_length(across), tb_length(down));
  if (!(tb_transform_zoom(&axes) > 0) || style->color.a == 0) return;
  Coat coat = {glyphs,
               canvas,
               tb_typesetter_set(tb_glyphs_typesetter(glyphs), text, style),
               style,
               .origin = {round(map->origin.x), round(map->origin.y), 0},
               .across = across,
               .down = down,
               .zoom = zoom,
               .is_upright = tb_length(tb_sub(across, tb_vec3(zoom, 0, 0))) +
                                 tb_length(tb_sub(down, tb_vec3(0, zoom, 0))) <
                             1e-6};
  double grain = style->is_pixelated ? 1 : zoom;
  coat.origin = place(&coat, 0, -round(coat.layout->height * grain * style->vertical_align / 2) / grain);
  paint_coats(coat);
}
