// Files and folders, as the operating system has them. Paths are UTF-8, with "/" between their names.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum TbFileKind { TB_FILE_MISSING, TB_FILE_REGULAR, TB_FILE_FOLDER, TB_FILE_SPECIAL } TbFileKind;

typedef struct TbFileStatus {
  TbFileKind kind;
  int64_t size;
  uint64_t identity;                            // differs once another file has taken its place
  int64_t changed_seconds, changed_nanoseconds; // since 1970
} TbFileStatus;

// Of what a link leads to.
TbFileStatus tb_file_status(const char *path);
// Seconds since it changed. File times come from a coarse clock, so this may be a little below 0.
double tb_file_age(const TbFileStatus *status);

// In bytes. 0 if it is not known.
int64_t tb_stream_size(FILE *stream);
// A stream that discards what is written to it, or NULL.
FILE *tb_stream_open_null(void);

// The length of the root at which an absolute path starts. 0 for a relative path.
int tb_path_root_length(const char *path);
// Absolute and free of links. The caller frees it. NULL, with the reason in errno, if there is no such file.
char *tb_path_canonical(const char *path);
// Whether the names in the path of a file, from this byte on, are the disk's own. Some disks
// also answer to other spellings, such as another letter case, and a game that relied on that would not
// travel.
bool tb_path_is_spelt_as_stored(const char *path, size_t from);

// Gives `visit` the name of each entry but "." and "..", in no order. A name lasts only for that call.
void tb_folder_list(const char *path, void (*visit)(const char *name, void *context), void *context);
// Makes the folders above a file. One that cannot be made shows when the file is written.
void tb_folders_make_above(const char *path);
