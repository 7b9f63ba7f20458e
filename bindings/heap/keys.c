#include "heap/keys.h"

#include "base/hash.h"
#include "base/memory.h"
#include "heap/key_sort.h"

#include <lauxlib.h>

// A table with no more slots is known by a digest of its keys, and a larger one by a census.
enum { MOST_SMALL_SLOTS = 40 };
// With more changes, it is sorted afresh.
enum { MOST_CHANGES = 256 };

// The key in each slot of a table, or nil. Its list of keys keeps them from the collector.
typedef struct Census {
  uint32_t array_size, node_count;
  TbLuaValue keys[];
} Census;

// Whether a slot is in use cannot be foreseen, so these have no branch.
static inline TbLuaValue key_in_node(const TbLuaNode *node) {
  return node->key | -(TbLuaValue)(node->value == TB_NIL);
}
static inline TbLuaValue key_in_array(const TbLuaTable *table, uint32_t index) {
  return tb_key_of_number(index) | -(TbLuaValue)(table->array[index] == TB_NIL);
}

static inline TbLuaValue key_in_slot(const TbLuaTable *table, uint32_t slot) {
  return slot < table->array_size ? key_in_array(table, slot)
                                  : key_in_node(&table->nodes[slot - table->array_size]);
}

static uint32_t slot_count(const TbLuaTable *table) { return table->array_size + tb_lua_node_count(table); }

static bool is_same_size(const Census *census, const TbLuaTable *table) {
  return census->array_size == table->array_size && census->node_count == tb_lua_node_count(table);
}

// The n of a table whose keys are 1 to n, or else -1.
static int list_length(const TbLuaTable *table) {
  uint32_t count = 0, size = table->array_size;
  double last = 0;
  for (uint32_t i = 0, end = tb_lua_node_count(table); i < end; i++) {
    if (table->nodes[i].value == TB_NIL) continue;
    TbLuaValue key = table->nodes[i].key;
    double number = tb_lua_is_number(key) ? tb_number_of_key(key) : 0;
    if (number < 1 || number > size + end || number != (uint32_t)number) return -1;
    count++;
    if (number > last) last = number;
  }
  if (size > 0) {
    const TbLuaValue *array = table->array;
    if (array[0] != TB_NIL) return -1;
    uint32_t end = 1;
    while (end + 4 <= size && (array[end] != TB_NIL) & (array[end + 1] != TB_NIL) &
                                  (array[end + 2] != TB_NIL) & (array[end + 3] != TB_NIL))
      end += 4;
    while (end < size && array[end] != TB_NIL) end++;
    TbLuaValue rest = TB_NIL;
    for (uint32_t i = end; i < size; i++) rest &= array[i];
    if (rest != TB_NIL) return -1;
    if (count == 0) last = end - 1;
    count += end - 1;
  }
  return last == count ? (int)count : -1;
}

static inline uint64_t mix(TbLuaValue key) { return tb_hash_scramble(~key); } // zero for nil

// 61 bits, as a double between -2 and 0.
static inline double digest_of_keys(const TbLuaTable *table) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < table->array_size; i++) sum += mix(key_in_array(table, i));
  for (uint32_t i = 0, end = tb_lua_node_count(table); i < end; i++)
    sum += mix(key_in_node(&table->nodes[i]));
  return tb_number_of_key(sum >> 2 | 1ULL << 63 | 1);
}

// The first slot from `slot` on that is not as the census has it, or else the number of slots.
static uint32_t next_change(const TbLuaTable *table, const Census *census, uint32_t slot) {
  uint32_t size = census->array_size, count = census->node_count;
  for (; slot < size; slot++)
    if (census->keys[slot] != key_in_array(table, slot)) return slot;
  const TbLuaValue *keys = &census->keys[size];
  uint32_t node = slot - size;
#pragma GCC unroll 4
  for (; node < count; node++)
    if (keys[node] != key_in_node(&table->nodes[node])) break;
  return size + node;
}

// Compiled Lua calls these four through the FFI, which cannot pass a table. So it is the first item of
// `tray`.
static double digest(const TbLuaTable *tray) { return digest_of_keys(tb_lua_object(tray->array[1])); }

