// Each pair of a sheet's file and a `clips` table is read once, and shared by the animators that name it.
// A sheet never changes, since snapshots point into it: each text that the file has had gets one of its own.
#include "scene/sheets.h"

#include "base/hash.h"

#include <string.h>

typedef struct Entry {
  char *path;
  TbValue *clips;
  uint64_t text_digest;
  TbSheet sheet;
} Entry;

typedef struct Sheets {
  TB_ARRAY(Entry *) all;
  TbMap by_digest; // of a path and clips, to the entry that is in force
} Sheets;

static void release(void *annex) {
  Sheets *sheets = annex;
  tb_array_each (entry, &sheets->all) {
    free((*entry)->path);
    tb_value_free((*entry)->clips);
    tb_sheet_release(&(*entry)->sheet);
    free(*entry);
  }
  tb_array_free(&sheets->all);
  tb_map_free(&sheets->by_digest);
}

static const TbAnnexType SHEETS = {.size = sizeof(Sheets), .release = release};

// After a fault, `sheet` holds nothing.
static bool read_sheet(TbReader *reader, const char *path, const TbValue *clips, TbSheet *sheet) {
  int faults_before = reader->fault_count, mark = tb_reader_enter_key(reader, "sheet");
  if (path) tb_read_aseprite(reader, path, sheet);
  tb_reader_leave(reader, mark);
  tb_reader_enter_key(reader, "clips");
  if (clips && reader->fault_count == faults_before) tb_read_clips(reader, clips, sheet);
  tb_reader_leave(reader, mark);
  bool is_sound = reader->fault_count == faults_before;
  if (!is_sound) tb_sheet_release(sheet);
  return is_sound;
}

static uint64_t digest_of(const char *path, const TbValue *clips) {
  return tb_json_hash(tb_hash_text(0, path), clips);
}

static uint64_t text_digest_of(TbWorld *world, const char *path) {
  TbText text = {0}, why = {0};
  bool is_read = path && tb_world_read_data(world, path, &text, &why);
  tb_array_free(&why);
  return is_read ? tb_hash_text(0, text.items) : 0;
}

static Entry *add_entry(TbWorld *world, Sheets *sheets, const char *path, const TbValue *clips,
                        TbSheet sheet) {
  Entry *entry = tb_alloc(sizeof *entry);
  *entry = (Entry){.path = path ? tb_copy_text(path) : NULL,
                   .clips = cJSON_Duplicate(clips, true),
                   .text_digest = text_digest_of(world, path),
                   .sheet = sheet};
  tb_map_put(&sheets->by_digest, digest_of(path, clips), sheets->all.count);
  tb_array_push(&sheets->all, entry);
  return entry;
}

// NULL after a fault. Reading may respell `clips`, and they may then prove to be known already.
static const TbSheet *add_sheet(TbReader *reader, Sheets *sheets, const char *path, TbValue *clips) {
  TbSheet sheet = {0};
  if (!read_sheet(reader, path, clips, &sheet)) return NULL;
  int index = tb_map_get(&sheets->by_digest, digest_of(path, clips));
  if (index != TB_NONE) {
    tb_sheet_release(&sheet);
    return &sheets->all.items[index]->sheet;
  }
  return &add_entry(reader->world, sheets, path, clips, sheet)->sheet;
}

// NULL after a fault. It leaves `clips` spelt as a clean file would have them.
static const TbSheet *load_sheet(TbReader *reader, const char *path, TbValue **clips) {
  Sheets *sheets = tb_world_annex(reader->world, &SHEETS);
  int index = tb_map_get(&sheets->by_digest, digest_of(path, *clips));
  if (index != TB_NONE) return &sheets->all.items[index]->sheet;
  TbValue *respelt = cJSON_Duplicate(*clips, true);
  const TbSheet *sheet = add_sheet(reader, sheets, path, respelt);
  if (sheet) tb_json_store(reader->pools, clips, respelt);
  tb_value_free(respelt);
  return sheet;
}

static bool want_clip(TbReader *reader, const TbSheet *sheet, const char *name) {
  if (!name || tb_sheet_find(sheet, name)) return true;
  int mark = tb_reader_enter_key(reader, "clip");
  tb_sheet_refuse(sheet, name, &reader->why);
  tb_reader_report(reader);
  tb_reader_leave(reader, mark);
  return false;
}

