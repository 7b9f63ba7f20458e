#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>

struct TbThread {
  pthread_t handle;
  void (*run)(void *context);
  void *context;
};

struct TbSemaphore {
  sem_t handle;
};

static void *enter(void *context) {
  TbThread *thread = context;
  thread->run(thread->context);
  return NULL;
}

TbThread *tb_thread_start(void (*run)(void *context), void *context) {
  TbThread *thread = malloc(sizeof *thread);
  if (!thread) return NULL;
  *thread = (TbThread){.run = run, .context = context};
  sigset_t all, before;
  sigfillset(&all);
  // Blocked, these would end the process without its crash handler.
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&all, faults[i]);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int fault = pthread_create(&thread->handle, NULL, enter, thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (!fault) return thread;
  free(thread);
  return NULL;
}

void tb_thread_join(TbThread *thread) {
  pthread_join(thread->handle, NULL);
  free(thread);
}

void tb_thread_forget(TbThread *thread) { free(thread); }

void tb_after_fork(void (*handler)(void)) { pthread_atfork(NULL, NULL, handler); }

void tb_thread_yield(void) { sched_yield(); }

TbSemaphore *tb_semaphore_create(void) {
  TbSemaphore *semaphore = malloc(sizeof *semaphore);
  if (semaphore) sem_init(&semaphore->handle, 0, 0);
  return semaphore;
}

void tb_semaphore_destroy(TbSemaphore *semaphore) {
  sem_destroy(&semaphore->handle);
  free(semaphore);
}

void tb_semaphore_post(TbSemaphore *semaphore) { sem_post(&semaphore->handle); }

void tb_semaphore_wait(TbSemaphore *semaphore) {
  while (sem_wait(&semaphore->handle) != 0) continue;
}
