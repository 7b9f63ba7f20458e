#include "tumble/files.h"

#include "base/file.h"
#include "base/path.h"
#include "platform/file_system.h"
#include "world/world.h"

#include <string.h>

bool tb_world_has_file(TbWorld *world, const char *path) {
  TbText *why = tb_world_new_error(world);
  char *resolved = tb_path_resolve_within(world->root, path, why);
  if (!resolved) return false;
  tb_text_append(why, "\"%s\" ", path);
  FILE *file = tb_file_open(resolved, why);
  free(resolved);
  return file && fclose(file) == 0;
}

static void release_path(void *annex) { free(*(char **)annex); }

static const TbAnnexType LAST_PATH = {.size = sizeof(char *), .release = release_path};

const char *tb_world_relative_path(TbWorld *world, const char *path) {
  char **resolved = tb_world_annex(world, &LAST_PATH);
  free(*resolved);
  *resolved = tb_path_resolve(path, tb_world_new_error(world));
  size_t length = strlen(world->root);
  if (!*resolved || tb_path_is_folder(*resolved) || strncmp(*resolved, world->root, length) != 0) return NULL;
  if (world->root[length - 1] == '/') return *resolved + length;
  return (*resolved)[length] == '/' ? *resolved + length + 1 : NULL;
}

bool tb_world_write_file(TbWorld *world, const char *path, const char *text) {
  TbText *why = tb_world_new_error(world);
  tb_text_append(why, "%s ", path);
  tb_folders_make_above(path);
  return tb_file_replace(path, text, why);
}
