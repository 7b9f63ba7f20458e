// Spreads a loop over the machine's cores. The threads serve the whole process, and start when first needed.
#pragma once

enum { TB_MAX_WORKERS = 16 };

// Does the items from `first` up to `end`. `worker` is below TB_MAX_WORKERS, and no two calls for one loop
// have it at one time. How the items are split differs from run to run, and must not reach the result.
typedef void TbTask(void *context, int first, int end, int worker);

// Returns when all are done. `grain` is the fewest items that are worth handing to another thread.
void tb_parallel_for(TbTask *task, void *context, int count, int grain);
