#include "heap/layout.h"

#include <lauxlib.h>

#include <string.h>

static const char SAMPLES[] = "local count = 7\n"
                              "local thread = coroutine.create(function(first)\n"
                              "  coroutine.yield(function() first = 0 end)\n"
                              "end)\n"
                              "local _, inner = coroutine.resume(thread, 5)\n"
                              "local items = setmetatable({ 3, key = true }, {})\n"
                              "return items, function(a, b) count = a + b end, thread, inner";

// Every address is compared with one that the API gives before it is followed.
static bool holds(lua_State *lua, int index, TbLuaTag tag) {
  return tb_lua_peek(lua, index) == tb_lua_value(tag, lua_topointer(lua, index));
}

static bool is_equal(TbLuaValue value, double number) {
  TbLuaValue bits;
  memcpy(&bits, &number, sizeof bits);
  // Some processors' LuaJIT keeps whole numbers apart.
  return value == bits || (tb_lua_tag(value) == TB_LUA_USERDATA + 1 && (int32_t)value == number);
}

static bool check_table(lua_State *lua, int index) {
  const TbLuaTable *table = lua_topointer(lua, index);
  lua_getmetatable(lua, index);
  if (table->metatable != lua_topointer(lua, -1) || table->node_mask != 1) return false;
  const TbLuaNode *node = &table->nodes[table->nodes[0].value == TB_NIL];
  const TbLuaString *key = tb_lua_object(node->key);
  lua_pushliteral(lua, "key");
  return is_equal(table->array[1], 3) && tb_lua_tag(node->value) == TB_LUA_TRUE &&
         key->text == lua_tostring(lua, -1) && key->length == 3;
}

static bool check_function(lua_State *lua, int index) {
  const TbLuaFunction *function = lua_topointer(lua, index);
  lua_getfenv(lua, index);
  if (function->environment != lua_topointer(lua, -1) || function->upvalue_count != 1) return false;
  if (function->builtin || function->upvalues[0] != lua_upvalueid(lua, index, 1)) return false;
  const TbLuaUpvalue *upvalue = function->upvalues[0];
  const TbLuaPrototype *prototype = tb_lua_prototype(function);
  lua_pushliteral(lua, "=layout");
  return upvalue->is_closed && !upvalue->is_immutable && upvalue->value == upvalue->own &&
         is_equal(*upvalue->value, 7) && prototype->tag == TB_LUA_PROTOTYPE &&
         prototype->parameter_count == 2 && prototype->upvalue_count == 1 &&
         prototype->chunk_name == tb_lua_object(tb_lua_peek(lua, -1));
}

static bool check_thread(lua_State *lua, int index, int closure) {
  const TbLuaThread *thread = lua_topointer(lua, index);
  const TbLuaUpvalue *open = thread->open_upvalues;
  return thread->status == LUA_YIELD && !thread->c_frame && open == lua_upvalueid(lua, closure, 1) &&
         !open->is_closed && open->value > thread->stack && open->value < thread->base &&
         thread->top < thread->limit && is_equal(*open->value, 5);
}

bool tb_heap_check_layout(lua_State *lua) {
  const TbLuaThread *own = (const TbLuaThread *)lua;
  int top = lua_gettop(lua);
  bool is_right = luaL_loadbuffer(lua, SAMPLES, sizeof SAMPLES - 1, "=layout") == 0 &&
                  lua_pcall(lua, 0, 4, 0) == 0 && own->top - own->base == top + 4 &&
                  holds(lua, top + 1, TB_LUA_TABLE) && holds(lua, top + 2, TB_LUA_FUNCTION) &&
                  holds(lua, top + 3, TB_LUA_THREAD) && check_table(lua, top + 1) &&
                  check_function(lua, top + 2) && check_thread(lua, top + 3, top + 4);
  lua_settop(lua, top);
  return is_right;
}