static bool has_array(const TbLuaTable *tray) {
  return ((const TbLuaTable *)tb_lua_object(tray->array[1]))->array_size > 0;
}

static double survey(const TbLuaTable *tray) {
  const TbLuaTable *table = tb_lua_object(tray->array[1]);
  int length = list_length(table);
  if (length >= 0) return length;
  return slot_count(table) > MOST_SMALL_SLOTS ? -2 : digest_of_keys(table);
}

static bool matches(const TbLuaTable *tray, const Census *census) {
  const TbLuaTable *table = tb_lua_object(tray->array[1]);
  return is_same_size(census, table) && next_change(table, census, 0) == slot_count(table);
}

static const TbLuaTable *check_table(lua_State *lua, int index) {
  luaL_checktype(lua, index, LUA_TTABLE);
  return lua_topointer(lua, index);
}

// Pushes a list. It may be filled in place until something else is allocated, and after that only be
// permuted.
static TbLuaValue *push_list(lua_State *lua, int count) {
  lua_createtable(lua, count > 0 ? count : 1, 1);
  return ((const TbLuaTable *)lua_topointer(lua, -1))->array + 1;
}

static int count_keys(const TbLuaTable *table) {
  int count = 0;
  for (uint32_t slot = 0, end = slot_count(table); slot < end; slot++)
    count += key_in_slot(table, slot) != TB_NIL;
  return count;
}

// (items): keys, firmness, census
static int list_keys(lua_State *lua) {
  const TbLuaTable *table = check_table(lua, 1);
  Census *census;
  TbLuaValue *keys;
  uint32_t slots;
  int count;
  // To allocate may run the collector, and so change the table.
  do {
    lua_settop(lua, 1);
    slots = slot_count(table);
    count = count_keys(table);
    census = slots > MOST_SMALL_SLOTS ? lua_newuserdata(lua, sizeof *census + slots * sizeof *keys) : NULL;
    keys = push_list(lua, count);
  } while (slots != slot_count(table) || count != count_keys(table));
  int list = lua_gettop(lua);

  if (census) *census = (Census){.array_size = table->array_size, .node_count = tb_lua_node_count(table)};
  for (uint32_t slot = 0, i = 0; slot < slots; slot++) {
    TbLuaValue key = key_in_slot(table, slot);
    if (census) census->keys[slot] = key;
    if (key != TB_NIL) keys[i++] = key;
  }
  lua_pushinteger(lua, tb_keys_sort(lua, 1, keys, count));
  if (census) lua_pushvalue(lua, list - 1);
  return census ? 3 : 2;
}

// How many of the list's keys come before the mark, and whether the next ties with it.
static int count_before(lua_State *lua, int list, int count, const TbMark *mark, bool *is_tied) {
  int low = 0, high = count;
  *is_tied = false;
  while (low < high) {
    int middle = low + (high - low) / 2;
    lua_rawgeti(lua, list, middle + 1);
    TbMark other = tb_mark_of(lua, tb_lua_peek(lua, -1));
    int order = tb_mark_compare(&other, mark);
    lua_pop(lua, 1);
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
    *is_tied |= order == 0;
  }
  return low;
}

// (keys, key): count
static int count_earlier(lua_State *lua) {
  check_table(lua, 1);
  luaL_checkany(lua, 2);
  TbMark mark = tb_mark_of(lua, tb_lua_peek(lua, 2));
  bool is_tied;
  lua_pushinteger(lua, count_before(lua, 1, (int)lua_objlen(lua, 1), &mark, &is_tied));
  return 1;
}

typedef struct Change {
  TbLuaValue key;
  TbMark mark;
  uint32_t slot;
  int place; // how many old keys come before it
  bool is_added;
} Change;

// In the order of the keys. One that has only moved is added, and then its old self is removed.
static int compare_changes(const void *first, const void *second) {
  const Change *a = first, *b = second;
  int order = tb_mark_compare(&a->mark, &b->mark);
  return order ? order : tb_compare(b->is_added, a->is_added);
}

