// Finds the 2D Renderables in a view. Still ones wait in a tree of boxes, and only the rest are looked at in
// each frame.
#include "physics/tree/tree.h"
#include "view/drawable.h"
#include "world/hierarchy.h"

// What moves now and then would otherwise keep rebuilding the tree.
enum { FRAMES_TO_SETTLE = 8 };

typedef struct Entry {
  int still_frames;
  bool is_loose;
  int64_t era; // in which it was last looked at
} Entry;

typedef struct Index {
  TB_ARRAY(Entry) entries; // by slot
  TbTree tree;
  TbInts loose, found, changed; // slots
} Index;

static void release(void *annex) {
  Index *index = annex;
  tb_tree_release(&index->tree);
  tb_array_free(&index->entries);
  tb_array_free(&index->loose);
  tb_array_free(&index->found);
  tb_array_free(&index->changed);
}

static const TbAnnexType INDEX = {.size = sizeof(Index), .release = release};

static void loosen(Index *index, const TbWorld *world, int slot) {
  Entry *entry = &index->entries.items[slot];
  tb_tree_remove(&index->tree, slot);
  entry->era = world->scratch->era;
  if (slot >= world->records.count) return; // a restore has undone it
  const TbRecord *record = tb_record(world, slot);
  bool joins = !entry->is_loose && tb_record_trait(record, TB_RENDERABLE_2D);
  if (joins) tb_array_push(&index->loose, slot);
  *entry = (Entry){0, entry->is_loose || joins, entry->era};
  if (record->entity)
    tb_each_child (child, world, slot) loosen(index, world, child);
}

static void catch_up(Index *index, TbWorld *world) {
  if (index->entries.count == 0) index->tree = TB_EMPTY_TREE;
  while (index->entries.count < world->records.count)
    tb_array_push(&index->entries, (Entry){.era = world->scratch->era});
  // A restore changes only what has changed since its snapshot.
  for (int slot = 0; world->scratch->undone_era && slot < index->entries.count; slot++)
    if (index->entries.items[slot].era >= world->scratch->undone_era) loosen(index, world, slot);
  world->scratch->undone_era = 0;
  if (!world->scratch->notes_changes) {
    world->scratch->notes_changes = true;
    tb_array_each (member, &world->with_trait[TB_RENDERABLE_2D].entries) {
      if (member->entity) tb_world_note_change(world, tb_slot_of(member->entity));
    }
  }
  tb_int_set_list(&world->scratch->changed, &index->changed);
  tb_array_each (slot, &index->changed) {
    tb_int_set_remove(&world->scratch->changed, *slot);
    if (*slot < index->entries.count) loosen(index, world, *slot);
  }
}

static bool is_between_poses(const TbWorld *world, int slot) {
  for (; slot != TB_NONE; slot = tb_record(world, slot)->parent) {
    const TbPlacement *placement = tb_record_trait(tb_record(world, slot), TB_TRANSFORM);
    if (tb_placement_is_gliding(world, placement)) return true;
  }
  return false;
}

// Whether it covers the same part of the world until its entity, or one above, changes.
static bool can_settle(const TbWorld *world, int slot, const TbDrawable *drawable) {
  const TbRenderable *look = drawable->look;
  return look->parallax[0] == 1 && look->parallax[1] == 1 && !look->repeat[0] && !look->repeat[1] &&
         drawable->kind != TB_DRAWN_TILES && !tb_record_trait(tb_record(world, slot), TB_SPRITE_ANIMATOR) &&
         !is_between_poses(world, slot);
}

static bool describe(TbDrawable *drawable, TbWorld *world, int slot, double alpha) {
  const TbRecord *record = slot < world->records.count ? tb_record(world, slot) : NULL;
  return record && tb_record_trait(record, TB_RENDERABLE_2D) &&
         tb_drawable_describe(drawable, world, record->entity, 2, alpha);
}

static TbBounds reach_of(const TbDrawable *drawable) {
  TbBounds bounds = tb_drawable_bounds(drawable);
  if (!drawable->effect) return bounds;
  return tb_bounds_grow(bounds, drawable->effect->outline_width * tb_length(drawable->scale));
}

// Moves it by its parallax, and keeps it if it is then in the view.
static void offer(TbDrawables *list, TbDrawable *drawable, TbBounds view) {
  const TbRenderable *look = drawable->look;
  TbVec3 lag = {1 - look->parallax[0], 1 - look->parallax[1], 0};
  drawable->pose.position = tb_add(drawable->pose.position, tb_times(lag, tb_lerp(view.low, view.high, 0.5)));
  bool is_endless = drawable->kind == TB_DRAWN_SPRITE && (look->repeat[0] || look->repeat[1]);
  if (is_endless || tb_bounds_overlap(reach_of(drawable), view)) tb_array_push(list, *drawable);
}

static void sort(TbDrawables *list) {
  int sorted = 1;
  while (sorted < list->count && tb_drawable_compare(&list->items[sorted - 1], &list->items[sorted]) < 0)
    sorted++;
  if (sorted < list->count) tb_array_sort(list, tb_drawable_compare);
}

int tb_drawables_gather_in_sight(TbDrawables *list, TbWorld *world, TbBounds view, double alpha) {
  list->count = 0;
  if (tb_world_count(world, TB_RENDERABLE_2D) == 0 && !world->scratch->notes_changes) return 0;
  Index *index = tb_world_annex(world, &INDEX);
  catch_up(index, world);
  view.low.z = -TB_MAX_POSITION;
  view.high.z = TB_MAX_POSITION;
  index->found.count = 0;
  tb_tree_find_overlaps(&index->tree, tb_box_from(view), &index->found);
  int examined = index->found.count + index->loose.count, kept = 0;
  TbDrawable drawable;
  tb_array_each (slot, &index->found) {
    if (describe(&drawable, world, *slot, alpha)) offer(list, &drawable, view);
  }
  tb_array_each (slot, &index->loose) {
    Entry *entry = &index->entries.items[*slot];
    entry->era = world->scratch->era;
    entry->is_loose = describe(&drawable, world, *slot, alpha);
    if (!entry->is_loose) continue;
    if (entry->still_frames < FRAMES_TO_SETTLE) {
      entry->still_frames++;
    } else if (can_settle(world, *slot, &drawable)) {
      tb_tree_put(&index->tree, *slot, tb_box_from(reach_of(&drawable)));
      entry->is_loose = false;
    }
    if (entry->is_loose) index->loose.items[kept++] = *slot;
    offer(list, &drawable, view);
  }
  index->loose.count = kept;
  sort(list);
  return examined;
}
