// What is worked out once for each model. State names nodes and clips, and never points into a model, so a
// file can change under a running game or a snapshot.
#pragma once

#include "assets/model_data.h"
#include "tumble/model.h"
#include "world/world.h"

// The keys of no clip: the pose that would show without one, and a ModelAnimator's `blend`.
enum { TB_KEY_NOTHING, TB_KEY_BLEND };

typedef struct TbRig {
  const TbMesh *mesh;
  const TbModelData *model;
  TbMap node_by_key, clip_by_key;
  TbBounds rest_bounds;
  double size;                 // their diagonal
  int root_bone, upper_bone;   // the usual ones, or TB_NONE
  int gaits[TB_GAIT_COUNT_3D]; // the usual clips, or TB_NONE
  double reach;                // see reach.h; 0 until it is asked for
} TbRig;

uint64_t tb_rig_key(const char *name);
TbRig *tb_rig_of_mesh(TbWorld *world, const TbMesh *mesh);
// That of the entity's Renderable3D, or NULL. `slot` may be TB_NONE.
TbRig *tb_rig_at(TbWorld *world, int slot);
// The same, with an error.
TbRig *tb_rig_require(TbWorld *world, TbEntity entity);

// TB_NONE or NULL if there is none. A name may be NULL.
int tb_rig_node(const TbRig *rig, const char *name);
const TbModelClip *tb_rig_clip_by_key(const TbRig *rig, uint64_t key);
const TbModelClip *tb_rig_clip(const TbRig *rig, const char *name);
// The one that the picker names, or else the usual one.
const TbModelClip *tb_rig_gait(const TbRig *rig, const TbCharacterAnimator3D *picker, int gait);

// An entity that stands for a node has the node's axes, but none of the scale that it has at rest, so a sword
// is the same size in a skeleton that was made in centimetres. This is that frame, in the node's own.
TbAffine tb_rig_socket(const TbRig *rig, int node);

// How far a clip carries a node from start to end, level, in the model's axes. Zero if that is next to
// nothing.
TbVec3 tb_rig_travel(const TbRig *rig, const TbModelClip *clip, int node);
// The level part, in the model's axes, of a change in a node's translation.
TbVec3 tb_rig_level_move(const TbRig *rig, int node, TbVec3 change);
