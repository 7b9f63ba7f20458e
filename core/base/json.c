#include "base/json.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json_source.h"
#include "base/map.h"
#include "platform/locale.h"

#include <math.h>
#include <stdio.h>

// Returns the line.
static int explain_syntax(const TbText *text, const char *stop, TbText *why) {
  const char *line_start = stop;
  while (line_start > text->items && line_start[-1] != '\n') line_start--;
  if (!text->items[strspn(text->items, " \n")])
    tb_text_append(why, "the file is empty");
  else if (*stop == '\0')
    tb_text_append(why, "this is not valid JSON; the file ends too soon");
  else
    tb_text_append(
        why, "this is not valid JSON; look for a missing or extra comma, quote or bracket near column %d",
        (int)(stop - line_start) + 1);
  return tb_text_line_at(text, stop);
}

// cJSON has no use for `valueint`, and copies it with the value.
int tb_json_line(const TbValue *value) { return value->valueint; }

typedef struct Notes {
  const TbJsonSource *source;
  int value, number; // the next of each
} Notes;

// What Tumble never reads, it must write back as it was. So a number there keeps its spelling as its string.
static void apply_notes(TbValue *value, Notes *notes, bool is_foreign) {
  const TbJsonSource *source = notes->source;
  if (notes->number < source->numbers.count && source->numbers.items[notes->number].value == notes->value) {
    const TbJsonNumber *number = &source->numbers.items[notes->number++];
    value->valuedouble = number->exact;
    if (is_foreign)
      value->valuestring =
          memcpy(tb_alloc((size_t)number->length + 1), number->spelling, (size_t)number->length);
  }
  value->valueint = source->lines.items[notes->value++];
  tb_json_each (item, value)
    apply_notes(item, notes, is_foreign || (item->string && strcmp(item->string, "extensions") == 0));
}

static const TbValue *find_repeated_member(const TbValue *object) {
  enum { FEW = 12 }; // for which a map is not worth making
  TbMap later = {0};
  const TbValue *repeat = NULL;
  int index = 0;
  for (const TbValue *member = object->child; member && !repeat; member = member->next, index++) {
    const TbValue *early = object->child;
    for (int i = 0; i < index && i < FEW; i++, early = early->next)
      if (strcmp(early->string, member->string) == 0) repeat = member;
    if (index < FEW) continue;
    if (tb_map_get_name(&later, member->string) == TB_NONE)
      tb_map_put_name(&later, member->string, 0);
    else
      repeat = member;
  }
  tb_map_free(&later);
  return repeat;
}

static const TbValue *find_repeated_key(const TbValue *value) {
  const TbValue *repeat = cJSON_IsObject(value) ? find_repeated_member(value) : NULL;
  for (const TbValue *item = value->child; item && !repeat; item = item->next)
    if (item->child) repeat = find_repeated_key(item);
  return repeat;
}

static TbValue *parse_plain(TbJsonSource *source, TbText *why) {
  const TbText *text = &source->plain;
  const char *stop = text->items;
  TbLocale *locale = tb_locale_suspend();
  TbValue *value = cJSON_ParseWithLengthOpts(text->items, (size_t)text->count + 1, &stop, true);
  if (value) apply_notes(value, &(Notes){.source = source}, false);
  tb_locale_resume(locale);
  if (!value) {
    source->line = explain_syntax(text, stop, why);
    return NULL;
  }
  const TbValue *repeat = find_repeated_key(value);
  if (!repeat) return value;
  source->line = tb_json_line(repeat);
  tb_text_append(why, "duplicate key: \"%s\" is there twice; keep one", repeat->string);
  cJSON_Delete(value);
  return NULL;
}

static TbValue *parse(const TbText *text, int *line, TbText *why) {
  TbJsonSource source;
  TbValue *value = tb_json_source_read(&source, text, why) ? parse_plain(&source, why) : NULL;
  *line = source.line;
  tb_json_source_release(&source);
  return value;
}

// Which other encoding it is can only be guessed, and a wrong guess would change names unseen.
static bool check_encoding(const TbText *text, int *line, TbText *why) {
  const char *stray = tb_text_find_non_utf8(text);
  if (!stray) return true;
  *line = tb_text_line_at(text, stray);
  return tb_text_refuse(why, "the byte 0x%02X is not UTF-8; save the file as UTF-8", (unsigned char)*stray);
}

TbValue *tb_json_parse(const TbText *text, int *line, TbText *why) {
  return check_encoding(text, line, why) ? parse(text, line, why) : NULL;
}

TbValue *tb_value_parse(const char *text) {
  TbText why = {0};
  int line = 0;
  TbValue *value = parse(&(TbText){(char *)text, (int)strlen(text), 0}, &line, &why);
  tb_array_free(&why);
  return value;
}

