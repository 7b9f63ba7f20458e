// The normals, colours and materials of a scene that assimp has read.
#pragma once

#include "assets/mesh.h"
#include "assets/mtl.h"

#include <assimp/scene.h>

// Some of a scene's triangles, all of one material.
typedef struct TbMeshPart {
  const struct aiMesh *triangles;
  int material; // an index into the OBJ's, or else into the scene's
  int order;    // in the scene
} TbMeshPart;

typedef struct TbMeshSource {
  const struct aiScene *scene;
  const char *path;
  const TbMtls *obj_materials; // NULL for a glTF
  TB_ARRAY(TbMeshPart) parts;
} TbMeshSource;

// Fills in `parts`, in the order of their materials.
void tb_mesh_source_list_parts(TbMeshSource *source);
// It has a corner for each point of each triangle of each part.
TbFinish *tb_finish_create(const TbMeshSource *source, TbText *warning);
uint64_t tb_finish_hash(uint64_t hash, const TbFinish *finish);
void tb_finish_free(TbFinish *finish);
