// Reads an OBJ file's materials, measures it against the limits, and spells its geometry in the one way that
// assimp reads rightly. It silently drops a vertex that is indented or that has a number such as `.5`.
#pragma once

#include "assets/mesh.h"
#include "assets/mtl.h"

typedef struct TbObj {
  TbText geometry;  // it names each material by its index, and none by 0
  TbMtls materials; // in the order of their files
} TbObj;

// As tb_mesh_read. `obj` starts as zero, and must be freed even on failure.
bool tb_obj_read(TbObj *obj, const char *root, const char *path, TbPaths *parts, TbText *warning,
                 TbText *why);
void tb_obj_free(TbObj *obj);
