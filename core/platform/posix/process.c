#include "platform/process.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

void tb_process_prepare(void) { signal(SIGXFSZ, SIG_IGN); }

char *tb_process_folder(const char **fault) {
  char *path = realpath("/proc/self/exe", NULL);
  if (path)
    *strrchr(path, '/') = '\0';
  else
    *fault = "is /proc mounted?";
  return path;
}
