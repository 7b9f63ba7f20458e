// GLSL has one scope for all that a program declares. So that a game's shader may use any name, macros put a
// prefix on those of its names which the text before it has taken.
#pragma once

#include "base/memory.h"

typedef TB_ARRAY(char) TbChars;

// Appends the macros for one of Tumble's own sources. What it offers to a game keeps its name: `effect`,
// `picture`, and whatever is in camel case.
void tb_glsl_reserve_names(TbChars *macros, const char *source);
// Whether the macros reserve the name of this uniform, or of the array or struct that it is part of.
bool tb_glsl_is_reserved(const char *macros, const char *uniform);
// Takes the prefix off again, wherever it is in a driver's message or a uniform's name.
void tb_glsl_restore_names(char *text);
