// A snapshot is a copy of the world's pools, and of what the last step left outside them for its caller.
#include "tumble/snapshot.h"

#include "physics/state/state.h"

#include <string.h>

typedef struct SpaceReport {
  int contact_count;
  int64_t blast_count;
  TbBlastMark blasts[TB_COUNT(((TbSpaceScratch *)NULL)->blasts)];
} SpaceReport;

struct TbSnapshot {
  const TbWorld *world; // no other can have its address, which lies in a page that this holds
  TbPagesCopy *pools;
  int64_t era;
  const TbRecord *records; // where they were
  int record_count;
  TbCopiedPage records_page;
  SpaceReport spaces[2];
  int event_count;
  TbEvent events[];
};

TbSnapshot *tb_world_snapshot(TbWorld *world) {
  const TbEventList *events = &world->physics->scratch->events;
  TbSnapshot *snapshot = tb_realloc(NULL, sizeof *snapshot + (size_t)events->count * sizeof(TbEvent));
  *snapshot = (TbSnapshot){.world = world,
                           .pools = tb_pools_snapshot(world->pools),
                           .era = ++world->scratch->era,
                           .records = world->records.items,
                           .record_count = world->records.count,
                           .event_count = events->count};
  snapshot->records_page = tb_pages_copy_find(snapshot->pools, snapshot->records);
  for (int i = 0; i < events->count; i++) snapshot->events[i] = events->items[i];
  for (int i = 0; i < 2; i++) {
    const TbSpaceScratch *scratch = world->physics->spaces[i].scratch;
    snapshot->spaces[i].contact_count = scratch->contacts.count;
    snapshot->spaces[i].blast_count = scratch->blast_count;
    memcpy(snapshot->spaces[i].blasts, scratch->blasts, sizeof scratch->blasts);
  }
  return snapshot;
}

bool tb_world_restore(TbWorld *world, const TbSnapshot *snapshot) {
  if (snapshot->world != world)
    return tb_text_refuse(tb_world_new_error(world), "this is a snapshot of another world");
  tb_pools_restore(world->pools, snapshot->pools);
  TbEventList *events = &world->physics->scratch->events;
  events->count = 0;
  for (int i = 0; i < snapshot->event_count; i++) tb_array_push(events, snapshot->events[i]);
  for (int i = 0; i < 2; i++) {
    TbSpaceScratch *scratch = world->physics->spaces[i].scratch;
    scratch->contacts.count = snapshot->spaces[i].contact_count; // only the count outlasts a step
    scratch->blast_count = snapshot->spaces[i].blast_count;
    memcpy(scratch->blasts, snapshot->spaces[i].blasts, sizeof scratch->blasts);
  }
  int64_t *undone = &world->scratch->undone_era;
  if (*undone == 0 || snapshot->era < *undone) *undone = snapshot->era;
  return true;
}

double tb_snapshot_birth_at(const TbSnapshot *snapshot, int slot) {
  if (slot < 0 || slot >= snapshot->record_count) return 0;
  const TbEntity *entity = tb_copied_page_at(snapshot->records_page, &snapshot->records[slot].entity);
  const uint64_t *birth = tb_copied_page_at(snapshot->records_page, &snapshot->records[slot].birth);
  return *entity ? (double)*birth : 0;
}

void tb_snapshot_pack(const TbSnapshot *snapshot) { tb_pages_copy_pack(snapshot->pools); }

void tb_snapshot_destroy(TbSnapshot *snapshot) {
  if (snapshot) tb_pages_copy_destroy(snapshot->pools);
  free(snapshot);
}

double tb_world_snapshots_size(const TbWorld *world) { return (double)tb_pools_snapshots_size(world->pools); }
