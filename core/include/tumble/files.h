// Files that the runtime reads and writes for itself.
#pragma once

#include "tumble/types.h"
#include "tumble/value.h"

enum { TB_MAX_FILE_MEGABYTES = 256, TB_MAX_EFFECT_SECONDS = 120 };

/// Turns a file's bytes, in UTF-8 or UTF-16, into UTF-8 with no byte-order mark and "\n" between its lines.
/// `text` needs room for one and a half times `size`, and a zero. Returns its length.
TB_API int tb_text_decode(const char *bytes, int size, char *text);
/// The first half of that: UTF-16 becomes UTF-8 with no mark, and all else is copied. It adds no zero.
TB_API int tb_text_transcode(const char *bytes, int size, char *text);
/// 64 bits that differ for any two texts but by chance. Not for secrets.
TB_API uint64_t tb_text_digest(const char *bytes, size_t size);
/// Spells a path with "/" between its names. `tidy` needs room for twice its length, and a zero.
TB_API void tb_path_tidy_into(const char *path, char *tidy);
/// Whether the path starts at a root or a drive.
TB_API bool tb_path_is_absolute(const char *path);
/// Absolute, free of links, and with "/" between its names. NULL if there is no such file. It lasts until the
/// next call.
TB_API const char *tb_path_real(const char *path);
/// The names in a folder, sorted. The caller frees the list, which is empty if there is no such folder.
TB_API TbValue *tb_folder_names(const char *path);

/// Writes bytes as a zip file stores them, and returns their size, or 0 if `room` is too small.
TB_API size_t tb_deflate(const void *bytes, size_t size, void *packed, size_t room);
TB_API uint32_t tb_crc32(const void *bytes, size_t size);

/// Replaces a file, so that a crash or a full disk leaves the old one whole. Returns NULL, or why it could
/// not.
TB_API const char *tb_file_save(const char *path, const void *bytes, size_t size);
/// Writes to a FILE, and hands that to the system at once. Returns NULL, or why not.
TB_API const char *tb_stream_send(void *stream, const void *bytes, size_t size);

/// Whether `path` names a regular file that can be read, and lies within the game's folder.
TB_API bool tb_world_has_file(TbWorld *world, const char *path);
/// The length in seconds of a WAV or Ogg file in the game's folder. 0, with an error, if it cannot be played.
TB_API double tb_world_sound_length(TbWorld *world, const char *path);
/// The path from the game's folder to a file in it, or NULL. It lasts until the next call to this.
TB_API const char *tb_world_relative_path(TbWorld *world, const char *path);
/// Replaces a file anywhere, whole or not at all, and makes the folders above it.
TB_API bool tb_world_write_file(TbWorld *world, const char *path, const char *text);

typedef enum TbSourceKind {
  TB_SOURCE_TEXT,
  TB_SOURCE_IMAGE,
  TB_SOURCE_MESH,
  TB_SOURCE_FONT,
  TB_SOURCE_SOUND,
  TB_SOURCE_SHADER,
} TbSourceKind;

/// A file that the world has used or looked for. It lasts as long as the world.
typedef struct TbSource {
  TbSourceKind kind;
  char *path;  ///< from the game's folder
  char *asset; ///< the same, unless the file is part of another, as an .mtl is of a mesh
  char *text;  ///< what the world takes a text file to hold, or NULL
  int length;
} TbSource;

/// In the order of first use. NULL past the last.
TB_API const TbSource *tb_world_source(TbWorld *world, int index);
/// Whether the file has changed on the disk since it was first used, or since a change was last taken.
TB_API bool tb_source_has_changed(TbWorld *world, const TbSource *source, bool is_taken);
/// Lists a file among the sources.
TB_API void tb_world_watch(TbWorld *world, TbSourceKind kind, const char *path, const char *asset);
/// A script, read from the disk only the first time. Unlike data, it may lie outside the game's folder.
TB_API const TbSource *tb_world_text(TbWorld *world, const char *path);
/// Has the world use these bytes in place of the disk's. With NULL it reads the disk at the next use.
TB_API void tb_world_set_text(TbWorld *world, const char *path, const char *text, int length);

/// Makes a new world a scratch one, which reads through `lender` and may be used only while that lasts. The
/// ids that it generates look like "#?12", so that they cannot be taken for the lender's.
TB_API void tb_world_borrow_files(TbWorld *world, TbWorld *lender);
/// Lets a field name a file that is not there, for a world that is only looked at.
TB_API void tb_world_allow_missing_files(TbWorld *world);
