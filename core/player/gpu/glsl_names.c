#include "player/gpu/glsl_names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define PREFIX "games_own_"

static int word_length(const char *text) {
  int length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  return length;
}

static bool is_word(const char *text, const char *word) {
  return word_length(text) == (int)strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

static bool is_camel_case(const char *name) {
  for (int i = 1; islower((unsigned char)name[0]) && i < word_length(name); i++)
    if (isupper((unsigned char)name[i])) return true;
  return false;
}

static void reserve(TbChars *macros, const char *name) {
  if (is_word(name, "main") || is_word(name, "layout") || is_word(name, "effect") ||
      is_word(name, "picture") || is_camel_case(name))
    return;
  char lines[256];
  int length = word_length(name);
  snprintf(lines, sizeof lines, "#undef %.*s\n#define %.*s " PREFIX "%.*s\n", length, name, length, name,
           length, name);
  for (const char *at = lines; *at; at++) tb_array_push(macros, *at);
}

// A name is declared where it stands outside all brackets and initial values, before punctuation.
void tb_glsl_reserve_names(TbChars *macros, const char *source) {
  int depth = 0;
  bool is_value = false;
  for (const char *at = source; *at;) {
    if (strncmp(at, "#define ", strlen("#define ")) == 0) reserve(macros, at + strlen("#define "));
    int length = word_length(at);
    if (*at == '#' || strncmp(at, "//", 2) == 0) {
      at += strcspn(at, "\n");
    } else if (length > 0) {
      char next = at[length + strspn(at + length, " ")];
      if (depth == 0 && !is_value && next && strchr(",;[=({", next)) reserve(macros, at);
      at += length;
    } else {
      depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
      if (depth == 0 && strchr("=,;", *at)) is_value = *at == '=';
      at++;
    }
  }
}

bool tb_glsl_is_reserved(const char *macros, const char *uniform) {
  char line[256];
  snprintf(line, sizeof line, "#undef %.*s\n", word_length(uniform), uniform);
  return strstr(macros, line) != NULL;
}

void tb_glsl_restore_names(char *text) {
  while ((text = strstr(text, PREFIX)))
    memmove(text, text + strlen(PREFIX), strlen(text) - strlen(PREFIX) + 1);
}
