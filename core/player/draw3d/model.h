// 3D shapes as triangles to fill and edges to trace.
#pragma once

#include "assets/mesh.h"
#include "view/drawable.h"

typedef struct TbModelVertex {
  float position[3];
  TbCorner corner;
} TbModelVertex;

typedef TB_ARRAY(uint32_t) TbIndices;

typedef struct TbModel {
  TB_ARRAY(TbModelVertex) vertices;
  TbIndices faces;        // three each, anticlockwise from outside. A mesh's are in the order of its points
  TbIndices coarse_faces; // of a round shape: fewer, to cast its shadow
  TbIndices edges;        // two each
  TbBounds bounds;
} TbModel;

// Drawables with equal keys share a model. All boxes do, for one, and differ only in the scale it is drawn
// at.
uint64_t tb_model_key(const TbDrawable *drawable);
TbVec3 tb_model_scale(const TbDrawable *drawable);

TbModel tb_model_create(const TbDrawable *drawable);
void tb_model_free(TbModel *model);
