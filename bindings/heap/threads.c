#include "heap/threads.h"

#include <lauxlib.h>

// The API grows a stack by at most 8,000 slots above its base.
enum { MOST_GROWTH = 4000 };

void tb_thread_clear(TbLuaThread *thread, int room) {
  while (thread->limit - thread->stack < room) {
    int lack = room - (int)(thread->limit - thread->stack);
    thread->base = thread->top = thread->limit;
    lua_checkstack((lua_State *)thread, lack < MOST_GROWTH ? lack + 1 : MOST_GROWTH);
  }
  thread->base = thread->top = thread->stack + TB_STACK_BOTTOM;
}

static int yield(lua_State *lua) { return lua_yield(lua, lua_gettop(lua)); }

static TbLuaUpvalue **place_among_open(TbLuaThread *thread, int slot) {
  TbLuaUpvalue **link = &thread->open_upvalues;
  while (*link && (*link)->value > thread->stack + slot) link = (TbLuaUpvalue **)&(*link)->next;
  return link;
}

// Only LuaJIT can make an upvalue that its collector knows of, so one is taken from a coroutine made for
// that.
TbLuaUpvalue *tb_thread_open_upvalue(lua_State *lua, TbLuaThread *thread, int slot) {
  TbLuaUpvalue **link = place_among_open(thread, slot);
  if (*link && (*link)->value == thread->stack + slot) return *link;
  lua_State *donor = lua_newthread(lua);
  luaL_loadstring(donor, "local yield, cell = ... yield(function() cell = nil end)");
  lua_pushcfunction(donor, yield);
  if (lua_resume(donor, 1) != LUA_YIELD) luaL_error(lua, "not enough memory");
  TbLuaUpvalue *upvalue = ((TbLuaThread *)donor)->open_upvalues;
  ((TbLuaThread *)donor)->open_upvalues = NULL;
  link = place_among_open(thread, slot);
  upvalue->value = thread->stack + slot;
  upvalue->next = *link;
  lua_pop(lua, 1);
  return *link = upvalue;
}

void tb_thread_move_upvalue(TbLuaUpvalue **link, TbLuaThread *exile) {
  TbLuaUpvalue *upvalue = *link;
  TbLuaValue value = *upvalue->value;
  *link = upvalue->next;
  tb_lua_push((lua_State *)exile, value);
  upvalue->value = exile->top - 1;
  upvalue->next = exile->open_upvalues;
  exile->open_upvalues = upvalue;
}
