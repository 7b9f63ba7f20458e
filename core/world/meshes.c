// Each mesh file is read once, and is shared by everything in the world that names it.
#include "assets/mesh.h"
#include "world/world.h"

const TbMesh *tb_world_load_mesh(TbWorld *world, const char *path, TbText *why) {
  int index = tb_map_get_name(&world->mesh_by_path, path);
  if (index != TB_NONE) return world->meshes.items[index].mesh;
  TbMesh *mesh = tb_mesh_read(world->root, path, why);
  if (!mesh) return NULL;
  tb_array_push(&world->meshes, (TbLoadedMesh){tb_copy_text(path), mesh});
  tb_map_put_name(&world->mesh_by_path, world->meshes.items[world->meshes.count - 1].path,
                  world->meshes.count - 1);
  return mesh;
}

const TbMesh *tb_world_mesh(TbWorld *world, const char *path) {
  return tb_world_load_mesh(world, path, tb_world_new_error(world));
}

void tb_world_release_meshes(TbWorld *world) {
  tb_array_each (loaded, &world->meshes) {
    free(loaded->path);
    tb_mesh_free(loaded->mesh);
  }
  tb_array_free(&world->meshes);
  tb_map_free(&world->mesh_by_path);
}
