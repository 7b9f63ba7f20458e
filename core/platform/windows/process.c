#include "platform/process.h"

#include "platform/windows/play.h"
#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *tb_engine_place = "";

static UINT console_code_page;

// The console outlasts the program.
static void restore_console(void) { SetConsoleOutputCP(console_code_page); }

// Puts `first` before a search path of Lua's, in which ";;" is the default and "!" the program's folder.
static void search_first(const char *variable, const char *first) {
  char setting[TB_LONGEST_PATH];
  const char *rest = getenv(variable);
  snprintf(setting, sizeof setting, "%s=%s;%s", variable, first, rest ? rest : ";");
  _putenv(setting);
}

void tb_process_prepare(void) {
  // Files hold the same bytes as on any other system.
  _fmode = _O_BINARY;
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  setvbuf(stderr, NULL, _IONBF, 0);
  console_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);

  const char *fault = NULL;
  char *folder = tb_process_folder(&fault), text[TB_LONGEST_PATH];
  if (!folder) return;
  snprintf(text, sizeof text, "%s/runtime", folder);
  for (char *slash = text; (slash = strchr(slash, '/')) != NULL;) *slash = '\\';
  SetDllDirectoryA(text);
  snprintf(text, sizeof text, "TUMBLE_DEJAVU=%s/fonts", folder);
  _putenv(text);
  free(folder);
  search_first("LUA_PATH", "!\\lua\\?.lua;!\\lua\\?\\init.lua");
  search_first("LUA_CPATH", "!\\lua\\?.dll");
}

char *tb_process_folder(const char **fault) {
  char path[TB_LONGEST_PATH];
  DWORD room = sizeof path - (DWORD)strlen(tb_engine_place), length = GetModuleFileNameA(NULL, path, room);
  if (length == 0 || length == room) {
    *fault = "is its path too long?";
    return NULL;
  }
  strcpy(strrchr(tb_with_slashes(path), '/'), tb_engine_place);
  return _strdup(path);
}
