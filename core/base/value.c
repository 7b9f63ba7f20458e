#include "base/json.h"

TbValue *tb_value_create(TbValueType type, double number, const char *text) {
  switch (type) {
  case TB_VALUE_BOOL: return cJSON_CreateBool(number != 0);
  case TB_VALUE_NUMBER: return cJSON_CreateNumber(number);
  case TB_VALUE_STRING: return cJSON_CreateString(text ? text : "");
  case TB_VALUE_ARRAY: return cJSON_CreateArray();
  case TB_VALUE_OBJECT: return cJSON_CreateObject();
  default: return cJSON_CreateNull();
  }
}

void tb_value_append(TbValue *container, const char *key, TbValue *item) {
  if (key)
    cJSON_AddItemToObject(container, key, item);
  else
    cJSON_AddItemToArray(container, item);
}

void tb_value_free(TbValue *value) { cJSON_Delete(value); }

TbValueType tb_value_type(const TbValue *value) {
  if (cJSON_IsNumber(value)) return TB_VALUE_NUMBER;
  if (cJSON_IsString(value)) return TB_VALUE_STRING;
  if (cJSON_IsBool(value)) return TB_VALUE_BOOL;
  if (cJSON_IsArray(value)) return TB_VALUE_ARRAY;
  return cJSON_IsObject(value) ? TB_VALUE_OBJECT : TB_VALUE_NULL;
}

double tb_value_number(const TbValue *value) {
  return cJSON_IsNumber(value) ? value->valuedouble : cJSON_IsTrue(value);
}

const char *tb_value_text(const TbValue *value) { return cJSON_GetStringValue(value); }

int tb_value_line(const TbValue *container) { return tb_json_line(container); }

const char *tb_value_key(const TbValue *value) { return value->string; }

const TbValue *tb_value_next(const TbValue *container, const TbValue *previous) {
  return previous ? previous->next : container->child;
}
