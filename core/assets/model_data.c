#include "assets/model_data.h"

#include "base/hash.h"

int tb_model_find_node(const TbModelData *model, const char *name) {
  return tb_map_get_name(&model->nodes_by_name, name);
}

int tb_model_find_clip(const TbModelData *model, const char *name) {
  return tb_map_get_name(&model->clips_by_name, name);
}

void *tb_model_data_keep(TbModelData *model, void *memory, size_t hashed_size) {
  if (memory) tb_array_push(&model->blocks, (TbModelBlock){memory, hashed_size});
  return memory;
}

static uint64_t hash_ints(uint64_t hash, int a, int b, int c) {
  return tb_hash_bytes(hash, (int[]){a, b, c}, 3 * sizeof(int));
}

static uint64_t hash_material(uint64_t hash, const TbMaterial *material) {
  hash = tb_hash_bytes(hash, material->base_color, sizeof material->base_color);
  for (const TbTextureMap *map = material->maps; map < material->maps + TB_MAP_KINDS; map++)
    hash = tb_hash_bytes(tb_hash_bits(hash, (uint64_t)map->uv_set), map->transform, sizeof map->transform);
  return hash_ints(hash, (int)material->alpha_mode, material->is_double_sided, material->is_unlit);
}

static uint64_t hash_primitive(uint64_t hash, const TbMeshPrimitive *primitive) {
  hash = hash_ints(hash, primitive->material, primitive->vertex_count, primitive->index_count);
  hash = hash_ints(hash, !primitive->normals, !primitive->tangents, !primitive->colors);
  return hash_ints(hash, !primitive->uvs[0], !primitive->uvs[1], primitive->influence_count);
}

uint64_t tb_model_data_hash(const TbModelData *model) {
  uint64_t hash = tb_hash_bytes(0, model->weights.items, model->weights.count * sizeof(float));
  tb_array_each (block, &model->blocks) hash = tb_hash_bytes(hash, block->memory, block->hashed_size);
  tb_array_each (primitive, &model->primitives) hash = hash_primitive(hash, primitive);
  tb_array_each (material, &model->materials) hash = hash_material(hash, material);
  tb_array_each (mesh, &model->meshes) hash = hash_ints(hash, mesh->primitives.count, mesh->target_count, 0);
  tb_array_each (node, &model->nodes) {
    hash = hash_ints(tb_hash_text(hash, node->name), node->parent, node->mesh, node->skin);
    hash = tb_hash_bytes(hash, &node->local_matrix, sizeof node->local_matrix);
  }
  tb_array_each (clip, &model->clips) {
    hash = tb_hash_text(hash, clip->name);
    tb_array_each (channel, &clip->channels)
      hash = hash_ints(hash, channel->node, (int)channel->path, (int)channel->interpolation);
  }
  return hash;
}

void tb_model_data_free(TbModelData *model) {
  tb_array_each (block, &model->blocks) free(block->memory);
  tb_array_each (clip, &model->clips) tb_array_free(&clip->channels);
  tb_array_free(&model->blocks);
  tb_array_free(&model->nodes);
  tb_array_free(&model->meshes);
  tb_array_free(&model->primitives);
  tb_array_free(&model->skins);
  tb_array_free(&model->clips);
  tb_array_free(&model->weights);
  tb_array_free(&model->materials);
  tb_array_free(&model->images);
  tb_map_free(&model->nodes_by_name);
  tb_map_free(&model->clips_by_name);
  free(model);
}
