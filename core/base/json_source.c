#include "base/json_source.h"

#include <string.h>

#define DIGITS "0123456789"

typedef struct Scanner {
  TbJsonSource *source;
  const char *at;
  char *out, *last_comma; // the latter only while nothing but space has followed it
  char last;              // the first character of the last token
  int depth;
  TbText *why;
} Scanner;

static void blank_until(Scanner *scanner, const char *end) {
  for (; scanner->at < end; scanner->at++) {
    scanner->source->line += *scanner->at == '\n';
    *scanner->out++ = *scanner->at == '\n' ? '\n' : ' ';
  }
}

static bool skip_comment(Scanner *scanner) {
  const char *at = scanner->at, *end = at[1] == '/' ? at + strcspn(at, "\n") : strstr(at + 2, "*/");
  if (!end) return tb_text_refuse(scanner->why, "this comment never ends; close it with */");
  blank_until(scanner, at[1] == '/' ? end : end + 2);
  return true;
}

static bool is_escape(const char *at) {
  for (int i = 2; at[1] == 'u' && i < 6; i++)
    if (!at[i] || !strchr("0123456789abcdefABCDEF", at[i])) return false;
  return at[1] && strchr("\"\\/bfnrtu", at[1]);
}

static bool copy_string(Scanner *scanner) {
  const char *at = scanner->at;
  char *out = scanner->out;
  for (*out++ = *at++; *at && *at != '"'; *out++ = *at++) {
    if (*at == '\n')
      return tb_text_refuse(scanner->why, "this is not valid JSON; a string lacks its closing quote");
    if (*at != '\\') continue;
    if (strncmp(at, "\\u0000", 6) == 0) return tb_text_refuse(scanner->why, "a string cannot hold \\u0000");
    *out++ = '\\';
    at += is_escape(at);
  }
  if (*at) *out++ = *at++;
  scanner->at = at;
  scanner->out = out;
  return true;
}

// Any 15 digits survive a double, unless an exponent takes them out of its range. cJSON cannot read over 63,
// so it gets a 0 in the place of a doubtful number, which is read from its spelling afterwards.
static bool copy_number(Scanner *scanner) {
  const char *at = scanner->at, *end = at + (*at == '-');
  size_t digits = strspn(end, DIGITS);
  end += digits;
  if (*end == '.' && strspn(end + 1, DIGITS)) end += 1 + strspn(end + 1, DIGITS);
  const char *power = *end == 'e' || *end == 'E' ? end + 1 + (end[1] == '+' || end[1] == '-') : "";
  bool has_exponent = strspn(power, DIGITS) > 0;
  if (has_exponent) end = power + strspn(power, DIGITS);
  if (digits == 0 || (end - at <= 15 && !has_exponent)) {
    while (scanner->at < end) *scanner->out++ = *scanner->at++;
    return true;
  }
  TbJsonSource *source = scanner->source;
  tb_array_push(&source->numbers, (TbJsonNumber){source->lines.count - 1, at, (int)(end - at)});
  *scanner->out++ = '0';
  scanner->at++;
  blank_until(scanner, end);
  return true;
}

static bool copy_token(Scanner *scanner) {
  TbJsonSource *source = scanner->source;
  char token = *scanner->at, last = scanner->last;
  bool may_begin = !last || last == ',' || last == '[' || last == '{', closes = token == ']' || token == '}';
  if (closes && scanner->last_comma) *scanner->last_comma = ' ';
  if (may_begin && !closes) tb_array_push(&source->lines, source->line);
  if (source->lines.count > TB_MAX_JSON_VALUES)
    return tb_text_refuse(scanner->why, "the file holds more than %d values; split it", TB_MAX_JSON_VALUES);
  scanner->depth += (token == '[' || token == '{') - closes;
  if (scanner->depth > TB_MAX_JSON_DEPTH)
    return tb_text_refuse(scanner->why, "lists and objects nest at most %d deep", TB_MAX_JSON_DEPTH);
  scanner->last_comma = token == ',' && !may_begin ? scanner->out : NULL;
  scanner->last = token;
  if (token == '"') return copy_string(scanner);
  if (token == '-' || (token >= '0' && token <= '9')) return copy_number(scanner);
  *scanner->out++ = *scanner->at++;
  return true;
}

bool tb_json_source_read(TbJsonSource *source, const TbText *text, TbText *why) {
  const char *start = tb_text_get(text);
  int room = text->count + 1;
  for (const char *c = strchr(start, '\\'); c; c = strchr(c + 1, '\\')) room++;
  *source = (TbJsonSource){.plain = {tb_alloc((size_t)room), 0, room}, .line = 1};
  Scanner scanner = {.source = source, .at = start, .out = source->plain.items, .why = why};
  for (bool is_sound = true; *scanner.at;) {
    const char *at = scanner.at;
    if ((unsigned char)*at <= ' ')
      blank_until(&scanner, at + 1);
    else
      is_sound = *at == '/' && (at[1] == '/' || at[1] == '*') ? skip_comment(&scanner) : copy_token(&scanner);
    if (!is_sound) return false;
  }
  source->plain.count = (int)(scanner.out - source->plain.items);
  return scanner.at == start + text->count ||
         tb_text_refuse(why, "this is not text, since it has a zero byte; save the file as UTF-8");
}

void tb_json_source_release(TbJsonSource *source) {
  tb_array_free(&source->plain);
  tb_array_free(&source->lines);
  tb_array_free(&source->numbers);
}
