// The inside of a world: entities and their traits. Physics learns of changes through the dirty list.
//
// The world itself and all that it points to lie in its pools, but for `scratch` and what that holds.
#pragma once

#include "base/int_set.h"
#include "base/map.h"
#include "base/maths/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "tumble/entity.h"
#include "tumble/files.h"
#include "tumble/inspect.h"
#include "tumble/traits.h"
#include "tumble/world.h"
#include "world/layers.h"
#include "world/roster.h"
#include "world/schema/schema.h"

enum { TB_MAX_ENTITIES = 1 << TB_SLOT_BITS, TB_MAX_DEPTH = 256 };

// Most entities have no traits but these few, so a record has room for them alone.
enum { TB_USUAL_TRAIT_COUNT = 8 };

extern void *tb_no_traits[TB_TRAIT_COUNT]; // never written

static inline int tb_usual_place(TbTrait trait) {
  switch (trait) {
  case TB_TRANSFORM: return 0;
  case TB_RIGID_BODY_2D: return 1;
  case TB_RIGID_BODY_3D: return 2;
  case TB_COLLIDER_2D: return 3;
  case TB_COLLIDER_3D: return 4;
  case TB_RENDERABLE_2D: return 5;
  case TB_RENDERABLE_3D: return 6;
  case TB_SCRIPT: return 7;
  default: return TB_NONE;
  }
}

// The links are slots, or TB_NONE.
typedef struct TbRecord {
  TbEntity entity; // TB_NO_ENTITY while the slot is vacant
  uint64_t serial; // creation order
  uint64_t birth;  // see tb_entity_birth
  uint32_t generation;
  uint32_t dirty; // TbDirty; it outlives the entity, until the reconciler has seen it
  int parent, first_child, last_child, previous_sibling, next_sibling;
  bool id_is_generated;
  void *usual_traits[TB_USUAL_TRAIT_COUNT];
  void **other_traits; // by trait; tb_no_traits until it has one
  char *id;
  TbPooledInts tags;
  TbValue *extensions;
  TbValue *origin; // see tb_entity_origin
} TbRecord;

typedef struct TbTag {
  char *name;
  TbRoster members;
} TbTag;

// What a higher layer keeps with a world. The address of its type names it.
typedef struct TbAnnexType {
  size_t size;
  bool is_state; // it lies in the pools, as must all that it holds; else it is a cache or an asset
  void (*release)(void *annex); // of what it holds outside the pools
} TbAnnexType;

typedef struct TbAnnex {
  const TbAnnexType *type;
  void *data;
} TbAnnex;

typedef TB_POOLED(TbAnnex) TbAnnexes;

// What a world holds that is not state: its caches and assets, and what it has to tell its caller.
typedef struct TbWorldScratch {
  TbAnnexes annexes;
  TbIntSet changed; // slots, since the last frame; kept only once the world is being drawn
  bool notes_changes;
  int64_t era;        // snapshots taken so far
  int64_t undone_era; // that of the oldest one restored since the last frame, or 0
  uint64_t last_birth;
  TbText error;
  TB_ARRAY(char *) warnings;
  int warnings_taken;
  bool is_muted;     // warnings are dropped
  TbEntityList list; // the last one returned
} TbWorldScratch;

struct TbWorld {
  TbPools *pools;
  TbWorldScratch *scratch;
  TB_SLOTS(TbRecord) records;
  TbPooledInts dirty; // slots
  uint64_t last_serial;
  TbRoster with_trait[TB_TRAIT_COUNT];
  TbMap slot_by_id;
  TB_SLOTS(TbTag) tags;
  TbMap tag_by_name;
  TbLayers layers;

  int64_t tick;
  bool ticking;
  int glide_ticks; // 2 within a step of two ticks, whose moves are drawn over both
  double tick_length;
  uint64_t random_state;

  char *root;
  TbWorld *lender; // of files, to a scratch world
  bool allows_missing_files;
  bool is_scrutinized;
  TbValue *settings; // game.json
  TbValue *scene_extensions;
  TbAnnexes annexes; // those that are state

  struct TbAudit *audit; // NULL unless changes are being noted; no part of a saved state
  struct TbPhysics *physics;
  struct {
    const char *name;
    uint32_t capabilities;
  } providers[2]; // 2D, 3D
};

// A world with no physics yet.
TbWorld *tb_world_allocate(void);
void tb_world_free(TbWorld *world);
// Frees `root`.
void tb_world_set_root(TbWorld *world, char *root);

// All zero at first use. It never moves.
void *tb_world_annex(TbWorld *world, const TbAnnexType *type);

// The world that holds this one's files.
static inline TbWorld *tb_world_owner(TbWorld *world) { return world->lender ? world->lender : world; }

// Whether `path` names a file that data may refer to.
bool tb_world_check_data(TbWorld *world, const char *path, TbText *why);
// Such a file's text, which the world owns.
bool tb_world_read_data(TbWorld *world, const char *path, TbText *text, TbText *why);

const struct TbImage *tb_world_load_image(TbWorld *world, const char *path, TbText *why);
const TbMesh *tb_world_load_mesh(TbWorld *world, const char *path, TbText *why);

// Empties the error text and returns it, to be written.
TbText *tb_world_new_error(TbWorld *world);
// The same, begun with the entity's id.
TbText *tb_world_new_error_at(TbWorld *world, int slot);
// `slot` may be TB_NONE.
void tb_world_warn(TbWorld *world, int slot, const char *format, ...) TB_PRINTF(3);

// A digest of the clock, the layers and every entity's traits.
uint64_t tb_world_hash_entities(const TbWorld *world);

static inline int tb_slot_of(TbEntity entity) { return (int)(entity & (TB_MAX_ENTITIES - 1)); }
static inline TbRecord *tb_record(const TbWorld *world, int slot) { return &world->records.items[slot]; }

// NULL if it has none.
static inline void *tb_record_trait(const TbRecord *record, TbTrait trait) {
  int usual = tb_usual_place(trait);
  if (usual != TB_NONE) return record->usual_traits[usual];
  return record->other_traits[trait];
}

// TB_NONE unless the entity is alive.
static inline int tb_world_slot(const TbWorld *world, TbEntity entity) {
  int slot = tb_slot_of(entity);
  return entity && slot < world->records.count && tb_record(world, slot)->entity == entity ? slot : TB_NONE;
}
// The same, with an error.
int tb_world_require(TbWorld *world, TbEntity entity);

static inline void tb_world_note_change(TbWorld *world, int slot) {
  if (world->scratch->notes_changes) tb_int_set_add(&world->scratch->changed, slot);
}

static inline void tb_world_mark(TbWorld *world, int slot, uint32_t dirty) {
  tb_world_note_change(world, slot);
  TbRecord *record = tb_record(world, slot);
  if (!record->dirty && dirty) tb_pooled_push(world->pools, &world->dirty, slot);
  record->dirty |= dirty;
}

// Puts the returned list in creation order and drops repeats.
const TbEntityList *tb_world_order_list(TbWorld *world);

// Gives a new entity its id. Fails if that is empty or taken.
bool tb_record_name(TbWorld *world, int slot, const char *id, TbText *why);
// The parent must leave room under TB_MAX_DEPTH. Returns the slot, or TB_NONE.
int tb_record_create(TbWorld *world, int parent, TbText *why);
void tb_record_clear_tags(TbWorld *world, int slot);
