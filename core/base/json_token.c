// The one scanner of JSON as people write it. The core's reader and the editor's both walk its tokens.
#include "tumble/value.h"

#include <string.h>

static bool is_space(char c) { return c && (unsigned char)c <= ' '; }

static bool is_in_word(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '.' ||
         c == '+';
}

static TbTokenKind scan_string(const char **at) {
  const char *c = *at + 1;
  for (; *c && *c != '"' && *c != '\n'; c++) c += *c == '\\' && (c[1] == '"' || c[1] == '\\');
  *at = c + (*c == '"');
  return *c == '"' ? TB_TOKEN_STRING : TB_TOKEN_UNCLOSED;
}

static TbTokenKind scan_comment(const char **at) {
  const char *start = *at, *end = start[1] == '/' ? start + strcspn(start, "\n") : strstr(start + 2, "*/");
  *at = !end ? start + strlen(start) : start[1] == '/' ? end : end + 2;
  return end ? TB_TOKEN_COMMENT : TB_TOKEN_UNCLOSED;
}

static TbTokenKind scan(const char **at) {
  char first = **at;
  if (!first) return TB_TOKEN_END;
  if (first == '"') return scan_string(at);
  if (first == '/' && ((*at)[1] == '/' || (*at)[1] == '*')) return scan_comment(at);
  ++*at;
  if (is_space(first)) {
    while (is_space(**at)) ++*at;
    return TB_TOKEN_SPACE;
  }
  if (!is_in_word(first)) return TB_TOKEN_PUNCTUATION;
  while (is_in_word(**at)) ++*at;
  return TB_TOKEN_WORD;
}

void tb_token_next(TbToken *token, const char *text) {
  const char *at = text + token->end;
  token->start = token->end;
  token->kind = scan(&at);
  token->end = (int)(at - text);
}
