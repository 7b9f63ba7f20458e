#include "base/file.h"

#include "base/hash.h"
#include "base/memory.h"
#include "platform/file_system.h"
#include "tumble/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

FILE *tb_file_open(const char *path, TbText *why) {
  TbFileStatus status = tb_file_status(path);
  if (status.kind != TB_FILE_MISSING && status.kind != TB_FILE_REGULAR) {
    tb_text_append(why, "is not a regular file");
    return NULL;
  }
  if (status.size > (int64_t)TB_MAX_FILE_MEGABYTES << 20) {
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
  int size = (int)tb_stream_size(file);
  tb_array_reserve(contents, size + 1);
  tb_text_truncate(contents, (int)fread(contents->items, 1, (size_t)size, file));
  bool whole = !ferror(file) || tb_text_refuse(why, "cannot be read: %s", strerror(errno));
  fclose(file);
  return whole;
}

bool tb_file_replace(const char *path, const char *contents, TbText *why) {
  const char *reason = tb_file_save(path, contents, strlen(contents));
  return !reason || tb_text_refuse(why, "cannot be written: %s", reason);
}

const char *tb_stream_send(void *stream, const void *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 ? NULL : strerror(errno);
}

uint64_t tb_file_stamp(const char *path) {
  TbFileStatus status = tb_file_status(path);
  if (status.kind == TB_FILE_MISSING) return 0;
  uint64_t changed = tb_hash_bits((uint64_t)status.changed_seconds, (uint64_t)status.changed_nanoseconds);
  return tb_hash_bits(tb_hash_bits(changed, (uint64_t)status.size), status.identity) | 1U;
}
