#include "player/draw3d/models/mesh_model.h"

#include <string.h>

// One primitive on its way into the model's last part.
typedef struct Builder {
  TbModel *model;
  const TbModelData *data;
  const TbMeshPrimitive *primitive;
  int node;    // at whose rest pose it is placed, or TB_NONE to leave it in its own axes
  int *shared; // by the primitive's vertex: the model's, or TB_NONE
} Builder;

static TbModelPart *last_part(const Builder *builder) {
  return &builder->model->parts.items[builder->model->parts.count - 1];
}

static TbPosedVertex read_vertex(const Builder *builder, int index) {
  const TbMeshPrimitive *primitive = builder->primitive;
  if (builder->node != TB_NONE) return tb_posed_vertex(builder->data, NULL, builder->node, primitive, index);
  return (TbPosedVertex){
      .position = tb_widen(primitive->positions[index]),
      .normal = primitive->normals ? tb_widen(primitive->normals[index]) : TB_ZERO,
      .tangent = primitive->tangents ? tb_widen(primitive->tangents[index]) : TB_ZERO,
  };
}

static void paint(TbModelVertex *vertex, const Builder *builder, int index) {
  const TbMeshPrimitive *primitive = builder->primitive;
  const TbMaterial *material = &builder->data->materials.items[primitive->material];
  for (int set = 0; set < TB_UV_SETS; set++) {
    if (primitive->uvs[set]) memcpy(vertex->uvs[set], primitive->uvs[set][index], sizeof vertex->uvs[set]);
  }
  for (int i = 0; i < 4; i++) {
    double level =
        tb_clamp(material->base_color[i] * (primitive->colors ? primitive->colors[index][i] : 1), 0, 1);
    vertex->color[i] = (uint8_t)lround(255 * (i < 3 ? tb_srgb_from_linear(level) : level));
  }
  if (material->alpha_mode == TB_ALPHA_MODE_OPAQUE) vertex->color[3] = 255;
}

static void add_texel(TbModel *model, TbVec3 v) {
  tb_array_push(&model->deformations, (TbTexel){v.x, v.y, v.z, 0});
}

static TbVec3 delta_of(float (*deltas)[3], int index) { return deltas ? tb_widen(deltas[index]) : TB_ZERO; }

// The normal of a flat face under one morph target, or with NULL under none.
static TbVec3 morphed_normal(const TbMeshPrimitive *primitive, const TbMorphTarget *target,
                             const uint32_t *face) {
  TbVec3 points[3];
  for (int i = 0; i < 3; i++)
    points[i] = tb_add(tb_widen(primitive->positions[face[i]]),
                       delta_of(target ? target->positions : NULL, (int)face[i]));
  return tb_unit_or(tb_polygon_area(points, 3), tb_axis(1));
}

// `flat_face` is the vertex's triangle, if that is where it got its normal.
static void add_record(const Builder *builder, int index, const uint32_t *flat_face) {
  const TbMeshPrimitive *primitive = builder->primitive;
  TbDeformationLayout layout = last_part(builder)->layout;
  for (int i = 0; i < 2 * layout.joint_texels; i += 2) {
    const TbInfluences *of = &primitive->influences[index];
    TbTexel pair = {of->joints[i], of->weights[i], of->joints[i + 1], of->weights[i + 1]};
    tb_array_push(&builder->model->deformations, pair);
  }
  const TbMorphTarget *target = primitive->targets;
  for (int i = layout.joint_texels; i < layout.record_texels; i += layout.target_texels, target++) {
    add_texel(builder->model, delta_of(target->positions, index));
    add_texel(builder->model, flat_face ? tb_sub(morphed_normal(primitive, target, flat_face),
                                                 morphed_normal(primitive, NULL, flat_face))
                                        : delta_of(target->normals, index));
    if (layout.target_texels > 2) add_texel(builder->model, delta_of(target->tangents, index));
  }
}

static TbVec3 flat_normal(const Builder *builder, const uint32_t *face, bool is_mirrored) {
  TbVec3 points[3];
  for (int i = 0; i < 3; i++) points[i] = read_vertex(builder, (int)face[i]).position;
  return tb_unit_or(tb_scale(tb_polygon_area(points, 3), is_mirrored ? -1 : 1), tb_axis(1));
}

