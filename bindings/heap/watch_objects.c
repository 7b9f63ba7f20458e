// Which objects are a game's own, and the list of those that a watch holds.
#include "heap/watch.h"

static TbWatched **bucket_of(const TbWatchedList *buckets, TbLuaValue value) {
  return &buckets->items[(value * TB_GOLDEN_RATIO >> 32) & (uint64_t)(buckets->count - 1)];
}

TbWatched *tb_watch_find(const TbWatch *watch, TbLuaValue value) {
  TbWatched *object = watch->stock.buckets.count ? *bucket_of(&watch->stock.buckets, value) : NULL;
  while (object && object->value != value) object = object->next_in_bucket;
  return object;
}

static void put_in_bucket(const TbWatchedList *buckets, TbWatched *object) {
  object->next_in_bucket = *bucket_of(buckets, object->value);
  *bucket_of(buckets, object->value) = object;
}

static void double_buckets(TbWatchedList *buckets) {
  TbWatchedList old = *buckets;
  int count = old.count ? 2 * old.count : 256;
  *buckets = (TbWatchedList){(TbWatched **)tb_alloc((size_t)count * sizeof(TbWatched *)), count, count};
  tb_array_each (first, &old) {
    for (TbWatched *object = *first, *next; object; object = next) {
      next = object->next_in_bucket;
      put_in_bucket(buckets, object);
    }
  }
  free((void *)old.items);
}

TbLuaValue tb_watch_field(const TbWatch *watch, const TbLuaTable *table, TbWatchConstant key) {
  for (uint32_t i = 0; i < tb_lua_node_count(table); i++)
    if (table->nodes[i].key == watch->constants[key]) return table->nodes[i].value;
  return TB_NIL;
}

TbLuaValue tb_watch_look_up(const TbWatch *watch, TbWatchConstant table, TbLuaValue key) {
  tb_lua_push(watch->lua, watch->constants[table]);
  tb_lua_push(watch->lua, key);
  lua_rawget(watch->lua, -2);
  TbLuaValue value = tb_lua_peek(watch->lua, -1);
  lua_pop(watch->lua, 2);
  return value;
}

static bool is_in(const TbWatch *watch, TbWatchConstant set, TbLuaValue value) {
  return tb_watch_look_up(watch, set, value) != TB_NIL;
}

static bool is_lua_function(TbLuaValue value) {
  return tb_lua_tag(value) == TB_LUA_FUNCTION && !((const TbLuaFunction *)tb_lua_object(value))->builtin;
}

static bool is_own_function(const TbWatch *watch, TbLuaValue value) {
  return is_lua_function(value) && ((const TbLuaFunction *)tb_lua_object(value))->environment ==
                                       tb_lua_object(watch->constants[TB_WATCH_GLOBALS]);
}

// The runtime's objects, such as views and `world.input`, have methods, and none that the game wrote.
static bool is_foreign_class(const TbWatch *watch, TbLuaValue index) {
  if (tb_lua_tag(index) != TB_LUA_TABLE) return is_lua_function(index) && !is_own_function(watch, index);
  const TbLuaTable *methods = tb_lua_object(index);
  bool has_methods = false;
  for (uint32_t i = 0; i < tb_lua_node_count(methods); i++) {
    if (is_own_function(watch, methods->nodes[i].value)) return false;
    has_methods |= is_lua_function(methods->nodes[i].value);
  }
  return has_methods;
}

