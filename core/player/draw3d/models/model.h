// 3D shapes as triangles to fill and edges to trace.
#pragma once

#include "assets/mesh.h"
#include "view/drawable.h"

typedef struct TbModelVertex {
  float position[3], normal[3];
  float tangent[4];         // zero if the file has none
  float uvs[TB_UV_SETS][2]; // from the image's top left
  uint8_t color[4];         // sRGB: the vertex's colour times its material's
} TbModelVertex;

// Where a part's vertices have their records among the model's `deformations`. A record has a texel for each
// two joints, with their weights, and then for each morph target the change in position, normal and tangent.
typedef struct TbDeformationLayout {
  int first_vertex, first_texel;
  int record_texels, joint_texels, target_texels;
} TbDeformationLayout;

// Triangles of one material. A still mesh has a part for each material that it uses, and a posed one for each
// primitive, in its node's axes. A shape has one.
typedef struct TbModelPart {
  int material;
  TbSpan faces;
  TbBounds bounds;
  uint8_t least_alpha, most_alpha; // of its vertices
  bool has_uvs;
  TbDeformationLayout layout;
} TbModelPart;

typedef struct TbTexel {
  float x, y, z, w;
} TbTexel;

typedef TB_ARRAY(uint32_t) TbIndices;
typedef TB_ARRAY(TbModelPart) TbModelParts;
typedef TB_ARRAY(TbTexel) TbTexels;

typedef struct TbModel {
  TB_ARRAY(TbModelVertex) vertices;
  TbIndices faces;        // three each, anticlockwise from outside
  TbIndices coarse_faces; // of a round shape: fewer, to cast its shadow
  TbIndices edges;        // two each
  TbModelParts parts;
  TbTexels deformations;
  TbBounds bounds;
} TbModel;

// Drawables with equal keys share a model. All boxes do, for one, and differ only in the scale it is drawn
// at.
uint64_t tb_model_key(const TbDrawable *drawable);
TbVec3 tb_model_scale(const TbDrawable *drawable);

TbModel tb_model_create(const TbDrawable *drawable);
void tb_model_free(TbModel *model);

// White, with the image laid over the bounds from above.
TbModelVertex tb_draped_vertex(TbVec3 position, TbVec3 normal, TbBounds bounds);
