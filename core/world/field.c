// What each type of field accepts, and how it is stored.
#include "world/trait.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/pooled_json.h"
#include "world/cells.h"

double tb_field_scalar(const TbField *field, const void *data) {
  const void *place = tb_field_place(field, data);
  switch (field->type) {
  case TB_FIELD_BITS: return *(const uint32_t *)place;
  case TB_FIELD_BOOL: return *(const bool *)place;
  case TB_FIELD_CHOICE: return *(const int *)place;
  default: return *(const double *)place;
  }
}

void tb_field_store_scalar(const TbField *field, void *data, double value) {
  void *place = tb_field_place(field, data);
  switch (field->type) {
  // LuaJIT's bit operations give signed results.
  case TB_FIELD_BITS: *(uint32_t *)place = (uint32_t)(int64_t)value; break;
  case TB_FIELD_BOOL: *(bool *)place = value != 0; break;
  case TB_FIELD_CHOICE: *(int *)place = (int)value; break;
  default: *(double *)place = value;
  }
}

const char *tb_field_text(const TbField *field, const void *data) {
  const char *text = *(char **)tb_field_place(field, data);
  return text ? text : "";
}

// A default is not copied for each entity: the field points at the schema's own.
void tb_field_store_text(TbPools *pools, const TbField *field, void *data, const char *text) {
  char **place = tb_field_place(field, data), *old = *place;
  *place = !*text ? NULL : text == field->initial_text ? (char *)text : tb_pools_copy_text(pools, text);
  if (old != field->initial_text) tb_pools_give_back_text(pools, old);
}

bool tb_check_capability(const TbWorld *world, TbTrait trait, uint32_t needs, TbText *why) {
  if (!needs) return true;
  int provider = tb_trait_schema(trait)->dimensions - 2;
  return (world->providers[provider].capabilities & needs) ||
         tb_text_refuse(why, "needs the capability \"%s\", which the provider \"%s\" lacks",
                        tb_capability_name((TbCapability)needs), world->providers[provider].name);
}

static bool check_choice(const TbWorld *world, TbTrait trait, const TbField *field, double index,
                         TbText *why) {
  for (int i = 0; field->choices[i].name; i++)
    if (i == index && *field->choices[i].name)
      return tb_check_capability(world, trait, field->choices[i].needs, why);
  return tb_text_refuse(why, "has no choice number %g", index);
}

static bool check_range(const TbField *field, double value, TbText *why) {
  if (isnan(value)) return tb_text_refuse(why, "must be a number, not NaN (look for 0/0 or the like)");
  if (value == 0 && field->may_be_zero) return true;
  if (value < field->min || value > field->max)
    return tb_text_refuse(why, "must be from %.10g to %.10g, not %.10g", field->min, field->max, value);
  return field->type == TB_FIELD_NUMBER || value == floor(value) ||
         tb_text_refuse(why, "must be a whole number, not %.10g", value);
}

bool tb_field_check_scalar(const TbWorld *world, TbTrait trait, const TbField *field, double value,
                           TbText *why) {
  if (field->read_only) return tb_text_refuse(why, "is read-only: the simulation sets it");
  if (!tb_field_is_scalar(field)) return tb_text_refuse(why, "does not take a number");
  if (field->type == TB_FIELD_CHOICE) return check_choice(world, trait, field, value, why);
  if (field->type != TB_FIELD_BOOL && !check_range(field, value, why)) return false;
  return value == field->initial || tb_check_capability(world, trait, field->needs, why);
}

bool tb_field_check_text(TbWorld *world, const TbField *field, const char *text, TbText *why) {
  if (!*text) return true;
  if (field->type == TB_FIELD_LAYER) return tb_layers_find(&world->layers, text, why) != TB_NONE;
  if (field->type == TB_FIELD_MESH) return tb_world_load_mesh(world, text, why) != NULL;
  if (field->type == TB_FIELD_IMAGE) return tb_world_load_image(world, text, why) != NULL;
  return field->type != TB_FIELD_FILE || world->allows_missing_files || tb_world_check_data(world, text, why);
}

bool tb_field_is_default(const TbField *field, const void *data) {
  const void *place = tb_field_place(field, data);
  if (tb_field_is_scalar(field)) return tb_field_scalar(field, data) == field->initial;
  if (tb_field_is_text(field))
    return strcmp(tb_field_text(field, data), field->initial_text ? field->initial_text : "") == 0;
  if (tb_field_is_table(field)) return ((const TbTable *)place)->rows == 0;
  if (field->type == TB_FIELD_CELLS) return ((const TbCells *)place)->count == 0;
  return field->type == TB_FIELD_COLOR ? !((const TbColor *)place)->is_set : !*(TbValue *const *)place;
}

uint64_t tb_field_hash(uint64_t hash, const TbField *field, const void *data) {
  const void *place = tb_field_place(field, data);
  if (tb_field_is_scalar(field)) return tb_hash_number(hash, tb_field_scalar(field, data));
  if (tb_field_is_text(field)) return tb_hash_text(hash, tb_field_text(field, data));
  if (field->type == TB_FIELD_DATA || field->type == TB_FIELD_TRACKS)
    return tb_json_hash(hash, *(TbValue *const *)place);
  if (tb_field_is_table(field)) return tb_hash_table(hash, place);
  if (field->type == TB_FIELD_CELLS) return tb_hash_bits(hash, tb_cells_digest(place));
  const TbColor *color = place;
  return tb_hash_bits(tb_hash_vec3(hash, tb_vec3(color->r, color->g, color->b)),
                      2U * color->a + color->is_set);
}

void tb_tracks_release(TbPools *pools, TbTracks *tracks) {
  tb_array_each (track, tracks)
    tb_pools_give_back(pools, track->keys, (size_t)track->key_count * sizeof(TbKey));
  tb_pools_give_back(pools, tracks->items, (size_t)tracks->count * sizeof(TbTrack));
  tb_json_store(pools, &tracks->source, NULL);
}

static size_t size_of(const TbTable *table) {
  return (size_t)table->rows * (size_t)table->columns * sizeof(double);
}

void tb_table_store(TbPools *pools, TbTable *place, TbTable table) {
  table.numbers = tb_pools_copy(pools, table.numbers, size_of(&table));
  tb_pools_give_back(pools, place->numbers, size_of(place));
  *place = table;
}

void tb_field_release(TbPools *pools, const TbField *field, void *data) {
  void *place = tb_field_place(field, data);
  if (field->type == TB_FIELD_TRACKS) tb_tracks_release(pools, place);
  if (field->type == TB_FIELD_CELLS) tb_cells_clear(place);
  if (tb_field_is_text(field)) tb_field_store_text(pools, field, data, "");
  if (tb_field_is_table(field)) tb_table_store(pools, place, (TbTable){0});
  if (field->type == TB_FIELD_DATA) tb_json_store(pools, (TbValue **)place, NULL);
}