int tb_value_find_fault(const char *text, int length, char *reason, int room) {
  TbText why = {0};
  int line = 0;
  TbValue *value = tb_json_parse(&(TbText){(char *)text, length, 0}, &line, &why);
  snprintf(reason, (size_t)room, "%s", tb_text_get(&why));
  if (value) line = 0;
  cJSON_Delete(value);
  tb_array_free(&why);
  return line;
}

// cJSON accepts 15 digits that read back merely close, so numbers become raw text before it prints them.
static void spell_numbers(TbValue *value) {
  tb_json_each (item, value) spell_numbers(item);
  if (!cJSON_IsNumber(value) || isnan(value->valuedouble)) return;
  value->type = cJSON_Raw;
  if (value->valuestring) return;
  char digits[32];
  snprintf(digits, sizeof digits, "%s1e999", value->valuedouble < 0 ? "-" : "");
  for (int precision = 15; isfinite(value->valuedouble) && precision <= 17; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, value->valuedouble);
    if (strtod(digits, NULL) == value->valuedouble) break;
  }
  value->valuestring = tb_copy_text(digits);
}

// A file that could not be opened again must not replace one that can.
static bool check_readable(const TbText *text, TbText *why) {
  if (text->count == 0 || text->count > TB_MAX_FILE_MEGABYTES << 20)
    return tb_text_refuse(why, "would be over the limit of %d MB", TB_MAX_FILE_MEGABYTES);
  if (tb_text_find_non_utf8(text)) return tb_text_refuse(why, "cannot hold a string that is not UTF-8");
  TbJsonSource source;
  bool is_readable = tb_json_source_read(&source, text, why);
  tb_json_source_release(&source);
  return is_readable;
}

bool tb_json_write(const char *path, const TbValue *value, TbText *why) {
  TbValue *exact = cJSON_Duplicate(value, true);
  TbLocale *locale = tb_locale_suspend();
  spell_numbers(exact);
  char *printed = cJSON_Print(exact);
  tb_locale_resume(locale);
  TbText text = {0};
  if (printed) tb_text_append(&text, "%s\n", printed);
  bool written = check_readable(&text, why) && tb_file_replace(path, text.items, why);
  tb_array_free(&text);
  cJSON_free(printed);
  cJSON_Delete(exact);
  return written;
}

const char *tb_json_kind(const TbValue *value) {
  static const char *const kinds[] = {"null", "a boolean", "a number", "a string", "a list", "an object"};
  return kinds[tb_value_type(value)];
}

bool tb_json_number(const TbValue *value, double *number) {
  const char *text = tb_value_text(value);
  *number = cJSON_IsNumber(value) ? value->valuedouble : 0;
  if (!text || text[strspn(text, " +-.0123456789eE")]) return cJSON_IsNumber(value);
  char *end = NULL;
  TbLocale *locale = tb_locale_suspend();
  *number = strtod(text, &end);
  tb_locale_resume(locale);
  return end > text && !end[strspn(end, " ")];
}

bool tb_json_refuse_number(const TbValue *value, TbText *why) {
  const char *text = tb_value_text(value);
  tb_text_append(why, "must be a number, not %s", tb_json_kind(value));
  if (text && strchr(text, ','))
    tb_text_append(why, "; write \"%.40s\" with a decimal point and no commas", text);
  return false;
}

void tb_json_respell(TbValue *string, const char *text) {
  char *old = string->valuestring;
  string->valuestring = tb_copy_text(text);
  free(old);
}

bool tb_json_is_object(const TbValue *value) {
  return cJSON_IsObject(value) || (cJSON_IsArray(value) && !value->child);
}

bool tb_json_is_list(const TbValue *value) {
  return cJSON_IsArray(value) || (cJSON_IsObject(value) && !value->child);
}

TbValue *tb_json_member(const TbValue *object, const char *key) {
  TbValue *member = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
  return cJSON_IsNull(member) ? NULL : member;
}

void tb_json_put(TbValue *object, const char *key, TbValue *item) {
  if (cJSON_GetObjectItemCaseSensitive(object, key))
    cJSON_ReplaceItemInObjectCaseSensitive(object, key, item);
  else
    cJSON_AddItemToObject(object, key, item);
}

uint64_t tb_json_hash(uint64_t hash, const TbValue *value) {
  hash = tb_hash_text(tb_hash_bits(hash, tb_value_type(value)), tb_value_text(value));
  uint64_t members = 0; // a sum, since their order means nothing
  tb_json_each (item, value) {
    if (cJSON_IsObject(value))
      members += tb_json_hash(tb_hash_text(0, item->string), item);
    else
      hash = tb_json_hash(hash, item);
  }
  return tb_hash_number(tb_hash_bits(hash, members), tb_value_number(value));
}
