// The cells of a tile layer, in square chunks that exist only where there are tiles. A cell holds a gid, or
// 0.
#pragma once

#include "base/text.h"
#include "tumble/tilemap.h"

enum { TB_MOST_CHUNKS = 1 << 18 }; // in a world

#define TB_ALL_CELLS ((TbCellRange){{-TB_MAX_CELL, -TB_MAX_CELL}, {TB_MAX_CELL, TB_MAX_CELL}})

uint32_t tb_cells_get(const TbCells *cells, int column, int row);
// They lie in the world's pools. It fails only if the world has no room for another chunk.
bool tb_cells_set(TbWorld *world, TbCells *cells, TbCell cell, TbText *why);
void tb_cells_clear(TbCells *cells);

// Kept up to date by each change, and the same whatever their order.
uint64_t tb_cells_digest(const TbCells *cells);
// Round every cell that has been filled since they were last empty, which they must not be now.
TbCellRange tb_cells_extent(const TbCells *cells);
// Whether any tile has the diagonal flip, which swaps its width and height.
bool tb_cells_have_diagonals(const TbCells *cells);

// A visitor must leave the cells alone. It returns false to stop, and then so does the call.
typedef bool TbCellVisitor(void *context, TbCell cell);
// Visits the filled cells in a range, row by row.
bool tb_cells_visit(const TbCells *cells, TbCellRange range, TbCellVisitor *visit, void *context);
