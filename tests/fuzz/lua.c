// Runs a target that is a Lua function. Each step from line to line counts as coverage, to guide the fuzzer.
#include "fuzz.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <stdbool.h>
#include <string.h>

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[1 << 16];

__attribute__((no_sanitize("address", "undefined"))) static void count_line(lua_State *lua,
                                                                            lua_Debug *frame) {
  static uintptr_t previous;
  lua_getinfo(lua, "S", frame);
  uintptr_t place = (uintptr_t)frame->source / 8 * 40503 + (uintptr_t)frame->currentline;
  counters[(place ^ previous * 31) % sizeof counters] = 1;
  previous = place;
}

// Lua's own errors give the line of the runtime that made them.
static bool has_sign_of_bug(const char *text, size_t size) {
  static const char *const signs[] = {"/runtime/tumble/", "bad argument #", "not enough memory"};
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
    for (size_t at = 0; at + strlen(signs[i]) <= size; at++)
      if (text[at] == *signs[i] && memcmp(text + at, signs[i], strlen(signs[i])) == 0) return true;
  return false;
}

// Leaves the target on the stack.
static lua_State *start(void) {
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  if (luaL_dostring(lua, "package.path = [[" RUNTIME "/?.lua;" RUNTIME "/?/init.lua;]] .. package.path\n"
                         "require 'tumble' jit.off() jit.flush()\n"
                         "return assert(loadfile [[" SCRIPT "]])([[" GAME "]], [[" FIRST_FILE "]])"))
    report_finding(lua_tostring(lua, -1));
  lua_sethook(lua, count_line, LUA_MASKLINE, 0);
  return lua;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static lua_State *lua;
  if (!lua) lua = start();
  lua_pushvalue(lua, -1);
  lua_pushlstring(lua, (const char *)data, size);
  if (lua_pcall(lua, 1, 1, 0) != 0) report_finding(lua_tostring(lua, -1));
  const char *fault = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "";
  // The fuzzer learns those signs, and puts them in names that a sound message quotes.
  if (has_sign_of_bug(fault, strlen(fault)) && !has_sign_of_bug((const char *)data, size))
    report_finding(fault);
  lua_pop(lua, 1);
  // The leak checker cannot see into Lua's heap, where garbage may still own memory of the core.
  lua_gc(lua, LUA_GCCOLLECT, 0);
  return 0;
}
