// Entities in creation order, with their handles, and the vacant slots from which later handles will come.
#include "scene/saved/parts.h"
#include "world/hierarchy.h"

#include <string.h>

// Left out: `dirty`, which is 0 by now, and `birth`, which belongs to the process.
TB_SAVED_STRUCT(TbRecord, 168);

// One that is the last plus 1 is left out, as most are.
static void save_identity(TbWriter *writer, const TbRecord *record, uint64_t last_serial) {
  tb_write_number(writer, "handle", (double)record->entity);
  if (record->serial != last_serial + 1) tb_write_number(writer, "serial", (double)record->serial);
  if (record->id) tb_write_text(writer, record->id_is_generated ? "generatedId" : "id", record->id);
}

static void save_contents(TbWriter *writer, const TbWorld *world, int slot) {
  const TbRecord *record = tb_record(world, slot);
  int mark = tb_write_begin(writer, "tags", '[');
  tb_array_each (tag, &record->tags) tb_write_text(writer, NULL, world->tags.items[*tag].name);
  tb_write_end_or_drop(writer, ']', mark);
  mark = tb_write_begin(writer, "children", '[');
  tb_each_child (child, world, slot) tb_write_number(writer, NULL, child);
  tb_write_end_or_drop(writer, ']', mark);
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
    if (!tb_record_trait(record, trait)) continue;
    tb_write_begin(writer, tb_trait_name(trait), '{');
    tb_save_trait(writer, world, trait, tb_record_trait(record, trait));
    tb_write_end(writer, '}');
  }
  tb_write_value(writer, "extensions", record->extensions);
  tb_write_value(writer, "origin", record->origin);
}

void tb_save_entities(TbWriter *writer, const TbWorld *world) {
  uint64_t last_serial = 0;
  tb_write_begin(writer, "entities", '[');
  tb_array_each (entry, &world->with_trait[TB_TRANSFORM].entries) {
    if (!entry->entity) continue;
    tb_write_begin(writer, NULL, '{');
    save_identity(writer, tb_record(world, tb_slot_of(entry->entity)), last_serial);
    save_contents(writer, world, tb_slot_of(entry->entity));
    tb_write_end(writer, '}');
    last_serial = entry->serial;
  }
  tb_write_end(writer, ']');
}

// Each is the handle that the slot last had.
void tb_save_vacancies(TbWriter *writer, const TbWorld *world) {
  int mark = tb_write_begin(writer, "vacant", '[');
  tb_array_each (slot, &world->records.vacant) {
    TbEntity handle = (TbEntity)tb_record(world, *slot)->generation << TB_SLOT_BITS | (TbEntity)*slot;
    tb_write_number(writer, NULL, (double)handle);
  }
  tb_write_end_or_drop(writer, ']', mark);
}

typedef struct Kinship {
  int parent, child;
} Kinship;

typedef struct Census {
  int most_slots; // that a text of this length can fill
  TB_ARRAY(Kinship) kinships;
} Census;

// Gives the handle's slot its generation, and returns it. TB_NONE after a fault.
static int claim_slot(TbLoading *loading, const Census *census, const TbValue *object, const char *key) {
  TbWorld *world = loading->world;
  TbEntity handle = (TbEntity)tb_read_integer(loading, object, key, TB_MAX_ENTITIES, TB_MAX_WHOLE);
  int slot = tb_slot_of(handle);
  if (!tb_require(loading, slot < census->most_slots, key, "has a slot past the last")) return TB_NONE;
  while (world->records.count <= slot)
    tb_pooled_push(world->pools, &world->records, (TbRecord){.other_traits = tb_no_traits});
  TbRecord *record = tb_record(world, slot);
  if (!tb_require(loading, record->generation == 0, key, "has a slot that is taken")) return TB_NONE;
  record->generation = (uint32_t)(handle >> TB_SLOT_BITS);
  return slot;
}

// The world is made to look as it did just before this entity was created.
static int create(TbLoading *loading, const Census *census, const TbValue *item) {
  TbWorld *world = loading->world;
  double serial = (double)world->last_serial + 1;
  if (tb_json_member(item, "serial")) serial = tb_read_integer(loading, item, "serial", serial, TB_MAX_WHOLE);
  int slot = claim_slot(loading, census, item, "handle");
  if (slot == TB_NONE) return TB_NONE;
  world->last_serial = (uint64_t)serial - 1;
  tb_record(world, slot)->generation--;
  tb_slots_release(world->pools, &world->records, slot);
  return tb_record_create(world, TB_NONE, &loading->reader.why);
}

static void load_id(TbLoading *loading, int slot, const TbValue *value) {
  TbRecord *record = tb_record(loading->world, slot);
  if (!tb_require(loading, cJSON_IsString(value) && !record->id, NULL, "must be the entity's one id")) return;
  if (!tb_record_name(loading->world, slot, value->valuestring, &loading->reader.why))
    tb_reader_report(&loading->reader);
  record->id_is_generated = strcmp(value->string, "id") != 0;
}

// Reloading takes the entities that it "made" for handles.
static void load_origin(TbLoading *loading, int slot, const TbValue *origin) {
  const TbValue *definition = tb_read_typed(loading, origin, "definition", TB_VALUE_OBJECT);
  tb_each_item(handle, loading, origin, "made") tb_read_integer(loading, handle, NULL, 1, TB_MAX_WHOLE);
  if (tb_require(loading, definition && tb_json_member(origin, "made"), NULL, "is not whole"))
    tb_json_store(loading->world->pools, &tb_record(loading->world, slot)->origin, origin);
}

