// Replacing a file, whole or not at all.
#include "platform/file_system.h"
#include "platform/windows/system.h"
#include "tumble/files.h"

#include <stdlib.h>
#include <string.h>

// Every save in a folder uses this name in turn, so the next one clears away what a kill has left.
#define DRAFT ".tumble-draft"

// A virus scanner, an indexer or another save may have a file open for a moment.
static bool is_worth_waiting(DWORD fault, int attempt) {
  enum { MOST_ATTEMPTS = 50, PAUSE_MILLISECONDS = 10 };
  if ((fault != ERROR_SHARING_VIOLATION && fault != ERROR_ACCESS_DENIED) || attempt == MOST_ATTEMPTS)
    return false;
  Sleep(PAUSE_MILLISECONDS);
  return true;
}

// These return 0 or an error.

static DWORD write_draft(const char *draft, const char *bytes, size_t size) {
  HANDLE file = CreateFileA(draft, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
  if (file == INVALID_HANDLE_VALUE) return GetLastError();
  bool is_whole = true;
  for (DWORD written = 0; is_whole && size > 0; bytes += written, size -= written)
    is_whole = WriteFile(file, bytes, size < MAXLONG ? (DWORD)size : MAXLONG, &written, NULL);
  DWORD fault = is_whole && FlushFileBuffers(file) ? 0 : GetLastError();
  CloseHandle(file);
  return fault;
}

static DWORD rename_over(const char *draft, const char *target) {
  return MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : GetLastError();
}

static DWORD replace(const char *target, const char *bytes, size_t size) {
  char draft[TB_LONGEST_PATH];
  const char *slash = strrchr(target, '/');
  int folder = slash ? (int)(slash + 1 - target) : 0;
  if (snprintf(draft, sizeof draft, "%.*s" DRAFT, folder, target) >= (int)sizeof draft)
    return ERROR_BUFFER_OVERFLOW;
  // A folder cannot be locked, so all of this user's saves take turns.
  HANDLE turn = CreateMutexA(NULL, false, "Local\\tumble-draft");
  WaitForSingleObject(turn, INFINITE);
  DWORD fault;
  for (int attempt = 0; is_worth_waiting(fault = write_draft(draft, bytes, size), attempt);) attempt++;
  if (!fault)
    for (int attempt = 0; is_worth_waiting(fault = rename_over(draft, target), attempt);) attempt++;
  if (fault) DeleteFileA(draft);
  ReleaseMutex(turn);
  CloseHandle(turn);
  return fault;
}

const char *tb_file_save(const char *path, const void *bytes, size_t size) {
  TbFileKind kind = tb_file_status(path).kind;
  if (kind != TB_FILE_MISSING && kind != TB_FILE_REGULAR) return "it is not a regular file";
  // Renaming onto a link would replace the link and leave its target as it was.
  char *target = kind == TB_FILE_REGULAR ? tb_path_canonical(path) : _strdup(path);
  DWORD fault = target ? replace(tb_with_slashes(target), bytes, size) : ERROR_BAD_PATHNAME;
  free(target);
  return fault ? tb_windows_reason(fault) : NULL;
}
