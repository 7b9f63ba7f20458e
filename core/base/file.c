#include "base/file.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *tb_file_open(const char *path, TbText *why) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    tb_text_append(why, "is not a regular file");
    return NULL;
  }
  if (exists && status.st_size > (off_t)TB_MAX_FILE_MEGABYTES << 20) {
    tb_text_append(why, "is over the limit of %d MB; split it", TB_MAX_FILE_MEGABYTES);
    return NULL;
  }
  FILE *file = fopen(path, "rb");
  if (!file) tb_text_append(why, "cannot be read: %s", strerror(errno));
  return file;
}

bool tb_file_read(const char *path, TbText *contents, TbText *why) {
  FILE *file = tb_file_open(path, why);
  if (!file) return false;
  struct stat status;
  int size = fstat(fileno(file), &status) == 0 ? (int)status.st_size : 0;
  tb_array_reserve(contents, size + 1);
  tb_text_truncate(contents, (int)fread(contents->items, 1, (size_t)size, file));
  bool whole = !ferror(file) || tb_text_refuse(why, "cannot be read: %s", strerror(errno));
  fclose(file);
  return whole;
}

static bool write_through(const char *path, const char *contents) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  bool written = fputs(contents, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0;
  return fclose(file) == 0 && written;
}

bool tb_file_replace(const char *path, const char *contents, TbText *why) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return tb_text_refuse(why, "cannot be written: it is not a regular file");
  // Renaming onto a link would replace the link and leave its target as it was.
  char *target = exists ? tb_path_resolve(path, why) : tb_copy_text(path);
  if (!target) return false;
  TbText draft = {0};
  tb_text_append(&draft, "%s.%d.tmp", target, (int)getpid());
  bool replaced = write_through(draft.items, contents) &&
                  (!exists || chmod(draft.items, status.st_mode & 0777) == 0) &&
                  rename(draft.items, target) == 0;
  if (!replaced) {
    tb_text_append(why, "cannot be written: %s", strerror(errno));
    remove(draft.items);
  }
  tb_array_free(&draft);
  free(target);
  return replaced;
}

uint64_t tb_file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return 0;
  uint64_t changed = tb_hash_bits((uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec);
  return tb_hash_bits(tb_hash_bits(changed, (uint64_t)status.st_size), status.st_ino) | 1U;
}
