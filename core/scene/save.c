// The current state as a scene: creation order, and no field that is derived or at its default.
#include "scene/state.h"
#include "tumble/scene.h"
#include "world/hierarchy.h"

#include <string.h>

static TbValue *write_trait(TbTrait trait, const void *data) {
  TbJoint joint;
  if (trait == TB_JOINT_2D || trait == TB_JOINT_3D) {
    joint = tb_joint_as_saved(data);
    data = &joint;
  }
  TbValue *fields = cJSON_CreateObject();
  tb_each_field (field, trait) {
    if ((!field->read_only || field->is_kept) && !tb_field_is_default(field, data))
      cJSON_AddItemToObject(fields, field->name, tb_field_to_value(field, data));
  }
  return fields;
}

static void note_mention(const char *text, TbMap *mentioned) {
  if (text && text[0] == '#' && tb_map_get_name(mentioned, text) == TB_NONE)
    tb_map_put_name(mentioned, text, 0);
}

static void note_mentions(const TbValue *value, TbMap *mentioned) {
  note_mention(tb_value_text(value), mentioned);
  tb_json_each (item, value) note_mentions(item, mentioned);
}

// The parts of a prefab or a map are named after its entity, as in "#3/lid".
static void note_owner(const TbWorld *world, const char *id, TbMap *mentioned) {
  const char *slash = id && id[0] == '#' ? strchr(id, '/') : NULL;
  if (!slash) return;
  TbText name = {0};
  tb_text_append(&name, "%.*s", (int)(slash - id), id);
  TbEntity owner = tb_world_find(world, name.items);
  if (owner) note_mention(tb_record(world, tb_slot_of(owner))->id, mentioned);
  tb_array_free(&name);
}

// A generated id is worth saving only if something refers to it.
static TbMap find_mentions(const TbWorld *world) {
  TbMap mentioned = {0};
  tb_array_each (record, &world->records) {
    if (record->entity) note_owner(world, record->id, &mentioned);
    for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
      if (!tb_record_trait(record, trait)) continue;
      tb_each_field (field, trait) {
        if (field->type == TB_FIELD_ENTITY)
          note_mention(tb_field_text(field, tb_record_trait(record, trait)), &mentioned);
        if (field->type == TB_FIELD_DATA)
          note_mentions(*(TbValue **)tb_field_place(field, tb_record_trait(record, trait)), &mentioned);
      }
    }
  }
  return mentioned;
}

static TbValue *write_entity(const TbWorld *world, int slot, const TbMap *mentioned) {
  const TbRecord *record = tb_record(world, slot);
  TbValue *entity = cJSON_CreateObject();
  if (record->id && (!record->id_is_generated || tb_map_get_name(mentioned, record->id) != TB_NONE))
    cJSON_AddStringToObject(entity, "id", record->id);
  TbValue *tags = record->tags.count ? cJSON_AddArrayToObject(entity, "tags") : NULL;
  tb_array_each (tag, &record->tags)
    cJSON_AddItemToArray(tags, cJSON_CreateString(world->tags.items[*tag].name));
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
    if (!tb_record_trait(record, trait)) continue;
    TbValue *fields = write_trait(trait, tb_record_trait(record, trait));
    if (trait != TB_TRANSFORM || fields->child)
      cJSON_AddItemToObject(entity, tb_trait_name(trait), fields);
    else
      tb_value_free(fields);
  }
  if (record->extensions)
    cJSON_AddItemToObject(entity, "extensions", cJSON_Duplicate(record->extensions, true));
  TbValue *children = record->first_child != TB_NONE ? cJSON_AddArrayToObject(entity, "children") : NULL;
  tb_each_child (child, world, slot) cJSON_AddItemToArray(children, write_entity(world, child, mentioned));
  return entity;
}

static TbValue *write_entities(const TbWorld *world, const TbValue *state) {
  TbValue *entities = cJSON_CreateArray();
  TbMap mentioned = find_mentions(world);
  note_mentions(state, &mentioned);
  tb_array_each (entry, &world->with_trait[TB_TRANSFORM].entries) {
    int slot = tb_slot_of(entry->entity);
    if (entry->entity && tb_record(world, slot)->parent == TB_NONE)
      cJSON_AddItemToArray(entities, write_entity(world, slot, &mentioned));
  }
  tb_map_free(&mentioned);
  return entities;
}

TbValue *tb_scene_describe(TbWorld *world) { return write_entities(world, NULL); }

bool tb_scene_save(TbWorld *world, const char *path) {
  TbValue *scene = cJSON_CreateObject(), *state = tb_state_describe(world);
  cJSON_AddNumberToObject(scene, "version", TB_FORMAT_VERSION);
  cJSON_AddItemToObject(scene, "entities", write_entities(world, state));
  if (state) cJSON_AddItemToObject(scene, "state", state);
  if (world->scene_extensions)
    cJSON_AddItemToObject(scene, "extensions", cJSON_Duplicate(world->scene_extensions, true));
  return tb_world_write_json(world, path, scene);
}

bool tb_world_write_json(TbWorld *world, const char *path, TbValue *value) {
  TbText full = {0};
  if (tb_path_is_absolute(path))
    tb_text_append(&full, "%s", path);
  else
    tb_text_append(&full, "%s/%s", world->root, path);
  TbText *why = tb_world_new_error(world);
  tb_text_append(why, "%s: ", full.items);
  bool written = tb_json_write(full.items, value, why);
  tb_array_free(&full);
  tb_value_free(value);
  return written;
}
