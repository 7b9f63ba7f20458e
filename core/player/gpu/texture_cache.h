// Images as textures. Their colours are multiplied by their alpha, so filtering leaves no dark fringes.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "player/gpu/target.h"
#include "tumble/image.h"
#include "tumble/renderable.h"

typedef struct TbCachedTexture {
  TbTexture texture; // none for an image that could not be loaded. Its first row is the top of the image
  uint64_t key;
  int idle_frames;
} TbCachedTexture;

// A picture that a game draws, and names as it does an image.
typedef struct TbSurface {
  char *path;
  TbRenderTarget target; // its first row is the top too
} TbSurface;

// All zero is ready for use.
typedef struct TbTextureCache {
  TB_ARRAY(TbCachedTexture *) all;
  TbMap by_key;
  TB_ARRAY(TbSurface *) surfaces;
  const TbSurface *open_surface; // the one being drawn to, which reads as clear meanwhile
  TbTexture placeholder, nothing;
  TbSamplerCache samplers;
} TbTextureCache;

// Never NULL: a checkered placeholder stands in for what cannot be loaded. It lasts until the next sweep.
// Loading changes what unit 0 is bound to.
TbTexture *tb_texture_cache_get(TbTextureCache *textures, const TbImage *image);
// The same, with the pixels of one colour made clear if that is set.
TbTexture *tb_texture_cache_get_keyed(TbTextureCache *textures, const TbImage *image, TbColor clear);
// The same for a mesh's own texture, which modelling programs do not turn by its EXIF orientation. NULL if
// the map has none. Unless it `keeps_alpha` it is opaque, and its clear pixels keep their colours.
TbTexture *tb_texture_cache_get_map(TbTextureCache *textures, const TbTextureMap *map, bool keeps_alpha);
// Makes one of no size if there is none. It lasts until they are dropped.
TbSurface *tb_texture_cache_surface(TbTextureCache *textures, const TbImage *image);
void tb_texture_cache_drop_surfaces(TbTextureCache *textures);
// Once a frame: frees what has long gone unused, such as an image from before its file changed.
void tb_texture_cache_sweep(TbTextureCache *textures);
// Frees those that were loaded since it had `count`.
void tb_texture_cache_keep_first(TbTextureCache *textures, int count);
void tb_texture_cache_free(TbTextureCache *textures);
