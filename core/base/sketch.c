#include "base/sketch.h"

enum { LETTERS_A_CELL = 8, LARGEST_VALUE = 1024 };

#define CELL_MASK ((1ULL << 6 * LETTERS_A_CELL) - 1)

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

char *tb_sketch_spell(const TbSketch *sketch, char *text) {
  int count = TB_SKETCH_CELLS;
  while (count > 0 && !(sketch->cells[count - 1] & CELL_MASK)) count--;
  for (int i = 0; i < count; i++) {
    uint64_t cell = sketch->cells[i] & CELL_MASK;
    if (cell)
      for (int letter = 0; letter < LETTERS_A_CELL; letter++) *text++ = LETTERS[cell >> 6 * letter & 63];
    else
      *text++ = '.';
  }
  return text;
}

static uint64_t read_cell(const char **text) {
  uint64_t cell = 0;
  if (**text == '.')
    ++*text;
  else
    for (int letter = 0; letter < LETTERS_A_CELL && **text && strchr(LETTERS, **text); letter++)
      cell |= (uint64_t)(strchr(LETTERS, *(*text)++) - LETTERS) << 6 * letter;
  return cell;
}

// Of an odd number, modulo 2^48, by Newton's method: it starts with three bits right, and doubles them.
static uint64_t inverse_of(uint64_t odd) {
  uint64_t inverse = odd;
  for (int i = 0; i < 4; i++) inverse *= 2 - odd * inverse;
  return inverse;
}

static bool is_within(uint64_t multiple, uint64_t limit) {
  return ((multiple + limit) & CELL_MASK) <= 2 * limit;
}

static bool is_sum_of(uint64_t cell, uint64_t first, uint64_t second) {
  uint64_t inverse = inverse_of(second | 1), ratio = (first | 1) * inverse, whole = cell * inverse;
  for (int times = -LARGEST_VALUE; times <= LARGEST_VALUE; times++) {
    uint64_t rest = (whole - (uint64_t)times * ratio) & CELL_MASK;
    if (is_within(rest, LARGEST_VALUE)) return times != 0 && rest != 0;
  }
  return false;
}

void tb_sketch_subtract(const TbSketch *sketch, const char *other, TbSketchDifference *difference) {
  *difference = (TbSketchDifference){0};
  for (int i = 0; i < TB_SKETCH_CELLS; i++)
    difference->cells[i] = (sketch->cells[i] - read_cell(&other)) & CELL_MASK;
  const uint64_t *keys = sketch->recent;
  int count = sketch->count < TB_SKETCH_RECENT ? (int)sketch->count : TB_SKETCH_RECENT;
  for (int i = 0; i < count; i++) {
    int cell = tb_sketch_cell(keys[i]);
    for (int j = 0; j < i && difference->cells[cell]; j++) {
      if (tb_sketch_cell(keys[j]) != cell || !is_sum_of(difference->cells[cell], keys[i], keys[j])) continue;
      difference->pairs[cell][0] = keys[i];
      difference->pairs[cell][1] = keys[j];
    }
  }
}

bool tb_sketch_blames(const TbSketchDifference *difference, uint64_t key) {
  int cell = tb_sketch_cell(key);
  // A key may have been added more than once.
  return difference->cells[cell] &&
         (is_within(difference->cells[cell] * inverse_of(key | 1), 4ULL * LARGEST_VALUE) ||
          key == difference->pairs[cell][0] || key == difference->pairs[cell][1]);
}
