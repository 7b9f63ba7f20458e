// Definitions become entities. They are built in the world itself and destroyed again if anything was
// wrong; physics only looks later, so it never sees the failed ones.
#include "scene/models.h"
#include "scene/prefabs.h"
#include "scene/sheets.h"
#include "scene/state.h"
#include "tumble/scene.h"
#include "world/hierarchy.h"

typedef struct Loader {
  TbReader reader;
  TbPrefabs prefabs;
} Loader;

// What the definitions that override this one have settled already.
typedef struct Overrides {
  bool children;
} Overrides;

#define NO_SCOPE ((TbScope){NULL, TB_NONE})

static int read_entity(Loader *loader, const TbValue *definition, int parent, TbScope scope);
static void read_definition(Loader *loader, const TbValue *definition, int slot, TbScope scope,
                            Overrides overrides);

static void read_prefab(Loader *loader, const TbValue *value, int slot, Overrides overrides) {
  const char *path = tb_reader_want_text(&loader->reader, value);
  const TbPrefab *prefab = path ? tb_prefabs_find(&loader->prefabs, path) : NULL;
  if (!prefab) return;
  int mark = tb_reader_enter_file(&loader->reader, prefab->path, prefab->definition);
  read_definition(loader, prefab->definition, slot, (TbScope){prefab->definition, slot}, overrides);
  tb_reader_leave(&loader->reader, mark);
}

// An id below the root of a prefab gets its instance's id before it, so that the prefab can be used twice.
static void read_id(Loader *loader, const TbValue *value, int slot, TbScope scope) {
  TbReader *reader = &loader->reader;
  TbWorld *world = reader->world;
  const char *id = tb_reader_want_text(reader, value);
  if (!id || tb_record(world, slot)->id) return;
  TbText full = {0};
  if (*id && scope.prefab && scope.slot != slot)
    tb_text_append(&full, "%s/", tb_entity_id(world, tb_record(world, scope.slot)->entity));
  tb_text_append(&full, "%s", id);
  if (!tb_record_name(world, slot, tb_text_get(&full), &reader->why)) tb_reader_report(reader);
  tb_array_free(&full);
}

static void read_tags(TbReader *reader, const TbValue *tags, int slot) {
  if (!tb_reader_want_list(reader, tags)) return;
  tb_record_clear_tags(reader->world, slot);
  int index = 0;
  tb_json_each (tag, tags) {
    int mark = tb_reader_enter_index(reader, index++);
    const char *name = tb_reader_want_text(reader, tag);
    if (name) tb_entity_set_tag(reader->world, tb_record(reader->world, slot)->entity, name, true);
    tb_reader_leave(reader, mark);
  }
}

// For an entity that is complete, with all that is below it.
static void check_rules(TbReader *reader, int slot) {
  if (!tb_record_check_shapes(reader->world, slot, tb_record(reader->world, slot)->parent, &reader->why))
    tb_reader_report(reader);
}

// `made` is given for a scene's own list, and gets the entities that are made.
static void read_entities(Loader *loader, const TbValue *list, int parent, TbScope scope, TbInts *made) {
  if (!tb_reader_want_list(&loader->reader, list)) return;
  int index = 0;
  tb_json_each (definition, list) {
    int mark = tb_reader_enter_index(&loader->reader, index++);
    int slot = read_entity(loader, definition, parent, scope);
    if (made && slot != TB_NONE) {
      tb_array_push(made, slot);
      check_rules(&loader->reader, slot);
    }
    tb_reader_leave(&loader->reader, mark);
  }
}

static void read_trait(TbReader *reader, TbTrait trait, const TbValue *fields, int slot, TbScope scope) {
  void *data = tb_record_trait(tb_record(reader->world, slot), trait);
  if (!data) data = tb_record_add_trait(reader->world, slot, trait, &reader->why);
  TbValue *localized = scope.prefab ? tb_localize_fields(reader->world, scope, trait, fields) : NULL;
  if (data)
    tb_read_fields(reader, trait, data, localized ? localized : fields);
  else
    tb_reader_report(reader);
  tb_value_free(localized);
}

// The keys of an entity: the traits, then these.
enum { KEY_ID = TB_TRAIT_COUNT, KEY_PREFAB, KEY_TAGS, KEY_EXTENSIONS, KEY_CHILDREN, KEY_COUNT };

static void read_definition(Loader *loader, const TbValue *definition, int slot, TbScope scope,
                            Overrides overrides) {
  TbReader *reader = &loader->reader;
  const char *keys[KEY_COUNT] = {[KEY_ID] = "id", "prefab", "tags", "extensions", "children"};
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) keys[trait] = tb_trait_name(trait);

  // The id comes first, as a prefab's children are named after it, and then the prefab, to be overridden.
  const TbValue *id = tb_json_member(definition, "id"), *prefab = tb_json_member(definition, "prefab");
  int mark = tb_reader_enter_key(reader, "id");
  if (id) read_id(loader, id, slot, scope);
  tb_reader_leave(reader, mark);
  if (prefab) {
    tb_reader_enter_key(reader, "prefab");
    read_prefab(loader, prefab, slot,
                (Overrides){overrides.children || tb_json_member(definition, "children")});
    tb_reader_leave(reader, mark);
  }

  tb_json_each (member, definition) {
    tb_reader_enter_key(reader, member->string);
    int key = tb_reader_want_name(reader, "trait", member->string, keys, KEY_COUNT);
    if (key != TB_NONE && key < TB_TRAIT_COUNT) read_trait(reader, (TbTrait)key, member, slot, scope);
    if (key == KEY_TAGS) read_tags(reader, member, slot);
    if (key == KEY_CHILDREN && !overrides.children) read_entities(loader, member, slot, scope, NULL);
    if (key == KEY_EXTENSIONS)
      tb_json_store(reader->pools, &tb_record(reader->world, slot)->extensions, member);
    tb_reader_leave(reader, mark);
  }
}

