// Drawables, made ready for the 3D renderer: placed, split by material, culled and sorted.
#pragma once

#include "assets/mesh.h"
#include "player/draw3d/models/poses.h"
#include "player/draw3d/shading/shadows.h"
#include "player/gpu/texture_cache.h"

typedef struct TbInstance {
  float position[3]; // from the eye, which keeps floats precise far from the origin
  float rotation[4];
  float scale[3];
  uint8_t color[4];
  float glow, gloss, tiling; // tiling is images to a unit, or 0 to fit one
  float region[4]; // of the image: its corner and its size, from 0 to 1. A flip makes a size negative
  TbPoseTexels pose;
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

// One part of a drawable's model. A posed model is a single item with no part, until some pass wants it.
typedef struct TbDrawItem {
  const TbDrawable *drawable;
  const TbModelPart *part;
  const TbMaterial *material;
  TbTexture *texture; // or NULL
  TbSampler sampler;
  float cutoff; // pixels whose texture and vertices give less alpha are left out
  int model;
  bool casts_shadow;
  bool is_blended;     // its texture's and vertices' alpha count, and do not only cut pixels out
  bool is_solid_share; // it has only the pixels that come out opaque, and another item has the rest
  bool is_two_sided, is_mirrored, is_skinned;
  bool has_shader;
  const TbEffect *effect; // NULL unless it shows
  TbBlend blend;
  uint64_t pose_digest; // changes with the pose
  TbRenderQueue queue;
  int passes;
  double distance, model_size;
  TbBounds bounds; // from the eye
  TbVec3 grid;     // of a plane: the cell at its middle in x and y, and the number of cells to its edge in z
  TbInstance instance;
} TbDrawItem;

// Where items get their models and textures.
typedef struct TbResources {
  TbWorld *world;
  TbTextureCache *textures;
  TbModelCache *models;
} TbResources;

typedef struct TbDrawList {
  TB_ARRAY(TbDrawItem) all;
  TB_ARRAY(const TbDrawItem *) sorted; // those that are in some pass
  TbDepthRange extent;
  TbResources resources;
  TbPoses poses;
} TbDrawList;

// Replaces the contents. They point into the list.
void tb_draw_list_gather(TbDrawList *items, TbResources *resources, const TbDrawables *list,
                         const TbView3D *view);
// Adds the casters to the cascades' passes, unless `shadows` is NULL. Opaque items then come by what they
// share, and from near to far; the others come from far to near.
void tb_draw_list_sort(TbDrawList *items, const TbShadows *shadows);
// Whether one draw call can take both.
bool tb_draw_items_match(const TbDrawItem *a, const TbDrawItem *b);
// A mesh that can be seen through and from both sides has its back faces drawn first, as they tend to lie
// behind.
static inline bool tb_item_shows_backs_first(const TbDrawItem *item) {
  return item->queue == TB_QUEUE_TRANSPARENT && item->is_two_sided && item->drawable->mesh &&
         item->blend == TB_BLEND_ALPHA;
}

// Of all that decides its outline but where the eye is. Under a game's shader it changes with each frame.
uint64_t tb_item_digest(const TbDrawItem *item, const TbResources *resources);
void tb_draw_list_free(TbDrawList *items);
