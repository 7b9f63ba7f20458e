#include "view/deform.h"

static const TbAffine *matrix_of(const TbModelData *model, const TbModelPose *pose, int node) {
  return pose ? &pose->nodes[node] : &model->nodes.items[node].rest;
}

// Linear blend skinning.
static TbAffine blend_joints(const TbModelData *model, const TbModelPose *pose, const TbSkin *skin,
                             const TbInfluences *influences) {
  TbAffine sum = {0};
  for (int i = 0; i < TB_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
    int joint = influences->joints[i];
    TbAffine each =
        tb_affine_compose(matrix_of(model, pose, skin->joints[joint]), &skin->inverse_binds[joint]);
    sum.linear = tb_mat3_add(sum.linear, tb_mat3_scale(each.linear, influences->weights[i]));
    sum.translation = tb_add_scaled(sum.translation, each.translation, influences->weights[i]);
  }
  return sum;
}

TbAffine tb_vertex_matrix(const TbModelData *model, const TbModelPose *pose, int node,
                          const TbMeshPrimitive *primitive, int vertex) {
  int skin = model->nodes.items[node].skin;
  return skin == TB_NONE
             ? *matrix_of(model, pose, node)
             : blend_joints(model, pose, &model->skins.items[skin], &primitive->influences[vertex]);
}

static void add_delta(TbVec3 *sum, float (*deltas)[3], int vertex, double weight) {
  if (deltas) *sum = tb_add_scaled(*sum, tb_widen(deltas[vertex]), weight);
}

TbPosedVertex tb_posed_vertex(const TbModelData *model, const TbModelPose *pose, int node,
                              const TbMeshPrimitive *primitive, int vertex) {
  const TbModelNode *owner = &model->nodes.items[node];
  TbVec3 position = tb_widen(primitive->positions[vertex]);
  TbVec3 normal = primitive->normals ? tb_widen(primitive->normals[vertex]) : TB_ZERO;
  TbVec3 tangent = primitive->tangents ? tb_widen(primitive->tangents[vertex]) : TB_ZERO;
  for (int i = 0; i < owner->weights.count; i++) {
    double weight = (pose ? pose->weights : model->weights.items)[owner->weights.first + i];
    if (weight == 0) continue;
    add_delta(&position, primitive->targets[i].positions, vertex, weight);
    if (primitive->normals) add_delta(&normal, primitive->targets[i].normals, vertex, weight);
    if (primitive->tangents) add_delta(&tangent, primitive->targets[i].tangents, vertex, weight);
  }

  TbAffine matrix = tb_vertex_matrix(model, pose, node, primitive, vertex);
  TbMat3 m = matrix.linear, cofactors = {tb_cross(m.y, m.z), tb_cross(m.z, m.x), tb_cross(m.x, m.y)};
  bool is_mirrored = tb_affine_determinant(&matrix) < 0;
  return (TbPosedVertex){.position = tb_affine_apply(&matrix, position),
                         .normal = tb_mat3_apply(cofactors, is_mirrored ? tb_negate(normal) : normal),
                         .tangent = tb_mat3_apply(m, tangent),
                         .is_mirrored = is_mirrored};
}

void tb_posed_triangles(TbTriangles *list, const TbModelData *model, const TbModelPose *pose) {
  list->count = 0;
  for (int node = 0; node < model->nodes.count; node++) {
    if (model->nodes.items[node].mesh == TB_NONE || pose->hidden[node]) continue;
    TbSpan span = model->meshes.items[model->nodes.items[node].mesh].primitives;
    for (int i = span.first; i < span.first + span.count; i++) {
      const TbMeshPrimitive *primitive = &model->primitives.items[i];
      TbVec3 *points = tb_alloc((primitive->vertex_count + 1) * sizeof *points);
      for (int j = 0; j < primitive->vertex_count; j++)
        points[j] = tb_posed_vertex(model, pose, node, primitive, j).position;
      for (int j = 0; j < primitive->index_count; j++) tb_array_push(list, points[primitive->indices[j]]);
      free(points);
    }
  }
}
