// The statements of an OBJ or MTL file: a keyword and its words, on a line that a backslash may continue.
#pragma once

#include "base/text.h"

typedef struct TbStatements {
  const char *path;
  char *text;
  const char *next, *end;
  int line, lines_read;
  TbText statement;
  const char *keyword;
  char *rest; // what has not been taken, with no space at either end
} TbStatements;

// `path` is in the game's folder, and must outlast the reader. On failure the reason is appended to `why`.
bool tb_statements_open(TbStatements *reader, const char *root, const char *path, TbText *why);
void tb_statements_rewind(TbStatements *reader);
// False at the end of the file.
bool tb_statements_next(TbStatements *reader);
void tb_statements_close(TbStatements *reader);

// Keywords match in any case.
bool tb_statement_is(const TbStatements *reader, const char *keyword);
// Takes a word. NULL at the end of the statement, or at a comment.
char *tb_statement_word(TbStatements *reader);
// Takes up to `most` words, for as long as they are numbers, and returns how many.
int tb_statement_numbers(TbStatements *reader, float *numbers, int most);
// Lists a feature that cannot be shown, with the place of its first use.
void tb_statement_omit(const TbStatements *reader, const char *feature, TbText *omissions);
// The path in the game's folder of a file that the reader's names. The caller frees it.
char *tb_statement_path(const TbStatements *reader, const char *name);
