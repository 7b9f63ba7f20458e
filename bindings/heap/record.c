#include "heap/record.h"

#include "heap/threads.h"

#include <string.h>

// A table's record goes on with its array, and then with the value and the key of each node.
enum { METATABLE = TB_RECORD_HEAD, ARRAY_SIZE, TABLE_HEAD };
// A function's goes on with each upvalue, or nil for a built-in one's, and its value.
enum { ENVIRONMENT = TB_RECORD_HEAD, FUNCTION_HEAD };
// A coroutine's goes on with its stack, and then with the address and the `description` of each open upvalue.
// It has only the head of every record if it is running.
enum { STATUS = TB_RECORD_HEAD, BASE, TOP, ROOM, THREAD_HEAD };

static TbLuaValue *begin(TbWords *words, TbLuaValue object, size_t length) {
  int start = words->count;
  tb_array_resize(words, start + (int)length);
  words->items[start + TB_RECORD_OBJECT] = object;
  words->items[start + TB_RECORD_LENGTH] = length;
  return words->items + start;
}

static size_t length_of(const TbLuaTable *table) {
  return TABLE_HEAD + table->array_size + 2 * (size_t)tb_lua_node_count(table);
}

static TbLuaValue live_key(const TbLuaNode *node) { return node->value == TB_NIL ? TB_NIL : node->key; }

static void write_table(TbWords *words, TbLuaValue object) {
  const TbLuaTable *table = tb_lua_object(object);
  TbLuaValue *record = begin(words, object, length_of(table)), *next = record + TABLE_HEAD;
  record[METATABLE] = tb_lua_value(TB_LUA_TABLE, table->metatable);
  record[ARRAY_SIZE] = table->array_size;
  for (uint32_t i = 0; i < table->array_size; i++) *next++ = table->array[i];
  for (uint32_t i = 0, count = tb_lua_node_count(table); i < count; i++) {
    *next++ = table->nodes[i].value;
    *next++ = live_key(&table->nodes[i]);
  }
}

bool tb_record_next_entry(TbLuaValue *record, TbRecordEntry *entry) {
  entry->value = entry->value ? entry->value + (entry->key ? 2 : 1) : record + TABLE_HEAD;
  entry->key = entry->value >= record + TABLE_HEAD + record[ARRAY_SIZE] ? entry->value + 1 : NULL;
  return entry->value < record + record[TB_RECORD_LENGTH];
}

static void write_function(TbWords *words, TbLuaValue object) {
  TbLuaFunction *function = tb_lua_object(object);
  TbLuaValue *record = begin(words, object, FUNCTION_HEAD + 2 * (size_t)function->upvalue_count);
  record[ENVIRONMENT] = tb_lua_value(TB_LUA_TABLE, function->builtin ? NULL : function->environment);
  for (int i = 0; i < function->upvalue_count; i++) {
    record[FUNCTION_HEAD + 2 * i] =
        tb_lua_value(TB_LUA_UPVALUE, function->builtin ? NULL : function->upvalues[i]);
    record[FUNCTION_HEAD + 2 * i + 1] = *tb_lua_upvalue_place(function, i);
  }
}

static TbLuaValue description(const TbLuaThread *thread, const TbLuaUpvalue *open) {
  return 2 * (TbLuaValue)(open->value - thread->stack) + (open->is_immutable != 0);
}

// Its upvalues are bare addresses, since one that no function has may be about to be swept.
static void write_thread(TbWords *words, TbLuaValue object) {
  const TbLuaThread *thread = tb_lua_object(object);
  if (thread->c_frame) {
    begin(words, object, TB_RECORD_HEAD);
    return;
  }
  size_t top = (size_t)(thread->top - thread->stack), length = THREAD_HEAD + top;
  for (const TbLuaUpvalue *open = thread->open_upvalues; open; open = open->next) length += 2;
  TbLuaValue *record = begin(words, object, length), *next = record + THREAD_HEAD + top;
  record[STATUS] = thread->status;
  record[BASE] = (TbLuaValue)(thread->base - thread->stack);
  record[TOP] = top;
  record[ROOM] = (TbLuaValue)(thread->limit - thread->stack);
  memcpy(record + THREAD_HEAD, thread->stack, top * sizeof *record);
  for (const TbLuaUpvalue *open = thread->open_upvalues; open; open = open->next) {
    *next++ = (uintptr_t)open;
    *next++ = description(thread, open);
  }
}

