// An OBJ file between its reading, in obj.c, and its becoming a model, in obj_model.c.
#pragma once

#include "assets/meshes/import.h"
#include "assets/meshes/mtl.h"

typedef struct TbObjVertex {
  float position[3];
  float color[3]; // sRGB
} TbObjVertex;

typedef struct TbObjVector {
  float items[3];
} TbObjVector;

// Indices from 0. The last two may be TB_NONE.
typedef struct TbObjCorner {
  int vertex, uv, normal;
} TbObjCorner;

typedef struct TbObjTriangle {
  TbObjCorner corners[3];
  int material;
} TbObjTriangle;

typedef struct TbObj {
  TB_ARRAY(TbObjVertex) vertices;
  TB_ARRAY(TbObjVector) uvs, normals;
  TB_ARRAY(TbObjTriangle) triangles;
  TbMtls materials; // in the order of their files, after one that stands for none
  bool has_colors;
} TbObj;

// One node, with a primitive for each material that is used. It sorts the triangles by those.
void tb_obj_make_model(TbObj *obj, TbModelData *model);
