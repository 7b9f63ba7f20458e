// play.exe: `tumble run` on the game beside it, as a program with no console. The linker puts this before
// main.
#include "platform/windows/play.h"

#include "platform/process.h"
#include "platform/windows/user_folders.h"

#include <io.h>
#include <stdbool.h>
#include <string.h>

int __real_main(int count, char **arguments);

// `tumble pack` writes these into the program's resources.
enum { TITLE_STRING = 1, FOLDER_STRING };

static char log_path[TB_LONGEST_PATH];
// It may also end through `exit`, which is always a failure.
static bool has_failed = true;

// Sends both streams to a file, which each run starts afresh.
static void start_log(void) {
  char name[256] = "game";
  LoadStringA(NULL, FOLDER_STRING, name, sizeof name);
  const char *home = tb_app_data("LOCALAPPDATA"), *steps[] = {home ? home : ".", "/tumble", "/", name};
  for (size_t i = 0, length = 0; i < sizeof steps / sizeof *steps && length < sizeof log_path; i++) {
    length += snprintf(log_path + length, sizeof log_path - length, "%s", steps[i]);
    CreateDirectoryA(log_path, NULL);
  }
  strncat(log_path, "/log.txt", sizeof log_path - strlen(log_path) - 1);
  for (char *slash = log_path; (slash = strchr(slash, '/')) != NULL;) *slash = '\\';
  if (!freopen(log_path, "wb", stderr) || !freopen("NUL", "wb", stdout)) return;
  _dup2(_fileno(stderr), _fileno(stdout));
  setvbuf(stdout, NULL, _IONBF, 0);
}

// Reads the last whole lines that fit.
static void read_log_end(char *text, long size) {
  FILE *log = fopen(log_path, "rb");
  if (!log) return;
  bool is_cut = fseek(log, 1 - size, SEEK_END) == 0;
  text[fread(text, 1, size - 1, log)] = '\0';
  fclose(log);
  const char *line = is_cut ? strchr(text, '\n') : NULL;
  if (line && line[1]) memmove(text, line + 1, strlen(line));
}

static void show_fault(void) {
  if (!has_failed) return;
  has_failed = false;
  char title[256] = "Tumble", ending[1500] = "", message[sizeof ending + sizeof log_path + 100];
  LoadStringA(NULL, TITLE_STRING, title, sizeof title);
  fflush(stderr);
  read_log_end(ending, sizeof ending);
  snprintf(message, sizeof message, "The game has stopped with a fault.\n\n%s\nThis is also in %s", ending,
           log_path);
  MessageBoxA(NULL, message, title, MB_ICONERROR | MB_SETFOREGROUND);
}

static LONG WINAPI report_crash(EXCEPTION_POINTERS *crash) {
  const EXCEPTION_RECORD *record = crash->ExceptionRecord;
  HMODULE module = NULL;
  char file[TB_LONGEST_PATH] = "";
  if (GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, record->ExceptionAddress, &module))
    GetModuleFileNameA(module, file, sizeof file);
  fprintf(stderr, "It crashed with exception %08lx at %s+%llx.\n", record->ExceptionCode, file,
          (unsigned long long)((char *)record->ExceptionAddress - (char *)module));
  show_fault();
  return EXCEPTION_EXECUTE_HANDLER;
}

// Whether whoever started the program can read what it writes, in a pipe, a file or their own console.
static bool reach_caller(void) {
  if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN) return true;
  bool has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
  return AttachConsole(ATTACH_PARENT_PROCESS) && freopen("CONOUT$", "wb", stderr) &&
         (has_output || freopen("CONOUT$", "wb", stdout));
}

int __wrap_main(int count, char **arguments) {
  // A player gives no options.
  if (count == 1 || !reach_caller()) {
    start_log();
    atexit(show_fault);
    SetUnhandledExceptionFilter(report_crash);
  }
  const char *fault = NULL;
  tb_engine_place = "/game";
  char *game = tb_process_folder(&fault), *all[count + 3];
  tb_engine_place = "/engine";
  memcpy(all, (char *[]){arguments[0], "run", game ? game : "game", "--shipped"}, 4 * sizeof *all);
  memcpy(all + 4, arguments + 1, (count - 1) * sizeof *all);
  // A game has only its own modules.
  _putenv("LUA_PATH=!");
  _putenv("LUA_CPATH=!");
  int status = __real_main(count + 3, all);
  has_failed = status != 0;
  return status;
}
