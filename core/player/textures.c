#include "player/textures.h"

#include "base/hash.h"

#include <SDL_image.h>

#include <stdio.h>

// Loading again is a hitch, so a texture outlasts any short absence.
enum { MOST_IDLE_FRAMES = 3600 };

static TbTexture *placeholder(TbTextures *textures) {
  enum { SIDE = 64, SQUARE = 16 };
  TbTexture *texture = &textures->placeholder;
  if (texture->name) return texture;
  uint32_t pixels[SIDE * SIDE];
  for (int i = 0; i < SIDE * SIDE; i++)
    pixels[i] = (i % SIDE / SQUARE + i / SIDE / SQUARE) % 2 ? 0xff202020 : 0xffff00ff;
  GLuint name = tb_gl_texture(pixels, SIDE, SIDE, SIDE * sizeof *pixels);
  *texture = (TbTexture){name, SIDE, SIDE, .is_placeholder = true, .is_opaque = true};
  return texture;
}

// Returns whether every pixel is opaque.
static bool premultiply(SDL_Surface *surface, TbColor clear) {
  uint32_t key = clear.is_set ? 0xff000000 | clear.r << 16 | clear.g << 8 | clear.b : 0;
  bool is_opaque = true;
  for (int y = 0; y < surface->h; y++) {
    uint32_t *row = (uint32_t *)((uint8_t *)surface->pixels + (size_t)y * surface->pitch);
    for (uint32_t *pixel = row; pixel < row + surface->w; pixel++) {
      uint32_t alpha = *pixel == key ? 0 : *pixel >> 24, result = alpha << 24;
      if (alpha == 255) continue;
      for (int shift = 0; shift < 24; shift += 8)
        result |= ((*pixel >> shift & 255) * alpha + 127) / 255 << shift;
      *pixel = result;
      is_opaque = false;
    }
  }
  return is_opaque;
}

static SDL_Surface *decode(const TbImage *image, const void *bytes, int size) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (image->width > largest || image->height > largest) {
    SDL_SetError("it is %d by %d, and the graphics driver takes at most %d a side", image->width,
                 image->height, largest);
    return NULL;
  }
  SDL_Surface *loaded = bytes ? IMG_Load_RW(SDL_RWFromConstMem(bytes, size), 1) : IMG_Load(image->file);
  SDL_Surface *surface = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
  SDL_FreeSurface(loaded);
  return surface;
}

static void load(TbTexture *texture, const TbImage *image, const void *bytes, int size, TbColor clear) {
  SDL_Surface *surface = decode(image, bytes, size);
  if (!surface) {
    fprintf(stderr, "tumble: warning: \"%s\" cannot be loaded (%s); a placeholder is drawn for the image\n",
            image->path, SDL_GetError());
    return;
  }
  texture->is_opaque = premultiply(surface, clear);
  texture->width = surface->w;
  texture->height = surface->h;
  texture->name = tb_gl_texture(surface->pixels, surface->w, surface->h, surface->pitch);
  SDL_FreeSurface(surface);
}

static TbTexture *get(TbTextures *textures, const TbImage *image, const void *bytes, int size,
                      TbColor clear) {
  if (!image->file && !bytes) return placeholder(textures);
  uint64_t key = clear.is_set ? tb_hash_bits(image->key, clear.r << 16 | clear.g << 8 | clear.b) : image->key;
  int index = tb_map_get(&textures->by_key, key);
  if (index == TB_NONE) {
    TbTexture *texture = tb_alloc(sizeof *texture);
    texture->key = key;
    load(texture, image, bytes, size, clear);
    index = textures->all.count;
    tb_map_put(&textures->by_key, key, index);
    tb_array_push(&textures->all, texture);
  }
  TbTexture *texture = textures->all.items[index];
  texture->idle_frames = 0;
  return texture->name ? texture : placeholder(textures);
}

TbTexture *tb_textures_get(TbTextures *textures, const TbImage *image) {
  return get(textures, image, NULL, 0, (TbColor){0});
}

TbTexture *tb_textures_get_keyed(TbTextures *textures, const TbImage *image, TbColor clear) {
  return get(textures, image, NULL, 0, clear);
}

TbTexture *tb_textures_get_from(TbTextures *textures, const TbImage *image, const void *bytes, int size) {
  return get(textures, image, bytes, size, (TbColor){0});
}

static GLuint make_sampler(int flags) {
  GLint enlarged = flags & TB_SAMPLE_NEAREST ? GL_NEAREST : GL_LINEAR;
  GLint shrunk = flags & TB_SAMPLE_MIPMAPS ? GL_LINEAR_MIPMAP_LINEAR : enlarged;
  GLint wrap = flags & TB_SAMPLE_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  GLuint sampler;
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, enlarged);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrunk);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
  return sampler;
}

void tb_textures_bind(TbTextures *textures, TbTexture *texture, int unit, int flags) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture->name);
  if ((flags & TB_SAMPLE_MIPMAPS) && !texture->has_mipmaps) {
    glGenerateMipmap(GL_TEXTURE_2D);
    texture->has_mipmaps = true;
  }
  if (!textures->samplers[flags]) textures->samplers[flags] = make_sampler(flags);
  glBindSampler(unit, textures->samplers[flags]);
}

void tb_textures_sweep(TbTextures *textures) {
  for (int i = textures->all.count - 1; i >= 0; i--) {
    TbTexture *texture = textures->all.items[i];
    // A failure is kept, so that it warns only once.
    if (!texture->name || ++texture->idle_frames <= MOST_IDLE_FRAMES) continue;
    TbTexture *last = textures->all.items[i] = tb_array_pop(&textures->all);
    tb_map_remove(&textures->by_key, last->key);
    tb_map_put(&textures->by_key, last->key, i);
    tb_map_remove(&textures->by_key, texture->key);
    glDeleteTextures(1, &texture->name);
    free(texture);
  }
}

void tb_textures_free(TbTextures *textures) {
  tb_array_each (texture, &textures->all) free(*texture);
  tb_array_free(&textures->all);
  tb_map_free(&textures->by_key);
}
