#include "player/gpu/textures.h"

#include "assets/image.h"
#include "base/hash.h"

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
static bool premultiply(TbPixels pixels, TbColor clear) {
  uint32_t key = clear.is_set ? 0xff000000 | clear.r << 16 | clear.g << 8 | clear.b : 0;
  bool is_opaque = true;
  for (uint32_t *pixel = pixels.items; pixel < pixels.items + (size_t)pixels.width * pixels.height; pixel++) {
    uint32_t alpha = *pixel == key ? 0 : *pixel >> 24, result = alpha << 24;
    if (alpha == 255) continue;
    for (int shift = 0; shift < 24; shift += 8)
      result |= ((*pixel >> shift & 255) * alpha + 127) / 255 << shift;
    *pixel = result;
    is_opaque = false;
  }
  return is_opaque;
}

static void load(TbTexture *texture, const TbImage *image, const void *bytes, int size, TbColor clear) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  TbPixels pixels = {0};
  TbText why = {0};
  if (image->width > largest || image->height > largest) {
    fprintf(stderr,
            "tumble: warning: \"%s\" is %d by %d, and the graphics driver takes at most %d a side; a "
            "placeholder is drawn for the image\n",
            image->path, image->width, image->height, largest);
  } else if (!tb_image_decode(image, bytes, size, &pixels, &why)) {
    fprintf(stderr, "tumble: warning: \"%s\" %s; a placeholder is drawn for the image\n", image->path,
            tb_text_get(&why));
  } else {
    texture->is_opaque = premultiply(pixels, clear);
    texture->width = pixels.width;
    texture->height = pixels.height;
    texture->name = tb_gl_texture(pixels.items, pixels.width, pixels.height, pixels.width * 4);
  }
  free(pixels.items);
  tb_array_free(&why);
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

TbTexture *tb_textures_get_as_stored(TbTextures *textures, const TbImage *image, const void *bytes,
                                     int size) {
  TbImage stored = *image;
  if (image->orientation) stored.key = tb_hash_bits(image->key, UINT64_MAX);
  stored.orientation = 0;
  return get(textures, &stored, bytes, size, (TbColor){0});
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
