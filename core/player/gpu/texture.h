// Textures, and the samplers through which shaders read them.
#pragma once

#include "assets/mesh.h"
#include "base/memory.h"
#include "player/gpu/device.h"

typedef enum TbTextureFormat {
  TB_TEXTURE_COLOR,    // a uint32_t of ARGB a texel
  TB_TEXTURE_COVERAGE, // a byte a texel, which reads as premultiplied white
  TB_TEXTURE_BRIGHT,   // four half floats a texel, which may pass 1
  TB_TEXTURE_NUMBERS,  // four floats a texel
  TB_TEXTURE_INTEGERS, // a uint32_t a texel, for a usampler2D
  TB_TEXTURE_DEPTH,    // of 16 bits
} TbTextureFormat;

// Its first row lies at v = 0. All zero is no texture.
typedef struct TbTexture {
  unsigned handle;
  TbTextureFormat format;
  int width, height;
  bool has_mipmaps;
  bool is_opaque, is_placeholder; // for its maker to set
} TbTexture;

// Rows of texels have no gaps between them. These two change what unit 0 is bound to.
// With NULL for its texels, a texture holds anything until it is written or drawn to.
TbTexture tb_texture_create(TbTextureFormat format, int width, int height, const void *texels);
void tb_texture_write(const TbTexture *texture, TbPixelArea area, const void *texels);
void tb_texture_free(TbTexture *texture);

typedef enum TbMipmapFilter { TB_MIPMAPS_UNUSED, TB_MIPMAPS_NEAREST, TB_MIPMAPS_LINEAR } TbMipmapFilter;

// It has no padding, so that two can be compared as bytes.
typedef struct TbSampler {
  uint8_t wrap[2];     // TbWrap
  uint8_t mipmaps;     // TbMipmapFilter
  bool is_nearest;     // when enlarged, and when shrunk too unless it uses mipmaps
  bool is_anisotropic; // for what is seen at a slant
  bool compares_depth; // for a sampler2DShadow
} TbSampler;

typedef struct TbCachedSampler {
  TbSampler sampler;
  unsigned handle;
} TbCachedSampler;

// The few samplers that have been used.
typedef TB_ARRAY(TbCachedSampler) TbSamplerCache;

// Makes the texture's mipmaps when a sampler first needs them.
void tb_texture_bind(TbTexture *texture, int unit, TbSampler sampler, TbSamplerCache *cache);
