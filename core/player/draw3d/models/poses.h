// The matrices and morph weights of a frame's posed models, in one texture for the vertex shader.
#pragma once

#include "player/draw3d/models/model_cache.h"

// Where one node of an instance finds its share. A matrix takes three texels, and a morph target one.
typedef struct TbPoseTexels {
  float first_matrix, first_target, target_count;
} TbPoseTexels;

// All zero is ready for use.
typedef struct TbPoses {
  TbTexels texels;
  TbTexture texture;
  TbModelPose pose; // of the drawable in hand
  TbInts skins;     // by its skin: the first matrix, or TB_NONE until a node needs it
} TbPoses;

// Works out the drawable's pose, for the calls that follow.
void tb_poses_begin(TbPoses *poses, const TbDrawable *drawable);
TbPoseTexels tb_poses_add_node(TbPoses *poses, const TbModelData *model, int node);
// Hands over what was added, and starts again.
void tb_poses_upload(TbPoses *poses);
void tb_poses_free(TbPoses *poses);
