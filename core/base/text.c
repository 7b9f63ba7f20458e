#include "base/text.h"

#include "base/memory.h"
#include "platform/locale.h"
#include "tumble/schema.h"

#include "base/hash.h"
#include "tumble/files.h"

#include <stdio.h>
#include <string.h>

void tb_text_append_list(TbText *text, const char *format, va_list arguments) {
  TbLocale *locale = tb_locale_suspend();
  va_list trial;
  va_copy(trial, arguments);
  int length = vsnprintf(NULL, 0, format, trial);
  va_end(trial);
  if (length >= 0) {
    tb_array_reserve(text, text->count + length + 1);
    text->count += vsnprintf(text->items + text->count, (size_t)length + 1, format, arguments);
  }
  tb_locale_resume(locale);
}

void tb_text_append(TbText *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tb_text_append_list(text, format, arguments);
  va_end(arguments);
}

bool tb_text_refuse(TbText *why, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tb_text_append_list(why, format, arguments);
  va_end(arguments);
  return false;
}

void tb_text_truncate(TbText *text, int length) {
  text->count = length;
  if (text->items) text->items[length] = '\0';
}

static int least(int a, int b) { return a < b ? a : b; }

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static bool alike(char a, char b) { return lower(a) == lower(b); }

bool tb_names_match(const char *a, const char *b) {
  for (; *a && alike(*a, *b); a++) b++;
  return !*a && !*b;
}

// The edit distance, where letter case is free and swapping two neighbours is one slip.
int tb_spelling_distance(const char *typed, const char *name) {
  enum { LONGEST = 48 };
  if (strlen(typed) >= LONGEST || strlen(name) >= LONGEST) return -1;
  int rows = (int)strlen(typed), columns = (int)strlen(name);
  int slips[LONGEST][LONGEST];
  for (int i = 0; i <= rows; i++) {
    for (int j = 0; j <= columns; j++) {
      if (i == 0 || j == 0) {
        slips[i][j] = i + j;
        continue;
      }
      int best = least(slips[i - 1][j], slips[i][j - 1]) + 1;
      best = least(best, slips[i - 1][j - 1] + !alike(typed[i - 1], name[j - 1]));
      if (i > 1 && j > 1 && alike(typed[i - 1], name[j - 2]) && alike(typed[i - 2], name[j - 1]))
        best = least(best, slips[i - 2][j - 2] + 1);
      slips[i][j] = best;
    }
  }
  return slips[rows][columns] <= (columns + 1) / 3 ? slips[rows][columns] : -1;
}

void tb_suggestion_offer(TbSuggestion *suggestion, const char *name) {
  int distance = *name ? tb_spelling_distance(suggestion->typed, name) : -1;
  if (distance < 0 || (suggestion->best && distance >= suggestion->distance)) return;
  suggestion->best = name;
  suggestion->distance = distance;
}

bool tb_suggestion_append(const TbSuggestion *suggestion, TbText *text) {
  if (suggestion->best) tb_text_append(text, " (did you mean \"%s\"?)", suggestion->best);
  return suggestion->best != NULL;
}

void tb_text_append_options(TbText *text, const char *typed, const char *const *names, int count) {
  TbSuggestion suggestion = {.typed = typed};
  for (int i = 0; i < count; i++) tb_suggestion_offer(&suggestion, names[i]);
  if (tb_suggestion_append(&suggestion, text)) return;
  int listed = 0;
  for (int i = 0; i < count; i++)
    if (*names[i]) tb_text_append(text, "%s%s", listed++ ? ", " : " (use one of: ", names[i]);
  if (listed) tb_text_append(text, ")");
}

uint64_t tb_text_digest(const char *bytes, size_t size) { return tb_hash_bytes(size, bytes, size); }
