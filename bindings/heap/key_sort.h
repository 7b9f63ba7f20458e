// The one order of a table's keys: numbers, strings, false and true, entities and instances, functions, and
// the rest. No address decides it, unless nothing else tells two keys apart.
#pragma once

#include "heap/layout.h"

// Where a value comes in the order.
typedef struct TbMark {
  enum { TB_MARK_NUMBER, TB_MARK_STRING, TB_MARK_FLAG, TB_MARK_ENTITY, TB_MARK_FUNCTION, TB_MARK_OTHER } kind;
  const TbLuaString *text; // compared first, where there is one
  double number;
} TbMark;

// How firmly a list of keys is ordered.
typedef enum TbFirmness {
  TB_KEYS_PLAIN,   // by the keys, of which none is an object
  TB_KEYS_OBJECTS, // by the keys
  TB_KEYS_LOOSE,   // by what the table or its keys hold, which may change
  TB_KEYS_TIED,    // by address
} TbFirmness;

// These run within a C function whose first upvalue is `identify`, which tumble/ffi/keys.lua describes.
TbMark tb_mark_of(lua_State *lua, TbLuaValue value);
int tb_mark_compare(const TbMark *a, const TbMark *b);

// Sorts `count` keys of the table at the stack's index `items`. The caller keeps them from the collector.
TbFirmness tb_keys_sort(lua_State *lua, int items, TbLuaValue *values, int count);

static inline TbLuaValue tb_key_of_number(double number) {
  union {
    double number;
    TbLuaValue bits;
  } key = {number};
  return key.bits;
}

static inline double tb_number_of_key(TbLuaValue bits) {
  union {
    TbLuaValue bits;
    double number;
  } key = {bits};
  // Some processors' LuaJIT keeps whole numbers apart.
  return tb_lua_tag(bits) == TB_LUA_USERDATA + 1 ? (int32_t)bits : key.number;
}

static inline bool tb_key_is_plain(TbLuaValue key) {
  return tb_lua_is_number(key) || tb_lua_tag(key) <= TB_LUA_STRING;
}
