// What the readers of OBJ and glTF files are given, and what they share.
#pragma once

#include "assets/mesh.h"

// As for tb_mesh_read.
typedef struct TbMeshImport {
  const char *root, *path;
  TbPaths *parts;
  TbText *warning, *why;
  TbModelData *model; // it starts empty, and the caller frees it even on failure
} TbMeshImport;

// Each leaves the primitives' bounds, and the nodes' `rest` and `points`, to tb_mesh_pose_at_rest.
bool tb_obj_read(const TbMeshImport *job);
bool tb_gltf_read(const TbMeshImport *job);

// Lists the triangles of every node of the mesh's model, with its skins and default weights applied.
bool tb_mesh_pose_at_rest(TbMesh *mesh, TbText *why);

static inline bool tb_mesh_is_within_limits(double triangles, double vertices, TbText *why) {
  if (triangles <= TB_MAX_MESH_TRIANGLES && vertices <= TB_MAX_MESH_VERTICES) return true;
  return tb_text_refuse(why, "it is over the limit of %d triangles or %d vertices; simplify or split it",
                        TB_MAX_MESH_TRIANGLES, TB_MAX_MESH_VERTICES);
}

static inline void tb_mesh_warn_of_omissions(const TbMeshImport *job, const TbText *omissions) {
  if (omissions->count > 0)
    tb_text_append(job->warning, "%sit is drawn without what Tumble cannot show: %s",
                   job->warning->count > 0 ? "; " : "", omissions->items);
}
