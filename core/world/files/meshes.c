// Each mesh file is read once, and is shared by everything in the world that names it.
#include "assets/mesh.h"
#include "base/registry.h"
#include "tumble/renderable.h"
#include "world/world.h"

#include <string.h>

typedef struct LoadedMesh {
  char *path;
  TbMesh *mesh;
} LoadedMesh;

static void release_mesh(void *item) {
  LoadedMesh *loaded = item;
  free(loaded->path);
  tb_mesh_free(loaded->mesh);
}

static void release(void *annex) { tb_registry_free(annex, release_mesh); }

static const TbAnnexType MESHES = {.size = sizeof(TbRegistry), .release = release};

static bool names(const char *field, const char *path) { return field && strcmp(field, path) == 0; }

// A path that several materials share is warned of once.
static void find_image(TbWorld *world, const char *path, TbTextureMap *map, TbMap *refused) {
  if (!map->image_path || tb_map_get_name(refused, map->image_path) != TB_NONE) return;
  TbText why = {0};
  map->image = tb_world_load_image(world, map->image_path, &why);
  if (!map->image) {
    tb_world_warn(world, TB_NONE, "\"%s\": it is drawn without a texture: %s", path, tb_text_get(&why));
    tb_map_put_name(refused, map->image_path, 0);
  }
  tb_array_free(&why);
}

static void find_images(TbWorld *world, const char *path, TbModelData *model) {
  TbMap refused = {0};
  tb_array_each (material, &model->materials) {
    for (int i = 0; i < TB_MAP_KINDS; i++) find_image(world, path, &material->maps[i], &refused);
  }
  tb_map_free(&refused);
}

static TbMesh *read_mesh(TbWorld *world, const char *path, TbText *why) {
  TbText warning = {0};
  TbPaths parts = {0};
  tb_world_watch(world, TB_SOURCE_MESH, path, path);
  TbMesh *mesh = tb_mesh_read(world->root, path, &parts, &warning, why);
  tb_array_each (part, &parts) {
    tb_world_watch(world, TB_SOURCE_MESH, *part, path);
    free(*part);
  }
  tb_array_free(&parts);
  if (warning.count > 0) tb_world_warn(world, TB_NONE, "\"%s\": %s", path, tb_text_get(&warning));
  tb_array_free(&warning);
  if (mesh) find_images(world, path, mesh->model);
  return mesh;
}

const TbMesh *tb_world_load_mesh(TbWorld *world, const char *path, TbText *why) {
  world = tb_world_owner(world);
  TbRegistry *meshes = tb_world_annex(world, &MESHES);
  LoadedMesh *loaded = tb_registry_find(meshes, path);
  if (loaded) return loaded->mesh;
  TbMesh *mesh = read_mesh(world, path, why);
  if (!mesh) return NULL;
  loaded = tb_alloc(sizeof *loaded);
  *loaded = (LoadedMesh){tb_copy_text(path), mesh};
  tb_registry_add(meshes, loaded->path, loaded);
  return mesh;
}

const TbMesh *tb_world_mesh(TbWorld *world, const char *path) {
  return tb_world_load_mesh(world, path, tb_world_new_error(world));
}

static void reshape_colliders(TbWorld *world, const char *path) {
  tb_array_each (entry, &world->with_trait[TB_COLLIDER_3D].entries) {
    if (entry->entity == TB_NO_ENTITY) continue;
    const TbCollider *collider = tb_entity_trait(world, entry->entity, TB_COLLIDER_3D);
    const TbRenderable *look = tb_entity_trait(world, entry->entity, TB_RENDERABLE_3D);
    if ((!look || !look->mesh) && tb_entity_trait(world, entry->entity, TB_MODEL_NODE))
      look = tb_entity_trait(world, tb_entity_parent(world, entry->entity), TB_RENDERABLE_3D);
    if (names(collider->mesh, path) || (look && names(look->mesh, path)))
      tb_world_mark(world, tb_slot_of(entry->entity), TB_DIRTY_SHAPE);
  }
}

bool tb_world_refresh_mesh(TbWorld *world, const char *path) {
  const LoadedMesh *loaded = tb_registry_find(tb_world_annex(world, &MESHES), path);
  if (!loaded) return true;
  TbMesh *fresh = read_mesh(world, path, tb_world_new_error(world));
  if (!fresh) return false;
  TbMesh *kept = loaded->mesh, stale = *kept;
  *kept = *fresh;
  *fresh = stale;
  tb_mesh_free(fresh);
  reshape_colliders(world, path);
  return true;
}