void tb_record_write(TbWords *words, TbLuaValue object) {
  switch (tb_lua_tag(object)) {
  case TB_LUA_TABLE: write_table(words, object); break;
  case TB_LUA_FUNCTION: write_function(words, object); break;
  default: write_thread(words, object);
  }
}

static bool has_same_shape(const TbLuaTable *table, const TbLuaValue *record) {
  return table->array_size == record[ARRAY_SIZE] && length_of(table) == record[TB_RECORD_LENGTH];
}

bool tb_record_is_current(const TbLuaValue *record, TbWords *spare) {
  if (tb_lua_tag(*record) != TB_LUA_TABLE) {
    spare->count = 0;
    tb_record_write(spare, *record);
    return (TbLuaValue)spare->count == record[TB_RECORD_LENGTH] &&
           memcmp(spare->items, record, (size_t)spare->count * sizeof *record) == 0;
  }
  const TbLuaTable *table = tb_lua_object(*record);
  if (!has_same_shape(table, record)) return false;
  const TbLuaValue *next = record + TABLE_HEAD;
  TbLuaValue differences = record[METATABLE] ^ tb_lua_value(TB_LUA_TABLE, table->metatable);
  for (uint32_t i = 0; i < table->array_size; i++) differences |= *next++ ^ table->array[i];
  for (uint32_t i = 0, count = tb_lua_node_count(table); i < count; i++, next += 2)
    differences |= (next[0] ^ table->nodes[i].value) | (next[1] ^ live_key(&table->nodes[i]));
  return differences == 0;
}

// The collector need not hear of a number, nor of a value that goes. Returns whether that was all.
static bool restore_in_place(TbLuaTable *table, const TbLuaValue *record) {
  bool is_done = true;
  const TbLuaValue *next = record + TABLE_HEAD;
  for (uint32_t i = 0; i < table->array_size; i++, next++) {
    TbLuaValue *value = &table->array[i];
    if (*value != *next) *value = tb_lua_is_object(*next) ? TB_NIL : *next;
    is_done &= *value == *next;
  }
  for (uint32_t i = 0, count = tb_lua_node_count(table); i < count; i++, next += 2) {
    TbLuaNode *node = &table->nodes[i];
    bool has_key = live_key(node) == next[1];
    if (!has_key || node->value != next[0])
      node->value = has_key && !tb_lua_is_object(next[0]) ? next[0] : TB_NIL;
    is_done &= node->value == next[0];
  }
  return is_done;
}

static void clear(TbLuaTable *table) {
  for (uint32_t i = 0; i < table->array_size; i++) table->array[i] = TB_NIL;
  for (uint32_t i = 0; i < tb_lua_node_count(table); i++) table->nodes[i].value = TB_NIL;
}

// The table is on top of the stack.
static void fill(lua_State *lua, const TbLuaValue *record) {
  const TbLuaValue *next = record + TABLE_HEAD;
  for (int i = 0; i < (int)record[ARRAY_SIZE]; i++, next++) {
    if (*next == TB_NIL) continue;
    tb_lua_push(lua, *next);
    lua_rawseti(lua, -2, i);
  }
  for (; next < record + record[TB_RECORD_LENGTH]; next += 2) {
    if (*next == TB_NIL) continue;
    tb_lua_push(lua, next[1]);
    tb_lua_push(lua, next[0]);
    lua_rawset(lua, -3);
  }
}

