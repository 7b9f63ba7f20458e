// JSON as people write it, made plain for cJSON.
#pragma once

#include "base/memory.h"
#include "base/text.h"

enum { TB_MAX_JSON_DEPTH = 1000, TB_MAX_JSON_VALUES = 1 << 23 };

typedef struct TbJsonNumber {
  int value; // its place in `lines`
  double exact;
  const char *spelling;
  int length;
} TbJsonNumber;

typedef struct TbJsonSource {
  // With spaces for comments and trailing commas, and with each backslash doubled that begins no escape.
  TbText plain;
  TbInts lines;                   // on which each value begins, in order. A member begins with its key
  TB_ARRAY(TbJsonNumber) numbers; // those that a double may not hold
  int line;                       // where the reading stopped
} TbJsonSource;

// Leaves the grammar to cJSON. It fails past a limit, and on what cJSON would misread.
bool tb_json_source_read(TbJsonSource *source, const TbText *text, TbText *why);
void tb_json_source_release(TbJsonSource *source);
