// One pass of a watch: which objects it compares. Instances, and the small objects nearest to them, are
// compared in every pass. The rest take turns, so that a pass costs little however much a game holds.
#include "heap/watch.h"

// Weights. docs/determinism.md states them, and recordings depend on them.
enum {
  OBJECT_WEIGHT = 16,
  LARGE = 1024,         // a table that is heavier takes turns, and so does all that is found in it
  CONSTANT_ROOM = 8192, // for what is compared in every pass, besides instances
  ROOM_AN_INSTANCE = 64,
  TURN_RATE = 256, // how much of the rest a pass compares
  TURN_RATE_AN_INSTANCE = 4,
  // Taking stock afresh drops cycles that nothing holds, and shares the room out again.
  STOCK_TICKS = 3600,
  STOCK_RATE = 8,
};

enum { FEW = 200 }; // so few objects stay in the cache

static int64_t weight_of(const TbWatched *object) {
  return object->is_fixed ? 0 : OBJECT_WEIGHT + object->weight;
}

static int by_rank(const void *a, const void *b) {
  return tb_compare((*(TbWatched *const *)a)->rank, (*(TbWatched *const *)b)->rank);
}

static int by_path(const void *first, const void *second) {
  const TbWatched *a = *(TbWatched *const *)first, *b = *(TbWatched *const *)second;
  if (a->finder == b->finder) return tb_compare(a->place, b->place);
  return tb_compare(a->finder ? a->finder->rank : 0, b->finder ? b->finder->rank : 0);
}

static void add_weight(TbWatchStock *stock, const TbWatched *object, int64_t weight) {
  stock->weight += weight;
  if (object->next) stock->ring_weight += weight;
  if (object->turn != TB_NONE && object->role != TB_WATCH_INSTANCE) stock->constant_weight += weight;
}

static void unlist(TbWatch *watch, TbWatched *object) {
  TbWatchStock *stock = &watch->stock;
  add_weight(stock, object, -weight_of(object));
  if (object->turn != TB_NONE) {
    TbWatched *last = watch->constant.items[object->turn] = tb_array_pop(&watch->constant);
    last->turn = object->turn;
    object->turn = TB_NONE;
  } else if (object->next) {
    if (stock->next_in_turn == object) stock->next_in_turn = object->next == object ? NULL : object->next;
    object->next->previous = object->previous;
    object->previous->next = object->next;
    object->next = object->previous = NULL;
  }
}

static void join_ring(TbWatchStock *stock, TbWatched *object) {
  if (!stock->next_in_turn) stock->next_in_turn = object->previous = object;
  object->next = stock->next_in_turn;
  object->previous = object->next->previous;
  object->previous->next = object->next->previous = object;
}

static bool has_room(const TbWatch *watch, const TbWatched *object) {
  if (watch->is_thorough) return true;
  if (object->is_bulk || object->weight > LARGE) return false;
  int64_t room = CONSTANT_ROOM + (int64_t)ROOM_AN_INSTANCE * watch->stock.instance_count;
  return object->role == TB_WATCH_INSTANCE || watch->stock.constant_weight + weight_of(object) <= room;
}

static void list(TbWatch *watch, TbWatched *object) {
  if (object->is_fixed) return;
  if (has_room(watch, object)) {
    object->turn = watch->constant.count;
    tb_array_push(&watch->constant, object);
  } else {
    join_ring(&watch->stock, object);
  }
  add_weight(&watch->stock, object, weight_of(object));
}

static void compare_again(TbWatch *watch, TbWatched *object) {
  int64_t before = object->weight;
  tb_watch_compare(watch, object);
  if (object->weight == before) return;
  add_weight(&watch->stock, object, object->weight - before);
  if (object->turn != TB_NONE && object->weight > LARGE && !watch->is_thorough)
    tb_array_push(&watch->outgrown, object);
}

// Each is found through the one before, so they are fetched in stages.
TB_INLINE void prefetch_after(const TbWatchedList *objects, int position) {
  if (position + 12 >= objects->count) return;
  tb_prefetch(objects->items[position + 12], offsetof(TbWatched, label));
  const TbWatched *object = objects->items[position + 8];
  tb_prefetch(tb_lua_object(object->value), sizeof(TbLuaTable));
  object = objects->items[position + 4];
  if (object->role == TB_WATCH_UPVALUE || object->slot_count == 0) return;
  size_t count = object->slot_count < 16 ? object->slot_count : 16;
  tb_prefetch(object->slots, count * sizeof(TbWatchSlot));
  tb_prefetch(((const TbLuaTable *)tb_lua_object(object->value))->nodes, count * sizeof(TbLuaNode));
}

