// Runs one Lua file, so that the build can try a LuaJIT before it links it.
#include <lauxlib.h>
#include <lualib.h>

#include <stdio.h>

int main(int count, char **arguments) {
  lua_State *lua = luaL_newstate();
  if (!lua || count != 2) return 2;
  luaL_openlibs(lua);
  int status = luaL_dofile(lua, arguments[1]);
  if (status) puts(lua_tostring(lua, -1));
  lua_close(lua);
  return status;
}
