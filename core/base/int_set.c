#include "base/int_set.h"

static uint64_t bit_of(int number) { return (uint64_t)1 << (number % 64); }

bool tb_int_set_add(TbIntSet *set, int member) {
  int word = member / 64;
  while (set->words.count <= word) tb_pooled_push(set->pools, &set->words, 0);
  while (set->summary.count <= word / 64) tb_pooled_push(set->pools, &set->summary, 0);
  bool is_new = !(set->words.items[word] & bit_of(member));
  set->words.items[word] |= bit_of(member);
  set->summary.items[word / 64] |= bit_of(word);
  return is_new;
}

bool tb_int_set_has(const TbIntSet *set, int member) {
  return member / 64 < set->words.count && (set->words.items[member / 64] & bit_of(member));
}

void tb_int_set_remove(TbIntSet *set, int member) {
  int word = member / 64;
  if (word >= set->words.count) return;
  set->words.items[word] &= ~bit_of(member);
  if (set->words.items[word] == 0) set->summary.items[word / 64] &= ~bit_of(word);
}

void tb_int_set_list(const TbIntSet *set, TbInts *list) {
  list->count = 0;
  for (int i = 0; i < set->summary.count; i++) {
    for (uint64_t words = set->summary.items[i]; words; words &= words - 1) {
      int word = 64 * i + __builtin_ctzll(words);
      for (uint64_t bits = set->words.items[word]; bits; bits &= bits - 1)
        tb_array_push(list, 64 * word + __builtin_ctzll(bits));
    }
  }
}

void tb_int_set_clear(TbIntSet *set) {
  for (int i = 0; i < set->summary.count; i++) {
    for (uint64_t *words = &set->summary.items[i]; *words; *words &= *words - 1)
      set->words.items[64 * i + __builtin_ctzll(*words)] = 0;
  }
}

void tb_int_set_free(TbIntSet *set) {
  tb_pooled_free(set->pools, &set->words);
  tb_pooled_free(set->pools, &set->summary);
}
