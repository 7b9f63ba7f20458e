#include "assets/mesh.h"

#include "assets/meshes/import.h"
#include "base/path.h"

#include <string.h>

static bool ends_with(const char *path, const char *ending) {
  const char *dot = strrchr(path, '.');
  return dot && tb_names_match(dot, ending);
}

static bool read_model(const TbMeshImport *job) {
  if (ends_with(job->path, ".obj")) return tb_obj_read(job);
  if (ends_with(job->path, ".gltf") || ends_with(job->path, ".glb")) return tb_gltf_read(job);
  return tb_text_refuse(job->why, "a mesh must be an .obj, .gltf or .glb file");
}

TbMesh *tb_mesh_read(const char *root, const char *path, TbPaths *parts, TbText *warning, TbText *why) {
  char *file = tb_path_resolve_within(root, path, why);
  if (!file) return NULL;
  free(file);
  int start = why->count;
  tb_text_append(why, "\"%s\": ", path);
  TbMesh *mesh = tb_alloc(sizeof *mesh);
  mesh->model = tb_alloc(sizeof *mesh->model);
  if (!read_model(&(TbMeshImport){root, path, parts, warning, why, mesh->model}) ||
      !tb_mesh_pose_at_rest(mesh, why)) {
    tb_text_truncate(warning, 0);
    tb_mesh_free(mesh);
    return NULL;
  }
  mesh->key = tb_model_data_hash(mesh->model);
  tb_text_truncate(why, start);
  return mesh;
}

void tb_mesh_free(TbMesh *mesh) {
  tb_model_data_free(mesh->model);
  free(mesh->points);
  free(mesh);
}