// The clip goes on in the new sheet if that has one of its name.
static void use_sheet(TbWorld *world, int slot, const TbSheet *sheet) {
  TbSpriteAnimator *animator = tb_record_trait(tb_record(world, slot), TB_SPRITE_ANIMATOR);
  animator->sheet = sheet;
  animator->clip = tb_sheet_find(sheet, animator->clip_name);
  animator->has_warned = false;
  tb_clip_warn(world, animator->clip);
  if (!animator->clip)
    tb_field_store_text(world->pools, tb_trait_field(TB_SPRITE_ANIMATOR, "clip"), animator, "");
  tb_sprite_settle(world, slot);
}

void tb_bind_sprite(TbReader *reader, int slot) {
  TbSpriteAnimator *animator = tb_record_trait(tb_record(reader->world, slot), TB_SPRITE_ANIMATOR);
  if (!animator) return;
  int mark = tb_reader_enter_key(reader, "SpriteAnimator");
  const TbSheet *sheet = load_sheet(reader, animator->sheet_path, &animator->clips);
  if (sheet && want_clip(reader, sheet, animator->clip_name)) use_sheet(reader->world, slot, sheet);
  tb_reader_leave(reader, mark);
}

static void set_source(TbReader *reader, int slot, const TbField *field, TbSpriteAnimator *draft) {
  TbSpriteAnimator *animator = tb_record_trait(tb_record(reader->world, slot), TB_SPRITE_ANIMATOR);
  bool is_path = field->type == TB_FIELD_FILE;
  const TbSheet *sheet = is_path ? load_sheet(reader, draft->sheet_path, &animator->clips)
                                 : load_sheet(reader, animator->sheet_path, &draft->clips);
  if (!sheet) return;
  TbSpriteAnimator old = *animator;
  if (is_path) {
    animator->sheet_path = draft->sheet_path;
    draft->sheet_path = old.sheet_path;
  } else {
    animator->clips = draft->clips;
    draft->clips = old.clips;
  }
  use_sheet(reader->world, slot, sheet);
}

bool tb_sprite_set(TbWorld *world, int slot, const TbField *field, TbSpriteAnimator *draft) {
  if (field->type == TB_FIELD_TEXT) {
    const TbSheet *sheet =
        ((TbSpriteAnimator *)tb_record_trait(tb_record(world, slot), TB_SPRITE_ANIMATOR))->sheet;
    const TbClip *clip = tb_sheet_find(sheet, draft->clip_name);
    if (draft->clip_name && !clip)
      return tb_sheet_refuse(sheet, draft->clip_name, tb_world_new_error(world)) ||
             tb_record_blame(world, slot, TB_SPRITE_ANIMATOR, field);
    tb_sprite_play(world, slot, clip);
    return true;
  }
  TbReader reader = tb_reader_begin_for(world, "entity", tb_entity_id(world, tb_record(world, slot)->entity));
  tb_reader_enter_key(&reader, "SpriteAnimator");
  set_source(&reader, slot, field, draft);
  return tb_reader_end(&reader);
}

// Puts in force the entry for the file's present text, in place of `old`. NULL after a fault.
static const Entry *renew_entry(TbReader *reader, Sheets *sheets, const Entry *old) {
  uint64_t digest = digest_of(old->path, old->clips), text_digest = text_digest_of(reader->world, old->path);
  for (int i = 0; i < sheets->all.count; i++) {
    const Entry *entry = sheets->all.items[i];
    if (entry->text_digest != text_digest || digest_of(entry->path, entry->clips) != digest) continue;
    tb_map_put(&sheets->by_digest, digest, i);
    return entry;
  }
  TbSheet sheet = {0};
  if (!read_sheet(reader, old->path, old->clips, &sheet)) return NULL;
  return add_entry(reader->world, sheets, old->path, old->clips, sheet);
}

bool tb_world_refresh_sheet(TbWorld *world, const char *path) {
  Sheets *sheets = tb_world_annex(world, &SHEETS);
  TbReader reader = tb_reader_begin(world, "SpriteAnimator");
  for (int i = 0; i < sheets->all.count; i++) {
    const Entry *old = sheets->all.items[i];
    if (!old->path || strcmp(old->path, path) != 0) continue;
    if (tb_map_get(&sheets->by_digest, digest_of(path, old->clips)) != i) continue;
    const Entry *entry = renew_entry(&reader, sheets, old);
    if (!entry || entry == old) continue;
    tb_array_each (user, &world->with_trait[TB_SPRITE_ANIMATOR].entries) {
      const TbSpriteAnimator *animator = tb_entity_trait(world, user->entity, TB_SPRITE_ANIMATOR);
      if (animator && animator->sheet == &old->sheet)
        use_sheet(world, tb_slot_of(user->entity), &entry->sheet);
    }
  }
  return tb_reader_end(&reader);
}
