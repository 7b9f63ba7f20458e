// A game's folder: finding it, opening it, and saving its game.json.
#include "base/path.h"
#include "platform/file_system.h"
#include "scene/reader.h"
#include "tumble/scene.h"
#include "tumble/tilemap.h"

#include <string.h>

#define GAME_FILE "game.json"

static bool has_game_file(const char *folder) {
  TbText path = {0};
  tb_text_append(&path, "%s/" GAME_FILE, folder);
  bool found = tb_file_status(path.items).kind != TB_FILE_MISSING;
  tb_array_free(&path);
  return found;
}

// False at the top of the file system.
static bool go_up(char *path) {
  char *below_root = path + tb_path_root_length(path), *slash = strrchr(below_root, '/');
  if (!*below_root) return false;
  *(slash ? slash : below_root) = '\0';
  return true;
}

// The nearest folder above a file that has a game.json, else the file's own.
static char *find_root(const char *file) {
  char *folder = tb_copy_text(file);
  while (go_up(folder))
    if (has_game_file(folder)) return folder;
  free(folder);
  folder = tb_copy_text(file);
  go_up(folder);
  return folder;
}

// Takes `settings`, which may be NULL.
static bool adopt(TbReader *reader, TbValue *settings) {
  TbWorld *world = reader->world;
  if (settings) tb_read_settings(reader, settings);
  tb_json_store(world->pools, &world->settings, settings);
  tb_value_free(settings);
  return tb_reader_end(reader);
}

static char *resolve(TbWorld *world, const char *path) {
  TbText *why = tb_world_new_error(world);
  tb_text_append(why, "%s: ", path);
  return tb_path_resolve(path, why);
}

bool tb_game_configure(TbWorld *world, const char *root, const TbValue *settings) {
  char *folder = resolve(world, root);
  if (!folder) return false;
  TbReader reader = tb_reader_begin(world, "tumble.world");
  if (!tb_path_is_folder(folder)) tb_reader_fault(&reader, "root: \"%s\" is not a folder", root);
  tb_world_set_root(world, folder);
  return adopt(&reader, cJSON_Duplicate(settings, true));
}

static bool open_folder(TbWorld *world, char *root) {
  TbReader reader = tb_reader_begin(world, NULL);
  tb_world_set_root(world, root);
  TbValue *settings = has_game_file(world->root) ? tb_reader_open(&reader, GAME_FILE) : NULL;
  tb_reader_enter_file(&reader, GAME_FILE, settings);
  return adopt(&reader, settings);
}

TbValue *tb_game_read(TbWorld *world) {
  TbWorld *scratch = tb_world_create();
  tb_world_borrow_files(scratch, world);
  bool is_sound = open_folder(scratch, tb_copy_text(world->root));
  TbValue *settings = is_sound ? cJSON_Duplicate(scratch->settings, true) : NULL;
  tb_text_append(tb_world_new_error(world), "%s",
                 is_sound ? "there is no " GAME_FILE : tb_world_error(scratch));
  tb_world_destroy(scratch);
  return settings;
}

// NULL unless game.json names a file that is there.
static const char *first_scene(TbWorld *world) {
  TbReader reader = tb_reader_begin(world, NULL);
  tb_reader_enter_file(&reader, GAME_FILE, world->settings);
  const char *scene = tb_value_text(tb_json_member(world->settings, "scene"));
  if (!scene) tb_reader_fault(&reader, "needs \"scene\", the path of the scene to start in");
  tb_reader_enter_key(&reader, "scene");
  if (scene && !tb_world_check_data(world, scene, &reader.why)) tb_reader_report(&reader);
  return tb_reader_end(&reader) ? scene : NULL;
}

static bool open_game(TbWorld *world, const char *folder) {
  if (!has_game_file(folder))
    return tb_text_refuse(tb_world_new_error(world),
                          "%s: has no " GAME_FILE "; name a game's folder or a scene file", folder);
  if (!open_folder(world, tb_copy_text(folder))) return false;
  const char *scene = first_scene(world);
  return scene && tb_scene_or_map_load(world, scene);
}

static bool open_scene(TbWorld *world, const char *file) {
  if (!open_folder(world, find_root(file))) return false;
  const char *relative = file + strlen(world->root);
  return tb_scene_or_map_load(world, relative + (*relative == '/'));
}

bool tb_game_open(TbWorld *world, const char *path) {
  char *target = resolve(world, path);
  if (!target) return false;
  if (strcmp(strrchr(target, '/') + 1, GAME_FILE) == 0) go_up(target);
  bool opened = tb_path_is_folder(target) ? open_game(world, target) : open_scene(world, target);
  free(target);
  return opened;
}

const TbValue *tb_game_settings(const TbWorld *world) { return world->settings; }

bool tb_game_revise(TbWorld *world, const TbWorld *model, const TbValue *source) {
  for (int i = 0; i < model->layers.count; i++) {
    const char *name = model->layers.names[i];
    if (tb_layers_find(&world->layers, name, NULL) == TB_NONE &&
        !tb_layers_add(world->pools, &world->layers, name, tb_world_new_error(world)))
      return false;
  }
  TbValue *settings = cJSON_Duplicate(model->settings, true);
  const TbValue *extensions = tb_json_member(source ? source : world->settings, "extensions");
  if (extensions) tb_json_put(settings, "extensions", cJSON_Duplicate(extensions, true));
  tb_json_store(world->pools, &world->settings, settings);
  tb_value_free(settings);
  return true;
}

static TbValue *write_ignored_pairs(const TbLayers *layers) {
  TbValue *pairs = cJSON_CreateArray();
  for (int a = 0; a < layers->count; a++) {
    for (int b = a; b < layers->count; b++) {
      const char *const names[] = {layers->names[a], layers->names[b]};
      if (!(layers->collides_with[a] >> b & 1))
        cJSON_AddItemToArray(pairs, cJSON_CreateStringArray(names, 2));
    }
  }
  return pairs;
}

bool tb_game_save(TbWorld *world, const char *path) {
  TbValue *settings = cJSON_CreateObject();
  cJSON_AddNumberToObject(settings, "version", TB_FORMAT_VERSION);
  tb_json_each (member, world->settings) tb_json_put(settings, member->string, cJSON_Duplicate(member, true));
  TbValue *pairs = write_ignored_pairs(&world->layers);
  if (pairs->child || tb_json_member(settings, "ignore"))
    tb_json_put(settings, "ignore", pairs);
  else
    tb_value_free(pairs);
  return tb_world_write_json(world, path, settings);
}
