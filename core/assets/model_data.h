// All that a mesh file holds: a tree of nodes, their triangles, skins, morph targets, clips and materials. An
// OBJ is one node. Every index is in range and every number is finite, so users need check neither.
#pragma once

#include "assets/material.h"
#include "base/map.h"
#include "base/maths/affine.h"
#include "base/memory.h"

enum {
  TB_MAX_MODEL_NODES = 65535,
  TB_MAX_SKIN_JOINTS = 256,
  TB_MAX_MORPH_TARGETS = 256, // of one mesh
  TB_MAX_INFLUENCES = 8,
};

// The joints that move a vertex, heaviest first. The weights add up to 1, and those unused are 0, of joint 0.
typedef struct TbInfluences {
  uint16_t joints[TB_MAX_INFLUENCES]; // indices into the joints of the node's skin
  float weights[TB_MAX_INFLUENCES];
} TbInfluences;

// What a weight of 1 adds to each vertex. Any may be NULL.
typedef struct TbMorphTarget {
  float (*positions)[3], (*normals)[3], (*tangents)[3];
} TbMorphTarget;

// Triangles of one material, in their node's axes. Each attribute but `positions` may be NULL.
typedef struct TbMeshPrimitive {
  int material;
  int vertex_count, index_count;
  uint32_t *indices; // three for each triangle, anticlockwise from outside
  float (*positions)[3];
  float (*normals)[3];         // unit, or zero. Without them, faces are flat
  float (*tangents)[4];        // the bitangent is w times normal × tangent
  float (*uvs[TB_UV_SETS])[2]; // from the image's top left
  float (*colors)[4];          // linear
  TbInfluences *influences;
  int influence_count;    // the most that any vertex has
  TbMorphTarget *targets; // as many as its mesh has
  TbBounds bounds;        // of `positions`
} TbMeshPrimitive;

// What glTF calls a mesh. Several nodes may share one.
typedef struct TbNodeMesh {
  TbSpan primitives;
  int target_count;
  char **target_names;
} TbNodeMesh;

// Nodes are listed depth first, so a parent comes before its children.
typedef struct TbModelNode {
  char *name;            // no other node has it: the unnamed are "node N", and a repeat gains " (2)"
  int parent;            // or TB_NONE
  int end;               // its descendants are the nodes after it and before this one
  TbFrame local;         // at rest, in its parent's axes
  TbAffine local_matrix; // the same, with any shear that the file gave it
  TbAffine rest;         // at rest, in the model's axes
  int mesh;              // or TB_NONE
  int skin;       // or TB_NONE. With one, every primitive has influences, and `rest` does not place them
  TbSpan weights; // of the model's `weights`: one for each morph target of its mesh
  TbSpan points;  // of the TbMesh's: its own triangles at rest, in the model's axes. Its descendants' follow
} TbModelNode;

// A vertex lands, in the model's axes, at the weighted sum of joint node's matrix · inverse bind · position.
typedef struct TbSkin {
  int joint_count;
  int *joints; // nodes
  TbAffine *inverse_binds;
} TbSkin;

typedef enum TbChannelPath {
  TB_CHANNEL_TRANSLATION,
  TB_CHANNEL_ROTATION, // x, y, z, w. A key's value is a unit quaternion
  TB_CHANNEL_SCALE,
  TB_CHANNEL_WEIGHTS
} TbChannelPath;

typedef enum TbInterpolation {
  TB_INTERPOLATION_STEP,
  TB_INTERPOLATION_LINEAR,
  TB_INTERPOLATION_CUBIC
} TbInterpolation;

typedef struct TbModelChannel {
  int node;
  TbChannelPath path;
  TbInterpolation interpolation;
  int key_count; // at least 1
  int width;     // numbers in a value: 3, 4, or the node's count of weights
  float *times;  // in seconds. They never fall, but two may be equal
  float *values; // one for each key; if cubic, three: the in-tangent, the value and the out-tangent
} TbModelChannel;

typedef struct TbModelClip {
  char *name;      // no other clip has it: the unnamed are "clip N"
  double duration; // from 0 to the last key of any channel
  // By node and then by path, with no two alike in both.
  TB_ARRAY(TbModelChannel) channels;
} TbModelClip;

// An allocation that lasts as long as its model.
typedef struct TbModelBlock {
  void *memory;
  size_t hashed_size; // 0 for what holds addresses, or no geometry
} TbModelBlock;

typedef struct TbModelData {
  TB_ARRAY(TbModelNode) nodes; // of the file's default scene
  TB_ARRAY(TbNodeMesh) meshes;
  TB_ARRAY(TbMeshPrimitive) primitives;
  TB_ARRAY(TbSkin) skins;
  TB_ARRAY(TbModelClip) clips;
  TB_ARRAY(float) weights; // of every node's morph targets, at rest
  TB_ARRAY(TbMaterial) materials;
  TB_ARRAY(TbEmbeddedImage) images;
  bool is_painted; // the file gave it some colour or texture
  TbMap nodes_by_name, clips_by_name;
  TB_ARRAY(TbModelBlock) blocks;
} TbModelData;

// TB_NONE if there is none of that name.
int tb_model_find_node(const TbModelData *model, const char *name);
int tb_model_find_clip(const TbModelData *model, const char *name);

// Gives the model `memory`, which may be NULL, and returns it.
void *tb_model_data_keep(TbModelData *model, void *memory, size_t hashed_size);
// Of its shape, poses and names, and of what its materials may add to a vertex.
uint64_t tb_model_data_hash(const TbModelData *model);
void tb_model_data_free(TbModelData *model);
