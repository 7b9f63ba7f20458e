// Threads, and a way for them to sleep.
#pragma once

typedef struct TbThread TbThread;
typedef struct TbSemaphore TbSemaphore;

// Those that this process may run on.
int tb_processor_count(void);

// NULL if the system will not start one. It takes no signals.
TbThread *tb_thread_start(void (*run)(void *context), void *context);
// Waits for it to end, and frees it.
void tb_thread_join(TbThread *thread);
// Lets another thread have this processor.
void tb_thread_yield(void);

// Its count begins at 0. NULL if there is no memory.
TbSemaphore *tb_semaphore_create(void);
void tb_semaphore_destroy(TbSemaphore *semaphore);
void tb_semaphore_post(TbSemaphore *semaphore);
void tb_semaphore_wait(TbSemaphore *semaphore);
