// A step has some hundreds of short loops, so a thread spins between them, and sleeps only when none has come
// for a while. The caller does whatever blocks no one else has claimed, so it waits only for work that has
// begun.
#include "base/workers.h"

#include "base/maths/float_mode.h"
#include "platform/clock.h"
#include "platform/threads.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  BLOCKS_EACH = 4,
  MOST_BLOCKS = BLOCKS_EACH * TB_MAX_WORKERS,
  DEFAULT_MOST = 8,
  CACHE_LINE = 64,
  SPINS = 256
};
#define PATIENCE 3e-4 // seconds

// A job's number times JOB_STEP, plus its count of blocks, so that one load gives both.
enum { JOB_STEP = 2 * MOST_BLOCKS };
#define QUIT UINT64_MAX

typedef struct Block {
  alignas(CACHE_LINE) _Atomic uint64_t claimed, done; // by which job
} Block;

static struct {
  alignas(CACHE_LINE) _Atomic uint64_t job;
  TbTask *task; // these hold for a thread that has claimed a block, until it is done
  void *context;
  int count;
  unsigned float_mode;
  alignas(CACHE_LINE) atomic_int sleepers;
  atomic_flag is_busy;
  int size; // with the caller; 0 until it has started
  TbSemaphore *alarm;
  TbThread *threads[TB_MAX_WORKERS];
  int numbers[TB_MAX_WORKERS];
  Block blocks[MOST_BLOCKS];
} pool = {.is_busy = ATOMIC_FLAG_INIT};