static void restore_table(lua_State *lua, const TbLuaValue *record) {
  TbLuaTable *table = tb_lua_object(*record);
  bool is_alike = has_same_shape(table, record), is_done = is_alike && restore_in_place(table, record);
  if (is_done && tb_lua_value(TB_LUA_TABLE, table->metatable) == record[METATABLE]) return;
  if (!is_alike) clear(table);
  tb_lua_push(lua, *record);
  if (!is_done) fill(lua, record);
  tb_lua_push(lua, record[METATABLE]);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

int tb_lapse_compare(const void *a, const void *b) {
  return tb_compare(((const TbLapse *)a)->address, ((const TbLapse *)b)->address);
}

static TbLuaUpvalue *substitute_for(const TbRestoring *restoring, TbLuaUpvalue *upvalue) {
  if (restoring->lapses.count == 0) return upvalue;
  const TbLapse key = {.address = (uintptr_t)upvalue};
  const TbLapse *lapse =
      bsearch(&key, restoring->lapses.items, (size_t)restoring->lapses.count, sizeof key, tb_lapse_compare);
  return lapse ? tb_thread_open_upvalue(restoring->lua, lapse->thread, lapse->slot) : upvalue;
}

static void restore_function(TbRestoring *restoring, const TbLuaValue *record) {
  lua_State *lua = restoring->lua;
  TbLuaFunction *function = tb_lua_object(*record);
  tb_lua_push(lua, *record);
  if (!function->builtin && function->environment != tb_lua_object(record[ENVIRONMENT])) {
    tb_lua_push(lua, record[ENVIRONMENT]);
    lua_setfenv(lua, -2);
  }
  for (int i = 0; i < function->upvalue_count; i++) {
    const TbLuaValue *saved = record + FUNCTION_HEAD + 2 * (size_t)i;
    TbLuaUpvalue *upvalue = function->builtin ? NULL : substitute_for(restoring, tb_lua_object(saved[0]));
    if (upvalue && upvalue != function->upvalues[i]) {
      function->upvalues[i] = upvalue;
      lua_upvaluejoin(lua, -1, i + 1, -1, i + 1); // tells the collector
      restoring->has_rejoined = true;
    }
    if (*tb_lua_upvalue_place(function, i) == saved[1]) continue;
    // Only a reload changes one of these.
    restoring->has_rejoined |= upvalue && upvalue->is_immutable;
    tb_lua_push(lua, saved[1]);
    lua_setupvalue(lua, -2, i + 1);
  }
  lua_pop(lua, 1);
}

static void restore_thread(TbRestoring *restoring, const TbLuaValue *record) {
  TbLuaThread *thread = tb_lua_object(*record);
  if (record[TB_RECORD_LENGTH] == TB_RECORD_HEAD || thread->c_frame) return;
  TbLuaThread *exile = thread->open_upvalues ? (TbLuaThread *)lua_newthread(restoring->lua) : NULL;
  // Both lists run from the top of the stack down.
  const TbLuaValue *saved = record + THREAD_HEAD + record[TOP], *end = record + record[TB_RECORD_LENGTH];
  for (TbLuaUpvalue **link = &thread->open_upvalues; *link || saved < end;) {
    if (*link && (saved == end || description(thread, *link) > saved[1])) {
      tb_thread_move_upvalue(link, exile);
      continue;
    }
    if (*link && (uintptr_t)*link == saved[0] && description(thread, *link) == saved[1]) {
      link = (TbLuaUpvalue **)&(*link)->next;
    } else if (saved[1] % 2 == 0) { // one that is never assigned serves as well closed
      tb_array_push(&restoring->lapses, (TbLapse){saved[0], thread, (int)(saved[1] / 2)});
    }
    saved += 2;
  }
  if (exile) lua_pop(restoring->lua, 1);
  TbLuaValue ample = record[TOP] + TB_LARGEST_FRAME;
  tb_thread_clear(thread, (int)(record[ROOM] < ample ? record[ROOM] : ample));
  memcpy(thread->stack, record + THREAD_HEAD, record[TOP] * sizeof *record);
  thread->top = thread->stack + record[TOP];
  thread->status = (uint8_t)record[STATUS];
  thread->base = thread->stack + record[BASE];
}

void tb_record_restore(TbRestoring *restoring, const TbLuaValue *record) {
  switch (tb_lua_tag(*record)) {
  case TB_LUA_TABLE: restore_table(restoring->lua, record); break;
  case TB_LUA_FUNCTION: restore_function(restoring, record); break;
  default: restore_thread(restoring, record);
  }
}
