#include "platform/threads.h"

#include "platform/windows/system.h"

#include <limits.h>
#include <stdlib.h>

struct TbThread {
  HANDLE handle;
  void (*run)(void *context);
  void *context;
};

int tb_processor_count(void) {
  DWORD_PTR allowed = 0, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // There is no mask for a process that spans more than 64.
  return allowed ? __builtin_popcountll(allowed) : 64;
}

static DWORD WINAPI enter(void *context) {
  TbThread *thread = context;
  thread->run(thread->context);
  return 0;
}

TbThread *tb_thread_start(void (*run)(void *context), void *context) {
  TbThread *thread = malloc(sizeof *thread);
  if (!thread) return NULL;
  // A thread cannot end while a DLL is being unloaded, so from now on this one stays.
  HMODULE own;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     (const char *)enter, &own);
  *thread = (TbThread){.run = run, .context = context};
  thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL);
  if (thread->handle) return thread;
  free(thread);
  return NULL;
}

void tb_thread_join(TbThread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  tb_thread_forget(thread);
}

void tb_thread_forget(TbThread *thread) {
  CloseHandle(thread->handle);
  free(thread);
}

// Windows has no fork.
void tb_after_fork(void (*handler)(void)) { (void)handler; }

void tb_thread_yield(void) { SwitchToThread(); }

TbSemaphore *tb_semaphore_create(void) { return CreateSemaphoreA(NULL, 0, LONG_MAX, NULL); }

void tb_semaphore_destroy(TbSemaphore *semaphore) { CloseHandle(semaphore); }

void tb_semaphore_post(TbSemaphore *semaphore) { ReleaseSemaphore(semaphore, 1, NULL); }

void tb_semaphore_wait(TbSemaphore *semaphore) { WaitForSingleObject(semaphore, INFINITE); }
