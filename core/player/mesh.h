// 3D shapes as triangles.
#pragma once

#include "base/memory.h"
#include "tumble/traits.h"

typedef struct TbMeshVertex {
  float position[3], normal[3];
} TbMeshVertex;

// Triangles run anticlockwise, seen from outside.
typedef struct TbMesh {
  TB_ARRAY(TbMeshVertex) vertices;
  TB_ARRAY(uint32_t) indices;
} TbMesh;

// The shape with a half size of 1 on every axis.
TbMesh tb_mesh_create(TbShapeKind shape);
void tb_mesh_free(TbMesh *mesh);
