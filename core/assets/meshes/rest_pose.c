// The triangles of a model that nothing animates, which colliders are made of.
#include "assets/meshes/import.h"

static const double FARTHEST = 1e30;

typedef struct Poser {
  TbModelData *model;
  TB_ARRAY(TbVec3) points;
  TB_ARRAY(TbAffine) joints;
} Poser;

static bool place_nodes(TbModelData *model) {
  tb_array_each (node, &model->nodes) {
    const TbAffine *above = node->parent == TB_NONE ? NULL : &model->nodes.items[node->parent].rest;
    node->rest = above ? tb_affine_compose(above, &node->local_matrix) : node->local_matrix;
    TbMat3 axes = node->rest.linear;
    if (!tb_within(axes.x, FARTHEST) || !tb_within(axes.y, FARTHEST) || !tb_within(axes.z, FARTHEST) ||
        !tb_within(node->rest.translation, FARTHEST))
      return false;
  }
  return true;
}

static void place_joints(Poser *poser, const TbSkin *skin) {
  tb_array_resize(&poser->joints, skin->joint_count);
  for (int i = 0; i < skin->joint_count; i++)
    poser->joints.items[i] =
        tb_affine_compose(&poser->model->nodes.items[skin->joints[i]].rest, &skin->inverse_binds[i]);
}

static void morph(const TbModelData *model, const TbModelNode *node, const TbMeshPrimitive *primitive,
                  TbVec3 *vertices) {
  for (int i = 0; i < primitive->vertex_count; i++) vertices[i] = tb_widen(primitive->positions[i]);
  for (int target = 0; target < node->weights.count; target++) {
    double weight = model->weights.items[node->weights.first + target];
    float(*shifts)[3] = primitive->targets[target].positions;
    for (int i = 0; weight != 0 && shifts && i < primitive->vertex_count; i++)
      vertices[i] = tb_add_scaled(vertices[i], tb_widen(shifts[i]), weight);
  }
}

static TbVec3 skin_vertex(const Poser *poser, const TbInfluences *influences, TbVec3 vertex) {
  TbVec3 sum = TB_ZERO;
  for (int i = 0; i < TB_MAX_INFLUENCES && influences->weights[i] > 0; i++)
    sum = tb_add_scaled(sum, tb_affine_apply(&poser->joints.items[influences->joints[i]], vertex),
                        influences->weights[i]);
  return sum;
}

static void add_primitive(Poser *poser, const TbModelNode *node, const TbMeshPrimitive *primitive) {
  TbVec3 *vertices = tb_alloc(primitive->vertex_count * sizeof *vertices);
  morph(poser->model, node, primitive, vertices);
  bool is_skinned = node->skin != TB_NONE;
  for (int i = 0; i < primitive->vertex_count; i++)
    vertices[i] = is_skinned ? skin_vertex(poser, &primitive->influences[i], vertices[i])
                             : tb_affine_apply(&node->rest, vertices[i]);
  for (const uint32_t *corner = primitive->indices; corner < primitive->indices + primitive->index_count;
       corner += 3) {
    const TbAffine *placer =
        is_skinned ? &poser->joints.items[primitive->influences[corner[0]].joints[0]] : &node->rest;
    bool is_mirrored = tb_affine_determinant(placer) < 0;
    tb_array_push(&poser->points, vertices[corner[0]]);
    tb_array_push(&poser->points, vertices[corner[1 + is_mirrored]]);
    tb_array_push(&poser->points, vertices[corner[2 - is_mirrored]]);
  }
  free(vertices);
}

static void add_node(Poser *poser, TbModelNode *node) {
  const TbModelData *model = poser->model;
  node->points.first = poser->points.count;
  if (node->mesh == TB_NONE) return;
  if (node->skin != TB_NONE) place_joints(poser, &model->skins.items[node->skin]);
  TbSpan span = model->meshes.items[node->mesh].primitives;
  for (int i = 0; i < span.count; i++) add_primitive(poser, node, &model->primitives.items[span.first + i]);
  node->points.count = poser->points.count - node->points.first;
}

static void measure(TbMeshPrimitive *primitive) {
  primitive->bounds = TB_NO_BOUNDS;
  for (int i = 0; i < primitive->index_count; i++) {
    TbVec3 point = tb_widen(primitive->positions[primitive->indices[i]]);
    primitive->bounds = tb_bounds_union(primitive->bounds, (TbBounds){point, point});
  }
}

bool tb_mesh_pose_at_rest(TbMesh *mesh, TbText *why) {
  if (!place_nodes(mesh->model))
    return tb_text_refuse(why, "it has a node that is scaled or moved past %g; apply its transforms",
                          FARTHEST);
  Poser poser = {.model = mesh->model};
  tb_array_each (primitive, &mesh->model->primitives) measure(primitive);
  tb_array_each (node, &mesh->model->nodes) add_node(&poser, node);
  tb_array_free(&poser.joints);
  mesh->points = poser.points.items;
  mesh->point_count = poser.points.count;
  tb_array_each (point, &poser.points) {
    if (!tb_within(*point, FARTHEST)) return tb_text_refuse(why, "it has a vertex that is not finite");
  }
  return mesh->point_count > 0 || tb_text_refuse(why, "it has no faces; export it with them");
}
