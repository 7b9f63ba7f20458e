#include "heap/key_sort.h"

#include "base/hash.h"
#include "base/memory.h"

#include <lauxlib.h>

#include <math.h>

// Keys that tie are compared by their values, and then by what both hold, this many tables deep.
enum { DEEPEST = 3 };

typedef struct Key {
  TbMark mark;
  TbLuaValue value;
} Key;

// What is moved about in sorting. The prefix settles most comparisons.
typedef struct Entry {
  uint64_t prefix;
  Key *key;
} Entry;

typedef struct Sorter {
  lua_State *lua;
  Entry *spare;
  // Indices of the stack.
  int items;
  int values;  // keeps those that have been marked from the collector
  int digests; // a table for each depth, so that what many keys share is read once
} Sorter;

static TbMark mark_of(lua_State *lua, TbLuaValue value, bool *is_open) {
  *is_open = false;
  if (tb_lua_is_number(value)) {
    double number = tb_number_of_key(value);
    return (TbMark){.kind = TB_MARK_NUMBER, .number = isnan(number) ? INFINITY : number};
  }
  uint32_t tag = tb_lua_tag(value);
  if (tag == TB_LUA_STRING) return (TbMark){.kind = TB_MARK_STRING, .text = tb_lua_object(value)};
  if (tag <= TB_LUA_TRUE) return (TbMark){.kind = TB_MARK_FLAG, .number = tag};
  TbMark mark = {.kind = TB_MARK_OTHER, .number = tag};
  if (tag != TB_LUA_TABLE && tag != TB_LUA_FUNCTION) return mark;
  lua_pushvalue(lua, lua_upvalueindex(1));
  tb_lua_push(lua, value);
  lua_call(lua, 1, 1);
  if (tag == TB_LUA_FUNCTION) {
    const TbLuaFunction *function = tb_lua_object(value);
    bool has_place = lua_isnumber(lua, -1) && !function->builtin;
    mark = (TbMark){.kind = TB_MARK_FUNCTION,
                    .text = has_place ? tb_lua_prototype(function)->chunk_name : NULL,
                    .number = lua_tonumber(lua, -1)};
  } else if (lua_isnumber(lua, -1)) {
    mark = (TbMark){.kind = TB_MARK_ENTITY, .number = lua_tonumber(lua, -1)};
  } else {
    *is_open = lua_toboolean(lua, -1);
  }
  lua_pop(lua, 1);
  return mark;
}

TbMark tb_mark_of(lua_State *lua, TbLuaValue value) {
  bool is_open;
  return mark_of(lua, value, &is_open);
}

// As Lua's `<`, with NULL first.
static int compare_texts(const TbLuaString *a, const TbLuaString *b) {
  if (!a || !b) return tb_compare(a != NULL, b != NULL);
  int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
  return order ? order : tb_compare(a->length, b->length);
}

int tb_mark_compare(const TbMark *a, const TbMark *b) {
  if (a->kind != b->kind) return tb_compare(a->kind, b->kind);
  return a->text != b->text ? compare_texts(a->text, b->text) : tb_compare(a->number, b->number);
}

// The first 64 bits of a mark. Where two differ, they are in the marks' order.
static uint64_t prefix_of(const TbMark *mark) {
  uint64_t bits = 0;
  if (mark->text) {
    memcpy(&bits, mark->text->text, mark->text->length < sizeof bits ? mark->text->length : sizeof bits);
    bits = __builtin_bswap64(bits);
  } else if (mark->kind != TB_MARK_FUNCTION) {
    bits = tb_key_of_number(mark->number + 0.0);
    bits = bits >> 63 ? ~bits : bits | 1ULL << 63;
  }
  return (uint64_t)mark->kind << 61 | bits >> 3;
}

static inline bool is_before(const Entry *a, const Entry *b) {
  if (a->prefix != b->prefix) return a->prefix < b->prefix;
  int order = tb_mark_compare(&a->key->mark, &b->key->mark);
  return order ? order < 0 : a->key->value < b->key->value;
}

static bool is_tied(const Entry *a, const Entry *b) {
  return a->prefix == b->prefix && tb_mark_compare(&a->key->mark, &b->key->mark) == 0;
}

// Unlike this, qsort cannot inline the comparison.
static void merge_sort(Entry *entries, int count, Entry *spare) { // NOLINT(misc-no-recursion)
  if (count < 2) return;
  int half = count / 2;
  merge_sort(entries, half, spare);
  merge_sort(entries + half, count - half, spare);
  memcpy(spare, entries, (size_t)half * sizeof *spare);
  const Entry *left = spare, *right = entries + half, *end = entries + count;
  while (left < spare + half && right < end) {
    bool is_right = is_before(right, left);
    *entries++ = *(is_right ? right : left);
    right += is_right;
    left += !is_right;
  }
  while (left < spare + half) *entries++ = *left++;
}

