// What the files of this folder share.
//
// Text goes to Windows through its narrow functions. packaging/windows/manifest.xml makes those take UTF-8,
// for Lua and every library too.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// Windows' own words for an error. They last until the next call.
static inline const char *tb_windows_reason(DWORD error) {
  static char reason[512];
  DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  DWORD length = FormatMessageA(flags, NULL, error, 0, reason, sizeof reason, NULL);
  while (length > 0 && (reason[length - 1] == ' ' || reason[length - 1] == '.')) length--;
  reason[length] = '\0';
  return length > 0 ? reason : "Windows gives no reason";
}

// No byte of a longer character in UTF-8 is a backslash.
static inline char *tb_with_slashes(char *path) {
  for (char *letter = path; *letter; letter++)
    if (*letter == '\\') *letter = '/';
  return path;
}

// In bytes of UTF-8.
enum { TB_LONGEST_PATH = 4096 };
