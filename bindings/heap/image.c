// A full image has a record of each object. A later one has only those that differ from a full one's, in the
// same order, and then those that are new. So taking it is one pass along an array, and no search.
#include "heap/image.h"

#include "heap/record.h"

#include <lauxlib.h>

#include <string.h>

static const char IMAGE[] = "tumble.heap image";

// Its environment is the set of all that it refers to, and so keeps that from the collector.
typedef struct Image {
  const struct Image *full; // or NULL
  TbWords words;
  int first_new; // in `words`
} Image;

// The arguments of `capture`, and then what it makes.
enum { ROOTS = 1, EXEMPTED, EXEMPTED_KINDS, CHUNKS, FULL, MODE_KEY, MADE, MET, MET_IN_FULL };

typedef struct Capture {
  lua_State *lua;
  Image *image;
  TbWords waiting;
  TbInts weak_records; // in `words`
} Capture;

#define tb_each_record(record, words, first)                                                                 \
  for (const TbLuaValue *record = (words)->count ? (words)->items + (first) : NULL;                          \
       record && record < (words)->items + (words)->count; record += record[TB_RECORD_LENGTH])

static bool is_among(lua_State *lua, int set, TbLuaValue value) {
  tb_lua_push(lua, value);
  lua_rawget(lua, set);
  bool is_member = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return is_member;
}

static bool is_state(lua_State *lua, TbLuaValue value) {
  if (tb_lua_tag(value) == TB_LUA_TABLE) {
    const TbLuaTable *metatable = ((TbLuaTable *)tb_lua_object(value))->metatable;
    return !(metatable && is_among(lua, EXEMPTED_KINDS, tb_lua_value(TB_LUA_TABLE, metatable))) &&
           !is_among(lua, EXEMPTED, value);
  }
  if (tb_lua_tag(value) != TB_LUA_FUNCTION) return tb_lua_tag(value) == TB_LUA_THREAD;
  const TbLuaFunction *function = tb_lua_object(value);
  if (function->builtin) return function->upvalue_count > 0;
  return is_among(lua, CHUNKS, tb_lua_value(TB_LUA_STRING, tb_lua_prototype(function)->chunk_name));
}

static bool is_new(const Capture *capture, TbLuaValue value) {
  return tb_lua_is_object(value) && !(capture->image->full && is_among(capture->lua, MET_IN_FULL, value)) &&
         !is_among(capture->lua, MET, value);
}

// Whether it is the first time.
static bool anchor(Capture *capture, TbLuaValue value) {
  lua_State *lua = capture->lua;
  if (!is_new(capture, value)) return false;
  tb_lua_push(lua, value);
  lua_pushboolean(lua, true);
  lua_rawset(lua, MET);
  return true;
}

static void meet(Capture *capture, TbLuaValue value) {
  if (anchor(capture, value) && is_state(capture->lua, value)) tb_array_push(&capture->waiting, value);
}

// NULL unless it is a weak table.
static const char *mode_of(lua_State *lua, TbLuaValue object) {
  const TbLuaTable *table = tb_lua_object(object);
  if (tb_lua_tag(object) != TB_LUA_TABLE || !table->metatable) return NULL;
  tb_lua_push(lua, tb_lua_value(TB_LUA_TABLE, table->metatable));
  lua_pushvalue(lua, MODE_KEY);
  lua_rawget(lua, -2);
  const char *mode = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
  lua_pop(lua, 2);
  return mode;
}

static void meet_strong_parts(Capture *capture, TbLuaValue *record, const char *mode) {
  meet(capture, tb_lua_value(TB_LUA_TABLE, ((TbLuaTable *)tb_lua_object(*record))->metatable));
  for (TbRecordEntry entry = {0}; tb_record_next_entry(record, &entry);) {
    if (!strchr(mode, 'v') || tb_lua_tag(*entry.value) == TB_LUA_STRING) meet(capture, *entry.value);
    if (entry.key && (!strchr(mode, 'k') || tb_lua_tag(*entry.key) == TB_LUA_STRING))
      meet(capture, *entry.key);
  }
}

// Were they kept, each image would keep them alive for the next.
static void drop_dead_entries(const Capture *capture, TbLuaValue *record) {
  for (TbRecordEntry entry = {0}; tb_record_next_entry(record, &entry);) {
    if (!is_new(capture, *entry.value) && !(entry.key && is_new(capture, *entry.key))) continue;
    *entry.value = TB_NIL;
    if (entry.key) *entry.key = TB_NIL;
  }
}

// What is as in `old` has been met already.
static void take_record(Capture *capture, TbLuaValue object, const TbLuaValue *old) {
  int start = capture->image->words.count;
  tb_record_write(&capture->image->words, object);
  TbLuaValue *record = capture->image->words.items + start;
  const char *mode = mode_of(capture->lua, object);
  if (mode) {
    meet_strong_parts(capture, record, mode);
    tb_array_push(&capture->weak_records, start);
    return;
  }
  TbLuaValue old_length = old ? old[TB_RECORD_LENGTH] : 0;
  for (TbLuaValue i = TB_RECORD_HEAD; i < record[TB_RECORD_LENGTH]; i++)
    if (i >= old_length || record[i] != old[i]) meet(capture, record[i]);
}

// Each table is two pieces of memory, and waiting for them would be most of a pass.
typedef struct Scout {
  const TbLuaValue *heads, *fields, *end;
} Scout;

