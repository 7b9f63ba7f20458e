#include "tumble/scrutiny.h"

#include "scene/reader.h"

// An object of reasons by text, for each kind.
typedef TbValue *Objections;

static void release(void *annex) { tb_value_free(*(Objections *)annex); }

static const TbAnnexType OBJECTIONS = {.size = sizeof(Objections), .release = release};

void tb_world_scrutinize(TbWorld *world) {
  world->is_scrutinized = true;
  world->allows_missing_files = false;
}

void tb_world_object_to(TbWorld *world, const char *kind, const char *text, const char *reason) {
  Objections *all = tb_world_annex(world, &OBJECTIONS);
  if (!*all) *all = cJSON_CreateObject();
  TbValue *reasons = tb_json_member(*all, kind);
  tb_json_put(reasons ? reasons : cJSON_AddObjectToObject(*all, kind), text, cJSON_CreateString(reason));
}

static bool passes(const TbValue *reasons, const TbValue *value, TbText *why) {
  const char *text = tb_value_text(value);
  const char *reason = text ? tb_value_text(tb_json_member(reasons, text)) : NULL;
  return !reason || tb_text_refuse(why, "%s", reason);
}

static bool entities_pass(const TbValue *reasons, const TbValue *data, TbText *why) {
  tb_json_each (item, data) {
    if (!entities_pass(reasons, item, why)) return false;
  }
  return passes(reasons, tb_json_member(data, TB_ENTITY_KEY), why);
}

bool tb_passes_scrutiny(TbWorld *world, const TbField *field, const TbValue *value, TbText *why) {
  const TbValue *all = *(Objections *)tb_world_annex(world, &OBJECTIONS);
  const char *kind = field->type == TB_FIELD_ENTITY ? "entity" : field->names;
  return entities_pass(tb_json_member(all, "entity"), value, why) &&
         (!kind || passes(tb_json_member(all, kind), value, why));
}
