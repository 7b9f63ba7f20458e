// As the XDG Base Directory Specification has them.
#include "tumble/platform.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

// The specification says to ignore a relative path.
static const char *absolute_variable(const char *name) {
  const char *value = getenv(name);
  return value && value[0] == '/' ? value : NULL;
}

const char *tb_user_folder(TbUserFolder kind) {
  static const struct {
    const char *variable, *in_home;
  } folders[] = {
      [TB_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
      [TB_USER_STATE] = {"XDG_STATE_HOME", ".local/state"},
  };
  static char path[PATH_MAX];
  const char *chosen = absolute_variable(folders[kind].variable), *home = absolute_variable("HOME");
  if (chosen || !home) return chosen;
  return snprintf(path, sizeof path, "%s/%s", home, folders[kind].in_home) < (int)sizeof path ? path : NULL;
}