static void load_trait(TbLoading *loading, int slot, const TbValue *fields) {
  TbWorld *world = loading->world;
  TbTrait trait = 0;
  while (trait < TB_TRAIT_COUNT && strcmp(tb_trait_name(trait), fields->string) != 0) trait++;
  if (trait == TB_TRAIT_COUNT) {
    tb_loading_warn(loading, "the trait %.80s is unknown, and is left out", fields->string);
    return;
  }
  void *data = trait == TB_TRANSFORM ? tb_record_trait(tb_record(world, slot), trait)
                                     : tb_record_add_trait(world, slot, trait, &loading->reader.why);
  if (data)
    tb_load_trait(loading, trait, data, fields);
  else
    tb_reader_report(&loading->reader);
}

static void load_member(TbLoading *loading, Census *census, int slot, const TbValue *value) {
  TbWorld *world = loading->world;
  const char *key = value->string;
  if (strcmp(key, "id") == 0 || strcmp(key, "generatedId") == 0) {
    load_id(loading, slot, value);
  } else if (strcmp(key, "tags") == 0) {
    tb_each_item(tag, loading, value, NULL) {
      if (tb_read_typed(loading, tag, NULL, TB_VALUE_STRING))
        tb_entity_set_tag(world, tb_record(world, slot)->entity, tag->valuestring, true);
    }
  } else if (strcmp(key, "children") == 0) {
    tb_each_item(child, loading, value, NULL) tb_array_push(
        &census->kinships, (Kinship){slot, tb_read_index(loading, child, NULL, census->most_slots)});
  } else if (strcmp(key, "extensions") == 0) {
    tb_json_store(world->pools, &tb_record(world, slot)->extensions, value);
  } else if (strcmp(key, "origin") == 0) {
    load_origin(loading, slot, value);
  } else if (strcmp(key, "handle") != 0 && strcmp(key, "serial") != 0) {
    load_trait(loading, slot, value);
  }
}

static void load_entity(TbLoading *loading, const TbValue *item, void *census) {
  int slot = create(loading, census, item);
  if (slot == TB_NONE) return;
  for (const TbValue *value = item->child; value && tb_loading_goes_on(loading); value = value->next) {
    int mark = tb_reader_enter_key(&loading->reader, value->string);
    load_member(loading, census, slot, value);
    tb_reader_leave(&loading->reader, mark);
  }
  tb_load_finish_traits(loading, slot);
}

static void load_vacancies(TbLoading *loading, const Census *census, TbSlice slice) {
  TbWorld *world = loading->world;
  TbValue *list = tb_slice_parse(loading, slice, "vacant");
  int mark = tb_reader_enter_key(&loading->reader, "vacant");
  tb_each_item(handle, loading, list, NULL) {
    int slot = claim_slot(loading, census, handle, NULL);
    if (slot != TB_NONE) tb_slots_release(world->pools, &world->records, slot);
  }
  tb_require(loading, tb_slots_size(&world->records) == tb_world_count(world, TB_TRANSFORM), NULL,
             "lacks some of the slots that no entity has");
  tb_reader_leave(&loading->reader, mark);
  tb_value_free(list);
}

// `parents` is by slot. A circle has no top, and so is too deep.
static bool is_too_deep(const int *parents, int slot) {
  for (int depth = 0; depth < TB_MAX_DEPTH && slot != TB_NONE; depth++) slot = parents[slot];
  return slot != TB_NONE;
}

static void load_hierarchy(TbLoading *loading, const Census *census) {
  TbWorld *world = loading->world;
  if (!tb_loading_goes_on(loading)) return;
  int count = world->records.count, *parents = tb_alloc(((size_t)count + 1) * sizeof *parents);
  bool is_tree = true;
  for (int slot = 0; slot < count; slot++) parents[slot] = TB_NONE;
  tb_array_each (kin, &census->kinships) {
    is_tree &= kin->child < count && tb_record(world, kin->child)->entity && parents[kin->child] == TB_NONE;
    if (is_tree) parents[kin->child] = kin->parent;
  }
  for (int slot = 0; slot < count && is_tree; slot++) is_tree = !is_too_deep(parents, slot);
  free(parents);
  if (!tb_require(loading, is_tree, "entities", "their children do not make a tree")) return;
  tb_array_each (kin, &census->kinships) tb_hierarchy_attach(world, kin->child, kin->parent);
  for (int slot = 0; slot < count && tb_loading_goes_on(loading); slot++) {
    const TbRecord *record = tb_record(world, slot);
    if (record->entity && record->parent == TB_NONE &&
        !tb_record_check_shapes(world, slot, TB_NONE, &loading->reader.why))
      tb_reader_report(&loading->reader);
  }
}

void tb_load_entities(TbLoading *loading, TbSlice entities, TbSlice vacancies) {
  const int shortest_handle = 8; // in bytes, with its comma
  Census census = {.most_slots = (int)((entities.end - entities.start) + (vacancies.end - vacancies.start)) /
                                 shortest_handle};
  tb_require(loading, entities.start, "entities", "must be there");
  tb_slice_read_items(loading, entities, "entities", load_entity, &census);
  load_vacancies(loading, &census, vacancies);
  load_hierarchy(loading, &census);
  tb_array_free(&census.kinships);
}
