// Inside a prefab's file, an id that the file itself defines means that part of the instance.
#include "scene/reader.h"

#include <string.h>

// `id` may go on into a nested prefab, as in "arm/hand".
static bool defines(const TbValue *definition, const char *id) {
  tb_json_each (child, tb_json_member(definition, "children")) {
    const char *own = tb_value_text(tb_json_member(child, "id"));
    size_t length = own ? strlen(own) : 0;
    if ((own && strncmp(own, id, length) == 0 && (id[length] == '\0' || id[length] == '/')) ||
        defines(child, id))
      return true;
  }
  return false;
}

static void localize_id(TbWorld *world, TbScope scope, TbValue *value) {
  const char *id = tb_value_text(value), *root = tb_value_text(tb_json_member(scope.prefab, "id"));
  bool is_root = id && root && strcmp(id, root) == 0;
  if (!is_root && !(id && defines(scope.prefab, id))) return;
  TbText full = {0};
  tb_text_append(&full, "%s%s%s", tb_entity_id(world, tb_record(world, scope.slot)->entity),
                 is_root ? "" : "/", is_root ? "" : id);
  tb_json_respell(value, full.items);
  tb_array_free(&full);
}

static void localize_within(TbWorld *world, TbScope scope, TbValue *value) {
  localize_id(world, scope, tb_json_member(value, TB_ENTITY_KEY));
  tb_json_each (item, value) localize_within(world, scope, item);
}

TbValue *tb_localize_fields(TbWorld *world, TbScope scope, TbTrait trait, const TbValue *fields) {
  TbValue *copy = NULL;
  tb_each_field (field, trait) {
    if ((field->type != TB_FIELD_ENTITY && field->type != TB_FIELD_DATA) ||
        !tb_json_member(fields, field->name))
      continue;
    if (!copy) copy = cJSON_Duplicate(fields, true);
    localize_id(world, scope, tb_json_member(copy, field->name));
    localize_within(world, scope, tb_json_member(copy, field->name));
  }
  return copy;
}
