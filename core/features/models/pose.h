// What drawing asks of an entity's model. None of it changes anything that is simulated.
#pragma once

#include "assets/model_data.h"
#include "tumble/inspect.h"

// All in the model's axes, which are the entity's before its scale.
typedef struct TbModelPose {
  const TbAffine *nodes; // by node
  const float *weights;  // of the morph targets, laid out as the model's `weights`
  const bool *hidden;    // by node. What is below a hidden node is hidden too
} TbModelPose;

// In each call, `mesh` is that of the entity's Renderable3D.

// False if it is all shown and at rest, so that it can be drawn with no pose.
TB_API bool tb_model_is_posed(TbWorld *world, TbEntity entity, const TbMesh *mesh);
// A box in the model's axes round all that it may show between the last two ticks. It works out no pose, so
// cull by it first.
TB_API TbBounds tb_model_bounds(TbWorld *world, TbEntity entity, const TbMesh *mesh);
// 1 is now, and 0 is before the last tick. It costs the whole skeleton, and lasts until the next pose of any
// model in the world, so ask once a frame and copy what is needed.
TB_API TbModelPose tb_model_pose(TbWorld *world, TbEntity entity, const TbMesh *mesh, double alpha);

// What takes a vertex of the skin into the model's axes, for one of its joints.
static inline TbAffine tb_model_joint(const TbModelPose *pose, const TbSkin *skin, int joint) {
  return tb_affine_compose(&pose->nodes[skin->joints[joint]], &skin->inverse_binds[joint]);
}
