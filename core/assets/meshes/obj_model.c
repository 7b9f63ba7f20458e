#include "assets/meshes/obj.h"

#include "base/hash.h"

static float to_linear(float level) { return (float)tb_linear_from_srgb(tb_clamp(level, 0, 1)); }

// OBJ says nothing of sides, and its clear pixels are cut out.
static TbMaterial material_of(const TbMtl *mtl, TbModelData *model) {
  TbMaterial material = tb_material_plain();
  material.is_double_sided = true;
  if (mtl->is_blank) return material;
  model->is_painted = true;
  for (int i = 0; i < 3; i++) {
    material.base_color[i] = to_linear(mtl->color[i]);
    material.emissive[i] = to_linear(mtl->emission[i]);
  }
  material.base_color[3] = (float)tb_clamp(mtl->color[3], 0, 1);
  TbTextureMap *map = &material.maps[TB_BASE_COLOR_MAP];
  map->image_path = mtl->texture ? tb_model_data_keep(model, tb_copy_text(mtl->texture), 0) : NULL;
  map->wrap[0] = map->wrap[1] = mtl->is_clamped ? TB_WRAP_CLAMP : TB_WRAP_REPEAT;
  if (material.base_color[3] < 1) {
    material.alpha_mode = TB_ALPHA_MODE_BLEND;
  } else if (mtl->texture) {
    material.alpha_mode = TB_ALPHA_MODE_MASK;
    material.cutoff = 0.5f;
  }
  return material;
}

static void *new_array(TbModelData *model, int count, size_t size) {
  return tb_model_data_keep(model, tb_alloc(count * size), count * size);
}

// An OBJ's v runs up from the image's bottom.
static void write_vertex(const TbObj *obj, const TbMtl *mtl, TbObjCorner corner, TbMeshPrimitive *primitive,
                         int index) {
  const TbObjVertex *vertex = &obj->vertices.items[corner.vertex];
  memcpy(primitive->positions[index], vertex->position, sizeof vertex->position);
  for (int i = 0; i < 4 && primitive->colors; i++)
    primitive->colors[index][i] = i < 3 ? to_linear(vertex->color[i]) : 1;
  if (primitive->uvs[0] && corner.uv != TB_NONE) {
    const float *uv = obj->uvs.items[corner.uv].items;
    for (int i = 0; i < 2; i++) {
      double placed = tb_clamp((double)uv[i] * mtl->scale[i] + mtl->offset[i], -1e30, 1e30);
      primitive->uvs[0][index][i] = (float)(i == 0 ? placed : 1 - placed);
    }
  }
  if (primitive->normals && corner.normal != TB_NONE) {
    const float *given = obj->normals.items[corner.normal].items;
    tb_narrow(primitive->normals[index], tb_unit_or(tb_widen(given), TB_ZERO));
  }
}

// Corners that are alike share a vertex.
static void add_primitive(const TbObj *obj, const TbObjTriangle *triangles, int count, TbModelData *model) {
  const TbMtl *mtl = &obj->materials.all.items[triangles->material];
  TbMeshPrimitive primitive = {.material = model->materials.count, .index_count = 3 * count};
  tb_array_push(&model->materials, material_of(mtl, model));
  primitive.indices = new_array(model, primitive.index_count, sizeof *primitive.indices);
  TB_ARRAY(TbObjCorner) corners = {0};
  TbMap known = {0};
  bool has_uvs = false, has_normals = false;
  for (int i = 0; i < primitive.index_count; i++) {
    TbObjCorner corner = triangles[i / 3].corners[i % 3];
    uint64_t key = tb_hash_bytes(0, &corner, sizeof corner);
    int index = tb_map_get(&known, key);
    primitive.indices[i] = (uint32_t)(index == TB_NONE ? corners.count : index);
    if (index != TB_NONE) continue;
    tb_map_put(&known, key, corners.count);
    tb_array_push(&corners, corner);
    has_uvs |= corner.uv != TB_NONE;
    has_normals |= corner.normal != TB_NONE;
  }
  tb_map_free(&known);

  primitive.vertex_count = corners.count;
  primitive.positions = new_array(model, corners.count, sizeof *primitive.positions);
  if (has_uvs) primitive.uvs[0] = new_array(model, corners.count, sizeof *primitive.uvs[0]);
  if (has_normals) primitive.normals = new_array(model, corners.count, sizeof *primitive.normals);
  if (obj->has_colors) primitive.colors = new_array(model, corners.count, sizeof *primitive.colors);
  for (int i = 0; i < corners.count; i++) write_vertex(obj, mtl, corners.items[i], &primitive, i);
  tb_array_free(&corners);
  tb_array_push(&model->primitives, primitive);
}

static int compare_materials(const void *a, const void *b) {
  return tb_compare(((const TbObjTriangle *)a)->material, ((const TbObjTriangle *)b)->material);
}

void tb_obj_make_model(TbObj *obj, TbModelData *model) {
  tb_array_sort(&obj->triangles, compare_materials);
  const TbObjTriangle *triangles = obj->triangles.items;
  for (int first = 0, end = 0; first < obj->triangles.count; first = end) {
    while (end < obj->triangles.count && triangles[end].material == triangles[first].material) end++;
    add_primitive(obj, triangles + first, end - first, model);
  }
  model->is_painted |= obj->has_colors;
  tb_array_push(&model->meshes, (TbNodeMesh){.primitives = {0, model->primitives.count}});
  tb_array_push(&model->nodes, (TbModelNode){.name = tb_model_data_keep(model, tb_copy_text("node 0"), 0),
                                             .parent = TB_NONE,
                                             .end = 1,
                                             .local = {TB_ZERO, TB_NO_ROTATION, TB_ONES},
                                             .local_matrix = TB_IDENTITY,
                                             .mesh = 0,
                                             .skin = TB_NONE});
  tb_map_put_name(&model->nodes_by_name, model->nodes.items->name, 0);
}
