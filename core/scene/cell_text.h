// A layer's cells as a scene spells them: a list of lines such as "0,3: 5 7*12 . 9x".
//
// A line has a column and a row, and then the tiles from there to the right. A tile is its gid less 1, with
// x, y and d for its flips, and a dot is an empty cell. Either may be repeated with a star.
#pragma once

#include "base/json.h"
#include "world/cells.h"

// Replaces `cells`, unless there is a fault.
bool tb_cells_parse(TbWorld *world, const TbValue *lines, TbCells *cells, TbText *why);
TbValue *tb_cells_to_value(const TbCells *cells);
