// Threads, and a way for them to sleep.
#pragma once

typedef struct TbThread TbThread;
typedef struct TbSemaphore TbSemaphore;

// How many this process can keep busy: those that it may run on, or fewer if its time is rationed.
int tb_processor_count(void);
// The processors' worth of time that its control groups allow, or infinity. /proc and /sys lie in `root`.
double tb_processor_quota(const char *root);

// NULL if the system will not start one. It takes no signals but those of its own faults.
TbThread *tb_thread_start(void (*run)(void *context), void *context);
// Waits for it to end, and frees it.
void tb_thread_join(TbThread *thread);
// Frees one that a fork left behind in the parent.
void tb_thread_forget(TbThread *thread);
// Has the child of each fork call this first.
void tb_after_fork(void (*handler)(void));
// Lets another thread have this processor.
void tb_thread_yield(void);

// Its count begins at 0. NULL if there is no memory.
TbSemaphore *tb_semaphore_create(void);
void tb_semaphore_destroy(TbSemaphore *semaphore);
void tb_semaphore_post(TbSemaphore *semaphore);
void tb_semaphore_wait(TbSemaphore *semaphore);
