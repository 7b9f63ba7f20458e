#include "scene/saved/loading.h"

#include "base/hash.h"

#include <string.h>

bool tb_require(TbLoading *loading, bool holds, const char *key, const char *fault) {
  if (holds || !tb_loading_goes_on(loading)) return tb_loading_goes_on(loading);
  int mark = loading->reader.trail.count;
  if (key) tb_reader_enter_key(&loading->reader, key);
  tb_reader_fault(&loading->reader, "%s", fault);
  tb_reader_leave(&loading->reader, mark);
  return false;
}

void tb_loading_warn(TbLoading *loading, const char *format, ...) {
  enum { MOST_WARNINGS = 100 };
  if (loading->warned.count == MOST_WARNINGS) return;
  TbText warning = {0};
  va_list arguments;
  va_start(arguments, format);
  tb_text_append_list(&warning, format, arguments);
  va_end(arguments);
  uint64_t digest = tb_hash_text(0, warning.items);
  if (tb_map_get(&loading->warned, digest) == TB_NONE) {
    tb_map_put(&loading->warned, digest, 0);
    tb_world_warn(loading->world, TB_NONE, "saved state: %s", tb_text_get(&warning));
  }
  tb_array_free(&warning);
}

// ---- Slices

#define NOT_JSON "is not valid JSON; the file is damaged or cut short"

// Moves past the token that `at` is before, and returns it. It is empty at the end of the text.
static TbSlice take_token(const char **at) {
  TbToken token = {0};
  do tb_token_next(&token, *at);
  while (token.kind == TB_TOKEN_SPACE);
  TbSlice slice = {*at + token.start, *at + token.end};
  *at = slice.end;
  return slice;
}

static bool take_mark(const char **at, char mark) {
  const char *after = *at;
  if (*take_token(&after).start != mark) return false;
  *at = after;
  return true;
}

// It only counts brackets, and leaves the grammar between them to the parser.
static TbSlice take_value(const char **at) {
  TbSlice first = take_token(at), token = first;
  for (int depth = 0;; token = take_token(at)) {
    char c = *token.start;
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (!c || depth < 0) return (TbSlice){0};
    if (depth == 0) return (TbSlice){first.start, token.end};
  }
}

static bool is_key(TbSlice token, const char *key) {
  size_t length = strlen(key);
  return (size_t)(token.end - token.start) == length + 2 && memcmp(token.start + 1, key, length) == 0;
}

void tb_slice_split(TbLoading *loading, TbSlice object, const char *const *keys, int count,
                    TbSlice *members) {
  memset(members, 0, (size_t)count * sizeof *members);
  const char *at = object.start;
  if (!tb_require(loading, at && take_mark(&at, '{'), NULL, "must be an object")) return;
  for (bool more = *at != '}'; more; more = take_mark(&at, ',')) {
    TbSlice key = take_token(&at);
    TbSlice value = *key.start == '"' && take_mark(&at, ':') ? take_value(&at) : (TbSlice){0};
    if (!tb_require(loading, value.start, NULL, NOT_JSON)) return;
    int index = 0;
    while (index < count && !is_key(key, keys[index])) index++;
    if (index < count)
      members[index] = value;
    else
      tb_loading_warn(loading, "%.*s is unknown, and is left out", (int)tb_min(key.end - key.start, 80),
                      key.start);
  }
  tb_require(loading, take_mark(&at, '}') && at == object.end, NULL, NOT_JSON);
}

// The core's own parser keeps the spelling of numbers in "extensions", and takes twice as long as cJSON.
static TbValue *parse(TbSlice slice) {
  size_t length = (size_t)(slice.end - slice.start);
  char *text = memcpy(tb_alloc(length + 1), slice.start, length);
  TbValue *value =
      strstr(text, "\"extensions\"") ? tb_value_parse(text) : cJSON_ParseWithOpts(text, NULL, true);
  free(text);
  return value;
}