TbWatchRole tb_watch_role(TbWatch *watch, TbLuaValue value) {
  if (tb_lua_tag(value) != TB_LUA_TABLE)
    return is_own_function(watch, value) ? TB_WATCH_FUNCTION : TB_WATCH_LEAF;
  const TbLuaTable *metatable = ((const TbLuaTable *)tb_lua_object(value))->metatable;
  if (metatable) {
    TbLuaValue kind = tb_lua_value(TB_LUA_TABLE, metatable);
    if (is_in(watch, TB_WATCH_ENTITY_KINDS, kind)) return TB_WATCH_ENTITY;
    if (tb_watch_field(watch, metatable, TB_WATCH_KEY_MODE) != TB_NIL ||
        is_in(watch, TB_WATCH_EXEMPTED_KINDS, kind) ||
        is_foreign_class(watch, tb_watch_field(watch, metatable, TB_WATCH_KEY_INDEX)))
      return TB_WATCH_LEAF;
  }
  bool is_foreign = is_in(watch, TB_WATCH_SKIPPED, value) || is_in(watch, TB_WATCH_EXEMPTED, value);
  return is_foreign ? TB_WATCH_LEAF : TB_WATCH_TABLE;
}

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// A name or a module's path. There may be no end to keys such as "Score: 12" and "enemy31".
static bool is_name(const char *text, size_t length) {
  if (length == 0 || length > 100 || is_digit(text[0])) return false;
  for (size_t i = 0; i < length; i++) {
    bool is_letter = ((text[i] | 32) >= 'a' && (text[i] | 32) <= 'z') || (text[i] && strchr("_./", text[i]));
    if (!is_letter && !(is_digit(text[i]) && !is_digit(text[i - 1]))) return false;
  }
  return true;
}

uint64_t tb_watch_text_digest(const char *text, size_t length) {
  return (tb_hash_bytes(length, text, length) & ~1ULL) | 2 | is_name(text, length);
}

static uint64_t digest_of(const TbWatch *watch, TbLuaValue value, TbWatchRole role) {
  if (role == TB_WATCH_ENTITY)
    return tb_hash_bits(TB_WATCH_ENTITY, tb_watch_field(watch, tb_lua_object(value), TB_WATCH_KEY_HANDLE))
               << 2 |
           2;
  if (tb_lua_tag(value) != TB_LUA_STRING) return tb_hash_bits(0, tb_lua_tag(value));
  const TbLuaString *string = tb_lua_object(value);
  return tb_watch_text_digest(string->text, string->length);
}

static void set_anchor(const TbWatch *watch, int index, TbLuaValue value) {
  tb_lua_push(watch->lua, value);
  lua_rawseti(watch->lua, TB_WATCH_ANCHORS, index + 1);
}

TbWatched *tb_watch_add(TbWatch *watch, TbLuaValue value, TbWatchRole role, TbLuaValue anchor) {
  TbWatchStock *stock = &watch->stock;
  TbWatched *object = tb_alloc(sizeof *object);
  object->value = value;
  object->role = role;
  object->index = stock->vacant.count > 0 ? tb_array_pop(&stock->vacant) : stock->object_count;
  object->turn = TB_NONE;
  object->is_fixed = role == TB_WATCH_FUNCTION;
  object->is_fresh = role > TB_WATCH_ENTITY;
  object->digest = object->is_fresh ? UINT64_MAX : digest_of(watch, value, role);
  if (2 * ++stock->object_count > stock->buckets.count) double_buckets(&stock->buckets);
  put_in_bucket(&stock->buckets, object);
  set_anchor(watch, object->index, anchor);
  if (object->is_fresh) tb_array_push(&watch->fresh, object);
  return object;
}

static void free_object(TbWatched *object) {
  free(object->slots);
  free(object->array);
  free(object);
}

void tb_watch_remove(TbWatch *watch, TbWatched *object) {
  TbWatchStock *stock = &watch->stock;
  TbWatched **link = bucket_of(&stock->buckets, object->value);
  while (*link != object) link = &(*link)->next_in_bucket;
  *link = object->next_in_bucket;
  set_anchor(watch, object->index, TB_NIL);
  tb_array_push(&stock->vacant, object->index);
  stock->object_count--;
  free_object(object);
}

void tb_watch_remove_all(TbWatch *watch) {
  tb_array_each (first, &watch->stock.buckets) {
    for (TbWatched *object = *first, *next; object; object = next) {
      next = object->next_in_bucket;
      free_object(object);
    }
  }
  tb_array_free(&watch->stock.buckets);
  tb_array_free(&watch->stock.vacant);
}
