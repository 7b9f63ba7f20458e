// Sparing a pair the library, for as long as its bodies hardly move against each other.
#pragma once

#include "physics/state/state.h"

// These remember what has just been found, with the bodies' poses.
void tb_pair_cache_manifolds(const TbSpace *space, TbPair *pair);
void tb_pair_cache_parting(const TbSpace *space, TbPair *pair, const TbGap *parting);
// True if that still holds. Its manifolds are then up to date. The pair must be cached.
bool tb_pair_reuse(const TbSpace *space, TbPair *pair);
