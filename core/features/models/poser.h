// Works out a model's nodes one by one, as they are asked for, so a hand costs only the bones above it.
#pragma once

#include "features/models/layer.h"

// A child of the model that stands for a node, and moves it.
typedef struct TbNodeMover {
  int node, slot;
  int next; // of the same node, or TB_NONE
} TbNodeMover;

typedef struct TbNodeWork {
  int mover;  // its first, or TB_NONE
  int fallen; // its row of the animator's `fallen_pose`, or TB_NONE
  bool is_known;
} TbNodeWork;

// A world has one, which lasts until it is opened again.
typedef struct TbPoser {
  TbWorld *world;
  const TbRig *rig;
  int slot;
  double alpha;
  const TbModelAnimator *animator; // or NULL
  TbMix base, upper;
  int upper_bone, root_bone; // TB_NONE when they are not in use
  double fallen_weight;
  TbAffine facing; // above the topmost nodes

  TB_ARRAY(TbAffine) nodes;
  TB_ARRAY(TbNodeWork) work;
  TB_ARRAY(TbNodeMover) movers;
  TbInts chain;
  TB_ARRAY(float) weights;
  TB_ARRAY(bool) hidden;

  struct {
    TbEntity entity;
    uint64_t clip;
    double time;
  } preview;
} TbPoser;

enum { TB_FALLEN_COLUMNS = 8 };

TbPoser *tb_poser(TbWorld *world);
TbPoser *tb_poser_open(TbWorld *world, int slot, const TbRig *rig, double alpha);
// In the model's axes.
const TbAffine *tb_poser_node(TbPoser *poser, int node);
// The frame, in the model's axes, of an entity that stands for the node.
TbFrame tb_poser_socket(TbPoser *poser, int node);
// Fills in `weights`.
void tb_poser_weigh(TbPoser *poser);

// A CharacterAnimator3D turns the model within its entity, so that its front is the entity's forward.
TbQuat tb_model_facing(const TbRecord *record);
// Whether the node follows the entity, which has a ModelNode.
bool tb_link_drives(const TbRecord *record);
bool tb_link_has_offset(const TbNodeLink *link);
// TB_NONE without root motion.
int tb_animator_root_bone(const TbRig *rig, const TbModelAnimator *animator);

// Each child that has a ModelNode, as `child` and `link`.
#define tb_each_link(child, link, world, slot)                                                               \
  for (int child = tb_record(world, slot)->first_child; child != TB_NONE;                                    \
       child = tb_record(world, child)->next_sibling)                                                        \
    for (TbNodeLink *link = tb_record_trait(tb_record(world, child), TB_MODEL_NODE); link; link = NULL)
