// Triangle meshes from OBJ and glTF files.
#pragma once

#include "assets/model_data.h"
#include "base/memory.h"
#include "base/text.h"
#include "tumble/image.h"
#include "tumble/inspect.h"

enum { TB_MAX_MESH_TRIANGLES = 1000000, TB_MAX_MESH_VERTICES = 3 * TB_MAX_MESH_TRIANGLES };

// What a point of a mesh has besides its position.
typedef struct TbCorner {
  float normal[3];  // zero if the file has none
  float uv[2];      // from the image's top left
  uint8_t color[4]; // sRGB: the vertex's colour times its material's
} TbCorner;

// The rest pose as one list of corners. It goes once drawing reads the TbModelData.
typedef struct TbFinish {
  TB_ARRAY(TbCorner) corners; // one for each point
  TB_ARRAY(TbMaterial) materials;
  bool is_painted; // the file gave it some colour or texture
} TbFinish;

TbFinish *tb_finish_create(const TbModelData *model);
void tb_finish_free(TbFinish *finish);

typedef TB_ARRAY(char *) TbPaths;

// `path`, and every file that it refers to, must lie within `root`. NULL, with the reason in `why`, on
// failure. What it had to do without is appended to `warning`, and the files that it asked for to `parts`,
// for the caller to free.
TbMesh *tb_mesh_read(const char *root, const char *path, TbPaths *parts, TbText *warning, TbText *why);
void tb_mesh_free(TbMesh *mesh);
