#include "base/json_source.h"

#include "platform/locale.h"
#include "tumble/value.h"

#include <stdlib.h>
#include <string.h>

typedef struct Rewriter {
  TbJsonSource *source;
  char *out, *last_comma; // the latter only while nothing but space has followed it
  char last;              // the first character of the last token
  int depth;
  TbText *why;
} Rewriter;

static void blank(Rewriter *rewriter, const char *at, const char *end) {
  for (; at < end; at++) {
    rewriter->source->line += *at == '\n';
    *rewriter->out++ = *at == '\n' ? '\n' : ' ';
  }
}

static bool is_escape(const char *at) {
  for (int i = 2; at[1] == 'u' && i < 6; i++)
    if (!at[i] || !strchr("0123456789abcdefABCDEF", at[i])) return false;
  return at[1] && strchr("\"\\/bfnrtu", at[1]);
}

static bool copy(Rewriter *rewriter, const char *at, const char *end) {
  char *out = rewriter->out;
  for (; at < end; *out++ = *at++) {
    if (*at != '\\') continue;
    if (strncmp(at, "\\u0000", 6) == 0) return tb_text_refuse(rewriter->why, "a string cannot hold \\u0000");
    *out++ = '\\';
    at += is_escape(at);
  }
  rewriter->out = out;
  return true;
}

// Any 15 digits survive a double, unless an exponent takes them out of its range. cJSON cannot read over 63,
// so it gets a 0 in the place of a doubtful number, whose value is noted apart.
static bool set_number_aside(Rewriter *rewriter, const char *at, const char *end) {
  size_t length = (size_t)(end - at);
  bool is_doubtful = length > 15 || memchr(at, 'e', length) || memchr(at, 'E', length);
  if (!is_doubtful || *at == '+' || *at == '.' || strspn(at, "0123456789+-.eE") != length) return false;
  char *stop = NULL;
  TbLocale *locale = tb_locale_suspend();
  double exact = strtod(at, &stop);
  tb_locale_resume(locale);
  if (stop != end) return false;
  TbJsonSource *source = rewriter->source;
  tb_array_push(&source->numbers, (TbJsonNumber){source->lines.count - 1, exact, at, (int)length});
  *rewriter->out++ = '0';
  blank(rewriter, at + 1, end);
  return true;
}

// Notes where values begin, holds to the limits, and drops a trailing comma. `first` begins a token.
static bool follow_structure(Rewriter *rewriter, char first) {
  TbJsonSource *source = rewriter->source;
  char last = rewriter->last;
  bool may_begin = !last || last == ',' || last == '[' || last == '{', closes = first == ']' || first == '}';
  if (closes && rewriter->last_comma) *rewriter->last_comma = ' ';
  if (may_begin && !closes) tb_array_push(&source->lines, source->line);
  if (source->lines.count > TB_MAX_JSON_VALUES)
    return tb_text_refuse(rewriter->why, "the file holds more than %d values; split it", TB_MAX_JSON_VALUES);
  rewriter->depth += (first == '[' || first == '{') - closes;
  if (rewriter->depth > TB_MAX_JSON_DEPTH)
    return tb_text_refuse(rewriter->why, "lists and objects nest at most %d deep", TB_MAX_JSON_DEPTH);
  rewriter->last_comma = first == ',' && !may_begin ? rewriter->out : NULL;
  rewriter->last = first;
  return true;
}

static bool rewrite(Rewriter *rewriter, TbTokenKind kind, const char *at, const char *end) {
  if (kind == TB_TOKEN_SPACE || kind == TB_TOKEN_COMMENT) {
    blank(rewriter, at, end);
    return true;
  }
  if (kind == TB_TOKEN_UNCLOSED && *at == '/')
    return tb_text_refuse(rewriter->why, "this comment never ends; close it with */");
  if (kind == TB_TOKEN_UNCLOSED && *end == '\n')
    return tb_text_refuse(rewriter->why, "this is not valid JSON; a string lacks its closing quote");
  if (!follow_structure(rewriter, *at)) return false;
  if (kind == TB_TOKEN_PUNCTUATION) {
    *rewriter->out++ = *at;
    return true;
  }
  return (kind == TB_TOKEN_WORD && set_number_aside(rewriter, at, end)) || copy(rewriter, at, end);
}

bool tb_json_source_read(TbJsonSource *source, const TbText *text, TbText *why) {
  const char *start = tb_text_get(text);
  int room = text->count + 1;
  for (const char *c = strchr(start, '\\'); c; c = strchr(c + 1, '\\')) room++;
  *source = (TbJsonSource){.plain = {tb_alloc((size_t)room), 0, room}, .line = 1};
  Rewriter rewriter = {.source = source, .out = source->plain.items, .why = why};
  TbToken token = {0};
  for (tb_token_next(&token, start); token.kind != TB_TOKEN_END; tb_token_next(&token, start))
    if (!rewrite(&rewriter, token.kind, start + token.start, start + token.end)) return false;
  source->plain.count = (int)(rewriter.out - source->plain.items);
  return token.end == text->count ||
         tb_text_refuse(why, "this is not text, since it has a zero byte; save the file as UTF-8");
}

void tb_json_source_release(TbJsonSource *source) {
  tb_array_free(&source->plain);
  tb_array_free(&source->lines);
  tb_array_free(&source->numbers);
}
