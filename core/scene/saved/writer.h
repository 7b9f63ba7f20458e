// Writes JSON on one line as it goes, since a tree of a large world would take many times the text's memory.
// The locale must be suspended.
#pragma once

#include "base/json.h"
#include "base/pools.h"

enum { TB_MAX_SAVED_BYTES = 1 << 30 };

typedef struct TbWriter {
  TbText text;
  int dimensions; // of what is being written, or 0
  bool is_full;
  bool has_clamped; // some number was outside the range that its reader takes
} TbWriter;

// Each `key` is NULL within a list.

// `bracket` is '{' or '['. Returns the mark for tb_write_end_or_drop.
int tb_write_begin(TbWriter *writer, const char *key, char bracket);
void tb_write_end(TbWriter *writer, char bracket);
// The same, but it takes back an object or a list that is empty.
void tb_write_end_or_drop(TbWriter *writer, char bracket, int mark);

// Both read back exactly.
void tb_write_number(TbWriter *writer, const char *key, double number);
void tb_write_float(TbWriter *writer, const char *key, float number);
void tb_write_bool(TbWriter *writer, const char *key, bool flag);
void tb_write_null(TbWriter *writer, const char *key);
void tb_write_text(TbWriter *writer, const char *key, const char *text);
// These write nothing for NULL, or for no numbers.
void tb_write_value(TbWriter *writer, const char *key, const TbValue *value);
void tb_write_ints(TbWriter *writer, const char *key, const int *ints, int count);

// The nearest number in a range, so that whatever is written can be read.
double tb_writer_clamp(TbWriter *writer, double number, double min, double max);
