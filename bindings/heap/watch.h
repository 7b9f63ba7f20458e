// A watch on a game's variables. It keeps a copy of each table and upvalue that it can reach, and each pass
// adds to a sketch just the values that differ from their copies.
//
// Two runs must get the same sketch, though their tables lie at other addresses and hold their keys in other
// orders. So an object's identity comes from the path by which it was first found, and whatever is decided
// within a pass is either a sum or in the order of those paths. A value that only moves within a table
// cancels out.
#pragma once

#include "base/memory.h"
#include "base/sketch.h"
#include "heap/layout.h"

typedef enum TbWatchRole {
  TB_WATCH_LEAF, // a string, or something that is not the game's
  TB_WATCH_ENTITY,
  TB_WATCH_TABLE,
  TB_WATCH_INSTANCE,
  TB_WATCH_ACTORS, // the runtime's list of the instances
  TB_WATCH_FUNCTION,
  TB_WATCH_UPVALUE,
} TbWatchRole;

// The copy of one entry of a table.
typedef struct TbWatchSlot {
  TbLuaValue value, key;
  uint64_t
      name; // a digest of the key, which is odd if that reads as a variable's name; 0 if it is not counted
} TbWatchSlot;

// An object that some copy refers to. It is kept from the collector, so that its address stays its own.
typedef struct TbWatched {
  TbLuaValue value;
  TbWatchSlot *slots; // a table's nodes, a function's upvalues, or an upvalue's one value
  TbLuaValue *array;
  uint32_t slot_count, array_size;
  uint64_t digest; // a string's text, an entity's handle, or the identity of anything else
  int64_t weight;  // what comparing it costs, whatever room the table has
  TbWatchRole role;
  bool is_known;    // it has been copied
  bool hides_items; // its array is left out

  // A pass that finds no change reads only what is above.
  uint64_t label; // its path, with no word of which instance or which item of a list
  int references;
  uint64_t place; // among what its finder holds
  int64_t rank;   // the order in which identities were settled
  int index;      // in the Lua table that anchors them
  int turn;       // in `constant`, or TB_NONE
  struct TbWatched *next_in_bucket;
  struct TbWatched *previous, *next; // in the ring of those that take turns
  struct TbWatched *finder;          // until its identity is settled
  TbLuaFunction *function;           // an upvalue is read through this
  uint8_t upvalue;
  bool is_fresh;  // its identity is not settled
  bool is_bulk;   // it was found in something large
  bool is_shared; // it was found from a module or a global, and not from an instance
  bool is_fixed;  // a function, or an upvalue that nothing assigns: code, and no variable
  bool is_unheld; // it is in that list
} TbWatched;

typedef TB_ARRAY(TbWatched *) TbWatchedList;

typedef struct TbWatchLink {
  uint64_t key;
  const TbWatched *target;
} TbWatchLink;

// The first are the fields of the table that a watch is made from, which tumble/ffi/watch.lua describes.
typedef enum TbWatchConstant {
  TB_WATCH_GLOBALS,
  TB_WATCH_MODULES,
  TB_WATCH_ROSTER,
  TB_WATCH_INHERITED,
  TB_WATCH_SKIPPED,
  TB_WATCH_EXEMPTED,
  TB_WATCH_EXEMPTED_KINDS,
  TB_WATCH_ENTITY_KINDS,
  TB_WATCH_KEY_MODE,
  TB_WATCH_KEY_INDEX,
  TB_WATCH_KEY_HANDLE,
  TB_WATCH_KEY_INSTANCE,
  TB_WATCH_KEY_PATH,
  TB_WATCH_KEY_PROPS,
  TB_WATCH_CONSTANT_COUNT
} TbWatchConstant;

// What is thrown away when a watch takes stock afresh.
typedef struct TbWatchStock {
  TbWatchedList buckets; // by value
  int object_count;
  TbInts vacant; // indices
  TbWatched *actors;
  TbWatched *next_in_turn;
  int64_t weight, constant_weight,
      ring_weight; // of all, of those in `constant` but for instances, and of the ring
  int64_t first_weight;
  int64_t credit; // towards the next turn
  int64_t last_rank;
  int instance_count;
  int tick; // at which it was taken
} TbWatchStock;

// Where a pass has these on Lua's stack.
enum { TB_WATCH_ANCHORS = 4, TB_WATCH_LOG };

typedef struct TbWatch {
  TbSketch sketch; // first, since Lua hands the whole to the core as one
  lua_State *lua;
  TbLuaValue constants[TB_WATCH_CONSTANT_COUNT];
  TbWatchStock stock;
  TbWatchedList constant; // those that every pass compares
  TbWatchedList fresh, settled, unheld, outgrown;
  TB_ARRAY(TbWatchLink) links; // items whose values are fresh
  TB_ARRAY(uint64_t) left_out; // labels, which are sorted when it takes stock
  bool is_thorough;            // nothing takes turns
  bool is_logging;
  int log_length;
  int tick;
  uint64_t salt;
} TbWatch;

// watch_objects.c

// NULL if it is not held.
TbWatched *tb_watch_find(const TbWatch *watch, TbLuaValue value);
// nil if it has none. It suits only small tables.
TbLuaValue tb_watch_field(const TbWatch *watch, const TbLuaTable *table, TbWatchConstant key);
TbLuaValue tb_watch_look_up(const TbWatch *watch, TbWatchConstant table, TbLuaValue key);
TbWatchRole tb_watch_role(TbWatch *watch, TbLuaValue value);
// It has no references yet. `anchor` is the value that keeps it alive.
TbWatched *tb_watch_add(TbWatch *watch, TbLuaValue value, TbWatchRole role, TbLuaValue anchor);
void tb_watch_remove(TbWatch *watch, TbWatched *object);
void tb_watch_remove_all(TbWatch *watch);
uint64_t tb_watch_text_digest(const char *text, size_t length);

// watch_compare.c

uint64_t tb_watch_number_name(double key);
int tb_watch_compare_labels(const void *a, const void *b);
void tb_watch_compare(TbWatch *watch, TbWatched *object);
// Drops the references of its copy.
void tb_watch_let_go(TbWatch *watch, const TbWatched *object);

// Labels and groups fit in a Lua number. All keys that are not names are one group.
static inline uint64_t tb_watch_group(uint64_t name) { return name & 1 ? name >> 12 : 0; }
static inline uint64_t tb_watch_label(const TbWatched *object, uint64_t group) {
  return object->role == TB_WATCH_UPVALUE ? object->label : tb_hash_bits(object->label, group) >> 12;
}

// watch_pass.c

void tb_watch_pass(TbWatch *watch, int tick);
// The next pass takes stock afresh, and counts every value.
void tb_watch_forget(TbWatch *watch);
bool tb_watch_is_due_afresh(const TbWatch *watch, int tick);

// watch.c

// Adds the function `watch` to the table at the top of the stack.
void tb_heap_open_watches(lua_State *lua);