TbValue *tb_slice_parse(TbLoading *loading, TbSlice slice, const char *key) {
  if (!slice.start || !tb_loading_goes_on(loading)) return NULL;
  TbValue *value = parse(slice);
  tb_require(loading, value, key, NOT_JSON);
  return value;
}

void tb_slice_read_items(TbLoading *loading, TbSlice list, const char *key, TbItemReader *read,
                         void *context) {
  const char *at = list.start;
  if (!at || !tb_require(loading, take_mark(&at, '['), key, "must be a list")) return;
  int outer = tb_reader_enter_key(&loading->reader, key), index = 0;
  for (bool more = *at != ']'; more && tb_loading_goes_on(loading); more = take_mark(&at, ',')) {
    int mark = tb_reader_enter_index(&loading->reader, index++);
    TbValue *item = tb_slice_parse(loading, take_value(&at), NULL);
    if (tb_require(loading, cJSON_IsObject(item) || cJSON_IsNull(item), NULL, "must be an object"))
      read(loading, item, context);
    tb_value_free(item);
    tb_reader_leave(&loading->reader, mark);
  }
  tb_require(loading, take_mark(&at, ']') && at == list.end, NULL, NOT_JSON);
  tb_reader_leave(&loading->reader, outer);
}

// ---- Values

const TbValue *tb_read_typed(TbLoading *loading, const TbValue *object, const char *key, TbValueType type) {
  static const char *const faults[] = {"must be null",     "must be true or false", "must be a number",
                                       "must be a string", "must be a list",        "must be an object"};
  const TbValue *value = key ? tb_json_member(object, key) : object;
  return value && tb_require(loading, tb_value_type(value) == type, key, faults[type]) ? value : NULL;
}

double tb_read_integer(TbLoading *loading, const TbValue *object, const char *key, double min, double max) {
  const TbValue *value = tb_read_typed(loading, object, key, TB_VALUE_NUMBER);
  double number = value ? value->valuedouble : NAN;
  if (number >= min && number <= max && number == floor(number)) return number;
  TbText fault = {0};
  tb_text_append(&fault, "must be a whole number from %.16g to %.16g", min, max);
  tb_require(loading, false, key, fault.items);
  tb_array_free(&fault);
  return min;
}

int tb_read_index(TbLoading *loading, const TbValue *object, const char *key, int count) {
  int index = (int)tb_read_integer(loading, object, key, 0, count - 1);
  return tb_loading_goes_on(loading) ? index : TB_NONE;
}

int tb_read_slot(TbLoading *loading, const TbValue *object, const char *key) {
  int slot = tb_read_index(loading, object, key, loading->world->records.count);
  bool is_alive = slot != TB_NONE && tb_record(loading->world, slot)->entity;
  return tb_require(loading, is_alive, key, "names an entity that is not there") ? slot : TB_NONE;
}

void tb_read_order(TbLoading *loading, const TbValue *object, const char *key, int *ints, int count) {
  if (!tb_json_member(object, key)) return;
  TbInts given = {0}, sorted[2] = {{0}, {0}};
  tb_each_item(item, loading, object, key)
      tb_array_push(&given, tb_read_index(loading, item, NULL, INT32_MAX));
  bool is_same = given.count == count;
  for (int i = 0; is_same && i < count; i++) {
    tb_array_push(&sorted[0], ints[i]);
    tb_array_push(&sorted[1], given.items[i]);
  }
  for (int i = 0; i < 2; i++) tb_array_sort(&sorted[i], tb_ints_compare);
  for (int i = 0; i < sorted[0].count; i++) is_same &= sorted[0].items[i] == sorted[1].items[i];
  if (tb_require(loading, is_same, key, "does not agree with the rest of the state"))
    for (int i = 0; i < given.count; i++) ints[i] = given.items[i];
  tb_array_free(&given);
  for (int i = 0; i < 2; i++) tb_array_free(&sorted[i]);
}
