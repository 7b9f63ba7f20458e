// Each shader file is read once, and is shared by everything in the world that names it.
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/registry.h"
#include "tumble/effects.h"
#include "world/world.h"

static void release_shader(void *item) {
  TbShader *shader = item;
  free(shader->path);
  free(shader->text);
}

static void release(void *annex) { tb_registry_free(annex, release_shader); }

static const TbAnnexType SHADERS = {.size = sizeof(TbRegistry), .release = release};

static bool take_text(TbShader *shader, const TbText *bytes, TbText *why) {
  char *text = tb_alloc((size_t)bytes->count + (size_t)bytes->count / 2 + 1);
  int length = tb_text_decode(tb_text_get(bytes), bytes->count, text);
  bool is_text = strlen(text) == (size_t)length;
  free(is_text ? shader->text : text);
  if (!is_text) return tb_text_refuse(why, "holds a zero byte; save it as plain text");
  shader->text = text;
  shader->key = tb_hash_text(1, text);
  return true;
}

// Leaves the shader as it was if the file cannot be read.
static bool read_text(TbWorld *world, const char *path, TbShader *shader) {
  TbText *why = tb_world_new_error(world), bytes = {0};
  char *file = tb_path_resolve_within(world->root, path, why);
  if (file) tb_text_append(why, "\"%s\" ", path);
  bool is_read = file && tb_file_read(file, &bytes, why) && take_text(shader, &bytes, why);
  free(file);
  tb_array_free(&bytes);
  return is_read;
}

const TbShader *tb_world_shader(TbWorld *world, const char *path) {
  TbShader *shader = tb_registry_find(tb_world_annex(world, &SHADERS), path), read = {0};
  if (shader || !tb_path_check_optional(world->root, path, tb_world_new_error(world))) return shader;
  tb_world_watch(world, TB_SOURCE_SHADER, path, path);
  if (!read_text(world, path, &read)) return NULL;
  shader = tb_alloc(sizeof *shader);
  *shader = read;
  shader->path = tb_copy_text(path);
  tb_registry_add(tb_world_annex(world, &SHADERS), shader->path, shader);
  return shader;
}

bool tb_world_refresh_shader(TbWorld *world, const char *path) {
  TbShader *shader = tb_registry_find(tb_world_annex(world, &SHADERS), path);
  return !shader || read_text(world, path, shader);
}
