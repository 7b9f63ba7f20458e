// The materials of an OBJ file.
#pragma once

#include "assets/material.h"
#include "assets/wavefront.h"
#include "base/map.h"
#include "base/memory.h"

typedef struct TbMtl {
  char *name;
  float color[4], emission[3]; // sRGB
  char *texture;               // in the game's folder, or NULL
  float scale[3], offset[3];   // of its texture coordinates
  bool is_clamped;
  bool is_blank; // there is no MTL file, or the faces name no material
  bool has_color, has_dissolve, has_emission_map;
} TbMtl;

typedef struct TbMtls {
  TB_ARRAY(TbMtl) all;
  TbMap by_name;
} TbMtls;

// Adds a material with nothing set, and returns its index. The name must be new.
int tb_mtls_add(TbMtls *materials, const char *name);
// Adds those of one file. Of two with the same name, the first holds. It stops once it is past the limit.
void tb_mtls_read(TbMtls *materials, TbStatements *reader, TbText *omissions);
// Not counting the first, which stands for none.
static inline bool tb_mtls_are_too_many(const TbMtls *materials) {
  return materials->all.count > TB_MAX_MATERIALS + 1;
}
void tb_mtls_free(TbMtls *materials);
