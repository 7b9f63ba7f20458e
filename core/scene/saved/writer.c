#include "scene/saved/writer.h"

#include "base/maths/maths.h"

#include <stdio.h>
#include <string.h>

static void put(TbWriter *writer, const char *bytes, size_t size) {
  TbText *text = &writer->text;
  writer->is_full |= size > (size_t)(TB_MAX_SAVED_BYTES - text->count);
  if (writer->is_full) return;
  tb_array_reserve(text, text->count + (int)size + 1);
  memcpy(text->items + text->count, bytes, size);
  text->items[text->count += (int)size] = '\0';
}

static char last_of(const TbWriter *writer) {
  return writer->text.count ? writer->text.items[writer->text.count - 1] : '[';
}

static bool is_at_start(const TbWriter *writer) { return last_of(writer) == '[' || last_of(writer) == '{'; }

static void put_quoted(TbWriter *writer, const char *text) {
  put(writer, "\"", 1);
  while (*text) {
    size_t plain = 0;
    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\') plain++;
    put(writer, text, plain);
    text += plain;
    char escape[8];
    if (*text)
      put(writer, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text++));
  }
  put(writer, "\"", 1);
}

static void put_key(TbWriter *writer, const char *key) {
  if (!is_at_start(writer)) put(writer, ",", 1);
  if (!key) return;
  put_quoted(writer, key);
  put(writer, ":", 1);
}

static void put_word(TbWriter *writer, const char *key, const char *word) {
  put_key(writer, key);
  put(writer, word, strlen(word));
}

int tb_write_begin(TbWriter *writer, const char *key, char bracket) {
  int mark = writer->text.count;
  put_key(writer, key);
  put(writer, &bracket, 1);
  return mark;
}

void tb_write_end(TbWriter *writer, char bracket) { put(writer, &bracket, 1); }

void tb_write_end_or_drop(TbWriter *writer, char bracket, int mark) {
  if (is_at_start(writer))
    tb_text_truncate(&writer->text, mark);
  else
    tb_write_end(writer, bracket);
}

// Most numbers are indices, and printf would take most of the time.
static void put_whole(TbWriter *writer, const char *key, double number) {
  char digits[24] = "", *first = digits + sizeof digits - 1;
  uint64_t rest = (uint64_t)fabs(number);
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (signbit(number)) *--first = '-';
  put_word(writer, key, first);
}

static void put_number(TbWriter *writer, const char *key, double number, int precision) {
  char digits[32];
  if (fabs(number) <= 0x1p53 && number == floor(number)) {
    put_whole(writer, key, number);
  } else if (isfinite(number)) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    put_word(writer, key, digits);
  } else {
    put_word(writer, key, number < 0 ? "-1e999" : "1e999");
  }
}

// One that was typed with a few decimals is spelt as it was typed.
void tb_write_number(TbWriter *writer, const char *key, double number) {
  put_number(writer, key, number, fabs(number) < 1e9 && round(number * 1e6) / 1e6 == number ? 15 : 17);
}

void tb_write_float(TbWriter *writer, const char *key, float number) { put_number(writer, key, number, 9); }

void tb_write_bool(TbWriter *writer, const char *key, bool flag) {
  put_word(writer, key, flag ? "true" : "false");
}

void tb_write_null(TbWriter *writer, const char *key) { put_word(writer, key, "null"); }

void tb_write_text(TbWriter *writer, const char *key, const char *text) {
  put_key(writer, key);
  put_quoted(writer, text);
}

void tb_write_value(TbWriter *writer, const char *key, const TbValue *value) {
  if (!value) return;
  bool is_object = cJSON_IsObject(value);
  switch (tb_value_type(value)) {
  case TB_VALUE_NULL: tb_write_null(writer, key); break;
  case TB_VALUE_BOOL: tb_write_bool(writer, key, cJSON_IsTrue(value)); break;
  case TB_VALUE_STRING: tb_write_text(writer, key, value->valuestring); break;
  // One in "extensions" may have kept its spelling.
  case TB_VALUE_NUMBER:
    if (value->valuestring)
      put_word(writer, key, value->valuestring);
    else
      tb_write_number(writer, key, value->valuedouble);
    break;
  default:
    tb_write_begin(writer, key, is_object ? '{' : '[');
    tb_json_each (item, value) tb_write_value(writer, is_object ? item->string : NULL, item);
    tb_write_end(writer, is_object ? '}' : ']');
  }
}

void tb_write_ints(TbWriter *writer, const char *key, const int *ints, int count) {
  int mark = tb_write_begin(writer, key, '[');
  for (int i = 0; i < count; i++) put_whole(writer, NULL, ints[i]);
  tb_write_end_or_drop(writer, ']', mark);
}

double tb_writer_clamp(TbWriter *writer, double number, double min, double max) {
  if (number >= min && number <= max) return number;
  writer->has_clamped = true;
  return tb_clamp(isnan(number) ? 0 : number, min, max);
}
