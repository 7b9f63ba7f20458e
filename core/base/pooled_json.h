// JSON values that lie in a world's pools. Read them as any other, but let nothing change or free their
// parts.
#pragma once

#include "base/pools.h"
#include "tumble/value.h"

// Gives back what `place` holds, and puts a copy of `value` there. Either may be NULL.
void tb_json_store(TbPools *pools, TbValue **place, const TbValue *value);
