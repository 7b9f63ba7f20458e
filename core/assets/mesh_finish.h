// The normals, colours and materials of a scene that assimp has read.
#pragma once

#include "assets/mesh.h"

#include <assimp/scene.h>

typedef struct TbMeshSource {
  const struct aiScene *scene;
  const char *path;
  bool is_gltf;
  bool has_material_file; // of an OBJ
} TbMeshSource;

// It has a corner for each point of each triangle, in the scene's order.
TbFinish *tb_finish_create(const TbMeshSource *source, TbText *warning);
uint64_t tb_finish_hash(uint64_t hash, const TbFinish *finish);
void tb_finish_free(TbFinish *finish);
