// For a tool that looks for every fault in a game's files, in a world that never runs.
#pragma once

#include "tumble/types.h"

/// From now on a missing file or image is a fault, and a load keeps what it made in spite of its faults, so
/// that the ids in it can be looked up.
TB_API void tb_world_scrutinize(TbWorld *world);
/// Makes it a fault, for this reason, to name `text` in a field. `kind` is "entity", or what the
/// field `names`. The fault then has the file and the line, as any other has.
TB_API void tb_world_object_to(TbWorld *world, const char *kind, const char *text, const char *reason);
