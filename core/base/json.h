// JSON files, through cJSON. A function that fails appends the reason to `why`.
#pragma once

#include "base/text.h"
#include "tumble/value.h"

#include <cJSON.h>

// The caller frees the result. NULL on failure, with the line of the fault.
TbValue *tb_json_parse(const TbText *text, int *line, TbText *why);
// Of a value that was parsed, or of a copy of one.
int tb_json_line(const TbValue *value);
// Every number reads back exactly.
bool tb_json_write(const char *path, const TbValue *value, TbText *why);

// "a number", "a list" and so on, for messages.
const char *tb_json_kind(const TbValue *value);
// False unless it is a number, or a string that spells one.
bool tb_json_number(const TbValue *value, double *number);
// Says why it is neither, and returns false.
bool tb_json_refuse_number(const TbValue *value, TbText *why);
void tb_json_respell(TbValue *string, const char *text);
// Lua cannot tell an empty list from an empty object, so both of these accept either.
bool tb_json_is_object(const TbValue *value);
bool tb_json_is_list(const TbValue *value);
// NULL if the key is absent or null, or if `object` is not an object.
TbValue *tb_json_member(const TbValue *object, const char *key);
// Gives `item` to `object`, in place of any that has this key.
void tb_json_put(TbValue *object, const char *key, TbValue *item);
uint64_t tb_json_hash(uint64_t hash, const TbValue *value);

#define tb_json_each(item, container)                                                                        \
  for (TbValue *item = (container) ? (container)->child : NULL; item; item = item->next)
