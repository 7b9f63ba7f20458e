// Lists a table's keys in order, and tells quickly whether a list still holds. tumble/ffi/keys.lua describes
// the functions.
#pragma once

#include <lua.h>

// Takes `identify`, and returns a table of them.
int tb_keys_open(lua_State *lua);
