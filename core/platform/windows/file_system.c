#include "platform/file_system.h"

#include "platform/windows/system.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

// Windows counts time in tenths of a microsecond, from 1601.
static const int64_t TICKS_A_SECOND = 10000000, TICKS_BEFORE_1970 = 116444736000000000;

// Opens a file or a folder only to ask about it, which stands in nobody's way.
static HANDLE open_to_ask(const char *path) {
  return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static int64_t ticks_since_1970(FILETIME time) {
  return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - TICKS_BEFORE_1970;
}

TbFileStatus tb_file_status(const char *path) {
  HANDLE file = open_to_ask(path);
  if (file == INVALID_HANDLE_VALUE) return (TbFileStatus){.kind = TB_FILE_MISSING};
  BY_HANDLE_FILE_INFORMATION facts;
  bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
  CloseHandle(file);
  if (!is_on_disk) return (TbFileStatus){.kind = TB_FILE_SPECIAL};
  int64_t changed = ticks_since_1970(facts.ftLastWriteTime);
  return (TbFileStatus){
      .kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TB_FILE_FOLDER : TB_FILE_REGULAR,
      .size = (int64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
      .identity = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
      .changed_seconds = changed / TICKS_A_SECOND,
      .changed_nanoseconds = changed % TICKS_A_SECOND * 100,
  };
}

double tb_file_age(const TbFileStatus *status) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  int64_t changed = status->changed_seconds * TICKS_A_SECOND + status->changed_nanoseconds / 100;
  return (double)(ticks_since_1970(now) - changed) / (double)TICKS_A_SECOND;
}

int64_t tb_stream_size(FILE *stream) {
  int64_t size = _filelengthi64(_fileno(stream));
  return size > 0 ? size : 0;
}

FILE *tb_stream_open_null(void) { return fopen("NUL", "w"); }

static bool is_separator(char letter) { return letter == '/' || letter == '\\'; }

// "C:/", "//server/share/" or, on the current drive, "/".
int tb_path_root_length(const char *path) {
  bool has_drive = (path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':';
  if (has_drive) return 2 + is_separator(path[2]);
  if (!is_separator(path[0]) || !is_separator(path[1])) return is_separator(path[0]);
  const char *end = path + 2;
  for (int names = 0; names < 2 && *end; names++) {
    end += strcspn(end, "/\\");
    end += *end != '\0';
  }
  return (int)(end - path);
}

char *tb_path_canonical(const char *path) {
  HANDLE file = open_to_ask(path);
  if (file == INVALID_HANDLE_VALUE) {
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    return NULL;
  }
  char whole[TB_LONGEST_PATH], *start = whole;
  DWORD length = GetFinalPathNameByHandleA(file, whole, sizeof whole, FILE_NAME_NORMALIZED);
  CloseHandle(file);
  // Some drives, such as those in memory, cannot say.
  if (length == 0) length = GetFullPathNameA(path, sizeof whole, whole, NULL);
  if (length == 0 || length >= sizeof whole) {
    errno = ENAMETOOLONG;
    return NULL;
  }
  tb_with_slashes(whole);
  if (strncmp(whole, "//?/UNC/", 8) == 0)
    *(start += 6) = '/';
  else if (strncmp(whole, "//?/", 4) == 0)
    start += 4;
  return _strdup(start);
}

bool tb_path_is_spelt_as_stored(const char *path, size_t from) {
  char start[TB_LONGEST_PATH];
  if (strlen(path) >= sizeof start) return false;
  for (const char *name = path + from; *(name += strspn(name, "/")); name += strcspn(name, "/")) {
    size_t length = strcspn(name, "/");
    if (length <= 2 && strspn(name, ".") == length) continue;
    snprintf(start, sizeof start, "%.*s", (int)(name + length - path), path);
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(start, &entry);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    if (strcmp(entry.cFileName, start + (name - path)) != 0) return false;
  }
  return true;
}

void tb_folder_list(const char *path, void (*visit)(const char *name, void *context), void *context) {
  char pattern[TB_LONGEST_PATH];
  if (snprintf(pattern, sizeof pattern, "%s/*", path) >= (int)sizeof pattern) return;
  WIN32_FIND_DATAA entry;
  HANDLE search = FindFirstFileA(pattern, &entry);
  if (search == INVALID_HANDLE_VALUE) return;
  do {
    if (strcmp(entry.cFileName, ".") != 0 && strcmp(entry.cFileName, "..") != 0)
      visit(entry.cFileName, context);
  } while (FindNextFileA(search, &entry));
  FindClose(search);
}

void tb_folders_make_above(const char *path) {
  char *folder = _strdup(path);
  if (!folder) return;
  for (char *slash = strchr(tb_with_slashes(folder), '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    CreateDirectoryA(folder, NULL);
    *slash = '/';
  }
  free(folder);
}
