// All of a world's state between two ticks, as text. docs/saved_state.md has the format.
#pragma once

#include "tumble/types.h"

/// Raise it in each release in which the same game and input give other hashes.
enum { TB_SIMULATION_VERSION = 2 };

/// One line of JSON, for tb_saved_state_free, or NULL with an error. Like a query, it first takes in the
/// writes so far.
TB_API char *tb_saved_state_describe(TbWorld *world);
TB_API void tb_saved_state_free(char *text);
/// Replaces the state of a world that has the same game. A zero must follow the text's `length` bytes. Unlike
/// other calls, one that fails may have emptied the world.
TB_API bool tb_saved_state_load(TbWorld *world, const char *text, size_t length);