static int read_entity(Loader *loader, const TbValue *definition, int parent, TbScope scope) {
  TbReader *reader = &loader->reader;
  if (!tb_reader_want_object(reader, definition)) return TB_NONE;
  int slot = tb_record_create(reader->world, parent, &reader->why);
  if (slot == TB_NONE) {
    tb_reader_report(reader);
    return TB_NONE;
  }
  int faults_before = reader->fault_count;
  read_definition(loader, definition, slot, scope, (Overrides){0});
  tb_check_track_targets(reader, slot);
  for (TbTrait trait = TB_COLLIDER_2D; trait <= TB_COLLIDER_3D; trait++)
    tb_check_sizes(reader, trait, tb_record_trait(tb_record(reader->world, slot), trait));
  if (reader->fault_count == faults_before) tb_bind_sprite(reader, slot);
  if (reader->fault_count == faults_before) tb_bind_model(reader, slot);
  return slot;
}

// Keeps the entities that were made only if nothing was wrong.
static bool finish(Loader *loader, const int *made, int count, uint64_t last_serial) {
  TbWorld *world = loader->reader.world;
  if (loader->reader.fault_count > 0 && !world->is_scrutinized) {
    while (count > 0) tb_entity_destroy(world, tb_record(world, made[--count])->entity);
    world->last_serial = last_serial;
  }
  tb_prefabs_release(&loader->prefabs);
  return tb_reader_end(&loader->reader);
}

static void list_subtree(const TbWorld *world, int slot, TbValue *list) {
  cJSON_AddItemToArray(list, cJSON_CreateNumber((double)tb_record(world, slot)->entity));
  tb_each_child (child, world, slot) list_subtree(world, child, list);
}

// So that an edit to a prefab can reach this instance.
static void keep_origin(TbWorld *world, int slot, const TbValue *definition) {
  TbValue *origin = cJSON_CreateObject();
  cJSON_AddItemToObject(origin, "definition", cJSON_Duplicate(definition, true));
  list_subtree(world, slot, cJSON_AddArrayToObject(origin, "made"));
  tb_json_store(world->pools, &tb_record(world, slot)->origin, origin);
  tb_value_free(origin);
}

const TbValue *tb_entity_origin(const TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  return slot == TB_NONE ? NULL : tb_record(world, slot)->origin;
}

TbEntity tb_scene_spawn(TbWorld *world, const TbValue *definition, TbEntity parent) {
  int parent_slot = parent ? tb_world_require(world, parent) : TB_NONE;
  if (parent && parent_slot == TB_NONE) return TB_NO_ENTITY;
  const char *id = tb_value_text(tb_json_member(definition, "id"));
  Loader loader = {.reader = tb_reader_begin_for(world, "spawn", id)};
  uint64_t last_serial = world->last_serial;
  int slot = tb_prefabs_gather(&loader.prefabs, &loader.reader, definition)
                 ? read_entity(&loader, definition, parent_slot, NO_SCOPE)
                 : TB_NONE;
  if (slot != TB_NONE) check_rules(&loader.reader, slot);
  if (slot != TB_NONE) tb_bind_model_trait(&loader.reader, slot, TB_MODEL_NODE);
  if (slot != TB_NONE && loader.prefabs.by_path.all.count > 0) keep_origin(world, slot, definition);
  return finish(&loader, &slot, slot != TB_NONE, last_serial) ? tb_record(world, slot)->entity : TB_NO_ENTITY;
}

static void read_scene(Loader *loader, const TbValue *scene, TbInts *made) {
  static const char *const keys[] = {"entities", "state", "extensions", "version"};
  TbReader *reader = &loader->reader;
  if (!tb_reader_want_object(reader, scene) || !tb_reader_want_version(reader, scene)) return;
  tb_json_each (member, scene) {
    int mark = tb_reader_enter_key(reader, member->string);
    int key = tb_reader_want_name(reader, "key", member->string, keys, TB_COUNT(keys));
    if (key == 0 && tb_prefabs_gather(&loader->prefabs, reader, member))
      read_entities(loader, member, TB_NONE, NO_SCOPE, made);
    if (key == 1) tb_state_check(reader, member);
    tb_reader_leave(reader, mark);
  }
  if (!tb_json_member(scene, "entities")) tb_reader_fault(reader, "a scene needs a list of \"entities\"");
}

bool tb_scene_load(TbWorld *world, const char *path) {
  Loader loader = {.reader = tb_reader_begin(world, NULL)};
  uint64_t last_serial = world->last_serial;
  TbInts made = {0};
  TbValue *scene = tb_reader_open(&loader.reader, path);
  tb_reader_enter_file(&loader.reader, path, scene);
  if (scene) read_scene(&loader, scene, &made);
  bool loaded = finish(&loader, made.items, made.count, last_serial);
  const TbValue *extensions = tb_json_member(scene, "extensions");
  if (loaded && extensions) tb_json_store(world->pools, &world->scene_extensions, extensions);
  if (loaded && tb_json_member(scene, "state")) tb_state_restore(world, tb_json_member(scene, "state"));
  tb_value_free(scene);
  tb_array_free(&made);
  return loaded;
}
