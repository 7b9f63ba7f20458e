#include "player/draw3d/model_cache.h"

// Long enough that a mesh which blinks is not made anew each time.
enum { MOST_IDLE_FRAMES = 60 };

static TbSpan upload_indices(const TbIndices *indices, TbSpan previous) {
  TbSpan span = {previous.first + previous.count, indices->count};
  glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, span.first * sizeof(uint32_t), span.count * sizeof(uint32_t),
                  indices->items);
  return span;
}

static TbCachedModel upload(const TbModel *model, uint64_t key) {
  TbCachedModel cached = {.key = key, .bounds = model->bounds};
  size_t indices = (size_t)model->faces.count + model->coarse_faces.count + model->edges.count;
  size_t stride = sizeof(TbModelVertex);
  cached.vertex_array = tb_gl_vertex_array(&cached.vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, model->vertices.count * stride, model->vertices.items, GL_STATIC_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices * sizeof(uint32_t), NULL, GL_STATIC_DRAW);
  cached.faces = upload_indices(&model->faces, (TbSpan){0});
  cached.coarse_faces = upload_indices(&model->coarse_faces, cached.faces);
  cached.edges = upload_indices(&model->edges, cached.coarse_faces);
  tb_gl_attribute(TB_MODEL_POSITION, 3, GL_FLOAT, stride, offsetof(TbModelVertex, position));
  tb_gl_attribute(TB_MODEL_NORMAL, 3, GL_FLOAT, stride, offsetof(TbModelVertex, corner.normal));
  tb_gl_attribute(TB_MODEL_UV, 2, GL_FLOAT, stride, offsetof(TbModelVertex, corner.uv));
  tb_gl_attribute(TB_MODEL_COLOR, 4, GL_UNSIGNED_BYTE, stride, offsetof(TbModelVertex, corner.color));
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
  for (int slot = cache->count - 1; slot >= 0; slot--) {
    TbCachedModel *model = &cache->items[slot];
    if (model->idle_frames++ < MOST_IDLE_FRAMES) continue;
    tb_gl_free_vertex_array(model->vertex_array, model->vertex_buffer);
    tb_map_remove(&cache->slots, model->key);
    *model = tb_array_pop(cache);
    if (slot == cache->count) continue;
    tb_map_remove(&cache->slots, model->key);
    tb_map_put(&cache->slots, model->key, slot);
  }
}

void tb_model_cache_free(TbModelCache *cache) {
  tb_array_free(cache);
  tb_map_free(&cache->slots);
}
