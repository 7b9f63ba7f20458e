#include "player/labels.h"

#include <stdio.h>
#include <string.h>

static const char DEFAULT_FONT[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
enum { LARGEST_FONT = 1024 };

static void open_font(TbLabels *labels) {
  const char *path = getenv("TUMBLE_FONT");
  if (!path || !*path) path = DEFAULT_FONT;
  labels->font_tried = true;
  if (TTF_Init() == 0) labels->font = TTF_OpenFont(path, 16);
  if (labels->font) return;
  fprintf(stderr,
          "tumble: warning: text is not drawn, because the font %s cannot be opened. "
          "Install fonts-dejavu-core, or set TUMBLE_FONT to a TrueType file.\n",
          path);
}

// In white, for the canvas to tint.
static void render(TbLabel *label, TTF_Font *font) {
  static const int alignments[] = {TTF_WRAPPED_ALIGN_LEFT, TTF_WRAPPED_ALIGN_CENTER, TTF_WRAPPED_ALIGN_RIGHT};
  TTF_SetFontSize(font, label->size);
  TTF_SetFontWrappedAlign(font, alignments[label->align]);
  SDL_Color white = {255, 255, 255, 255};
  SDL_Surface *surface = TTF_RenderUTF8_Blended_Wrapped(font, label->text, white, label->wrap);
  if (!surface) return;
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  label->width = SDL_min(surface->w, largest);
  label->height = SDL_min(surface->h, largest);
  label->texture = tb_gl_texture(surface->pixels, label->width, label->height, surface->pitch);
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, (GLint[]){GL_ALPHA, GL_ALPHA, GL_ALPHA, GL_ALPHA});
  SDL_FreeSurface(surface);
}

static TbLabel *label_for(TbLabels *labels, const char *text, TbTextStyle style) {
  int size = (int)lround(tb_clamp(style.size, 1, LARGEST_FONT)), wrap = (int)tb_clamp(style.width, 0, 1e5);
  tb_array_each (label, labels) {
    bool same_style = label->size == size && label->wrap == wrap && label->align == style.align;
    if (same_style && strcmp(label->text, text) == 0) return label;
  }
  TbLabel *label = tb_array_add(labels);
  *label = (TbLabel){.text = tb_copy_text(text), .size = size, .wrap = wrap, .align = style.align};
  render(label, labels->font);
  return label;
}

void tb_labels_draw(TbLabels *labels, TbCanvas *canvas, const char *text, TbVec3 at, TbTextStyle style) {
  if (!labels->font_tried) open_font(labels);
  if (!labels->font) return;
  TbLabel *label = label_for(labels, text, style);
  label->used = true;
  if (!label->texture) return;
  // Whole pixels keep the glyphs sharp.
  TbVec3 corner = {round(at.x - label->width * (style.align / 2.0)), round(at.y), 0};
  TbQuad quad = {corner, {label->width, 0, 0}, {0, label->height, 0}, {0, 0, label->width, label->height}, .tint = style.color};
  TbTexture texture = {label->texture, .width = label->width, .height = label->height};
  tb_canvas_image(canvas, &texture, &quad);
  tb_canvas_flush(canvas);
}

void tb_labels_sweep(TbLabels *labels) {
  int kept = 0;
  tb_array_each (label, labels) {
    if (label->used) {
      label->used = false;
      labels->items[kept++] = *label;
    } else {
      glDeleteTextures(1, &label->texture);
      free(label->text);
    }
  }
  labels->count = kept;
}

void tb_labels_free(TbLabels *labels) {
  tb_array_each (label, labels) free(label->text);
  tb_array_free(labels);
  if (labels->font) TTF_CloseFont(labels->font);
  if (labels->font_tried) TTF_Quit();
}
