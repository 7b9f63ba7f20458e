// The files that a world has used. It keeps each text as it first read it, so a save reaches the game only
// through a reload, which can then compare the two.
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "platform/file_system.h"
#include "world/world.h"

#include <string.h>

typedef struct Entry {
  TbSource source;
  char *key;
  uint64_t stamp;
  uint64_t digest; // of a file so new that another save could get the same stamp, else 0
} Entry;

typedef struct Sources {
  TB_ARRAY(Entry *) all;
  TbMap by_key;
  TbText key, file; // scratch
} Sources;

static void release(void *annex) {
  Sources *sources = annex;
  tb_array_each (entry, &sources->all) {
    free((*entry)->source.path);
    free((*entry)->source.asset);
    free((*entry)->source.text);
    free((*entry)->key);
    free(*entry);
  }
  tb_array_free(&sources->all);
  tb_map_free(&sources->by_key);
  tb_array_free(&sources->key);
  tb_array_free(&sources->file);
}

static const TbAnnexType SOURCES = {.size = sizeof(Sources), .release = release};

static Sources *sources_of(TbWorld *world) { return tb_world_annex(tb_world_owner(world), &SOURCES); }

void tb_world_borrow_files(TbWorld *world, TbWorld *lender) { world->lender = tb_world_owner(lender); }

void tb_world_allow_missing_files(TbWorld *world) { world->allows_missing_files = true; }

static const char *file_of(TbWorld *world, const char *path) {
  TbText *file = &sources_of(world)->file;
  tb_text_truncate(file, 0);
  tb_text_append(file, "%s/%s", world->root, path);
  return file->items;
}

// File times come from a coarse clock.
static bool is_fresh(const char *file) {
  TbFileStatus status = tb_file_status(file);
  return status.kind != TB_FILE_MISSING && fabs(tb_file_age(&status)) < 0.05;
}

static uint64_t digest_of(const char *file) {
  TbText contents = {0}, why = {0};
  uint64_t digest = 0;
  tb_file_read(file, &contents, &why);
  tb_array_each (byte, &contents) digest = tb_hash_bits(digest, (uint8_t)*byte);
  tb_array_free(&contents);
  tb_array_free(&why);
  return digest | 1U;
}

static void note_state(Entry *entry, const char *file) {
  entry->stamp = tb_file_stamp(file);
  entry->digest = is_fresh(file) ? digest_of(file) : 0;
}

static Entry *find(TbWorld *world, TbSourceKind kind, const char *path, const char *asset) {
  Sources *sources = sources_of(world);
  tb_text_truncate(&sources->key, 0);
  tb_text_append(&sources->key, "%d\n%s\n%s", kind, path, asset);
  int index = tb_map_get_name(&sources->by_key, sources->key.items);
  return index == TB_NONE ? NULL : sources->all.items[index];
}

static Entry *watch(TbWorld *world, TbSourceKind kind, const char *path, const char *asset) {
  Entry *entry = find(world, kind, path, asset);
  if (entry) return entry;
  Sources *sources = sources_of(world);
  entry = tb_alloc(sizeof *entry);
  entry->source = (TbSource){.kind = kind, .path = tb_copy_text(path), .asset = tb_copy_text(asset)};
  entry->key = tb_copy_text(sources->key.items);
  note_state(entry, file_of(world, path));
  tb_map_put_name(&sources->by_key, entry->key, sources->all.count);
  tb_array_push(&sources->all, entry);
  return entry;
}

void tb_world_watch(TbWorld *world, TbSourceKind kind, const char *path, const char *asset) {
  watch(world, kind, path, asset);
}

void tb_world_set_text(TbWorld *world, const char *path, const char *text, int length) {
  TbSource *source = &watch(world, TB_SOURCE_TEXT, path, path)->source;
  free(source->text);
  source->text = text ? tb_alloc((size_t)length + (size_t)length / 2 + 1) : NULL;
  source->length = text ? tb_text_decode(text, length, source->text) : 0;
}

static bool has_text(TbWorld *world, const char *path) {
  const Entry *entry = find(world, TB_SOURCE_TEXT, path, path);
  return entry && entry->source.text;
}

static const TbSource *read_text(TbWorld *world, const char *path, TbText *why) {
  Entry *entry = watch(world, TB_SOURCE_TEXT, path, path);
  if (entry->source.text) return &entry->source;
  const char *file = file_of(world, path);
  TbText text = {0};
  note_state(entry, file);
  if (!tb_path_is_spelt_as_stored(file, strlen(file) - strlen(path)))
    tb_text_append(why, "cannot be read: No such file or directory");
  else if (tb_file_read(file, &text, why))
    tb_world_set_text(world, path, tb_text_get(&text), text.count);
  tb_array_free(&text);
  return entry->source.text ? &entry->source : NULL;
}

const TbSource *tb_world_text(TbWorld *world, const char *path) {
  return read_text(world, path, tb_world_new_error(world));
}

bool tb_world_check_data(TbWorld *world, const char *path, TbText *why) {
  if (has_text(world, path)) return true;
  char *file = tb_path_resolve_within(world->root, path, why);
  bool exists = file != NULL;
  // One that is missing may yet be made.
  if (!exists && !tb_file_stamp(file_of(world, path))) watch(world, TB_SOURCE_TEXT, path, path);
  free(file);
  return exists;
}

bool tb_world_read_data(TbWorld *world, const char *path, TbText *text, TbText *why) {
  if (!tb_world_check_data(world, path, why)) return false;
  int start = why->count;
  tb_text_append(why, "\"%s\" ", path);
  const TbSource *source = read_text(world, path, why);
  if (source) tb_text_truncate(why, start);
  if (source) *text = (TbText){source->text, source->length, 0};
  return source != NULL;
}

const TbSource *tb_world_source(TbWorld *world, int index) {
  Sources *sources = sources_of(world);
  return index < sources->all.count ? &sources->all.items[index]->source : NULL;
}

bool tb_source_has_changed(TbWorld *world, const TbSource *source, bool is_taken) {
  Entry *entry = (Entry *)source, now = {0};
  const char *file = file_of(world, source->path);
  if (!entry->digest && tb_file_stamp(file) == entry->stamp) return false;
  note_state(&now, file);
  bool has_changed = now.stamp != entry->stamp ||
                     (entry->digest && entry->digest != (now.digest ? now.digest : digest_of(file)));
  if (is_taken || !has_changed) {
    entry->stamp = now.stamp;
    entry->digest = now.digest;
  }
  return has_changed;
}
