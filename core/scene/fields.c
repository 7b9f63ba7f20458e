// Fields to and from JSON values.
#include "base/path.h"
#include "features/models/names.h"
#include "scene/cell_text.h"
#include "scene/models.h"
#include "scene/sheets.h"
#include "tumble/scene.h"
#include "world/audit.h"

#include <stdio.h>
#include <string.h>

static bool wrong_kind(const char *wanted, const TbValue *value, TbText *why) {
  return tb_text_refuse(why, "must be %s, not %s", wanted, tb_json_kind(value));
}

static bool parse_choice(const TbField *field, const TbValue *value, double *index, TbText *why) {
  const char *names[32], *text = tb_value_text(value);
  int count = 0;
  for (; field->choices[count].name; count++) {
    names[count] = field->choices[count].name;
    *index = count;
    if (text && *text && tb_names_match(names[count], text)) return true;
  }
  if (text)
    tb_text_append(why, "cannot be \"%s\"", text);
  else
    wrong_kind("a string", value, why);
  tb_text_append_options(why, text ? text : "", names, count);
  return false;
}

bool tb_scalar_parse(const TbField *field, const TbValue *value, double *scalar, TbText *why) {
  if (field->type == TB_FIELD_CHOICE) return parse_choice(field, value, scalar, why);
  *scalar = tb_value_number(value);
  if (field->type == TB_FIELD_BOOL) return cJSON_IsBool(value) || wrong_kind("true or false", value, why);
  return tb_json_number(value, scalar) || tb_json_refuse_number(value, why);
}

static bool is_finite_throughout(const TbValue *value) {
  tb_json_each (item, value) {
    if (!is_finite_throughout(item)) return false;
  }
  return isfinite(tb_value_number(value));
}

// With `merge`, keys that `value` lacks keep what they had, as when an entity overrides its prefab.
static bool parse_data(TbPools *pools, const TbValue *value, bool merge, TbValue **data, TbText *why) {
  if (!tb_json_is_object(value)) return wrong_kind("an object", value, why);
  if (!is_finite_throughout(value))
    return tb_text_refuse(why, "cannot hold NaN or infinity, which JSON lacks");
  if (!merge || !*data) {
    tb_json_store(pools, data, value->child ? value : NULL);
    return true;
  }
  TbValue *merged = cJSON_Duplicate(*data, true);
  tb_json_each (member, value) tb_json_put(merged, member->string, cJSON_Duplicate(member, true));
  tb_json_store(pools, data, merged);
  tb_value_free(merged);
  return true;
}

static bool parse_text(TbWorld *world, TbPools *pools, const TbField *field, const char *text, void *data,
                       TbText *why) {
  bool is_path =
      field->type == TB_FIELD_FILE || field->type == TB_FIELD_IMAGE || field->type == TB_FIELD_MESH;
  char *path = is_path ? tb_path_tidy(text) : NULL;
  bool is_sound = tb_field_check_text(world, field, path ? path : text, why);
  if (is_sound) tb_field_store_text(pools, field, data, path ? path : text);
  free(path);
  return is_sound;
}

static bool parse(TbWorld *world, TbPools *pools, TbTrait trait, const TbField *field, const TbValue *value,
                  bool merge, void *data, TbText *why) {
  if (world->is_scrutinized && !tb_passes_scrutiny(world, field, value, why)) return false;
  if (tb_field_is_scalar(field)) {
    double scalar = 0;
    TbField given = *field;
    given.read_only &= !field->is_kept;
    if (!tb_scalar_parse(field, value, &scalar, why) ||
        !tb_field_check_scalar(world, trait, &given, scalar, why))
      return false;
    tb_field_store_scalar(field, data, scalar);
    if (trait == TB_JOINT_2D || trait == TB_JOINT_3D) tb_joint_note_write(data, field);
    return true;
  }
  if (field->read_only) return tb_text_refuse(why, "is read-only");
  if (field->type == TB_FIELD_COLOR) return tb_color_parse(value, tb_field_place(field, data), why);
  if (field->type == TB_FIELD_DATA) return parse_data(pools, value, merge, tb_field_place(field, data), why);
  if (field->type == TB_FIELD_CELLS) return tb_cells_parse(world, value, tb_field_place(field, data), why);
  if (tb_field_is_table(field)) return tb_table_parse(pools, field, value, tb_field_place(field, data), why);
  if (field->type == TB_FIELD_ENTITY && tb_json_member(value, TB_ENTITY_KEY))
    value = tb_json_member(value, TB_ENTITY_KEY);
  if (!cJSON_IsString(value)) return wrong_kind("a string", value, why);
  return parse_text(world, pools, field, value->valuestring, data, why);
}

