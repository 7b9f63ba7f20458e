#define _GNU_SOURCE // NOLINT: for O_TMPFILE and flock
#include "base/file.h"

#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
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

// Every save in a folder uses this name in turn, so the next one clears away what a kill has left.
#define DRAFT ".tumble-draft"

typedef struct Contents {
  const char *bytes;
  size_t size;
  const struct stat *old; // or NULL
} Contents;

static bool write_through(int file, Contents contents) {
  for (size_t done = 0; done < contents.size;) {
    ssize_t written = write(file, contents.bytes + done, contents.size - done);
    if (written < 0) return false;
    done += (size_t)written;
  }
  return (!contents.old || fchmod(file, contents.old->st_mode & 0777) == 0) && fsync(file) == 0;
}

// A file with no name goes with its process, so the draft gets one only when it is whole.
static bool write_nameless_draft(int folder, Contents contents) {
  int file = openat(folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0) return false;
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  bool written =
      write_through(file, contents) && linkat(AT_FDCWD, link, folder, DRAFT, AT_SYMLINK_FOLLOW) == 0;
  return close(file) == 0 && written;
}

// For a file system that has no nameless files, such as FAT or NFS.
static bool write_named_draft(int folder, Contents contents) {
  int file = openat(folder, DRAFT, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0) return false;
  bool written = write_through(file, contents);
  return close(file) == 0 && written;
}

// Returns 0 or an errno. `path` is cut in two.
static int replace(char *path, Contents contents) {
  char *slash = strrchr(path, '/');
  if (slash) *slash = '\0';
  int folder = open(!slash ? "." : slash == path ? "/" : path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return errno;
  flock(folder, LOCK_EX);
  unlinkat(folder, DRAFT, 0);
  bool replaced = (write_nameless_draft(folder, contents) || write_named_draft(folder, contents)) &&
                  renameat(folder, DRAFT, folder, slash ? slash + 1 : path) == 0;
  int fault = replaced ? 0 : errno;
  if (!replaced) unlinkat(folder, DRAFT, 0);
  close(folder);
  return fault;
}

const char *tb_file_save(const char *path, const void *bytes, size_t size) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) return "it is not a regular file";
  // Renaming onto a link would replace the link and leave its target as it was.
  char *target = exists ? realpath(path, NULL) : tb_copy_text(path);
  int fault = target ? replace(target, (Contents){bytes, size, exists ? &status : NULL}) : errno;
  free(target);
  return fault ? strerror(fault) : NULL;
}

bool tb_file_replace(const char *path, const char *contents, TbText *why) {
  const char *reason = tb_file_save(path, contents, strlen(contents));
  return !reason || tb_text_refuse(why, "cannot be written: %s", reason);
}

uint64_t tb_file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return 0;
  uint64_t changed = tb_hash_bits((uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec);
  return tb_hash_bits(tb_hash_bits(changed, (uint64_t)status.st_size), status.st_ino) | 1U;
}
