#include "platform/file_system.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

TbFileStatus tb_file_status(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (TbFileStatus){.kind = TB_FILE_MISSING};
  TbFileKind kind = S_ISREG(status.st_mode)   ? TB_FILE_REGULAR
                    : S_ISDIR(status.st_mode) ? TB_FILE_FOLDER
                                              : TB_FILE_SPECIAL;
  return (TbFileStatus){
      .kind = kind,
      .size = status.st_size,
      .identity = status.st_ino,
      .changed_seconds = status.st_ctim.tv_sec,
      .changed_nanoseconds = status.st_ctim.tv_nsec,
  };
}

double tb_file_age(const TbFileStatus *status) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)(now.tv_sec - status->changed_seconds) +
         1e-9 * (double)(now.tv_nsec - status->changed_nanoseconds);
}

int64_t tb_stream_size(FILE *stream) {
  struct stat status;
  return fstat(fileno(stream), &status) == 0 ? status.st_size : 0;
}

FILE *tb_stream_open_null(void) { return fopen("/dev/null", "w"); }

int tb_path_root_length(const char *path) { return path[0] == '/'; }

char *tb_path_canonical(const char *path) { return realpath(path, NULL); }

bool tb_path_is_spelt_as_stored(const char *path, size_t from) {
  (void)path;
  (void)from;
  return true;
}

void tb_folder_list(const char *path, void (*visit)(const char *name, void *context), void *context) {
  DIR *folder = opendir(path);
  if (!folder) return;
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) visit(entry->d_name, context);
  closedir(folder);
}

void tb_folders_make_above(const char *path) {
  char *folder = strdup(path);
  if (!folder) return;
  for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(folder, 0777);
    *slash = '/';
  }
  free(folder);
}
