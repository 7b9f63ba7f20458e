// The tumble program: starts LuaJIT and hands the arguments to the module tumble.cli.
#include "platform/process.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct Launch {
  int count;
  char **arguments;
  int status;
} Launch;

// A searcher for `require`, since package.path cannot hold a folder whose name has a "?" or a ";".
static int find_in_runtime(lua_State *lua) {
  const char *folder = lua_tostring(lua, lua_upvalueindex(1));
  const char *stem = luaL_gsub(lua, luaL_checkstring(lua, 1), ".", "/");
  const char *const places[] = {"%s/runtime/%s.lua", "%s/runtime/%s/init.lua", "%s/runtime/luajit/%s.lua"};
  for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
    int status = luaL_loadfile(lua, lua_pushfstring(lua, places[i], folder, stem));
    if (status == 0) return 1;
    if (status != LUA_ERRFILE) return lua_error(lua);
  }
  lua_pushfstring(lua, "\n\tno file '%s/runtime/%s.lua'", folder, stem);
  return 1;
}

// The runtime is found from the program's own place, whatever the working directory is.
static void add_runtime_searcher(lua_State *lua) {
  const char *fault = NULL;
  char *folder = tb_process_folder(&fault);
  if (!folder) {
    luaL_error(lua, "cannot find the program's own folder; %s", fault);
    return;
  }
  luaL_loadstring(lua, "table.insert(package.loaders, 2, ...)");
  lua_pushstring(lua, folder);
  free(folder);
  lua_pushcclosure(lua, find_in_runtime, 1);
  lua_call(lua, 1, 0);
}

static int run(lua_State *lua) {
  Launch *launch = lua_touserdata(lua, 1);
  luaL_openlibs(lua);
  // Tells the runtime that the build has tried this LuaJIT, whatever version it claims.
  lua_pushboolean(lua, 1);
  lua_setfield(lua, LUA_REGISTRYINDEX, "tumble.isLuaJitChecked");
  add_runtime_searcher(lua);
  lua_getglobal(lua, "require");
  lua_pushliteral(lua, "tumble.cli");
  lua_call(lua, 1, 1);
  lua_createtable(lua, launch->count, 1);
  for (int i = 0; i < launch->count; i++) {
    lua_pushstring(lua, launch->arguments[i]);
    lua_rawseti(lua, -2, i);
  }
  lua_call(lua, 1, 1);
  launch->status = (int)lua_tointeger(lua, -1);
  return 0;
}

int main(int count, char **arguments) {
  tb_process_prepare();
  Launch launch = {count, arguments, 1};
  lua_State *lua = luaL_newstate();
  if (!lua) {
    fputs("tumble: not enough memory to start Lua\n", stderr);
    return 1;
  }
  if (lua_cpcall(lua, run, &launch) != 0) fprintf(stderr, "tumble: %s\n", lua_tostring(lua, -1));
  lua_close(lua);
  return launch.status;
}
