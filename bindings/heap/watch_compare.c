// Compares one object with its copy, notes what differs, and brings the copy up to date.
#include "heap/watch.h"

// The weight of an entry whose key is a number, and of any other.
enum { ITEM_WEIGHT = 1, FIELD_WEIGHT = 4 };

static const TbWatchSlot EMPTY = {TB_NIL, TB_NIL, 0};

static double number_of(TbLuaValue value) {
  double number;
  memcpy(&number, &value, sizeof number);
  // Some processors' LuaJIT keeps whole numbers apart.
  return tb_lua_tag(value) == TB_LUA_USERDATA + 1 ? (int32_t)value : number;
}

static TbLuaValue value_of(double number) {
  TbLuaValue value;
  memcpy(&value, &number, sizeof value);
  return value;
}

uint64_t tb_watch_number_name(double key) { return tb_hash_scramble(tb_sketch_number(key)) << 2 | 2; }

// Of any other kind of value, such as a coroutine, only the kind counts.
static bool is_holdable(TbLuaValue value) {
  uint32_t tag = tb_lua_tag(value);
  return tag == TB_LUA_STRING || tag == TB_LUA_TABLE || tag == TB_LUA_FUNCTION || tag == TB_LUA_UPVALUE;
}

static uint64_t plain_digest(TbLuaValue value) {
  return tb_lua_is_number(value) ? tb_sketch_number(number_of(value)) : TB_NIL - 1 - tb_lua_tag(value);
}

static TbWatched *hold(TbWatch *watch, TbLuaValue value) {
  TbWatched *object = tb_watch_find(watch, value);
  if (!object) object = tb_watch_add(watch, value, tb_watch_role(watch, value), value);
  object->references++;
  return object;
}

static TbWatched *hold_as(TbWatch *watch, TbLuaValue value, TbWatchRole role, TbLuaValue anchor) {
  TbWatched *object = tb_watch_find(watch, value);
  if (!object) object = tb_watch_add(watch, value, role, anchor);
  object->references++;
  return object;
}

// It stays until the pass ends, in case it has only moved. Returns the value's digest.
static uint64_t release(TbWatch *watch, TbLuaValue value) {
  if (!is_holdable(value)) return plain_digest(value);
  TbWatched *object = tb_watch_find(watch, value);
  if (--object->references == 0 && !object->is_unheld) {
    object->is_unheld = true;
    tb_array_push(&watch->unheld, object);
  }
  return object->digest;
}

// Of all the paths to a fresh object, the one with the least digest names it.
static void propose(TbWatched *object, TbWatched *finder, uint64_t place, uint64_t digest, uint64_t label) {
  digest = digest << 2 | 2;
  if (!object->is_fresh || digest > object->digest) return;
  if (digest == object->digest && object->finder && finder->rank > object->finder->rank) return;
  object->digest = digest;
  object->label = label;
  object->finder = finder;
  object->place = place;
}

