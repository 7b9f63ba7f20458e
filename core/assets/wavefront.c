#include "assets/wavefront.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "platform/locale.h"

#include <math.h>
#include <string.h>

static const char SPACES[] = " \t\f", WORD_ENDS[] = " \t\f#";

bool tb_statements_open(TbStatements *reader, const char *root, const char *path, TbText *why) {
  char *file = tb_path_resolve_within(root, path, why);
  if (!file) return false;
  int start = why->count;
  tb_text_append(why, "\"%s\" ", path);
  TbText bytes = {0};
  bool is_read = tb_file_read(file, &bytes, why);
  if (is_read) {
    tb_text_truncate(why, start);
    char *text = tb_alloc((size_t)bytes.count + bytes.count / 2 + 1);
    *reader = (TbStatements){.path = path, .text = text, .next = text};
    reader->end = text + tb_text_decode(bytes.items, bytes.count, text);
  }
  tb_array_free(&bytes);
  free(file);
  return is_read;
}

void tb_statements_rewind(TbStatements *reader) {
  reader->next = reader->text;
  reader->lines_read = 0;
}

// Returns whether the statement goes on in the next line.
static bool append_line(TbStatements *reader) {
  const char *start = reader->next, *end = memchr(start, '\n', reader->end - start);
  reader->next = end ? end + 1 : reader->end;
  reader->lines_read++;
  if (!end) end = reader->end;
  while (end > start && strchr(SPACES, end[-1])) end--;
  TbText *statement = &reader->statement;
  if (statement->count == 0) start += strspn(start, SPACES);
  if (start >= end || (statement->count == 0 && *start == '#')) return false;
  int length = statement->count + (int)(end - start);
  tb_array_reserve(statement, length + 1);
  memcpy(statement->items + statement->count, start, end - start);
  tb_text_truncate(statement, length);
  if (end[-1] == '\\') statement->items[length - 1] = ' ';
  return end[-1] == '\\';
}

bool tb_statements_next(TbStatements *reader) {
  for (reader->keyword = NULL; !reader->keyword && reader->next < reader->end;) {
    reader->statement.count = 0;
    reader->line = reader->lines_read + 1;
    while (append_line(reader)) {
    }
    reader->rest = reader->statement.items;
    if (reader->statement.count > 0) reader->keyword = tb_statement_word(reader);
  }
  return reader->keyword;
}

void tb_statements_close(TbStatements *reader) {
  free(reader->text);
  tb_array_free(&reader->statement);
}

bool tb_statement_is(const TbStatements *reader, const char *keyword) {
  return tb_names_match(reader->keyword, keyword);
}

char *tb_statement_word(TbStatements *reader) {
  char *word = reader->rest, *end = word + strcspn(word, WORD_ENDS);
  if (end == word) return NULL;
  reader->rest = end + strspn(end, SPACES);
  *end = '\0';
  return word;
}

// Some exporters write a decimal comma.
static bool spells_number(const char *word, size_t length, float *number) {
  char spelling[64], *end = NULL;
  if (length == 0 || length >= sizeof spelling) return false;
  for (size_t i = 0; i < length; i++) spelling[i] = word[i] == ',' ? '.' : word[i];
  spelling[length] = '\0';
  TbLocale *locale = tb_locale_suspend();
  float value = strtof(spelling, &end);
  tb_locale_resume(locale);
  if (*end || !isfinite(value)) return false;
  *number = value;
  return true;
}

int tb_statement_numbers(TbStatements *reader, float *numbers, int most) {
  int count = 0;
  for (; count < most && spells_number(reader->rest, strcspn(reader->rest, WORD_ENDS), &numbers[count]);
       count++)
    tb_statement_word(reader);
  return count;
}

void tb_statement_omit(const TbStatements *reader, const char *feature, TbText *omissions) {
  if (!strstr(tb_text_get(omissions), feature))
    tb_text_append(omissions, "%s%s at line %d of %s", omissions->count > 0 ? ", " : "", feature,
                   reader->line, reader->path);
}

// A file from Windows has backslashes, and some exporters put a name with spaces in quotes.
char *tb_statement_path(const TbStatements *reader, const char *name) {
  int length = (int)strlen(name), quotes = length > 2 && name[0] == '"' && name[length - 1] == '"';
  const char *slash = strrchr(reader->path, '/');
  int folder = slash && name[quotes] != '/' ? (int)(slash + 1 - reader->path) : 0;
  TbText path = {0};
  tb_text_append(&path, "%.*s%.*s", folder, reader->path, length - 2 * quotes, name + quotes);
  tb_array_each (letter, &path) {
    if (*letter == '\\') *letter = '/';
  }
  return path.items;
}
