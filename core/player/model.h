// 3D shapes as triangles to fill and edges to trace.
#pragma once

#include "view/drawable.h"

typedef struct TbModelVertex {
  float position[3], normal[3];
} TbModelVertex;

typedef struct TbModel {
  TB_ARRAY(TbModelVertex) vertices;
  TB_ARRAY(uint32_t) triangles; // three indices each, anticlockwise from outside
  TB_ARRAY(uint32_t) edges;     // two each
} TbModel;

// Drawables with equal keys share a model. All boxes do, for one, and differ only in the scale it is drawn
// at.
uint64_t tb_model_key(const TbDrawable *drawable);
TbVec3 tb_model_scale(const TbDrawable *drawable);

TbModel tb_model_create(const TbDrawable *drawable);
void tb_model_free(TbModel *model);
