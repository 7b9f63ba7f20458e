// A Renderable3D's `hiddenNodes`: names with commas between them. `*` stands for any text, and a backslash
// takes the next character as it is.
#pragma once

#include "features/models/rig/rig.h"

// Sets the flag of each node that the list names, and leaves the others. The list may be NULL.
void tb_hiding_mark(const TbRig *rig, const char *list, bool *is_named);
// The first entry that names no node, for the caller to free, or NULL.
char *tb_hiding_find_stray(const TbRig *rig, const char *list);
// Adds an entry for just this name.
void tb_hiding_append(TbText *list, const char *name);

// A flag for each node: whether the entity hides it or one above it. They last until the next call.
const bool *tb_model_hidden(TbWorld *world, int slot, const TbRig *rig);
// Sets the flags of all that are below one that has it.
void tb_nodes_inherit(const TbModelData *model, bool *flags);
