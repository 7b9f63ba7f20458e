// The rest pose as one list of corners. It goes once drawing reads the TbModelData.
#include "assets/mesh.h"

#include <string.h>

static void add_part(TbFinish *finish, const TbModelData *model, const TbModelNode *node,
                     const TbMeshPrimitive *primitive) {
  TbMaterial material = model->materials.items[primitive->material];
  const TbTextureMap *map = &material.maps[TB_BASE_COLOR_MAP];
  material.points = (TbSpan){finish->corners.count, primitive->index_count};
  material.image = map->image;
  material.embedded = map->embedded;
  memcpy(material.wrap, map->wrap, sizeof map->wrap);
  for (int i = 0; i < 3 && !material.maps[TB_EMISSIVE_MAP].image && !material.maps[TB_EMISSIVE_MAP].embedded;
       i++)
    material.emission[i] = (float)tb_srgb_from_linear(tb_min(material.emissive[i], 1));
  material.is_blended = material.alpha_mode == TB_ALPHA_MODE_BLEND;
  material.clearness = material.is_blended ? 1 - material.base_color[3] : 0;
  material.is_pixelated = map->is_pixelated;
  material.has_uvs = primitive->uvs[map->uv_set];
  tb_array_push(&finish->materials, material);
  bool is_mirrored = node->skin == TB_NONE && tb_affine_determinant(&node->rest) < 0;
  for (int i = 0; i < primitive->index_count; i++) {
    uint32_t vertex = primitive->indices[is_mirrored && i % 3 ? i + 3 - 2 * (i % 3) : i];
    TbCorner corner = {0};
    if (primitive->normals && node->skin == TB_NONE) {
      const float *n = primitive->normals[vertex];
      TbVec3 turned = tb_mat3_apply(node->rest.linear, tb_vec3(n[0], n[1], n[2]));
      corner = (TbCorner){.normal = {turned.x, turned.y, turned.z}};
    }
    if (material.has_uvs) memcpy(corner.uv, primitive->uvs[map->uv_set][vertex], sizeof corner.uv);
    for (int k = 0; k < 4; k++) {
      double level = material.base_color[k] * (primitive->colors ? primitive->colors[vertex][k] : 1);
      corner.color[k] = (uint8_t)lround(255 * (k < 3                 ? tb_srgb_from_linear(level)
                                               : material.is_blended ? level
                                                                     : 1));
    }
    tb_array_push(&finish->corners, corner);
  }
}

TbFinish *tb_finish_create(const TbModelData *model) {
  TbFinish *finish = tb_alloc(sizeof *finish);
  finish->is_painted = model->is_painted;
  tb_array_each (node, &model->nodes) {
    TbSpan span = node->mesh == TB_NONE ? (TbSpan){0} : model->meshes.items[node->mesh].primitives;
    for (int i = 0; i < span.count; i++)
      add_part(finish, model, node, &model->primitives.items[span.first + i]);
  }
  return finish;
}

void tb_finish_free(TbFinish *finish) {
  tb_array_free(&finish->corners);
  tb_array_free(&finish->materials);
  free(finish);
}
