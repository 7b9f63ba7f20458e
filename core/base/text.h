// Building messages, and suggesting the name that a typo was meant to be.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

// To GCC, plain "printf" is the system's own dialect.
#ifdef __clang__
#define TB_PRINTF_STYLE printf
#else
#define TB_PRINTF_STYLE gnu_printf
#endif
#define TB_PRINTF(format_index) __attribute__((format(TB_PRINTF_STYLE, format_index, (format_index) + 1)))

// All zero is an empty text.
typedef struct TbText {
  char *items;
  int count, capacity;
} TbText;

void tb_text_append(TbText *text, const char *format, ...) TB_PRINTF(2);
void tb_text_append_list(TbText *text, const char *format, va_list arguments);
// Appends a reason and returns false, so that a check can end with it.
bool tb_text_refuse(TbText *why, const char *format, ...) TB_PRINTF(2);
void tb_text_truncate(TbText *text, int length);
static inline const char *tb_text_get(const TbText *text) { return text->count ? text->items : ""; }

// Whether they are the same but for the case of ASCII letters, in any locale.
bool tb_names_match(const char *a, const char *b);

// Start with `typed` alone, offer each valid name, then append the result.
typedef struct TbSuggestion {
  const char *typed;
  const char *best;
  int distance;
} TbSuggestion;

void tb_suggestion_offer(TbSuggestion *suggestion, const char *name);
// Appends ` (did you mean "name"?)` and returns true if any name was close.
bool tb_suggestion_append(const TbSuggestion *suggestion, TbText *text);
// Appends the suggestion from among `names`, or else the whole list. Empty names are left out.
void tb_text_append_options(TbText *text, const char *typed, const char *const *names, int count);
