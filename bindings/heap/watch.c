// A watch as Lua sees it. tumble/ffi/watch.lua describes its methods.
#include "heap/watch.h"

#include <lauxlib.h>

static const char CLASS[] = "tumble.Watch";

static const char *const CONSTANTS[TB_WATCH_CONSTANT_COUNT] = {
    "globals",     "modules", "actors",  "inherited", "skipped",  "exempted", "exemptedKinds",
    "entityKinds", "__mode",  "__index", "_handle",   "instance", "path",     "props"};

// The watch's own table holds its constants, and then its anchors.
enum { ANCHORS = TB_WATCH_CONSTANT_COUNT + 1 };

// The other run's list may be this much longer.
enum { SPARE_ITEMS = 16 };

static TbWatch *check_watch(lua_State *lua) {
  TbWatch *watch = luaL_checkudata(lua, 1, CLASS);
  watch->lua = lua;
  return watch;
}

static int create(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  bool is_thorough = lua_toboolean(lua, 2);
  TbWatch *watch = lua_newuserdata(lua, sizeof *watch);
  *watch = (TbWatch){.is_thorough = is_thorough};
  luaL_getmetatable(lua, CLASS);
  lua_setmetatable(lua, -2);
  lua_createtable(lua, ANCHORS, 0);
  for (int i = 0; i < TB_WATCH_CONSTANT_COUNT; i++) {
    lua_pushstring(lua, CONSTANTS[i]);
    if (i < TB_WATCH_KEY_MODE) {
      lua_rawget(lua, 1);
      if (!lua_istable(lua, -1)) return luaL_error(lua, "a watch needs the table %s", CONSTANTS[i]);
    }
    watch->constants[i] = tb_lua_peek(lua, -1);
    lua_rawseti(lua, -2, i + 1);
  }
  lua_setfenv(lua, -2);
  return 1;
}

static int destroy(lua_State *lua) {
  TbWatch *watch = check_watch(lua);
  tb_watch_forget(watch);
  TbWatchedList *lists[] = {&watch->constant, &watch->fresh, &watch->settled, &watch->unheld,
                            &watch->outgrown};
  for (int i = 0; i < TB_COUNT(lists); i++) tb_array_free(lists[i]);
  tb_array_free(&watch->links);
  tb_array_free(&watch->left_out);
  return 0;
}

static int pass(lua_State *lua) {
  TbWatch *watch = check_watch(lua);
  int tick = (int)lua_tointeger(lua, 2);
  watch->is_logging = lua_istable(lua, 3);
  watch->log_length = 0;
  lua_settop(lua, 3);
  lua_getfenv(lua, 1);
  // A log is of what has changed, which taking stock would lose.
  if (!watch->stock.actors || (!watch->is_logging && tb_watch_is_due_afresh(watch, tick))) {
    tb_watch_forget(watch);
    lua_newtable(lua);
    lua_rawseti(lua, -2, ANCHORS);
  }
  lua_rawgeti(lua, -1, ANCHORS);
  lua_replace(lua, TB_WATCH_ANCHORS);
  lua_pushvalue(lua, 3);
  tb_watch_pass(watch, tick);
  lua_pushinteger(lua, watch->log_length);
  return 1;
}

static int leave_out(lua_State *lua) {
  TbWatch *watch = check_watch(lua);
  uint64_t label = (uint64_t)luaL_checknumber(lua, 2);
  tb_array_push(&watch->left_out, label);
  tb_watch_forget(watch);
  return 0;
}

static const TbWatched *find_argument(const TbWatch *watch) {
  const TbWatched *object = tb_watch_find(watch, tb_lua_peek(watch->lua, 2));
  return object && object->is_known ? object : NULL;
}

static int label_of(lua_State *lua) {
  TbWatch *watch = check_watch(lua);
  uint64_t group = (uint64_t)luaL_checknumber(lua, 3);
  const TbWatched *object = find_argument(watch);
  if (!object) return 0;
  lua_pushnumber(lua, (double)tb_watch_label(object, group));
  return 1;
}

static int follows(lua_State *lua) {
  TbWatch *watch = check_watch(lua);
  luaL_checkany(lua, 2);
  lua_pushboolean(lua, find_argument(watch) != NULL);
  return 1;
}

typedef struct Search {
  const TbWatch *watch;
  TbSketchDifference difference;
} Search;

static bool blames(const Search *search, const TbWatched *object, uint64_t name) {
  return tb_sketch_blames(&search->difference, tb_sketch_key(search->watch->salt, object->digest, name));
}

// These push the key that they find.
static bool find_present(const Search *search, const TbWatched *object) {
  lua_State *lua = search->watch->lua;
  if (object->role == TB_WATCH_UPVALUE) {
    if (!blames(search, object, tb_watch_number_name(1))) return false;
    lua_pushinteger(lua, object->upvalue + 1);
    return true;
  }
  for (uint32_t i = 0; i < object->slot_count; i++) {
    if (!object->slots[i].name || !blames(search, object, object->slots[i].name)) continue;
    tb_lua_push(lua, object->slots[i].key);
    return true;
  }
  for (uint32_t i = 0; i < object->array_size + object->slot_count + SPARE_ITEMS; i++) {
    if (!blames(search, object, tb_watch_number_name(i))) continue;
    lua_pushnumber(lua, i);
    return true;
  }
  return false;
}

static bool find_absent(const Search *search, const TbWatched *object) {
  lua_State *lua = search->watch->lua;
  if (object->role == TB_WATCH_UPVALUE || object->turn == TB_NONE) return false;
  for (int i = 1; i <= (int)lua_objlen(lua, 3); i++) {
    size_t length = 0;
    lua_rawgeti(lua, 3, i);
    const char *word = lua_tolstring(lua, -1, &length);
    if (word && blames(search, object, tb_watch_text_digest(word, length))) return true;
    lua_pop(lua, 1);
  }
  return false;
}

static int find(lua_State *lua) {
  Search search = {.watch = check_watch(lua)};
  tb_sketch_subtract(&search.watch->sketch, luaL_checkstring(lua, 2), &search.difference);
  bool is_of_words = lua_istable(lua, 3);
  // The nearest to a root, so that the answer does not depend on addresses.
  const TbWatched *found = NULL;
  tb_array_each (first, &search.watch->stock.buckets) {
    for (const TbWatched *object = *first; object; object = object->next_in_bucket) {
      if (!object->is_known || object->is_fixed || object->role == TB_WATCH_ACTORS) continue;
      if ((found && object->rank > found->rank) ||
          !(is_of_words ? find_absent : find_present)(&search, object))
        continue;
      if (found) lua_remove(lua, -2);
      found = object;
    }
  }
  if (!found) return 0;
  tb_lua_push(lua, found->function ? tb_lua_value(TB_LUA_FUNCTION, found->function) : found->value);
  lua_insert(lua, -2);
  lua_pushboolean(lua, found->next || found->is_bulk);
  return 3;
}

void tb_heap_open_watches(lua_State *lua) {
  static const luaL_Reg METHODS[] = {{"pass", pass},       {"leaveOut", leave_out}, {"labelOf", label_of},
                                     {"follows", follows}, {"find", find},          {"__gc", destroy},
                                     {NULL, NULL}};
  luaL_newmetatable(lua, CLASS);
  luaL_register(lua, NULL, METHODS);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 1);
  lua_pushcfunction(lua, create);
  lua_setfield(lua, -2, "watch");
}
