#include "tumble/platform.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

int tb_program_run(const char *const *arguments) {
  pid_t child;
  int status = 0;
  if (posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) != 0)
    return TB_PROGRAM_NOT_STARTED;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
