#include "platform/windows/system.h"
#include "tumble/platform.h"

#include <string.h>

// A program gets one line, and cuts it up itself. Backslashes are plain, unless a quote follows them.
static char *append_quoted(char *end, const char *argument) {
  *end++ = '"';
  for (size_t backslashes = 0;; *end++ = *argument++) {
    if (*argument == '"' || !*argument)
      for (size_t i = 0; i < backslashes + (*argument == '"'); i++) *end++ = '\\';
    if (!*argument) break;
    backslashes = *argument == '\\' ? backslashes + 1 : 0;
  }
  return (char *)memcpy(end, "\" ", 3) + 2;
}

int tb_program_run(const char *const *arguments) {
  char line[1 << 16], *end = line;
  for (const char *const *argument = arguments; *argument; argument++) {
    if (2 * strlen(*argument) + 4 > (size_t)(line + sizeof line - end)) return TB_PROGRAM_NOT_STARTED;
    end = append_quoted(end, *argument);
  }
  STARTUPINFOA start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child;
  if (!CreateProcessA(NULL, line, NULL, NULL, true, 0, NULL, NULL, &start, &child))
    return TB_PROGRAM_NOT_STARTED;
  DWORD status = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return (int)status;
}
