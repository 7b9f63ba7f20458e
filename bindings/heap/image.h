// Images of all that can be reached from some roots, which are put back in place.
#pragma once

#include <lua.h>

// Adds its functions to the table on top of the stack.
void tb_heap_open_images(lua_State *lua);
