#include "player/model_cache.h"

// Long enough that a mesh which blinks is not made anew each time.
enum { MOST_IDLE_FRAMES = 60 };

// The edges follow the triangles in one buffer of indices.
static TbCachedModel upload(const TbModel *model, uint64_t key) {
  TbCachedModel cached = {
      .key = key, .triangle_indices = model->triangles.count, .edge_indices = model->edges.count};
  size_t triangles = model->triangles.count * sizeof(uint32_t), edges = model->edges.count * sizeof(uint32_t);
  size_t stride = sizeof(TbModelVertex);
  cached.vertex_array = tb_gl_vertex_array(&cached.vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, model->vertices.count * stride, model->vertices.items, GL_STATIC_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, triangles + edges, NULL, GL_STATIC_DRAW);
  glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, triangles, model->triangles.items);
  glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, triangles, edges, model->edges.items);
  tb_gl_attribute(TB_MODEL_POSITION, 3, GL_FLOAT, stride, offsetof(TbModelVertex, position));
  tb_gl_attribute(TB_MODEL_NORMAL, 3, GL_FLOAT, stride, offsetof(TbModelVertex, normal));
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

void tb_cached_model_draw(const TbCachedModel *model, bool as_edges, int instances) {
  size_t offset = as_edges ? model->triangle_indices * sizeof(uint32_t) : 0;
  int count = as_edges ? model->edge_indices : model->triangle_indices;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const void *first = (const void *)offset;
  glDrawElementsInstanced(as_edges ? GL_LINES : GL_TRIANGLES, count, GL_UNSIGNED_INT, first, instances);
}
