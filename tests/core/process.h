// What the tests of threads ask of their own process.
#pragma once

#include "check.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// ThreadSanitizer has threads of its own, and allows none to start after a fork of several.
#ifdef __SANITIZE_THREAD__
#define SKIP_UNDER_THREAD_SANITIZER() skip()
#else
#define SKIP_UNDER_THREAD_SANITIZER() (void)0
#endif

static inline int thread_count(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = 0;
  for (struct dirent *task; tasks && (task = readdir(tasks)) != NULL;) count += task->d_name[0] != '.';
  if (tasks) closedir(tasks);
  return count;
}

static inline void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL); }

// The exit status of a forked child that runs this and exits as a program does, or -1 if it hangs or crashes.
static inline int in_child(int (*run)(const void *context), const void *context) {
  fflush(NULL);
  pid_t child = fork();
  if (child == 0) {
    alarm(120);
    exit(run(context));
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
