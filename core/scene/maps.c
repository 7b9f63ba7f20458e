// A Tiled map in the place of a scene.
#include "scene/reader.h"
#include "tumble/tilemap.h"

#include <string.h>

const char *tb_map_extension(int index) {
  static const char *const EXTENSIONS[] = {"tmx", "tmj"};
  return index >= 0 && index < (int)(sizeof EXTENSIONS / sizeof *EXTENSIONS) ? EXTENSIONS[index] : NULL;
}

static bool is_map(TbWorld *world, const char *path) {
  const char *dot = strrchr(path, '.');
  for (int i = 0; dot && tb_map_extension(i); i++) {
    if (tb_names_match(dot + 1, tb_map_extension(i))) return true;
  }
  TbReader reader = tb_reader_begin(world, NULL);
  TbValue *json = tb_reader_open(&reader, path);
  bool found = tb_json_member(json, "layers") && tb_json_member(json, "tilewidth");
  tb_value_free(json);
  tb_reader_release(&reader);
  return found;
}

bool tb_scene_or_map_load(TbWorld *world, const char *path) {
  if (tb_scene_load(world, path)) return true;
  if (!is_map(world, path)) return false;
  TbValue *definition = cJSON_CreateObject();
  cJSON_AddStringToObject(definition, "id", "map");
  TbValue *fields = cJSON_AddObjectToObject(definition, "Tilemap");
  cJSON_AddStringToObject(fields, "path", path);
  cJSON_AddTrueToObject(fields, "preview");
  bool spawned = tb_scene_spawn(world, definition, TB_NO_ENTITY) != TB_NO_ENTITY;
  tb_value_free(definition);
  return spawned;
}
