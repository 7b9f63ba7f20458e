// Drawables, made ready for the 3D renderer: placed, split by material, culled and sorted.
#pragma once

#include "assets/mesh.h"
#include "player/model_cache.h"
#include "player/shadows.h"
#include "player/textures.h"

typedef struct TbInstance {
  float position[3]; // from the eye, which keeps floats precise far from the origin
  float rotation[4];
  float scale[3];
  uint8_t color[4];
  float glow, gloss, tiling; // tiling is images to a unit, or 0 to fit one
} TbInstance;

// In the order of drawing, with the sky before the clear ones.
typedef enum TbStage { TB_STAGE_OPAQUE, TB_STAGE_PLANE, TB_STAGE_CLEAR_PLANE, TB_STAGE_CLEAR } TbStage;

// Bit n of a solid's `passes` is cascade n, and then comes the view.
enum { TB_VIEW_PASS = TB_CASCADES };

typedef struct TbSampler {
  uint8_t wrap[2]; // TbWrap
  bool is_pixelated;
} TbSampler;

// One material's share of a drawable.
typedef struct TbSolid {
  const TbDrawable *drawable;
  const TbMaterial *material;
  TbTexture *texture; // or NULL
  TbSampler sampler;
  float cutoff; // the texture's pixels of less alpha are left out
  int model, part;
  bool casts_shadow;
  TbStage stage;
  int passes;
  double distance, bulk; // the bulk is its model's size
  TbBounds bounds;       // from the eye
  TbVec3 grid; // of a plane: the cell at its middle in x and y, and the number of cells to its edge in z
  TbInstance instance;
} TbSolid;

typedef struct TbSolids {
  TB_ARRAY(TbSolid) all;
  TB_ARRAY(const TbSolid *) sorted; // those that are in some pass
  TbExtent extent;
} TbSolids;

// Where solids get their models and textures.
typedef struct TbStock {
  TbWorld *world;
  TbTextures *textures;
  TbModelCache *models;
} TbStock;

// Replaces the contents. They point into the list.
void tb_solids_gather(TbSolids *solids, TbStock *stock, const TbDrawables *list, const TbView3D *view);
// Adds the casters to the cascades' passes, unless `shadows` is NULL. Opaque solids then come by what they
// share, and from near to far; the others come from far to near.
void tb_solids_sort(TbSolids *solids, const TbShadows *shadows);
// Whether one draw call can take both.
bool tb_solids_match(const TbSolid *a, const TbSolid *b);
void tb_solids_free(TbSolids *solids);
