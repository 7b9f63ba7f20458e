// A frame's slots follow its function and a link to its caller. A function with `...` has two frames: the
// extra arguments lie in the first.
#include "heap/frames.h"

#include "heap/threads.h"

#include <lauxlib.h>

// A link is the address at which a Lua caller goes on, or else a distance in bytes plus one of these.
enum { FROM_METAMETHOD = 2, FROM_OWN_ARGUMENTS = 3, FROM_RESUME = 5, FROM_PCALL = 6, KIND_BITS = 7 };
enum { FRAME_HEAD = 2, MOST_SLOTS = 60000 };

static int callee_slot(uint32_t call) { return (int)(call >> 8 & 0xff); }

static const uint32_t *as_address(TbLuaValue word) {
  return (const uint32_t *)(uintptr_t)word; // NOLINT(performance-no-int-to-ptr)
}

static TbLuaThread *check_thread(lua_State *lua, int index) {
  luaL_checktype(lua, index, LUA_TTHREAD);
  return (TbLuaThread *)lua_tothread(lua, index);
}

static TbLuaFunction *check_lua_function(lua_State *lua, int index) {
  luaL_argcheck(lua, lua_isfunction(lua, index) && !lua_iscfunction(lua, index), index, "not written in Lua");
  return tb_lua_object(tb_lua_peek(lua, index));
}

static void set_number(lua_State *lua, const char *key, ptrdiff_t number) {
  lua_pushinteger(lua, number);
  lua_setfield(lua, -2, key);
}

// The collector may move the stack between calls, so places in it are offsets.
static void set_slots(lua_State *lua, const char *key, const TbLuaThread *thread, ptrdiff_t first,
                      ptrdiff_t end) {
  lua_newtable(lua);
  set_number(lua, "n", end > first ? end - first : 0);
  for (ptrdiff_t slot = first; slot < end; slot++) {
    tb_lua_push(lua, thread->stack[slot]);
    lua_rawseti(lua, -2, (int)(slot - first + 1));
  }
  lua_setfield(lua, -2, key);
}

static void set_upvalues(lua_State *lua, const TbLuaThread *thread, ptrdiff_t first, ptrdiff_t end) {
  lua_newtable(lua);
  for (TbLuaUpvalue *open = thread->open_upvalues; open && open->value >= thread->stack + first;
       open = open->next) {
    if (open->value >= thread->stack + end) continue;
    lua_pushlightuserdata(lua, open);
    lua_rawseti(lua, -2, (int)(open->value - thread->stack - first + 1));
  }
  lua_setfield(lua, -2, "upvalues");
}

static int read_frames(lua_State *lua) {
  const TbLuaThread *thread = check_thread(lua, 1);
  if (thread->status != LUA_YIELD) {
    bool is_new = thread->status == 0 && !thread->c_frame && thread->top > thread->base;
    tb_lua_push(lua, is_new ? *thread->base : TB_NIL);
    return 1;
  }
  lua_newtable(lua);
  const uint32_t *resume = NULL;
  ptrdiff_t base = thread->base - thread->stack, end = base;
  for (int level = 1; base > TB_STACK_BOTTOM; level++) {
    const TbLuaFunction *function = tb_lua_object(thread->stack[base - FRAME_HEAD]);
    lua_newtable(lua);
    tb_lua_push(lua, thread->stack[base - FRAME_HEAD]);
    lua_setfield(lua, -2, "fn");
    if (resume) set_number(lua, "call", resume - 1 - function->bytecode);
    set_slots(lua, "slots", thread, base, end);
    set_upvalues(lua, thread, base, end);
    if ((thread->stack[base - 1] & KIND_BITS) == FROM_OWN_ARGUMENTS) {
      ptrdiff_t outer = base - (ptrdiff_t)(thread->stack[base - 1] / sizeof(TbLuaValue));
      set_slots(lua, "extra", thread, outer + tb_lua_prototype(function)->parameter_count, base - FRAME_HEAD);
      base = outer;
    }
    lua_rawseti(lua, -2, level);
    TbLuaValue link = thread->stack[base - 1];
    // A compiled caller leaves a frame like a metamethod's round a call that it cannot compile.
    bool is_continued = (link & KIND_BITS) == FROM_METAMETHOD;
    resume = link % 4 == 0 ? as_address(link) : is_continued ? as_address(thread->stack[base - 3]) : NULL;
    end = base - FRAME_HEAD;
    base = link % 4 == 0 ? end - callee_slot(resume[-1]) : base - (ptrdiff_t)(link / sizeof link);
    if (is_continued && base + callee_slot(resume[-1]) < end) end = base + callee_slot(resume[-1]);
  }
  return 1;
}

