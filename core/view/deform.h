// A model's vertices in a pose, on the processor. shaders/3d/vertex.glsl does the same for what is drawn.
#pragma once

#include "features/models/pose.h"

// In the model's axes. The directions are not of unit length, and are zero if the file has none.
typedef struct TbPosedVertex {
  TbVec3 position, normal, tangent;
  bool is_mirrored;
} TbPosedVertex;

// With NULL for `pose`, these are at rest. The matrix takes a morphed vertex into the model's axes.
TB_API TbAffine tb_vertex_matrix(const TbModelData *model, const TbModelPose *pose, int node,
                                 const TbMeshPrimitive *primitive, int vertex);
TB_API TbPosedVertex tb_posed_vertex(const TbModelData *model, const TbModelPose *pose, int node,
                                     const TbMeshPrimitive *primitive, int vertex);

typedef TB_ARRAY(TbVec3) TbTriangles; // three points for each

// Replaces the list with the triangles of the nodes that are shown.
void tb_posed_triangles(TbTriangles *list, const TbModelData *model, const TbModelPose *pose);
