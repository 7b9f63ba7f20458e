// The Lua module that reads and writes LuaJIT's own objects. tumble/ffi/heap.lua describes its functions.
#include "heap/frames.h"
#include "heap/image.h"
#include "heap/keys.h"
#include "heap/layout.h"
#include "heap/watch.h"
#include "tumble/types.h"

#include <lauxlib.h>

TB_API int luaopen_tumble_heap(lua_State *lua) {
  if (!tb_heap_check_layout(lua))
    return luaL_error(lua, "this LuaJIT is not laid out as Tumble needs; use a 64-bit LuaJIT 2.1 with GC64");
  lua_newtable(lua);
  tb_heap_open_images(lua);
  tb_heap_open_frames(lua);
  lua_pushcfunction(lua, tb_keys_open);
  lua_setfield(lua, -2, "openKeys");
  tb_heap_open_watches(lua);
  return 1;
}