// A double holds it exactly.
static uint64_t shorten(uint64_t digest) { return digest >> 11; }

// Of the value on top of the stack, and `depth` levels of tables.
static uint64_t digest_of(const Sorter *sorter, int depth) { // NOLINT(misc-no-recursion)
  lua_State *lua = sorter->lua;
  bool is_open;
  TbMark mark = mark_of(lua, tb_lua_peek(lua, -1), &is_open);
  uint64_t digest = tb_hash_number(mark.kind, mark.number);
  if (mark.text) digest = tb_hash_bytes(digest, mark.text->text, mark.text->length);
  if (!is_open || depth == 0) return digest;

  int table = lua_gettop(lua), known = sorter->digests + depth - 1;
  lua_pushvalue(lua, table);
  lua_rawget(lua, known);
  bool is_known = !lua_isnil(lua, -1);
  if (is_known) digest = (uint64_t)lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  if (is_known) return digest;

  // A sum, since the members come in any order.
  for (lua_pushnil(lua); lua_next(lua, table);) {
    uint64_t member = digest_of(sorter, depth - 1);
    lua_pop(lua, 1);
    digest += tb_hash_bits(tb_hash_scramble(member), digest_of(sorter, depth - 1));
  }
  lua_pushvalue(lua, table);
  lua_pushnumber(lua, (double)shorten(digest));
  lua_rawset(lua, known);
  return shorten(digest);
}

// At depth 0 it is the mark of the key's value.
static TbMark closer_mark(const Sorter *sorter, TbLuaValue key, int depth) {
  lua_State *lua = sorter->lua;
  tb_lua_push(lua, key);
  uint64_t digest = depth > 0 ? digest_of(sorter, depth) : 0;
  lua_rawget(lua, sorter->items);
  TbLuaValue value = tb_lua_peek(lua, -1);
  TbMark mark = {.kind = TB_MARK_NUMBER};
  if (depth > 0)
    mark.number = (double)shorten(tb_hash_bits(tb_hash_scramble(digest), digest_of(sorter, depth)));
  else
    mark = tb_mark_of(lua, value);
  if (mark.text) {
    lua_pushboolean(lua, true);
    lua_rawset(lua, sorter->values);
  } else {
    lua_pop(lua, 1);
  }
  return mark;
}

// Pushes the tables that only ties need.
static void prepare_for_ties(Sorter *sorter) {
  luaL_checkstack(sorter->lua, 8 + 4 * DEEPEST, "sorting keys");
  sorter->values = lua_gettop(sorter->lua) + 1;
  sorter->digests = sorter->values + 1;
  for (int i = 0; i <= DEEPEST; i++) lua_newtable(sorter->lua);
}

// Sorts by the marks, and then each run of equal ones by closer marks. Returns whether any tie is left.
static bool sort_entries(Sorter *sorter, Entry *entries, int count, int depth) { // NOLINT(misc-no-recursion)
  for (int i = 0; i < count; i++) entries[i].prefix = prefix_of(&entries[i].key->mark);
  int tied = 1;
  while (tied < count && is_tied(&entries[0], &entries[tied])) tied++;
  if (tied < count || depth > DEEPEST) merge_sort(entries, count, sorter->spare);
  bool has_tie = false;
  for (int first = 0, end = 1; first < count; first = end++) {
    while (end < count && is_tied(&entries[first], &entries[end])) end++;
    if (end - first == 1) continue;
    if (depth > DEEPEST) return true;
    if (!sorter->values) prepare_for_ties(sorter);
    for (int i = first; i < end; i++)
      entries[i].key->mark = closer_mark(sorter, entries[i].key->value, depth);
    has_tie |= sort_entries(sorter, &entries[first], end - first, depth + 1);
  }
  return has_tie;
}

TbFirmness tb_keys_sort(lua_State *lua, int items, TbLuaValue *values, int count) {
  int top = lua_gettop(lua);
  // Not from the C heap, since `identify` may raise an error.
  Key *keys = lua_newuserdata(lua, (size_t)count * sizeof(Key) + (size_t)(count + count / 2) * sizeof(Entry));
  Entry *entries = (Entry *)(keys + count);
  Sorter sorter = {.lua = lua, .spare = entries + count, .items = items};
  bool is_plain = true;
  for (int i = 0; i < count; i++) {
    keys[i] = (Key){.mark = tb_mark_of(lua, values[i]), .value = values[i]};
    entries[i].key = &keys[i];
    is_plain &= tb_key_is_plain(values[i]);
  }
  bool has_tie = sort_entries(&sorter, entries, count, 0);
  for (int i = 0; i < count; i++) values[i] = entries[i].key->value;
  lua_settop(lua, top);
  if (sorter.values) return has_tie ? TB_KEYS_TIED : TB_KEYS_LOOSE;
  return is_plain ? TB_KEYS_PLAIN : TB_KEYS_OBJECTS;
}
