#include "scene/tiles/colliders.h"

#include "world/audit.h"
#include "world/hierarchy.h"

// One index serves all layers. An item is a collider's slot, and its group its layer's. What a script has
// destroyed stays in it until a search comes upon it, so every find is checked.
static const TbAnnexType INDEX = {.size = sizeof(TbRangeIndex), .is_state = true};

typedef TB_ARRAY(TbEntity) Spent;

static void release_spent(void *annex) { tb_array_free((Spent *)annex); }

static const TbAnnexType SPENT = {.size = sizeof(Spent), .release = release_spent};

static TbRangeIndex *index_of(const TbTiling *tiling) {
  TbRangeIndex *index = tb_world_annex(tiling->world, &INDEX);
  index->bucket_by_place.pools = tiling->world->pools;
  return index;
}

const TbTileCollider *tb_tiling_piece(const TbTiling *tiling, int slot) {
  const TbRecord *record = slot < tiling->world->records.count ? tb_record(tiling->world, slot) : NULL;
  return record && record->parent == tiling->slot ? tb_record_trait(record, TB_TILE_COLLIDER) : NULL;
}

void tb_tiling_adopt(const TbTiling *tiling, int slot) {
  const TbTileCollider *piece = tb_tiling_piece(tiling, slot);
  TbCellRange range = {{(int)piece->first[0], (int)piece->first[1]},
                       {(int)piece->last[0], (int)piece->last[1]}};
  // A scene may give it any cells.
  if (range.first[0] <= range.last[0] && range.first[1] <= range.last[1])
    tb_range_index_put(index_of(tiling), (TbRangeEntry){range, slot, tiling->slot});
  else
    tb_range_index_remove(index_of(tiling), slot);
}

void tb_tiling_find(const TbTiling *tiling, TbRangeSearch search, TbInts *slots) {
  TbRangeIndex *index = index_of(tiling);
  slots->count = 0;
  tb_range_index_find(index, tiling->slot, search, slots);
  int found = slots->count, *items = slots->items;
  slots->count = 0;
  for (int i = 0; i < found; i++) {
    int slot = items[i];
    if (!tb_tiling_piece(tiling, slot)) {
      tb_range_index_remove(index, slot);
    } else if (!tb_ints_contain(slots, slot)) {
      int at = slots->count++;
      for (; at > 0 && tb_tiling_serial(tiling, items[at - 1]) > tb_tiling_serial(tiling, slot); at--)
        items[at] = items[at - 1];
      items[at] = slot;
    }
  }
}

static void size_box(TbWorld *world, TbCollider *collider, TbVec3 half) {
  if (tb_min(half.x, half.y) >= TB_TILE_SLACK) {
    collider->half_size.x = tb_min(half.x, TB_MAX_SIZE);
    collider->half_size.y = tb_min(half.y, TB_MAX_SIZE);
    return;
  }
  double ends[] = {-half.x, -half.y, half.x, half.y};
  tb_table_store(world->pools, &collider->points, (TbTable){.numbers = ends, .rows = 2, .columns = 2});
}

static void note_writes(TbWorld *world, int slot, int sign) {
  static const TbTrait WRITTEN[] = {TB_TRANSFORM, TB_COLLIDER_2D, TB_TILE_COLLIDER};
  for (int i = 0; i < TB_COUNT(WRITTEN) && world->audit; i++)
    tb_audit_bracket(world, slot, WRITTEN[i], NULL, sign);
}

static void place(const TbTiling *tiling, int slot, const TbTileCollider *piece) {
  TbWorld *world = tiling->world;
  const TbRecord *record = tb_record(world, slot);
  TbPlacement *placement = tb_record_trait(record, TB_TRANSFORM);
  TbCollider *collider = tb_record_trait(record, TB_COLLIDER_2D);
  TbVec3 half = {(piece->high[0] - piece->low[0]) / 2, (piece->high[1] - piece->low[1]) / 2, 0};
  *(TbTileCollider *)tb_record_trait(record, TB_TILE_COLLIDER) = *piece;
  placement->now.position = tb_add(tb_vec3(piece->low[0], piece->low[1], 0), half);
  tb_placement_jump(world, slot);
  if (collider && tb_stamps_kind(tiling->stamps, piece)->is_box) size_box(world, collider, half);
  tb_world_mark(world, slot, TB_DIRTY_POSE | TB_DIRTY_SHAPE);
  tb_tiling_adopt(tiling, slot);
}

void tb_tiling_reshape(const TbTiling *tiling, int slot, const TbTileCollider *piece) {
  note_writes(tiling->world, slot, -1);
  place(tiling, slot, piece);
  note_writes(tiling->world, slot, 1);
}

bool tb_tiling_has_room(const TbTiling *tiling, const TbTileCollider *piece) {
  double reach = tb_max(tb_max(-piece->low[0], piece->high[0]), tb_max(-piece->low[1], piece->high[1]));
  return reach <= TB_MAX_POSITION ||
         tb_text_refuse(tb_world_new_error(tiling->world),
                        "column %.0f, row %.0f: a solid tile must lie within %.10g units of its layer",
                        piece->first[0], piece->first[1], TB_MAX_POSITION);
}

bool tb_tiling_create(const TbTiling *tiling, const TbTileCollider *piece) {
  TbWorld *world = tiling->world;
  const TbValue *definition = tb_stamps_kind(tiling->stamps, piece)->definition;
  TbEntity entity = tb_scene_spawn(world, definition, tb_record(world, tiling->slot)->entity);
  if (!entity) return false;
  tb_record_add_trait(world, tb_slot_of(entity), TB_TILE_COLLIDER, tb_world_new_error(world));
  place(tiling, tb_slot_of(entity), piece);
  return true;
}

void tb_tiling_retire(const TbTiling *tiling, int slot) {
  Spent *spent = tb_world_annex(tiling->world, &SPENT);
  tb_array_push(spent, tb_record(tiling->world, slot)->entity);
  tb_range_index_remove(index_of(tiling), slot);
}

TbEntity tb_world_next_spent_collider(TbWorld *world) {
  Spent *spent = tb_world_annex(world, &SPENT);
  return spent->count > 0 ? tb_array_pop(spent) : TB_NO_ENTITY;
}
