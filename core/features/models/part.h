// The triangles that a collider takes from a model: those at rest, less what is hidden or moves by itself.
#pragma once

#include "base/maths/affine.h"
#include "base/memory.h"
#include "tumble/inspect.h"

typedef TB_ARRAY(TbSpan) TbMeshSpans;

typedef struct TbMeshPart {
  const TbMesh *mesh; // NULL for none
  uint64_t key;
  bool is_whole;
  TbMeshSpans spans; // otherwise, of the mesh's points
  TbAffine placing;  // from the model's axes into the entity's
} TbMeshPart;

// `path` may be NULL.
TbMeshPart tb_mesh_part_whole(TbWorld *world, const char *path);
// For the entity's collider: its own `mesh`, else its Renderable3D's, else the node that it stands for.
TbMeshPart tb_mesh_part_of(TbWorld *world, int slot, const TbCollider *collider);
void tb_mesh_part_release(TbMeshPart *part);