int tb_watch_compare_labels(const void *a, const void *b) {
  return tb_compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool is_left_out(const TbWatch *watch, const TbWatched *owner, uint64_t name) {
  if (watch->left_out.count == 0) return false;
  uint64_t label = tb_watch_label(owner, tb_watch_group(name));
  return bsearch(&label, watch->left_out.items, (size_t)watch->left_out.count, sizeof label,
                 tb_watch_compare_labels);
}

// What the host put among the globals differs by process, and `props` only repeats an instance's first
// values.
static bool is_given(const TbWatch *watch, const TbWatched *owner, const TbWatchSlot *slot) {
  if (owner->role == TB_WATCH_INSTANCE) return slot->key == watch->constants[TB_WATCH_KEY_PROPS];
  return owner->value == watch->constants[TB_WATCH_GLOBALS] &&
         tb_watch_look_up(watch, TB_WATCH_INHERITED, slot->key) == slot->value;
}

// Holds the key. Returns 0 for one that nothing tells from others of its kind.
static uint64_t take_key(TbWatch *watch, TbLuaValue key) {
  if (tb_lua_is_number(key)) return tb_watch_number_name(number_of(key));
  if (!tb_lua_is_object(key)) return tb_lua_tag(key) <= TB_LUA_TRUE ? plain_digest(key) << 2 | 2 : 0;
  if (tb_lua_tag(key) == TB_LUA_STRING) return hold(watch, key)->digest;
  const TbWatched *known = tb_watch_find(watch, key);
  TbWatchRole role = known ? known->role : tb_watch_role(watch, key);
  return role == TB_WATCH_ENTITY || role == TB_WATCH_INSTANCE ? hold_as(watch, key, role, key)->digest : 0;
}

static void log_value(TbWatch *watch, TbLuaValue value) {
  tb_lua_push(watch->lua, value);
  lua_rawseti(watch->lua, TB_WATCH_LOG, ++watch->log_length);
}

// tumble/ffi/watch.lua describes the log. What is in a new object is no change.
static void log_slot(TbWatch *watch, const TbWatched *owner, const TbWatchSlot *slot, bool is_old) {
  if (!watch->is_logging || !owner->is_known) return;
  bool is_upvalue = owner->role == TB_WATCH_UPVALUE;
  log_value(watch, is_upvalue ? tb_lua_value(TB_LUA_FUNCTION, owner->function) : owner->value);
  log_value(watch, is_upvalue ? value_of(owner->upvalue + 1) : slot->key);
  log_value(watch, value_of((double)(is_upvalue ? owner->label : tb_watch_group(slot->name))));
  log_value(watch, is_old ? slot->value : TB_NIL);
}

static bool is_method(const TbWatchSlot *slot) {
  return tb_lua_tag(slot->value) == TB_LUA_FUNCTION && tb_lua_tag(slot->key) == TB_LUA_STRING;
}

static int weight_of(const TbWatchSlot *slot) {
  return tb_lua_is_number(slot->key) ? ITEM_WEIGHT : is_method(slot) ? 0 : FIELD_WEIGHT;
}

static uint64_t key_of(const TbWatch *watch, const TbWatched *owner, const TbWatchSlot *slot) {
  return tb_sketch_key(watch->salt, owner->digest, slot->name);
}

static void take(TbWatch *watch, TbWatched *owner, TbWatchSlot *slot) {
  slot->name = slot->value == TB_NIL || is_given(watch, owner, slot) ? 0 : take_key(watch, slot->key);
  if (slot->name && is_left_out(watch, owner, slot->name)) {
    release(watch, slot->key);
    slot->name = 0;
  }
  if (!slot->name) return;
  owner->weight += weight_of(slot);
  log_slot(watch, owner, slot, false);
  TbWatched *object = is_holdable(slot->value) ? hold(watch, slot->value) : NULL;
  if (object && object->is_fresh) {
    // A list's items keep their order, which is likely their order in memory too.
    uint64_t place = tb_lua_is_number(slot->key) ? plain_digest(slot->key) : slot->name;
    propose(object, owner, place, tb_hash_bits(owner->digest + watch->salt, slot->name),
            tb_watch_label(owner, tb_watch_group(slot->name)));
  }
  // An edit to a script is no difference until it changes what the script does.
  if (owner->is_fixed || (!owner->is_known && is_method(slot))) return;
  if (object && object->is_fresh)
    tb_array_push(&watch->links, (TbWatchLink){key_of(watch, owner, slot), object});
  else
    tb_sketch_add(&watch->sketch, key_of(watch, owner, slot),
                  object ? object->digest : plain_digest(slot->value), 1);
}

static void drop(TbWatch *watch, TbWatched *owner, const TbWatchSlot *slot) {
  if (!slot->name) return;
  owner->weight -= weight_of(slot);
  log_slot(watch, owner, slot, true);
  release(watch, slot->key);
  tb_sketch_add(&watch->sketch, key_of(watch, owner, slot), release(watch, slot->value), -1);
}

// An instance goes by its entity, and its label is its script. It is settled at once, since it may be a key.
static void take_actor(TbWatch *watch, TbWatchSlot *slot) {
  slot->name = slot->value != TB_NIL;
  if (!slot->name) return;
  const TbLuaTable *actor = tb_lua_object(slot->value);
  const TbLuaString *path = tb_lua_object(tb_watch_field(watch, actor, TB_WATCH_KEY_PATH));
  TbLuaValue value = tb_watch_field(watch, actor, TB_WATCH_KEY_INSTANCE);
  hold_as(watch, slot->value, TB_WATCH_LEAF, slot->value);
  TbWatched *instance = hold_as(watch, value, TB_WATCH_INSTANCE, value);
  if (!instance->is_fresh) return;
  uint64_t handle = tb_watch_field(watch, tb_lua_object(slot->key), TB_WATCH_KEY_HANDLE);
  instance->digest = instance->place = tb_hash_bits(watch->salt, handle) << 2 | 2;
  instance->label = tb_watch_text_digest(path->text, path->length);
  instance->is_fresh = false;
}

static void drop_actor(TbWatch *watch, const TbWatchSlot *slot) {
  if (!slot->name) return;
  release(watch, tb_watch_field(watch, tb_lua_object(slot->value), TB_WATCH_KEY_INSTANCE));
  release(watch, slot->value);
}

static void replace(TbWatch *watch, TbWatched *owner, TbWatchSlot *slot, TbLuaValue key, TbLuaValue value) {
  if (owner->role == TB_WATCH_ACTORS) {
    drop_actor(watch, slot);
    *slot = (TbWatchSlot){value, key, 0};
    take_actor(watch, slot);
  } else {
    drop(watch, owner, slot);
    *slot = (TbWatchSlot){value, key, 0};
    take(watch, owner, slot);
  }
}

// Nearly every change is from one number to another.
TB_INLINE void update(TbWatch *watch, TbWatched *owner, TbWatchSlot *slot, TbLuaValue key, TbLuaValue value) {
  if (slot->name && slot->key == key && tb_lua_is_number(slot->value) && tb_lua_is_number(value) &&
      !watch->is_logging) {
    tb_sketch_change(&watch->sketch, key_of(watch, owner, slot), plain_digest(slot->value),
                     plain_digest(value));
    slot->value = value;
  } else {
    replace(watch, owner, slot, key, value);
  }
}

static void resize_slots(TbWatch *watch, TbWatched *object, uint32_t count) {
  for (uint32_t i = 0; i < object->slot_count; i++) replace(watch, object, &object->slots[i], TB_NIL, TB_NIL);
  if (count > object->slot_count) object->slots = tb_realloc(object->slots, count * sizeof *object->slots);
  object->slot_count = count;
  for (uint32_t i = 0; i < count; i++) object->slots[i] = EMPTY;
}

static void update_item(TbWatch *watch, TbWatched *object, uint32_t i, TbLuaValue value) {
  TbWatchSlot slot = {object->array[i], value_of(i),
                      object->array[i] == TB_NIL ? 0 : tb_watch_number_name(i)};
  update(watch, object, &slot, slot.key, value);
  object->array[i] = value;
}

static void compare_array(TbWatch *watch, TbWatched *object, const TbLuaTable *table) {
  enum { BLOCK = 256 };
  uint32_t size = table->array_size;
  if (size != object->array_size) {
    for (uint32_t i = size; i < object->array_size; i++) update_item(watch, object, i, TB_NIL);
    if (size > object->array_size) object->array = tb_realloc(object->array, size * sizeof *object->array);
    for (uint32_t i = object->array_size; i < size; i++) object->array[i] = TB_NIL;
    object->array_size = size;
  }
  for (uint32_t first = 0; first < size; first += BLOCK) {
    uint32_t end = size - first < BLOCK ? size : first + BLOCK;
    if (memcmp(&table->array[first], &object->array[first], (end - first) * sizeof(TbLuaValue)) == 0)
      continue;
    for (uint32_t i = first; i < end; i++)
      if (table->array[i] != object->array[i]) update_item(watch, object, i, table->array[i]);
  }
}

static void compare_table(TbWatch *watch, TbWatched *object) {
  const TbLuaTable *table = tb_lua_object(object->value);
  if (!object->is_known) object->hides_items = is_left_out(watch, object, 0);
  if ((table->array_size || object->array_size) && !object->hides_items) compare_array(watch, object, table);
  uint32_t count = tb_lua_node_count(table);
  if (count != object->slot_count) resize_slots(watch, object, count);
  TbWatchSlot *slot = object->slots;
  for (const TbLuaNode *node = table->nodes, *end = node + count; node < end; node++, slot++)
    if ((node->value ^ slot->value) | (node->key ^ slot->key))
      update(watch, object, slot, node->key, node->value);
}

// Upvalues go by their names, since the watchdog's counter shifts their places.
static void take_upvalues(TbWatch *watch, TbWatched *object) {
  TbLuaFunction *function = tb_lua_object(object->value);
  const TbLuaString *file = tb_lua_prototype(function)->chunk_name;
  resize_slots(watch, object, function->upvalue_count);
  tb_lua_push(watch->lua, object->value);
  for (uint8_t i = 0; i < function->upvalue_count; i++) {
    const char *text = lua_getupvalue(watch->lua, -1, i + 1);
    lua_pop(watch->lua, 1);
    if (strcmp(text, "_tumbleCount") == 0) continue;
    TbWatchSlot *slot = &object->slots[i];
    *slot = (TbWatchSlot){tb_lua_value(TB_LUA_UPVALUE, function->upvalues[i]), TB_NIL,
                          tb_hash_bytes(0, text, strlen(text)) | 1};
    TbWatched *upvalue = hold_as(watch, slot->value, TB_WATCH_UPVALUE, object->value);
    if (!upvalue->function) {
      upvalue->function = function;
      upvalue->upvalue = i;
      upvalue->is_fixed = ((const TbLuaUpvalue *)function->upvalues[i])->is_immutable;
    }
    // A file's local is the same one whichever of its functions use it.
    uint64_t label = tb_hash_bytes(slot->name, file->text, file->length) >> 12;
    uint64_t digest = tb_hash_bits((object->is_shared ? 0 : object->digest) + watch->salt, label);
    propose(upvalue, object, slot->name, digest, label);
  }
  lua_pop(watch->lua, 1);
}

void tb_watch_compare(TbWatch *watch, TbWatched *object) {
  if (object->role == TB_WATCH_FUNCTION) {
    take_upvalues(watch, object);
  } else if (object->role == TB_WATCH_UPVALUE) {
    if (!object->is_known) resize_slots(watch, object, 1);
    TbLuaValue value = *tb_lua_upvalue_place(object->function, object->upvalue);
    if (value != object->slots->value) update(watch, object, object->slots, value_of(1), value);
  } else {
    compare_table(watch, object);
  }
  object->is_known = true;
}

void tb_watch_let_go(TbWatch *watch, const TbWatched *object) {
  for (uint32_t i = 0; i < object->array_size; i++) release(watch, object->array[i]);
  for (const TbWatchSlot *slot = object->slots; object->slots && slot < object->slots + object->slot_count;
       slot++) {
    if (!slot->name) continue;
    release(watch, slot->key);
    release(watch, slot->value);
  }
}