// A vertex with no normal takes its face's, and so no other face can share it.
static int add_corner(Builder *builder, const uint32_t *face, int corner) {
  TbModel *model = builder->model;
  int index = (int)face[corner];
  if (builder->shared[index] != TB_NONE) return builder->shared[index];
  TbPosedVertex posed = read_vertex(builder, index);
  TbVec3 normal = tb_unit_or(posed.normal, TB_ZERO), tangent = tb_unit_or(posed.tangent, TB_ZERO);
  bool is_flat = tb_is_zero(normal);
  if (is_flat) normal = flat_normal(builder, face, posed.is_mirrored);
  TbModelVertex vertex = tb_draped_vertex(posed.position, normal, model->bounds);
  if (builder->primitive->tangents && !is_flat) {
    float side = builder->primitive->tangents[index][3];
    memcpy(vertex.tangent, (float[]){tangent.x, tangent.y, tangent.z, posed.is_mirrored ? -side : side},
           sizeof vertex.tangent);
  }
  paint(&vertex, builder, index);

  TbModelPart *part = last_part(builder);
  part->bounds = tb_bounds_union(part->bounds, (TbBounds){posed.position, posed.position});
  if (vertex.color[3] < part->least_alpha) part->least_alpha = vertex.color[3];
  if (vertex.color[3] > part->most_alpha) part->most_alpha = vertex.color[3];
  add_record(builder, index, is_flat ? face : NULL);
  if (!is_flat) builder->shared[index] = model->vertices.count;
  tb_array_push(&model->vertices, vertex);
  return model->vertices.count - 1;
}

static void add_primitive(Builder *builder, int index, int node) {
  const TbMeshPrimitive *primitive = builder->primitive = &builder->data->primitives.items[index];
  builder->node = node;
  builder->shared = tb_alloc((primitive->vertex_count + 1) * sizeof *builder->shared);
  for (int i = 0; i < primitive->vertex_count; i++) builder->shared[i] = TB_NONE;
  for (int first = 0; first < primitive->index_count; first += 3) {
    const uint32_t *face = primitive->indices + first;
    bool is_mirrored = read_vertex(builder, (int)face[0]).is_mirrored;
    for (int i = 0; i < 3; i++) {
      int corner = add_corner(builder, face, is_mirrored ? 2 - i : i);
      tb_array_push(&builder->model->faces, corner);
    }
  }
  free(builder->shared);
  last_part(builder)->faces.count += primitive->index_count;
  last_part(builder)->has_uvs |= primitive->uvs[0] || primitive->uvs[1];
}

static void begin_part(TbModel *model, int material, TbDeformationLayout layout) {
  TbModelPart part = {.material = material,
                      .faces = {model->faces.count, 0},
                      .bounds = TB_NO_BOUNDS,
                      .least_alpha = 255,
                      .layout = layout};
  tb_array_push(&model->parts, part);
}

static TbModel empty_model(const TbMesh *mesh) {
  TbModel model = {.bounds = TB_NO_BOUNDS};
  for (int i = 0; i < mesh->point_count; i++)
    model.bounds = tb_bounds_union(model.bounds, (TbBounds){mesh->points[i], mesh->points[i]});
  return model;
}

// A node's use of a primitive.
typedef struct Use {
  int material, node, primitive;
} Use;

static int by_material(const void *a, const void *b) {
  return tb_compare(((const Use *)a)->material, ((const Use *)b)->material);
}

TbModel tb_model_create_still(const TbMesh *mesh) {
  const TbModelData *data = mesh->model;
  TB_ARRAY(Use) uses = {0};
  for (int node = 0; node < data->nodes.count; node++) {
    if (data->nodes.items[node].mesh == TB_NONE) continue;
    TbSpan span = data->meshes.items[data->nodes.items[node].mesh].primitives;
    for (int i = span.first; i < span.first + span.count; i++)
      tb_array_push(&uses, (Use){data->primitives.items[i].material, node, i});
  }
  tb_array_sort(&uses, by_material);

  TbModel model = empty_model(mesh);
  Builder builder = {.model = &model, .data = data};
  tb_array_each (use, &uses) {
    if (use == uses.items || use->material != use[-1].material)
      begin_part(&model, use->material, (TbDeformationLayout){0});
    add_primitive(&builder, use->primitive, use->node);
  }
  tb_array_free(&uses);
  return model;
}

static TbDeformationLayout layout_of(const TbModel *model, const TbMeshPrimitive *primitive, int targets) {
  TbDeformationLayout layout = {.first_vertex = model->vertices.count,
                                .first_texel = model->deformations.count,
                                .joint_texels =
                                    primitive->influences ? (primitive->influence_count + 1) / 2 : 0,
                                .target_texels = primitive->tangents ? 3 : 2};
  layout.record_texels = layout.joint_texels + targets * layout.target_texels;
  return layout;
}

TbModel tb_model_create_posed(const TbMesh *mesh) {
  const TbModelData *data = mesh->model;
  int *targets = tb_alloc((data->primitives.count + 1) * sizeof *targets);
  tb_array_each (each, &data->meshes) {
    for (int i = 0; i < each->primitives.count; i++) targets[each->primitives.first + i] = each->target_count;
  }
  TbModel model = empty_model(mesh);
  Builder builder = {.model = &model, .data = data};
  for (int i = 0; i < data->primitives.count; i++) {
    const TbMeshPrimitive *primitive = &data->primitives.items[i];
    begin_part(&model, primitive->material, layout_of(&model, primitive, targets[i]));
    add_primitive(&builder, i, TB_NONE);
  }
  free(targets);
  return model;
}