static void pause_briefly(void) {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

static bool do_block(uint64_t job, int index, int worker) {
  Block *block = &pool.blocks[index];
  uint64_t last = atomic_load_explicit(&block->claimed, memory_order_relaxed);
  if (last >= job || !atomic_compare_exchange_strong(&block->claimed, &last, job)) return false;
  int64_t blocks = (int64_t)(job % JOB_STEP), count = pool.count;
  if (worker > 0) tb_float_mode_set(pool.float_mode);
  pool.task(pool.context, (int)(count * index / blocks), (int)(count * (index + 1) / blocks), worker);
  atomic_store_explicit(&block->done, job, memory_order_release);
  return true;
}

// Each takes the same stretch of every loop, which keeps its memory in one cache, and then helps from the far
// end of the stretch before.
static void work_on(uint64_t job, int worker) {
  int blocks = (int)(job % JOB_STEP), own = blocks * worker / pool.size, index = own;
  while (index < blocks && do_block(job, index, worker)) index++;
  for (int i = 1; i < blocks && do_block(job, (own + blocks - i) % blocks, worker); i++) continue;
}

static uint64_t await_job(uint64_t last) {
  for (;;) {
    // It looks at least once after each sleep, however late it runs, or it could miss QUIT.
    double start = tb_clock_seconds();
    do {
      for (int i = 0; i < SPINS; i++, pause_briefly()) {
        uint64_t job = atomic_load_explicit(&pool.job, memory_order_acquire);
        if (job != last) return job;
      }
      tb_thread_yield();
    } while (tb_clock_seconds() - start < PATIENCE);
    // A job that comes just now is done without this thread, and the next one wakes it.
    atomic_fetch_add(&pool.sleepers, 1);
    tb_semaphore_wait(pool.alarm);
  }
}

static void serve(void *context) {
  for (uint64_t job = await_job(0); job != QUIT; job = await_job(job)) work_on(job, *(int *)context);
}

static int wanted_size(void) {
  const char *wanted = getenv("TUMBLE_THREADS");
  if (wanted && *wanted) {
    char *rest;
    long size = strtol(wanted, &rest, 10);
    if (size >= 1 && !*rest) return size < TB_MAX_WORKERS ? (int)size : TB_MAX_WORKERS;
    fprintf(stderr,
            "tumble: warning: TUMBLE_THREADS is \"%s\"; set it to a number from 1 to %d, or unset it\n",
            wanted, TB_MAX_WORKERS);
  }
  int processors = tb_processor_count();
  return processors < DEFAULT_MOST ? processors : DEFAULT_MOST;
}

// Lets go of each thread with `release`, and leaves the pool as if it had never started.
static void disband(void (*release)(TbThread *thread)) {
  for (int i = 1; i < pool.size; i++)
    if (pool.threads[i]) release(pool.threads[i]);
  if (pool.alarm) tb_semaphore_destroy(pool.alarm);
  pool.alarm = NULL;
  pool.size = 0;
  atomic_store(&pool.sleepers, 0);
}

// A forked child has none of the threads, and starts its own if it needs them. If the parent was amid a loop,
// the pool is in no known state, and stays busy.
static void forget_threads(void) {
  if (atomic_flag_test_and_set(&pool.is_busy)) return;
  disband(tb_thread_forget);
  atomic_flag_clear(&pool.is_busy);
}

__attribute__((constructor)) static void watch_for_forks(void) { tb_after_fork(forget_threads); }

static void start(void) {
  pool.alarm = tb_semaphore_create();
  pool.size = pool.alarm ? wanted_size() : 1;
  for (int i = 1; i < pool.size; i++) {
    pool.numbers[i] = i;
    pool.threads[i] = tb_thread_start(serve, &pool.numbers[i]);
  }
}

// The library may be unloaded before the process ends.
__attribute__((destructor)) static void stop(void) {
  if (atomic_flag_test_and_set(&pool.is_busy)) return;
  atomic_store(&pool.job, QUIT);
  for (int i = 1; i < pool.size; i++) tb_semaphore_post(pool.alarm);
  disband(tb_thread_join);
}

// Yielding can cost a whole time slice on a busy machine, so it comes only once the block is overdue, when
// its thread may be waiting for this very processor.
static void await_block(uint64_t job, int index) {
  double start = 0;
  for (int spins = 1; atomic_load_explicit(&pool.blocks[index].done, memory_order_acquire) != job; spins++) {
    pause_briefly();
    if (spins < SPINS) continue;
    spins = 0;
    if (start == 0) start = tb_clock_seconds();
    if (tb_clock_seconds() - start > PATIENCE) tb_thread_yield();
  }
}

static void share(TbTask *task, void *context, int count, int most_blocks) {
  int each = most_blocks / pool.size < BLOCKS_EACH ? most_blocks / pool.size : BLOCKS_EACH;
  int blocks = each > 0 ? each * pool.size : most_blocks;
  uint64_t job =
      (atomic_load_explicit(&pool.job, memory_order_relaxed) / JOB_STEP + 1) * JOB_STEP + (uint64_t)blocks;
  pool.task = task;
  pool.context = context;
  pool.count = count;
  pool.float_mode = tb_float_mode();
  atomic_store_explicit(&pool.job, job, memory_order_release);
  if (atomic_load_explicit(&pool.sleepers, memory_order_relaxed) > 0)
    for (int i = atomic_exchange(&pool.sleepers, 0); i > 0; i--) tb_semaphore_post(pool.alarm);
  work_on(job, 0);
  for (int i = 0; i < blocks; i++)
    if (!do_block(job, i, 0)) await_block(job, i);
}

void tb_parallel_for(TbTask *task, void *context, int count, int grain) {
  if (grain < 1) grain = 1;
  // The threads serve one loop at a time. One inside it, or on another of the host's threads, runs alone.
  if (count / 2 < grain || atomic_flag_test_and_set_explicit(&pool.is_busy, memory_order_acquire)) {
    if (count > 0) task(context, 0, count, 0);
    return;
  }
  if (pool.size == 0) start();
  if (pool.size > 1)
    share(task, context, count, count / grain);
  else
    task(context, 0, count, 0);
  atomic_flag_clear_explicit(&pool.is_busy, memory_order_release);
}
