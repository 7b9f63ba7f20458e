#include "player/draw3d/models/poses.h"

void tb_poses_begin(TbPoses *poses, const TbDrawable *drawable) {
  poses->pose = tb_model_pose(drawable->posed_in, drawable->entity, drawable->mesh, drawable->alpha);
  tb_array_resize(&poses->skins, drawable->mesh->model->skins.count);
  tb_array_each (first, &poses->skins) *first = TB_NONE;
}

static int add_matrix(TbPoses *poses, TbAffine matrix) {
  TbVec3 x = matrix.linear.x, y = matrix.linear.y, z = matrix.linear.z, at = matrix.translation;
  tb_array_push(&poses->texels, (TbTexel){x.x, y.x, z.x, at.x});
  tb_array_push(&poses->texels, (TbTexel){x.y, y.y, z.y, at.y});
  tb_array_push(&poses->texels, (TbTexel){x.z, y.z, z.z, at.z});
  return poses->texels.count - 3;
}

static int add_skin(TbPoses *poses, const TbModelData *model, int index) {
  const TbSkin *skin = &model->skins.items[index];
  int *first = &poses->skins.items[index];
  if (*first != TB_NONE) return *first;
  *first = poses->texels.count;
  for (int i = 0; i < skin->joint_count; i++) add_matrix(poses, tb_model_joint(&poses->pose, skin, i));
  return *first;
}

TbPoseTexels tb_poses_add_node(TbPoses *poses, const TbModelData *model, int node) {
  const TbModelNode *owner = &model->nodes.items[node];
  int first_matrix = owner->skin == TB_NONE ? add_matrix(poses, poses->pose.nodes[node])
                                            : add_skin(poses, model, owner->skin);
  int first_target = poses->texels.count;
  for (int i = 0; i < owner->weights.count; i++) {
    float weight = poses->pose.weights[owner->weights.first + i];
    if (weight != 0) tb_array_push(&poses->texels, (TbTexel){.x = i, .y = weight});
  }
  return (TbPoseTexels){first_matrix, first_target, poses->texels.count - first_target};
}

void tb_poses_upload(TbPoses *poses) {
  tb_texels_upload(&poses->texels, &poses->texture);
  poses->texels.count = 0;
}

void tb_poses_free(TbPoses *poses) {
  tb_array_free(&poses->texels);
  tb_array_free(&poses->skins);
}
