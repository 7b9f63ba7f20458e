#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for mremap
#include "platform/pages.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static void *or_null(void *mapped) { return mapped == MAP_FAILED ? NULL : mapped; }

void *tb_pages_map(size_t size) {
  return or_null(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

void tb_pages_unmap(void *start, size_t size) { munmap(start, size); }

void *tb_pages_remap(void *start, size_t size, size_t new_size) {
#ifdef __SANITIZE_THREAD__
  // It does not see mremap, and would report a race between an address's old owner and its new one.
  (void)start, (void)size, (void)new_size;
  return NULL;
#else
  return or_null(mremap(start, size, new_size, MREMAP_MAYMOVE));
#endif
}

bool tb_pages_protect(void *start, size_t size, bool is_read_only) {
  if (is_read_only && sysconf(_SC_PAGESIZE) > TB_PAGES_GRAIN) return false;
  return mprotect(start, size, is_read_only ? PROT_READ : PROT_READ | PROT_WRITE) == 0;
}

static bool (*_Atomic allow_write)(void *address);
static struct sigaction earlier;
static bool is_installed;

static void handle_fault(int number, siginfo_t *fault, void *context) {
  bool (*allow)(void *) = allow_write;
  int error = errno;
  bool is_allowed = allow && fault->si_code == SEGV_ACCERR && allow(fault->si_addr);
  errno = error;
  if (is_allowed) return;
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    signal(number, SIG_DFL);
    raise(number);
  } else if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(number, fault, context);
  } else {
    earlier.sa_handler(number);
  }
}

void tb_pages_catch_writes(bool (*allow)(void *address)) {
  struct sigaction own = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, current;
  allow_write = allow;
  if (allow && !is_installed) is_installed = sigaction(SIGSEGV, &own, &earlier) == 0;
  // A handler that came later may pass faults on to this one, which must then stay.
  if (!allow && sigaction(SIGSEGV, NULL, &current) == 0 && current.sa_sigaction == handle_fault)
    is_installed = sigaction(SIGSEGV, &earlier, NULL) != 0;
}
