// Changes to a suspended coroutine that Lua's API has no call for.
#pragma once

#include "heap/layout.h"

// The first slots of a stack belong to no frame.
enum { TB_STACK_BOTTOM = 2, TB_LARGEST_FRAME = 256 };

// Drops its frames, and makes its stack at least `room` slots long. Its open upvalues keep their slots.
void tb_thread_clear(TbLuaThread *thread, int room);
// The upvalue that is open on a slot, which is made if there is none. It must be given to a function before
// the collector next runs.
TbLuaUpvalue *tb_thread_open_upvalue(lua_State *lua, TbLuaThread *thread, int slot);
// Takes an upvalue out of its list, and leaves it open on a copy of its value in a thread that will never
// run. The collector closes it when that goes.
void tb_thread_move_upvalue(TbLuaUpvalue **link, TbLuaThread *exile);