bool tb_field_parse(TbWorld *world, TbTrait trait, const TbField *field, const TbValue *value, void *data,
                    TbText *why) {
  return parse(world, world->pools, trait, field, value, false, data, why);
}

static void explain_unknown_field(TbTrait trait, const char *name, TbText *why) {
  TB_ARRAY(const char *) names = {0};
  tb_each_field (field, trait) tb_array_push(&names, field->name);
  tb_text_append(why, "no such field");
  tb_text_append_options(why, name, names.items, names.count);
  tb_array_free(&names);
}

void tb_read_fields(TbReader *reader, TbTrait trait, void *data, const TbValue *fields) {
  if (!tb_reader_want_object(reader, fields)) return;
  tb_json_each (member, fields) {
    const TbField *field = tb_trait_field(trait, member->string);
    bool is_tracks = field && field->type == TB_FIELD_TRACKS;
    if (field && !is_tracks &&
        parse(reader->world, reader->pools, trait, field, member, true, data, &reader->why))
      continue;
    if (!field) explain_unknown_field(trait, member->string, &reader->why);
    int mark = tb_reader_enter_key(reader, member->string);
    if (is_tracks)
      tb_read_tracks(reader, member, tb_field_place(field, data));
    else
      tb_reader_report(reader);
    tb_reader_leave(reader, mark);
  }
}

void tb_check_sizes(TbReader *reader, TbTrait trait, const void *data) {
  const TbField *flat = data ? tb_trait_find_flat_size(trait, data, &reader->why) : NULL;
  if (!flat) return;
  int mark = tb_reader_enter_key(reader, tb_trait_name(trait));
  tb_reader_enter_key(reader, flat->name);
  tb_reader_report(reader);
  tb_reader_leave(reader, mark);
}

