// A joint's rows are large, and a tick sweeps them dozens of times. So where there are many joints, islands
// are solved a batch at a time, each through all its substeps while it is in the cache.
#pragma once

#include "physics/provider.h"

typedef struct TbBatch {
  TbInts numbers; // of its motions, in the whole
  TB_ARRAY(TbMotion *) motions;
  TB_ARRAY(TbContact) contacts;
  TB_ARRAY(TbConstraint *) joints;
} TbBatch;

typedef struct TbBerth {
  int batch, number;
  int island_joints; // if it is the first of its island
} TbBerth;

// Scratch memory.
typedef struct TbBatches {
  TbInts islands;
  TB_ARRAY(TbBerth) berths; // for each motion
  TB_ARRAY(TbBatch) all;
  int count; // in use
} TbBatches;

// Has the provider solve the whole, in one call or in several.
void tb_batches_solve(TbBatches *batches, const TbProvider *provider, TbBackend *backend,
                      const TbSolve *whole);
void tb_batches_release(TbBatches *batches);
