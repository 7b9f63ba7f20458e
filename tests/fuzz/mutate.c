// Most changes to bytes only break the syntax. So two times in three, this replaces one whole value of JSON
// or XML, with an awkward one or with another from the same input.
#include "fuzz.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct Span {
  const uint8_t *from, *to;
} Span;

static const char *const AWKWARD[] = {
    "0",      "-1",    "1",      "2",       "0.5",        "1e-300",   "1e-6",       "4096",    "65536",
    "1e6",    "1e7",   "-1e9",   "1e999",   "2147483649", "null",     "4294967295", "true",    "false",
    "[]",     "{}",    "[0]",    "[[]]",    "[null,1]",   "[{}]",     "{\"a\":1}",  "\"\"",    "\"0\"",
    "\"-1\"", "\".\"", "\"..\"", "\"nan\"", "\"1e9\"",    "\"%s%n\"", "\"#1\"",     "\"a/b\"", "\"4096\"",
};

static bool is_word(uint8_t c) { return isalnum(c) || c == '-' || c == '.'; }

// The string, word, list or object that begins at `from`. Anything else is one byte.
static Span token_at(const uint8_t *from, const uint8_t *end) {
  const uint8_t *to = from + 1;
  while (is_word(*from) && to < end && is_word(*to)) to++;
  while (*from == '"' && to < end && *to++ != '"') continue;
  for (int depth = *from == '[' || *from == '{'; depth > 0 && to < end; to++)
    depth += (*to == '[' || *to == '{') - (*to == ']' || *to == '}');
  return (Span){from, to};
}

static Span pick(const uint8_t *data, size_t size, unsigned *seed) {
  const uint8_t *end = data + size, *goal = data + (size_t)rand_r(seed) % size;
  for (const uint8_t *at = data; at < end; at = *at == '[' || *at == '{' ? at + 1 : token_at(at, end).to)
    if (at >= goal && (is_word(*at) || *at == '"' || *at == '[' || *at == '{')) return token_at(at, end);
  return (Span){end, end};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  int way = rand_r(&seed) % 3;
  if (way == 0 || size == 0) return LLVMFuzzerMutate(data, size, room);
  const char *awkward = AWKWARD[(size_t)rand_r(&seed) % (sizeof AWKWARD / sizeof *AWKWARD)];
  Span old = pick(data, size, &seed), fresh = pick(data, size, &seed);
  if (way == 1) fresh = (Span){(const uint8_t *)awkward, (const uint8_t *)awkward + strlen(awkward)};
  size_t before = (size_t)(old.from - data), after = size - (size_t)(old.to - data);
  size_t length = (size_t)(fresh.to - fresh.from);
  uint8_t *copy = before + length + after <= room ? malloc(length + 1) : NULL;
  if (!copy) return LLVMFuzzerMutate(data, size, room);
  memcpy(copy, fresh.from, length);
  memmove(data + before + length, old.to, after);
  memcpy(data + before, copy, length);
  free(copy);
  return before + length + after;
}
