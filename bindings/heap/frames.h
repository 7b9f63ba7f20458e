// The calls on a suspended coroutine's stack, taken apart and put together, for saved games.
#pragma once

#include <lua.h>

// Adds its functions to the table on top of the stack. tumble/ffi/frames.lua describes them.
void tb_heap_open_frames(lua_State *lua);