static int number_in(lua_State *lua, int table, const char *key) {
  lua_getfield(lua, table, key);
  int number = (int)lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  return number;
}

// Takes the list off the top of the stack.
static void push_slots(lua_State *lua, TbLuaThread *thread) {
  for (int i = 1, count = number_in(lua, -1, "n"); i <= count; i++) {
    lua_rawgeti(lua, -1, i);
    *thread->top++ = tb_lua_peek(lua, -1);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

static void push_head(TbLuaThread *thread, TbLuaValue function, TbLuaValue link, const TbLuaValue *caller) {
  thread->top += FRAME_HEAD;
  thread->top[-2] = function;
  thread->top[-1] = caller ? link + (TbLuaValue)(thread->top - caller) * sizeof link : link;
  thread->base = thread->top;
}

// No call here lets the collector run once the stack has its room, so it never sees that half made.
static int write_frames(lua_State *lua) {
  TbLuaThread *thread = check_thread(lua, 1);
  int room = (int)luaL_checkinteger(lua, 3);
  luaL_argcheck(lua, room <= MOST_SLOTS, 3, "the stack is too deep");
  tb_thread_clear(thread, room + TB_LARGEST_FRAME + TB_STACK_BOTTOM);
  TbLuaValue link = FROM_RESUME;
  for (int level = (int)lua_objlen(lua, 2); level >= 1; level--) {
    lua_settop(lua, 3);
    lua_rawgeti(lua, 2, level);
    lua_getfield(lua, 4, "fn");
    TbLuaValue value = tb_lua_peek(lua, -1);
    const TbLuaFunction *function = tb_lua_object(value);
    push_head(thread, value, link, link % 4 == 0 ? NULL : thread->base);
    lua_getfield(lua, 4, "extra");
    if (lua_istable(lua, -1)) {
      for (int i = 0; i < tb_lua_prototype(function)->parameter_count; i++) *thread->top++ = TB_NIL;
      push_slots(lua, thread);
      push_head(thread, value, FROM_OWN_ARGUMENTS, thread->base);
    }
    lua_pushinteger(lua, thread->base - thread->stack);
    lua_setfield(lua, 4, "first");
    lua_getfield(lua, 4, "slots");
    push_slots(lua, thread);
    link = function->builtin ? FROM_PCALL : (uintptr_t)(function->bytecode + number_in(lua, 4, "call") + 1);
  }
  thread->status = LUA_YIELD;
  return 0;
}

static int share_slot(lua_State *lua) {
  TbLuaFunction *holder = check_lua_function(lua, 3);
  holder->upvalues[0] = tb_thread_open_upvalue(lua, check_thread(lua, 1), (int)luaL_checkinteger(lua, 2));
  lua_upvaluejoin(lua, 3, 1, 3, 1); // tells the collector
  return 0;
}

static int set_operation(lua_State *lua) {
  uint32_t *instruction = check_lua_function(lua, 1)->bytecode + luaL_checkinteger(lua, 2);
  *instruction = (*instruction & ~0xffU) | (uint8_t)luaL_checkinteger(lua, 3);
  return 0;
}

static int prototype_of(lua_State *lua) {
  const TbLuaFunction *function = lua_isfunction(lua, 1) ? tb_lua_object(tb_lua_peek(lua, 1)) : NULL;
  tb_lua_push(lua, tb_lua_value(TB_LUA_PROTOTYPE,
                                function && !function->builtin ? tb_lua_prototype(function) : NULL));
  return 1;
}

static int set_prototype(lua_State *lua) {
  TbLuaFunction *function = check_lua_function(lua, 1);
  TbLuaPrototype *prototype = tb_lua_object(tb_lua_peek(lua, 2));
  bool fits = tb_lua_tag(tb_lua_peek(lua, 2)) == TB_LUA_PROTOTYPE &&
              prototype->upvalue_count == function->upvalue_count;
  luaL_argcheck(lua, fits, 2, "not a prototype with as many upvalues");
  function->bytecode = (uint32_t *)(prototype + 1);
  return 0;
}

void tb_heap_open_frames(lua_State *lua) {
  static const luaL_Reg FUNCTIONS[] = {{"readFrames", read_frames},
                                       {"writeFrames", write_frames},
                                       {"shareSlot", share_slot},
                                       {"setOperation", set_operation},
                                       {"prototypeOf", prototype_of},
                                       {"setPrototype", set_prototype},
                                       {0}};
  luaL_register(lua, NULL, FUNCTIONS);
}
