// The models that the graphics driver holds. Each is made when it is first drawn, and freed once it is not.
#pragma once

#include "base/map.h"
#include "player/draw3d/models/model.h"
#include "player/gpu/texture.h"
#include "player/gpu/vertex_array.h"

typedef struct TbCachedModel {
  uint64_t key;
  TbVertexArray vertex_array;
  TbModelParts parts;
  TbSpan coarse_faces, edges; // in its buffer of indices
  TbTexture deformations;     // if it has joints or morph targets
  TbBounds bounds;
  int idle_frames;
} TbCachedModel;

// All zero is an empty cache.
typedef struct TbModelCache {
  TbCachedModel *items;
  int count, capacity;
  TbMap slots;     // by key
  uint64_t frames; // how many sweeps there have been
} TbModelCache;

// The slot of the drawable's model. It holds until the next sweep.
int tb_model_cache_find(TbModelCache *cache, const TbDrawable *drawable);
// Call once a frame.
void tb_model_cache_sweep(TbModelCache *cache);
void tb_model_cache_free(TbModelCache *cache);

// Puts a list in a texture, which is made or enlarged to fit. It pads the list to whole rows.
void tb_texels_upload(TbTexels *texels, TbTexture *texture);
