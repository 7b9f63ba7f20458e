// Mends a layer's colliders round one cell, at a cost that does not depend on their number or their size.
//
// Each rectangle over the cell is cut into the four or fewer that surround it. Those and the new tile's
// shapes then join the neighbours that line up with them.
#pragma once

#include "scene/tiles/colliders.h"

// The cell is as it is to be. False with an error.
bool tb_tiling_edit(const TbTiling *tiling, TbCell cell);
