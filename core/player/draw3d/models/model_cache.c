#include "player/draw3d/models/model_cache.h"

// Long enough that a mesh which blinks is not made anew each time.
enum { MOST_IDLE_FRAMES = 60 };

// As shaders/3d/vertex.glsl declares them.
static const TbVertexLayout VERTEX_LAYOUT = {
    sizeof(TbModelVertex),
    {
        {0, 3, TB_FLOATS, offsetof(TbModelVertex, position)},
        {1, 3, TB_FLOATS, offsetof(TbModelVertex, normal)},
        {2, 4, TB_FLOATS, offsetof(TbModelVertex, uvs)},
        {3, 4, TB_NORMALIZED_BYTES, offsetof(TbModelVertex, color)},
        {9, 4, TB_FLOATS, offsetof(TbModelVertex, tangent)},
    },
};

void tb_texels_upload(TbTexels *texels, TbTexture *texture) {
  enum { ROW = 4096 }; // shaders/3d/vertex.glsl knows it too
  if (texels->count == 0) return;
  while (texels->count % ROW != 0) tb_array_push(texels, (TbTexel){0});
  int rows = texels->count / ROW;
  if (rows > texture->height) {
    tb_texture_free(texture);
    *texture = tb_texture_create(TB_TEXTURE_NUMBERS, ROW, rows, NULL);
  }
  tb_texture_write(texture, (TbPixelArea){0, 0, ROW, rows}, texels->items);
}

static TbSpan append(TbIndices *all, const TbIndices *part) {
  TbSpan span = {all->count, part->count};
  tb_array_each (index, part) tb_array_push(all, *index);
  return span;
}

// The model's other indices join its faces, to share one buffer.
static TbCachedModel upload(TbModel *model, uint64_t key) {
  TbIndices *all = &model->faces;
  TbCachedModel cached = {.key = key, .parts = model->parts, .bounds = model->bounds};
  model->parts = (TbModelParts){0};
  tb_texels_upload(&model->deformations, &cached.deformations);
  cached.coarse_faces = append(all, &model->coarse_faces);
  cached.edges = append(all, &model->edges);
  tb_vertex_array_write(&cached.vertex_array, &VERTEX_LAYOUT, model->vertices.items, model->vertices.count,
                        all->items, all->count, TB_WRITTEN_ONCE);
  return cached;
}

int tb_model_cache_find(TbModelCache *cache, const TbDrawable *drawable) {
  uint64_t key = tb_model_key(drawable);
  int slot = tb_map_get(&cache->slots, key);
  if (slot == TB_NONE) {
    TbModel model = tb_model_create(drawable);
    slot = cache->count;
    tb_array_push(cache, upload(&model, key));
    tb_map_put(&cache->slots, key, slot);
    tb_model_free(&model);
  }
  cache->items[slot].idle_frames = 0;
  return slot;
}

void tb_model_cache_sweep(TbModelCache *cache) {
  cache->frames++;
  for (int slot = cache->count - 1; slot >= 0; slot--) {
    TbCachedModel *model = &cache->items[slot];
    if (model->idle_frames++ < MOST_IDLE_FRAMES) continue;
    tb_vertex_array_free(&model->vertex_array);
    tb_texture_free(&model->deformations);
    tb_array_free(&model->parts);
    tb_map_remove(&cache->slots, model->key);
    *model = tb_array_pop(cache);
    if (slot == cache->count) continue;
    tb_map_remove(&cache->slots, model->key);
    tb_map_put(&cache->slots, model->key, slot);
  }
}

void tb_model_cache_free(TbModelCache *cache) {
  tb_array_each (model, cache) tb_array_free(&model->parts);
  tb_array_free(cache);
  tb_map_free(&cache->slots);
}
