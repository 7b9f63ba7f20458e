// A Tiled map in the place of a scene.
#include "scene/reader.h"
#include "tumble/tilemap.h"

#include <string.h>

static bool is_map(TbWorld *world, const char *path) {
  const char *ending = strrchr(path, '.');
  if (ending && (tb_names_match(ending, ".tmx") || tb_names_match(ending, ".tmj"))) return true;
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
