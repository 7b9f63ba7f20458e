// Skins, and the joints that move each vertex.
#include "assets/meshes/gltf.h"

#include <stdio.h>

// Keeps the heaviest, in order.
static void add_influence(TbInfluences *influences, float joint, float weight) {
  int place = TB_MAX_INFLUENCES - 1;
  if (weight <= influences->weights[place]) return;
  for (; place > 0 && weight > influences->weights[place - 1]; place--) {
    influences->weights[place] = influences->weights[place - 1];
    influences->joints[place] = influences->joints[place - 1];
  }
  influences->weights[place] = weight;
  influences->joints[place] = (uint16_t)tb_clamp(joint, 0, UINT16_MAX);
}

// Returns how many there are. A vertex that has none follows the first joint.
static int normalize(TbInfluences *influences) {
  if (influences->weights[0] == 0) influences->weights[0] = 1;
  double sum = 0;
  int count = 0;
  while (count < TB_MAX_INFLUENCES && influences->weights[count] > 0) sum += influences->weights[count++];
  for (int i = 0; i < count; i++) influences->weights[i] = (float)(influences->weights[i] / sum);
  return count;
}

// False if there is no such set.
static bool read_set(TbGltf *gltf, const TbValue *attributes, int set, TbMeshPrimitive *primitive) {
  char joints_name[32], weights_name[32];
  snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
  snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
  TbGltfShape shape = {primitive->vertex_count, 4, .is_cosmetic = true};
  float *joints = tb_gltf_decode(gltf, tb_gltf_member(gltf, attributes, joints_name), shape);
  float *weights =
      joints ? tb_gltf_decode(gltf, tb_gltf_required(gltf, attributes, weights_name), shape) : NULL;
  bool is_read = weights;
  size_t size = shape.count * sizeof(TbInfluences);
  if (is_read && set == 0) {
    tb_gltf_spend(gltf, (double)size);
    primitive->influences = tb_model_data_keep(gltf->model, tb_alloc(size), size);
  }
  for (int i = 0; is_read && i < 4 * shape.count; i++)
    add_influence(&primitive->influences[i / 4], joints[i], weights[i]);
  free(joints);
  free(weights);
  return is_read;
}

void tb_gltf_read_influences(TbGltf *gltf, const TbValue *attributes, TbMeshPrimitive *primitive) {
  int sets = 0;
  while (read_set(gltf, attributes, sets, primitive)) sets++;
  for (int i = 0; sets > 0 && i < primitive->vertex_count; i++) {
    int count = normalize(&primitive->influences[i]);
    if (count > primitive->influence_count) primitive->influence_count = count;
  }
}

static void read_inverse_binds(TbGltf *gltf, const TbValue *json, TbSkin *skin) {
  const TbValue *index = tb_gltf_member(gltf, json, "inverseBindMatrices");
  int count = (int)tb_max(skin->joint_count, tb_gltf_count(gltf, index));
  float(*matrices)[16] = tb_gltf_decode(gltf, index, (TbGltfShape){count, .width = 16});
  size_t size = skin->joint_count * sizeof(TbAffine);
  tb_gltf_spend(gltf, (double)size);
  skin->inverse_binds = tb_model_data_keep(gltf->model, tb_alloc(size), size);
  for (int i = 0; i < skin->joint_count; i++) {
    double matrix[16];
    for (int k = 0; k < 16; k++) matrix[k] = matrices ? matrices[i][k] : (float)(k % 5 == 0);
    skin->inverse_binds[i] = tb_gltf_affine(matrix);
  }
  free(matrices);
}

static int read_skin(TbGltf *gltf, TbGltfItem *item) {
  if (item->slot != TB_NONE) return item->slot;
  const TbValue *joints = tb_gltf_list(gltf, item->json, "joints");
  size_t size = cJSON_GetArraySize(joints) * sizeof(int);
  if (size == 0) {
    tb_gltf_reject(gltf, item->json, "has no joints");
    return TB_NONE;
  }
  TbSkin skin = {.joints = tb_model_data_keep(gltf->model, tb_alloc(size), size)};
  tb_json_each (joint, joints) {
    const TbGltfItem *node = tb_gltf_item(gltf, TB_GLTF_NODES, joint);
    skin.joints[skin.joint_count++] = node ? node->slot : 0;
  }
  read_inverse_binds(gltf, item->json, &skin);
  tb_array_push(&gltf->model->skins, skin);
  return item->slot = gltf->model->skins.count - 1;
}

static int highest_joint(const TbMeshPrimitive *primitive) {
  int highest = 0;
  for (int i = 0; i < primitive->vertex_count; i++)
    for (int k = 0; k < TB_MAX_INFLUENCES; k++)
      if (primitive->influences[i].joints[k] > highest) highest = primitive->influences[i].joints[k];
  return highest;
}

void tb_gltf_bind_skin(TbGltf *gltf, TbModelNode *node, TbGltfItem *item) {
  const TbModelData *model = gltf->model;
  TbSpan span = model->meshes.items[node->mesh].primitives;
  int highest = 0;
  for (int i = span.first; i < span.first + span.count; i++) {
    if (!model->primitives.items[i].influences) {
      tb_gltf_omit(gltf, "a skin on a mesh that has no weights");
      return;
    }
    highest = (int)tb_max(highest, highest_joint(&model->primitives.items[i]));
  }
  node->skin = read_skin(gltf, item);
  if (node->skin != TB_NONE && highest >= model->skins.items[node->skin].joint_count)
    tb_gltf_reject(gltf, item->json, "has only %d joints, but a vertex of \"%s\" uses joint %d",
                   model->skins.items[node->skin].joint_count, node->name, highest);
}
