// How a surface is painted, in glTF's metallic-roughness terms. Colours are linear.
#pragma once

#include "tumble/image.h"
#include "tumble/inspect.h"

#include <math.h>

enum { TB_MAX_MATERIALS = 10000, TB_UV_SETS = 2 };

typedef enum TbWrap { TB_WRAP_REPEAT, TB_WRAP_CLAMP, TB_WRAP_MIRROR } TbWrap;

// An image that lay inside the mesh's file.
typedef struct TbEmbeddedImage {
  TbImage image;
  void *bytes; // NULL if it is neither a PNG nor a JPEG
  int size;
} TbEmbeddedImage;

// Each multiplies its factor.
typedef enum TbMapKind {
  TB_BASE_COLOR_MAP,         // sRGB, with alpha
  TB_METALLIC_ROUGHNESS_MAP, // roughness in green, and metal in blue
  TB_NORMAL_MAP,             // in tangent space, with +Y toward the image's top
  TB_OCCLUSION_MAP,          // in red
  TB_EMISSIVE_MAP,           // sRGB
  TB_MAP_KINDS
} TbMapKind;

// A texture, and how it is read. There is none if both `image` and `embedded` are NULL.
typedef struct TbTextureMap {
  char *image_path;                // in the game's folder
  const TbImage *image;            // the world looks it up by that path
  const TbEmbeddedImage *embedded; // in place of both
  int uv_set;                      // below TB_UV_SETS
  float transform[2][3];           // its rows give the image's u and v from the vertex's (u, v, 1)
  TbWrap wrap[2];
  bool is_pixelated;  // when enlarged
  bool skips_mipmaps; // when shrunk
} TbTextureMap;

typedef enum TbAlphaMode {
  TB_ALPHA_MODE_OPAQUE, // alpha is ignored
  TB_ALPHA_MODE_MASK,
  TB_ALPHA_MODE_BLEND
} TbAlphaMode;

typedef struct TbMaterial {
  float base_color[4]; // times the vertex's colour
  float metallic, roughness;
  float emissive[3]; // with its strength, so it may pass 1
  float normal_scale, occlusion_strength;
  TbTextureMap maps[TB_MAP_KINDS];
  TbAlphaMode alpha_mode;
  float cutoff; // pixels of less alpha than this are left out. 0 unless it is masked
  bool is_double_sided, is_unlit;
  bool is_physical; // the file gave `metallic` and `roughness`, as a glTF's material does and an OBJ's does
                    // not
} TbMaterial;

// White, opaque, rough and not metal, with no maps.
static inline TbMaterial tb_material_plain(void) {
  TbMaterial plain = {.base_color = {1, 1, 1, 1}, .roughness = 1, .normal_scale = 1, .occlusion_strength = 1};
  for (int i = 0; i < TB_MAP_KINDS; i++) plain.maps[i].transform[0][0] = plain.maps[i].transform[1][1] = 1;
  return plain;
}

static inline double tb_srgb_from_linear(double level) {
  return level <= 0.0031308 ? 12.92 * level : 1.055 * pow(level, 1 / 2.4) - 0.055;
}

static inline double tb_linear_from_srgb(double level) {
  return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}
