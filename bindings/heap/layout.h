// How LuaJIT 2.1 lays out its objects, with 64-bit references. Its API cannot copy a coroutine, and reads
// tables too slowly to do so in every tick. `tb_heap_check_layout` tries all of this before any of it is
// used.
#pragma once

#include <lua.h>

#include <stdbool.h>
#include <stdint.h>

// A double, or else a NaN with a tag in its upper 17 bits and an address in the rest.
typedef uint64_t TbLuaValue;

// Each is the complement of those 17 bits. All that are greater are numbers.
typedef enum TbLuaTag {
  TB_LUA_NIL,
  TB_LUA_FALSE,
  TB_LUA_TRUE,
  TB_LUA_LIGHT_USERDATA,
  TB_LUA_STRING,
  TB_LUA_UPVALUE,
  TB_LUA_THREAD,
  TB_LUA_PROTOTYPE,
  TB_LUA_FUNCTION,
  TB_LUA_TRACE,
  TB_LUA_CDATA,
  TB_LUA_TABLE,
  TB_LUA_USERDATA,
} TbLuaTag;

#define TB_NIL UINT64_MAX
enum { TB_LUA_ADDRESS_BITS = 47 };

#define TB_LUA_HEADER                                                                                        \
  void *next;                                                                                                \
  uint8_t colour, tag

typedef struct TbLuaString {
  TB_LUA_HEADER;
  uint32_t id, hash; // both differ between runs
  uint32_t length;
  char text[];
} TbLuaString;

// The key of one whose value is nil may have been freed.
typedef struct TbLuaNode {
  TbLuaValue value, key;
  struct TbLuaNode *next;
} TbLuaNode;

typedef struct TbLuaTable {
  TB_LUA_HEADER;
  TbLuaValue *array; // from key 0
  void *next_grey;
  struct TbLuaTable *metatable;
  TbLuaNode *nodes;
  uint32_t array_size;
  uint32_t node_mask; // 0 if it has no nodes
} TbLuaTable;

// While it is open it points into a thread's stack, and `next` links that thread's, from the top down.
typedef struct TbLuaUpvalue {
  TB_LUA_HEADER;
  uint8_t is_closed, is_immutable;
  TbLuaValue own[2];
  TbLuaValue *value;
} TbLuaUpvalue;

// Its bytecode follows it.
typedef struct TbLuaPrototype {
  TB_LUA_HEADER;
  uint8_t parameter_count, frame_size;
  uint32_t instruction_count;
  uint64_t unread_first[5];
  uint32_t size;
  uint8_t upvalue_count;
  TbLuaString *chunk_name;
  uint64_t unread_last[4];
} TbLuaPrototype;

typedef struct TbLuaFunction {
  TB_LUA_HEADER;
  uint8_t builtin; // 0 for one written in Lua
  uint8_t upvalue_count;
  TbLuaTable *environment;
  void *next_grey;
  uint32_t *bytecode;
  // A Lua function has the addresses of its upvalues. Any other has its C function, and then their values.
  void *upvalues[];
} TbLuaFunction;

typedef struct TbLuaThread {
  TB_LUA_HEADER;
  uint8_t builtin, status;
  void *shared, *next_grey;
  TbLuaValue *base, *top, *limit, *stack;
  TbLuaUpvalue *open_upvalues;
  TbLuaTable *environment;
  void *c_frame; // NULL unless it is running, or has resumed another
} TbLuaThread;

static inline uint32_t tb_lua_tag(TbLuaValue value) { return (uint32_t)(~value >> TB_LUA_ADDRESS_BITS); }
static inline bool tb_lua_is_number(TbLuaValue value) { return tb_lua_tag(value) > TB_LUA_USERDATA; }
static inline bool tb_lua_is_object(TbLuaValue value) {
  return tb_lua_tag(value) - TB_LUA_STRING <= TB_LUA_USERDATA - TB_LUA_STRING;
}
static inline void *tb_lua_object(TbLuaValue value) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (void *)(uintptr_t)(value & ((1ULL << TB_LUA_ADDRESS_BITS) - 1));
}
// nil for NULL.
static inline TbLuaValue tb_lua_value(TbLuaTag tag, const void *object) {
  return object ? ~(uint64_t)tag << TB_LUA_ADDRESS_BITS | (uintptr_t)object : TB_NIL;
}

static inline uint32_t tb_lua_node_count(const TbLuaTable *table) {
  return table->node_mask ? table->node_mask + 1 : 0;
}
static inline TbLuaPrototype *tb_lua_prototype(const TbLuaFunction *function) {
  return (TbLuaPrototype *)function->bytecode - 1;
}
static inline TbLuaValue *tb_lua_upvalue_place(TbLuaFunction *function, int index) {
  if (function->builtin) return (TbLuaValue *)&function->upvalues[index + 1];
  return ((TbLuaUpvalue *)function->upvalues[index])->value;
}

// `index` is one of the stack's, as in Lua's API.
static inline TbLuaValue tb_lua_peek(lua_State *lua, int index) {
  const TbLuaThread *thread = (const TbLuaThread *)lua;
  return index > 0 ? thread->base[index - 1] : thread->top[index];
}
static inline void tb_lua_push(lua_State *lua, TbLuaValue value) {
  lua_pushnil(lua);
  ((TbLuaThread *)lua)->top[-1] = value;
}

// Whether the running LuaJIT is laid out as this file says.
bool tb_heap_check_layout(lua_State *lua);
