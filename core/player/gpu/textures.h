// Images as textures. Their colours are multiplied by their alpha, so filtering leaves no dark fringes.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "player/gpu/gl.h"
#include "tumble/image.h"
#include "tumble/renderable.h"

// Its first row, at v = 0, is the top of the image.
typedef struct TbTexture {
  GLuint name; // 0 for an image that could not be loaded
  int width, height;
  bool is_placeholder, is_opaque, has_mipmaps;
  uint64_t key;
  int idle_frames;
} TbTexture;

typedef enum TbSamplerFlag {
  TB_SAMPLE_NEAREST = 1, // when it is enlarged
  TB_SAMPLE_REPEAT = 2,
  TB_SAMPLE_MIPMAPS = 4,
  TB_SAMPLER_COUNT = 8
} TbSamplerFlag;

// All zero is ready for use.
typedef struct TbTextures {
  TB_ARRAY(TbTexture *) all;
  TbMap by_key;
  TbTexture placeholder;
  GLuint samplers[TB_SAMPLER_COUNT];
} TbTextures;

// Never NULL: a checkered placeholder stands in for what cannot be loaded. It lasts until the next sweep.
// Loading changes the texture that is bound to the active unit.
TbTexture *tb_textures_get(TbTextures *textures, const TbImage *image);
// The same, with the pixels of one colour made clear if that is set.
TbTexture *tb_textures_get_keyed(TbTextures *textures, const TbImage *image, TbColor clear);
// The same for a mesh's own texture, which modelling programs do not turn by its EXIF orientation. The bytes
// of a PNG or JPEG, if they are given, take the place of the image's file.
TbTexture *tb_textures_get_as_stored(TbTextures *textures, const TbImage *image, const void *bytes, int size);
// Makes a texture unit the active one, and binds the texture to it with a sampler of these TbSamplerFlags.
void tb_textures_bind(TbTextures *textures, TbTexture *texture, int unit, int flags);
// Once a frame: frees what has long gone unused, such as an image from before its file changed.
void tb_textures_sweep(TbTextures *textures);
void tb_textures_free(TbTextures *textures);
