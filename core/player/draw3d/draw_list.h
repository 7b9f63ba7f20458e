// Drawables, made ready for the 3D renderer: placed, split by material, culled and sorted.
#pragma once

#include "assets/mesh.h"
#include "player/draw3d/model_cache.h"
#include "player/draw3d/shadows.h"
#include "player/gpu/texture_cache.h"

typedef struct TbInstance {
  float position[3]; // from the eye, which keeps floats precise far from the origin
  float rotation[4];
  float scale[3];
  uint8_t color[4];
  float glow, gloss, tiling; // tiling is images to a unit, or 0 to fit one
} TbInstance;

// In the order of drawing, with the sky before the transparent ones.
typedef enum TbRenderQueue {
  TB_QUEUE_OPAQUE,
  TB_QUEUE_PLANE,
  TB_QUEUE_TRANSPARENT_PLANE,
  TB_QUEUE_TRANSPARENT
} TbRenderQueue;

// Bit n of an item's `passes` is cascade n. Then come the view, and one for the shadows of all lamps.
enum { TB_VIEW_PASS = TB_CASCADES, TB_LAMPS_PASS };

// One material's share of a drawable.
typedef struct TbDrawItem {
  const TbDrawable *drawable;
  const TbMaterial *material;
  TbTexture *texture; // or NULL
  TbSampler sampler;
  float cutoff; // the texture's pixels of less alpha are left out
  int model, part;
  bool casts_shadow;
  TbRenderQueue queue;
  int passes;
  double distance, model_size;
  TbBounds bounds; // from the eye
  TbVec3 grid;     // of a plane: the cell at its middle in x and y, and the number of cells to its edge in z
  TbInstance instance;
} TbDrawItem;

typedef struct TbDrawList {
  TB_ARRAY(TbDrawItem) all;
  TB_ARRAY(const TbDrawItem *) sorted; // those that are in some pass
  TbDepthRange extent;
} TbDrawList;

// Where items get their models and textures.
typedef struct TbResources {
  TbWorld *world;
  TbTextureCache *textures;
  TbModelCache *models;
} TbResources;

// Replaces the contents. They point into the list.
void tb_draw_list_gather(TbDrawList *items, TbResources *resources, const TbDrawables *list,
                         const TbView3D *view);
// Adds the casters to the cascades' passes, unless `shadows` is NULL. Opaque items then come by what they
// share, and from near to far; the others come from far to near.
void tb_draw_list_sort(TbDrawList *items, const TbShadows *shadows);
// Whether one draw call can take both.
bool tb_draw_items_match(const TbDrawItem *a, const TbDrawItem *b);
void tb_draw_list_free(TbDrawList *items);