static void scout_ahead(Scout *scout, const TbLuaValue *record) {
  enum { HEADS_AHEAD = 256, FIELDS_AHEAD = 128 };
  for (; scout->heads < scout->end && scout->heads - record < HEADS_AHEAD;
       scout->heads += scout->heads[TB_RECORD_LENGTH])
    tb_prefetch(tb_lua_object(*scout->heads), sizeof(TbLuaTable));
  for (; scout->fields < scout->end && scout->fields - record < FIELDS_AHEAD;
       scout->fields += scout->fields[TB_RECORD_LENGTH]) {
    const TbLuaTable *table = tb_lua_object(*scout->fields);
    if (tb_lua_tag(*scout->fields) == TB_LUA_TABLE) tb_prefetch(table->nodes, 128);
  }
}

static Scout scout_of(const Image *image) {
  return (Scout){image->words.items, image->words.items, image->words.items + image->words.count};
}

static Image *push_image(lua_State *lua) {
  const Image *full = lua_isnil(lua, FULL) ? NULL : luaL_checkudata(lua, FULL, IMAGE);
  Image *image = lua_newuserdata(lua, sizeof *image);
  *image = (Image){.full = full};
  luaL_getmetatable(lua, IMAGE);
  lua_setmetatable(lua, MADE);
  lua_newtable(lua);
  lua_pushvalue(lua, FULL);
  lua_rawseti(lua, MET, 0);
  lua_pushvalue(lua, MET);
  lua_setfenv(lua, MADE);
  if (full) lua_getfenv(lua, FULL);
  return image;
}

// No call after `push_image` lets the collector run.
static int capture_image(lua_State *lua) {
  lua_settop(lua, FULL);
  lua_pushliteral(lua, "__mode");
  Image *image = push_image(lua);
  Capture capture = {.lua = lua, .image = image};
  if (image->full) {
    TbWords spare = {0};
    Scout scout = scout_of(image->full);
    tb_each_record (record, &image->full->words, 0) {
      scout_ahead(&scout, record);
      if (!tb_record_is_current(record, &spare)) take_record(&capture, *record, record);
    }
    tb_array_free(&spare);
  }
  image->first_new = image->words.count;
  for (int i = 1; i <= (int)lua_objlen(lua, ROOTS); i++) {
    lua_rawgeti(lua, ROOTS, i);
    TbLuaValue root = tb_lua_peek(lua, -1);
    lua_pop(lua, 1);
    if (anchor(&capture, root)) tb_array_push(&capture.waiting, root);
  }
  while (capture.waiting.count > 0) take_record(&capture, tb_array_pop(&capture.waiting), NULL);
  tb_array_each (start, &capture.weak_records) drop_dead_entries(&capture, image->words.items + *start);
  tb_array_free(&capture.weak_records);
  tb_array_free(&capture.waiting);
  lua_pushvalue(lua, MADE);
  lua_pushnumber(lua, (double)image->words.count * sizeof(TbLuaValue));
  lua_pushnumber(lua, (double)(image->words.count - image->first_new) * sizeof(TbLuaValue));
  return 3;
}

typedef TB_ARRAY(const TbLuaValue *) Records;

// Functions wait until all the coroutines are done.
static void restore_record(TbRestoring *restoring, const TbLuaValue *record, TbWords *spare, Records *later) {
  if (tb_lua_tag(*record) == TB_LUA_FUNCTION)
    tb_array_push(later, record);
  else if (tb_lua_tag(*record) == TB_LUA_TABLE || !tb_record_is_current(record, spare))
    tb_record_restore(restoring, record);
}

static int restore_image(lua_State *lua) {
  const Image *image = luaL_checkudata(lua, 1, IMAGE);
  TbRestoring restoring = {.lua = lua};
  TbWords spare = {0};
  Records functions = {0};
  if (image->full) {
    int changed = 0;
    Scout scout = scout_of(image->full);
    tb_each_record (record, &image->full->words, 0) {
      scout_ahead(&scout, record);
      bool is_changed = changed < image->first_new && image->words.items[changed] == *record;
      restore_record(&restoring, is_changed ? image->words.items + changed : record, &spare, &functions);
      if (is_changed) changed += (int)image->words.items[changed + TB_RECORD_LENGTH];
    }
  }
  tb_each_record (record, &image->words, image->first_new)
    restore_record(&restoring, record, &spare, &functions);
  tb_array_sort(&restoring.lapses, tb_lapse_compare);
  tb_array_each (record, &functions) tb_record_restore(&restoring, *record);
  tb_array_free(&restoring.lapses);
  tb_array_free(&functions);
  tb_array_free(&spare);
  lua_pushboolean(lua, restoring.has_rejoined);
  return 1;
}

static int release_image(lua_State *lua) {
  Image *image = luaL_checkudata(lua, 1, IMAGE);
  tb_array_free(&image->words);
  *image = (Image){0};
  return 0;
}

void tb_heap_open_images(lua_State *lua) {
  luaL_newmetatable(lua, IMAGE);
  lua_pushcfunction(lua, release_image);
  lua_setfield(lua, -2, "__gc");
  lua_pop(lua, 1);
  static const luaL_Reg FUNCTIONS[] = {
      {"capture", capture_image}, {"restore", restore_image}, {"release", release_image}, {0}};
  luaL_register(lua, NULL, FUNCTIONS);
}
