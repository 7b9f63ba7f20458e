#include "player/gpu/texture_cache.h"

#include "assets/image.h"
#include "base/hash.h"

#include <stdio.h>
#include <string.h>

// Loading again is a hitch, so a texture outlasts any short absence.
enum { MOST_IDLE_FRAMES = 3600 };

static TbTexture *placeholder(TbTextureCache *textures) {
  enum { SIDE = 64, SQUARE = 16 };
  TbTexture *texture = &textures->placeholder;
  if (texture->handle) return texture;
  uint32_t pixels[SIDE * SIDE];
  for (int i = 0; i < SIDE * SIDE; i++)
    pixels[i] = (i % SIDE / SQUARE + i / SIDE / SQUARE) % 2 ? 0xff202020 : 0xffff00ff;
  *texture = tb_texture_create(TB_TEXTURE_COLOR, SIDE, SIDE, pixels);
  texture->is_placeholder = texture->is_opaque = true;
  return texture;
}

// How an image's pixels become a texture's.
typedef struct Reading {
  const void *bytes; // of a PNG or JPEG, in place of the image's file
  int size;
  TbColor clear;
  bool ignores_alpha;
} Reading;

// Returns whether every pixel is opaque.
static bool premultiply(TbPixels pixels, Reading reading) {
  TbColor clear = reading.clear;
  uint32_t key = clear.is_set ? 0xff000000 | clear.r << 16 | clear.g << 8 | clear.b : 0;
  bool is_opaque = true;
  for (uint32_t *pixel = pixels.items; pixel < pixels.items + (size_t)pixels.width * pixels.height; pixel++) {
    if (reading.ignores_alpha) *pixel |= 0xff000000;
    uint32_t alpha = *pixel == key ? 0 : *pixel >> 24, result = alpha << 24;
    if (alpha == 255) continue;
    for (int shift = 0; shift < 24; shift += 8)
      result |= ((*pixel >> shift & 255) * alpha + 127) / 255 << shift;
    *pixel = result;
    is_opaque = false;
  }
  return is_opaque;
}

static void load(TbTexture *texture, const TbImage *image, Reading reading) {
  int largest = tb_gpu_largest_texture();
  TbPixels pixels = {0};
  TbText why = {0};
  if (image->width > largest || image->height > largest) {
    fprintf(stderr,
            "tumble: warning: \"%s\" is %d by %d, and the graphics driver takes at most %d a side; a "
            "placeholder is drawn for the image\n",
            image->path, image->width, image->height, largest);
  } else if (!tb_image_decode(image, reading.bytes, reading.size, &pixels, &why)) {
    fprintf(stderr, "tumble: warning: \"%s\" %s; a placeholder is drawn for the image\n", image->path,
            tb_text_get(&why));
  } else {
    bool is_opaque = premultiply(pixels, reading);
    *texture = tb_texture_create(TB_TEXTURE_COLOR, pixels.width, pixels.height, pixels.items);
    texture->is_opaque = is_opaque;
  }
  free(pixels.items);
  tb_array_free(&why);
}

TbSurface *tb_texture_cache_surface(TbTextureCache *textures, const TbImage *image) {
  tb_array_each (surface, &textures->surfaces) {
    if (strcmp((*surface)->path, image->path) == 0) return *surface;
  }
  TbSurface *added = tb_alloc(sizeof *added);
  added->path = tb_copy_text(image->path);
  tb_array_push(&textures->surfaces, added);
  return added;
}

void tb_texture_cache_drop_surfaces(TbTextureCache *textures) {
  tb_array_each (surface, &textures->surfaces) {
    tb_target_free(&(*surface)->target);
    free((*surface)->path);
    free(*surface);
  }
  tb_array_free(&textures->surfaces);
}

static TbTexture *texture_of_canvas(TbTextureCache *textures, const TbImage *image) {
  TbSurface *surface = tb_texture_cache_surface(textures, image);
  if (surface->target.texture.handle && surface != textures->open_surface) return &surface->target.texture;
  if (!textures->nothing.handle)
    textures->nothing = tb_texture_create(TB_TEXTURE_COLOR, 1, 1, &(uint32_t){0});
  return &textures->nothing;
}

static TbTexture *get(TbTextureCache *textures, const TbImage *image, Reading reading) {
  if (image->is_canvas) return texture_of_canvas(textures, image);
  if (!image->file && !reading.bytes) return placeholder(textures);
  TbColor clear = reading.clear;
  uint64_t key = clear.is_set ? tb_hash_bits(image->key, clear.r << 16 | clear.g << 8 | clear.b) : image->key;
  int index = tb_map_get(&textures->by_key, key);
  if (index == TB_NONE) {
    TbCachedTexture *added = tb_alloc(sizeof *added);
    added->key = key;
    load(&added->texture, image, reading);
    index = textures->all.count;
    tb_map_put(&textures->by_key, key, index);
    tb_array_push(&textures->all, added);
  }
  TbCachedTexture *cached = textures->all.items[index];
  cached->idle_frames = 0;
  return cached->texture.handle ? &cached->texture : placeholder(textures);
}

TbTexture *tb_texture_cache_get(TbTextureCache *textures, const TbImage *image) {
  return get(textures, image, (Reading){0});
}

TbTexture *tb_texture_cache_get_keyed(TbTextureCache *textures, const TbImage *image, TbColor clear) {
  return get(textures, image, (Reading){.clear = clear});
}

TbTexture *tb_texture_cache_get_map(TbTextureCache *textures, const TbTextureMap *map, bool keeps_alpha) {
  const TbEmbeddedImage *inside = map->embedded;
  if (!inside && !map->image) return NULL;
  TbImage stored = inside ? inside->image : *map->image;
  if (stored.orientation || !keeps_alpha) stored.key = tb_hash_bits(stored.key, UINT64_MAX - keeps_alpha);
  stored.orientation = 0;
  Reading reading = {inside ? inside->bytes : NULL, inside ? inside->size : 0, .ignores_alpha = !keeps_alpha};
  return get(textures, &stored, reading);
}

void tb_texture_cache_sweep(TbTextureCache *textures) {
  for (int i = textures->all.count - 1; i >= 0; i--) {
    TbCachedTexture *cached = textures->all.items[i];
    // A failure is kept, so that it warns only once.
    if (!cached->texture.handle || ++cached->idle_frames <= MOST_IDLE_FRAMES) continue;
    TbCachedTexture *last = textures->all.items[i] = tb_array_pop(&textures->all);
    tb_map_remove(&textures->by_key, last->key);
    tb_map_put(&textures->by_key, last->key, i);
    tb_map_remove(&textures->by_key, cached->key);
    tb_texture_free(&cached->texture);
    free(cached);
  }
}

void tb_texture_cache_keep_first(TbTextureCache *textures, int count) {
  while (textures->all.count > count) {
    TbCachedTexture *cached = tb_array_pop(&textures->all);
    tb_map_remove(&textures->by_key, cached->key);
    tb_texture_free(&cached->texture);
    free(cached);
  }
}

void tb_texture_cache_free(TbTextureCache *textures) {
  tb_texture_cache_drop_surfaces(textures);
  tb_array_each (texture, &textures->all) free(*texture);
  tb_array_free(&textures->all);
  tb_map_free(&textures->by_key);
  tb_array_free(&textures->samplers);
}