static TbValue *color_to_value(TbColor color) {
  char text[sizeof "#rrggbbaa"] = "";
  if (color.is_set) snprintf(text, sizeof text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
  if (color.a == 0xff) text[sizeof "#rrggbb" - 1] = '\0';
  return cJSON_CreateString(text);
}

TbValue *tb_field_to_value(const TbField *field, const void *data) {
  const void *place = tb_field_place(field, data);
  if (tb_field_is_text(field)) return cJSON_CreateString(tb_field_text(field, data));
  if (tb_field_is_table(field)) return tb_table_to_value(place);
  switch (field->type) {
  case TB_FIELD_BOOL: return cJSON_CreateBool(*(const bool *)place);
  case TB_FIELD_CHOICE: return cJSON_CreateString(field->choices[*(const int *)place].name);
  case TB_FIELD_COLOR: return color_to_value(*(const TbColor *)place);
  case TB_FIELD_CELLS: return tb_cells_to_value(place);
  case TB_FIELD_DATA:
    return *(TbValue *const *)place ? cJSON_Duplicate(*(TbValue *const *)place, true) : cJSON_CreateObject();
  case TB_FIELD_TRACKS:
    return *(TbValue *const *)place ? cJSON_Duplicate(*(TbValue *const *)place, true) : cJSON_CreateArray();
  default: return cJSON_CreateNumber(tb_field_scalar(field, data));
  }
}

static void *require_trait(TbWorld *world, TbEntity entity, TbTrait trait) {
  int slot = tb_world_require(world, entity);
  return slot == TB_NONE ? NULL : tb_record_require_trait(world, slot, trait);
}

TbValue *tb_entity_get(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field) {
  const void *data = require_trait(world, entity, trait);
  return data ? tb_field_to_value(field, data) : NULL;
}

static bool set_tracks(TbWorld *world, TbEntity entity, const TbValue *list, TbTracks *tracks) {
  TbReader reader = tb_reader_begin_for(world, "entity", tb_entity_id(world, entity));
  tb_reader_enter_key(&reader, "Animator");
  tb_reader_enter_key(&reader, "tracks");
  tb_read_tracks(&reader, list, tracks);
  return tb_reader_end(&reader);
}

static bool set_sprite_field(TbWorld *world, int slot, const TbField *field, const TbValue *value) {
  TbSpriteAnimator draft = {0};
  bool is_set =
      parse(world, world->pools, TB_SPRITE_ANIMATOR, field, value, false, &draft, tb_world_new_error(world))
          ? tb_sprite_set(world, slot, field, &draft)
          : tb_record_blame(world, slot, TB_SPRITE_ANIMATOR, field);
  tb_field_release(world->pools, field, &draft);
  return is_set;
}

static bool set_field(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field, void *data,
                      const TbValue *value) {
  if (field->type == TB_FIELD_TRACKS) return set_tracks(world, entity, value, tb_field_place(field, data));
  int slot = tb_slot_of(entity);
  if (trait == TB_SPRITE_ANIMATOR && !tb_field_is_scalar(field))
    return set_sprite_field(world, slot, field, value);
  if (tb_field_names_model_part(field)) return tb_model_set_field(world, slot, trait, field, value);
  // A definition may have a number in quotes. In a script's assignment it is more likely a slip.
  bool is_number =
      tb_field_is_scalar(field) && field->type != TB_FIELD_CHOICE && field->type != TB_FIELD_BOOL;
  if (is_number && cJSON_IsString(value))
    return wrong_kind("a number", value, tb_world_new_error(world)) ||
           tb_record_blame(world, slot, trait, field);
  double scalar = 0;
  if (tb_field_is_scalar(field) && tb_scalar_parse(field, value, &scalar, tb_world_new_error(world)))
    return tb_record_set_scalar(world, slot, trait, field, scalar);
  if (!parse(world, world->pools, trait, field, value, false, data, tb_world_new_error(world)))
    return tb_record_blame(world, slot, trait, field);
  tb_world_mark(world, slot, field->invalidates);
  return true;
}

bool tb_entity_set(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field,
                   const TbValue *value) {
  void *data = require_trait(world, entity, trait);
  if (!data) return false;
  // A scalar's own write is noted.
  if (tb_field_is_scalar(field)) return set_field(world, entity, trait, field, data, value);
  tb_audit_bracket(world, tb_slot_of(entity), trait, field, -1);
  bool is_set = set_field(world, entity, trait, field, data, value);
  tb_audit_bracket(world, tb_slot_of(entity), trait, field, 1);
  return is_set;
}

// `slot` is TB_NONE for a trait that belongs to no entity.
static bool read_trait(TbReader reader, int slot, TbTrait trait, void *data, const TbValue *fields) {
  int mark = tb_reader_enter_key(&reader, tb_trait_name(trait));
  tb_read_fields(&reader, trait, data, fields);
  tb_reader_leave(&reader, mark);
  tb_check_sizes(&reader, trait, data);
  if (trait == TB_SPRITE_ANIMATOR && slot != TB_NONE && reader.fault_count == 0)
    tb_bind_sprite(&reader, slot);
  if (slot != TB_NONE && reader.fault_count == 0) tb_bind_model_trait(&reader, slot, trait);
  return tb_reader_end(&reader);
}

bool tb_entity_add(TbWorld *world, TbEntity entity, TbTrait trait, const TbValue *fields) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return false;
  void *data = tb_record_add_trait(world, slot, trait, tb_world_new_error(world));
  if (!data) return tb_record_blame(world, slot, trait, NULL);
  bool read = !fields || read_trait(tb_reader_begin_for(world, "entity", tb_entity_id(world, entity)), slot,
                                    trait, data, fields);
  if (!read) tb_record_remove_trait(world, slot, trait);
  return read && tb_record_keep_trait(world, slot, trait);
}

void *tb_trait_parse(TbWorld *world, TbTrait trait, const TbValue *fields) {
  void *data = tb_trait_create(NULL, trait);
  TbReader reader = tb_reader_begin(world, "the shape");
  reader.pools = NULL;
  if (read_trait(reader, TB_NONE, trait, data, fields)) return data;
  tb_trait_free(trait, data);
  return NULL;
}
