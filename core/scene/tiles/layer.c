// Reading and changing the cells of a TileLayer.
#include "scene/cell_text.h"
#include "scene/tiles/build.h"
#include "scene/tiles/edit.h"
#include "world/audit.h"
#include "world/hierarchy.h"

// What is returned.
typedef struct Lists {
  TbCellList cells;
  TB_ARRAY(TbTally) tallies;
  TbMap tally_by_gid;
} Lists;

static void release(void *annex) {
  Lists *lists = annex;
  tb_array_free(&lists->cells);
  tb_array_free(&lists->tallies);
}

static const TbAnnexType LISTS = {.size = sizeof(Lists), .release = release};

static const TbCells *cells_of(const TbWorld *world, TbEntity entity) {
  return &((const TbTileLayer *)tb_entity_trait(world, entity, TB_TILE_LAYER))->cells;
}

// Comes before a change with a sign of -1, and after it with 1.
static void note_writes(const TbTiling *tiling, int sign) {
  tb_world_note_change(tiling->world, tiling->slot);
  if (!tiling->world->audit) return;
  tb_each_field (field, TB_TILE_LAYER) {
    if (field->type == TB_FIELD_CELLS || field->is_kept)
      tb_audit_bracket(tiling->world, tiling->slot, TB_TILE_LAYER, field, sign);
  }
}

uint32_t tb_tile_layer_get(const TbWorld *world, TbEntity entity, int column, int row) {
  return tb_cells_get(cells_of(world, entity), column, row);
}

static bool list_cell(void *list, TbCell cell) {
  tb_array_push((TbCellList *)list, cell);
  return true;
}

TbCellList *tb_tile_layer_cells(TbWorld *world, TbEntity entity, const TbCellRange *range) {
  Lists *lists = tb_world_annex(world, &LISTS);
  lists->cells.count = 0;
  tb_cells_visit(cells_of(world, entity), *range, list_cell, &lists->cells);
  return &lists->cells;
}

static bool tally_cell(void *context, TbCell cell) {
  Lists *lists = context;
  int index = tb_map_get(&lists->tally_by_gid, cell.gid);
  if (index == TB_NONE) {
    index = lists->tallies.count;
    tb_map_put(&lists->tally_by_gid, cell.gid, index);
    tb_array_push(&lists->tallies, (TbTally){cell.gid, 0});
  }
  lists->tallies.items[index].count++;
  return true;
}

const TbTally *tb_tile_layer_tally(TbWorld *world, TbEntity entity) {
  Lists *lists = tb_world_annex(world, &LISTS);
  lists->tallies.count = 0;
  tb_cells_visit(cells_of(world, entity), TB_ALL_CELLS, tally_cell, lists);
  tb_array_push(&lists->tallies, (TbTally){0});
  tb_map_free(&lists->tally_by_gid);
  return lists->tallies.items;
}

bool tb_tile_layer_set(TbWorld *world, TbEntity entity, const TbStamps *stamps, int column, int row,
                       uint32_t gid) {
  TbTiling tiling = tb_tiling_begin(world, entity, stamps);
  TbTileLayer *layer = tiling.layer;
  TbCell old = {column, row, tb_cells_get(&layer->cells, column, row)}, cell = {column, row, gid};
  tb_array_each (stamp, &tb_stamps_imprint(stamps, gid)->pieces) {
    TbTileCollider piece = tb_piece_in_cell(stamps, *stamp, cell);
    if (!tb_tiling_has_room(&tiling, &piece)) return false;
  }
  uint64_t gain = tb_stamps_digest(stamps, cell) - tb_stamps_digest(stamps, old);
  note_writes(&tiling, -1);
  bool is_set = tb_cells_set(world, &layer->cells, cell, tb_world_new_error(world));
  if (is_set) layer->solid_digest = (double)(((uint64_t)layer->solid_digest + gain) & TB_TILE_DIGEST_MASK);
  note_writes(&tiling, 1);
  return is_set && (gain == 0 || tb_tiling_edit(&tiling, cell));
}

typedef struct Sum {
  const TbStamps *stamps;
  uint64_t digest;
} Sum;

static bool add_digest(void *context, TbCell cell) {
  Sum *sum = context;
  sum->digest += tb_stamps_digest(sum->stamps, cell);
  return true;
}

bool tb_tile_layer_build(TbWorld *world, TbEntity entity, const TbStamps *stamps, double *allowance) {
  TbTiling tiling = tb_tiling_begin(world, entity, stamps);
  tb_each_child (child, world, tiling.slot) {
    if (tb_tiling_piece(&tiling, child)) tb_tiling_adopt(&tiling, child);
  }
  Sum sum = {stamps, 0};
  tb_cells_visit(&tiling.layer->cells, TB_ALL_CELLS, add_digest, &sum);
  double digest = (double)(sum.digest & TB_TILE_DIGEST_MASK);
  if (digest != tiling.layer->solid_digest && !tb_tiling_build(&tiling, allowance)) return false;
  note_writes(&tiling, -1);
  tiling.layer->solid_digest = digest;
  note_writes(&tiling, 1);
  return true;
}

typedef struct Merge {
  TbTiling tiling;
  TbCells before, after;
} Merge;

static bool merge_cell(void *context, TbCell cell) {
  Merge *merge = context;
  TbWorld *world = merge->tiling.world;
  cell.gid = tb_cells_get(&merge->after, cell.column, cell.row);
  return cell.gid == tb_cells_get(&merge->before, cell.column, cell.row) ||
         tb_cells_set(world, &merge->tiling.layer->cells, cell, tb_world_new_error(world));
}

bool tb_tile_layer_merge(TbWorld *world, TbEntity entity, const TbValue *before, const TbValue *after) {
  Merge merge = {.tiling = tb_tiling_begin(world, entity, NULL)};
  note_writes(&merge.tiling, -1);
  bool is_merged = tb_cells_parse(world, before, &merge.before, tb_world_new_error(world)) &&
                   tb_cells_parse(world, after, &merge.after, tb_world_new_error(world)) &&
                   tb_cells_visit(&merge.before, TB_ALL_CELLS, merge_cell, &merge) &&
                   tb_cells_visit(&merge.after, TB_ALL_CELLS, merge_cell, &merge);
  note_writes(&merge.tiling, 1);
  tb_cells_clear(&merge.before);
  tb_cells_clear(&merge.after);
  return is_merged;
}