static void take_turns(TbWatch *watch) {
  TbWatchStock *stock = &watch->stock;
  stock->credit += TURN_RATE + (int64_t)TURN_RATE_AN_INSTANCE * stock->instance_count;
  if (stock->credit > stock->ring_weight) stock->credit = stock->ring_weight;
  while (stock->next_in_turn && stock->credit >= weight_of(stock->next_in_turn)) {
    TbWatched *object = stock->next_in_turn;
    stock->credit -= weight_of(object);
    stock->next_in_turn = object->next;
    compare_again(watch, object);
  }
}

// Breadth first, so that the shortest path to an object names it.
static void settle_fresh(TbWatch *watch) {
  while (watch->fresh.count > 0) {
    int first = watch->settled.count;
    tb_array_sort(&watch->fresh, by_path);
    tb_array_each (fresh, &watch->fresh) {
      const TbWatched *finder = (*fresh)->finder;
      (*fresh)->is_bulk = finder && (finder->is_bulk || finder->weight > LARGE);
      (*fresh)->is_shared = finder ? finder->is_shared : (*fresh)->role != TB_WATCH_INSTANCE;
      (*fresh)->rank = ++watch->stock.last_rank;
      (*fresh)->is_fresh = false;
      (*fresh)->finder = NULL;
      watch->stock.instance_count += (*fresh)->role == TB_WATCH_INSTANCE;
      tb_array_push(&watch->settled, *fresh);
    }
    tb_array_each (link, &watch->links) tb_sketch_add(&watch->sketch, link->key, link->target->digest, 1);
    watch->fresh.count = watch->links.count = 0;
    for (int i = first; i < watch->settled.count; i++) tb_watch_compare(watch, watch->settled.items[i]);
  }
  tb_array_each (object, &watch->settled) list(watch, *object);
  watch->settled.count = 0;
}

static void move_outgrown(TbWatch *watch) {
  tb_array_sort(&watch->outgrown, by_rank);
  tb_array_each (object, &watch->outgrown) {
    unlist(watch, *object);
    list(watch, *object);
  }
  watch->outgrown.count = 0;
}

static void remove_unheld(TbWatch *watch) {
  while (watch->unheld.count > 0) {
    TbWatched *object = tb_array_pop(&watch->unheld);
    object->is_unheld = false;
    if (object->references > 0) continue;
    if (object->is_known) unlist(watch, object);
    watch->stock.instance_count -= object->role == TB_WATCH_INSTANCE;
    tb_watch_let_go(watch, object);
    tb_watch_remove(watch, object);
  }
}

static TbWatched *add_root(TbWatch *watch, TbWatchConstant root, TbWatchRole role) {
  TbWatched *object = tb_watch_add(watch, watch->constants[root], role, watch->constants[root]);
  object->digest = object->label = object->place = tb_hash_bits(0, root);
  object->references = 1;
  object->is_fresh = false;
  return object;
}

static void begin_stock(TbWatch *watch) {
  tb_array_sort(&watch->left_out, tb_watch_compare_labels);
  watch->stock.tick = watch->tick;
  watch->stock.actors = add_root(watch, TB_WATCH_ROSTER, TB_WATCH_ACTORS);
  watch->fresh.count = 0;
  add_root(watch, TB_WATCH_GLOBALS, TB_WATCH_TABLE);
  add_root(watch, TB_WATCH_MODULES, TB_WATCH_TABLE);
}

void tb_watch_forget(TbWatch *watch) {
  tb_watch_remove_all(watch);
  watch->stock = (TbWatchStock){0};
  watch->constant.count = 0;
}

bool tb_watch_is_due_afresh(const TbWatch *watch, int tick) {
  const TbWatchStock *stock = &watch->stock;
  return !stock->actors || stock->weight > 2 * stock->first_weight + CONSTANT_ROOM ||
         tick - stock->tick > STOCK_TICKS + stock->weight / STOCK_RATE;
}

void tb_watch_pass(TbWatch *watch, int tick) {
  bool is_first = !watch->stock.actors;
  watch->tick = tick;
  watch->salt = tb_sketch_salt(tick);
  tb_sketch_clear(&watch->sketch);
  if (is_first) begin_stock(watch);
  tb_watch_compare(watch, watch->stock.actors);
  for (int i = 0; i < watch->constant.count; i++) {
    if (watch->constant.count > FEW) prefetch_after(&watch->constant, i);
    compare_again(watch, watch->constant.items[i]);
  }
  take_turns(watch);
  settle_fresh(watch);
  move_outgrown(watch);
  remove_unheld(watch);
  if (is_first) watch->stock.first_weight = watch->stock.weight;
}