// Returns how many, or -1 if they are too many.
static int find_changes(const TbLuaTable *table, const Census *census, Change *changes) {
  int count = 0;
  for (uint32_t slot = 0; (slot = next_change(table, census, slot)) < slot_count(table); slot++) {
    TbLuaValue old = census->keys[slot], key = key_in_slot(table, slot);
    if (count + 2 > MOST_CHANGES) return -1;
    if (old != TB_NIL) changes[count++] = (Change){.key = old, .slot = slot};
    if (key != TB_NIL) changes[count++] = (Change){.key = key, .slot = slot, .is_added = true};
  }
  return count;
}

// Sorts them and finds their places. Returns false if a new key ties with another.
static bool place_changes(lua_State *lua, int list, int length, Change *changes, int count) {
  for (int i = 0; i < count; i++) changes[i].mark = tb_mark_of(lua, changes[i].key);
  qsort(changes, (size_t)count, sizeof *changes, compare_changes);
  for (int i = 0; i < count; i++) {
    Change *change = &changes[i];
    bool is_tied;
    change->place = count_before(lua, list, length, &change->mark, &is_tied);
    const Change *next =
        i + 1 < count && !tb_mark_compare(&change->mark, &change[1].mark) ? change + 1 : NULL;
    lua_rawgeti(lua, list, change->place + 1);
    bool is_there = tb_lua_peek(lua, -1) == change->key;
    lua_pop(lua, 1);
    if (change->is_added ? (next ? next->is_added : is_tied) : !is_there) return false;
  }
  return true;
}

// (items, keys, census): keys, firmness of those that are new
static int revise_keys(lua_State *lua) {
  const TbLuaTable *table = check_table(lua, 1), *old = check_table(lua, 2);
  Census *census = lua_touserdata(lua, 3);
  Change changes[MOST_CHANGES];
  int count = is_same_size(census, table) ? find_changes(table, census, changes) : -1;
  if (count < 0 || !lua_checkstack(lua, count + LUA_MINSTACK)) return 0;
  int old_length = (int)lua_objlen(lua, 2), length = old_length;
  bool is_plain = true;
  for (int i = 0; i < count; i++) {
    tb_lua_push(lua, changes[i].key); // keeps it from the collector
    length += changes[i].is_added ? 1 : -1;
    is_plain &= !changes[i].is_added || tb_key_is_plain(changes[i].key);
  }
  if (!place_changes(lua, 2, old_length, changes, count)) return 0;

  TbLuaValue *keys = push_list(lua, length);
  int copied = 0;
  for (int i = 0; i < count; i++) {
    const Change *change = &changes[i];
    if (change->place > copied) {
      memcpy(keys, old->array + 1 + copied, (size_t)(change->place - copied) * sizeof *keys);
      keys += change->place - copied;
      copied = change->place;
    }
    if (change->is_added)
      *keys++ = change->key;
    else
      copied++;
    if (change->is_added)
      census->keys[change->slot] = change->key;
    else if (census->keys[change->slot] == change->key)
      census->keys[change->slot] = TB_NIL;
  }
  memcpy(keys, old->array + 1 + copied, (size_t)(old_length - copied) * sizeof *keys);
  lua_pushinteger(lua, is_plain ? TB_KEYS_PLAIN : TB_KEYS_OBJECTS);
  return 2;
}

// (items, key): value
static int fetch(lua_State *lua) {
  check_table(lua, 1);
  lua_settop(lua, 2);
  lua_rawget(lua, 1);
  return 1;
}

// (tray): address
static int address_of(lua_State *lua) {
  lua_pushlightuserdata(lua, (void *)check_table(lua, 1));
  return 1;
}

int tb_keys_open(lua_State *lua) {
  static const luaL_Reg FUNCTIONS[] = {
      {"list", list_keys}, {"revise", revise_keys},   {"countEarlier", count_earlier},
      {"fetch", fetch},    {"addressOf", address_of}, {NULL, NULL}};
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_newtable(lua);
  lua_pushvalue(lua, 1);
  luaL_setfuncs(lua, FUNCTIONS, 1);
  lua_pushlightuserdata(lua, (void *)survey);
  lua_setfield(lua, -2, "survey");
  lua_pushlightuserdata(lua, (void *)digest);
  lua_setfield(lua, -2, "digest");
  lua_pushlightuserdata(lua, (void *)has_array);
  lua_setfield(lua, -2, "hasArray");
  lua_pushlightuserdata(lua, (void *)matches);
  lua_setfield(lua, -2, "matches");
  return 1;
}
