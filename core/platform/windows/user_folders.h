// This user's AppData. The library and play.exe both look there.
#pragma once

#include "platform/windows/system.h"

#include <stdio.h>
#include <stdlib.h>

// `variable` is APPDATA, for what follows the user between machines, or LOCALAPPDATA. NULL if it is not set.
// The text lasts until the next call.
static inline const char *tb_app_data(const char *variable) {
  static char path[TB_LONGEST_PATH];
  const char *value = getenv(variable);
  return value && *value && snprintf(path, sizeof path, "%s", value) < (int)sizeof path
             ? tb_with_slashes(path)
             : NULL;
}
