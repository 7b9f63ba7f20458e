// Replacing a file, whole or not at all.
#define _GNU_SOURCE // NOLINT: for O_TMPFILE and flock
#include "tumble/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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
  char *target = exists ? realpath(path, NULL) : strdup(path);
  int fault = target ? replace(target, (Contents){bytes, size, exists ? &status : NULL}) : errno;
  free(target);
  return fault ? strerror(fault) : NULL;
}
