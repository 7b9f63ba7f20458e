// Reading JSON with a trail of where it is, so that one pass can report every fault.
#pragma once

#include "base/json.h"
#include "base/pooled_json.h"
#include "world/trait.h"

// Into a file, to a member by its key, or to an item by its index.
typedef struct TbStep {
  const char *name; // the path or the key, which lasts as long as the step
  int index;
  bool is_file;
  const TbValue *contents; // of a file
  int line;                // of a file that could not be parsed
} TbStep;

typedef struct TbReader {
  TbWorld *world;
  TbPools *pools; // of the traits that it fills in
  const char *call, *id;
  TB_ARRAY(TbStep) trail;
  TbText why; // the reason for the next fault
  TbText faults;
  TbMap shown; // digests of the faults, less what led to their files
  int fault_count, unshown_count;
} TbReader;

// `call` says where values come from that are in no file. It is NULL if all are in files.
TbReader tb_reader_begin(TbWorld *world, const char *call);
// The same, for a call that is about the entity of this id, which must outlast the reader.
TbReader tb_reader_begin_for(TbWorld *world, const char *call, const char *id);
// Moves the faults to the world's error, and releases the reader. True if there were none.
bool tb_reader_end(TbReader *reader);
void tb_reader_release(TbReader *reader);

// Each of these extends the trail, and returns the mark to leave by.
int tb_reader_enter_key(TbReader *reader, const char *key);
int tb_reader_enter_index(TbReader *reader, int index);
int tb_reader_enter_file(TbReader *reader, const char *path, const TbValue *contents);
void tb_reader_leave(TbReader *reader, int mark);

// Records `why` as a fault at the trail, and empties it. Both return false.
bool tb_reader_report(TbReader *reader);
bool tb_reader_fault(TbReader *reader, const char *format, ...) TB_PRINTF(2);

// These record a fault unless the value is of that kind.
bool tb_reader_want_object(TbReader *reader, const TbValue *value);
bool tb_reader_want_list(TbReader *reader, const TbValue *value);
const char *tb_reader_want_text(TbReader *reader, const TbValue *value);
// A number in quotes becomes one without.
bool tb_reader_want_number(TbReader *reader, TbValue *value, double min, double max);
// The index of `name` among `names`, or TB_NONE after a fault that suggests one. `what` is "key" or the like.
int tb_reader_want_name(TbReader *reader, const char *what, const char *name, const char *const *names,
                        int count);
// The same for a string, whose letter case becomes that of the name.
int tb_reader_want_choice(TbReader *reader, const char *what, TbValue *value, const char *const *names,
                          int count);
// Checks a file's "version". False if the rest cannot be trusted to mean what it seems to.
bool tb_reader_want_version(TbReader *reader, const TbValue *file);

// The parsed file at a path in the game's folder, or NULL after a fault.
TbValue *tb_reader_open(TbReader *reader, const char *path);

// Overlays a trait's data with the fields in an object.
void tb_read_fields(TbReader *reader, TbTrait trait, void *data, const TbValue *fields);
// For a trait that has all its fields, with the trail at its entity. `data` may be NULL.
void tb_check_sizes(TbReader *reader, TbTrait trait, const void *data);
// False if tb_world_object_to has ruled out something that the value names.
bool tb_passes_scrutiny(TbWorld *world, const TbField *field, const TbValue *value, TbText *why);
// It does not check the range.
bool tb_scalar_parse(const TbField *field, const TbValue *value, double *scalar, TbText *why);
// Checks and stores any field but tracks, of a trait that lies in the world's pools.
bool tb_field_parse(TbWorld *world, TbTrait trait, const TbField *field, const TbValue *value, void *data,
                    TbText *why);
bool tb_color_parse(const TbValue *value, TbColor *color, TbText *why);
TbValue *tb_field_to_value(const TbField *field, const void *data);

bool tb_table_parse(TbPools *pools, const TbField *field, const TbValue *value, TbTable *table, TbText *why);
TbValue *tb_table_to_value(const TbTable *table);

// Replaces `tracks`, unless there is a fault.
void tb_read_tracks(TbReader *reader, const TbValue *list, TbTracks *tracks);
// For an entity that has all its traits: a fault for each track on one that it lacks.
void tb_check_track_targets(TbReader *reader, int slot);

// In data, an object with this one key stands for the entity of that id.
#define TB_ENTITY_KEY "$entity"

// The prefab whose file is being read, and the slot of its instance. Outside any, `prefab` is NULL.
typedef struct TbScope {
  const TbValue *prefab;
  int slot;
} TbScope;

// A copy of a trait's fields in which ids name the instance's own parts, or NULL if they hold no ids.
TbValue *tb_localize_fields(TbWorld *world, TbScope scope, TbTrait trait, const TbValue *fields);

// Checks game.json, or settings in its form, and applies its layers and tick rate to a new world.
// It leaves them spelt as a clean file would have them.
void tb_read_settings(TbReader *reader, const TbValue *settings);
// Writes and frees `value`. A relative path starts at the game's folder.
bool tb_world_write_json(TbWorld *world, const char *path, TbValue *value);
