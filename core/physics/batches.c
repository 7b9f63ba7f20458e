#include "physics/batches.h"

#include "physics/islands.h"

// Their rows take about half a megabyte.
enum { JOINTS_A_BATCH = 200 };

// The still body is in every batch, so of two bodies it is the higher number that tells which.
static int mover_of(int a, int b) { return a > b ? a : b; }

static void find_islands(TbBatches *batches, const TbSolve *whole) {
  tb_array_resize(&batches->islands, whole->motion_count);
  tb_array_resize(&batches->berths, whole->motion_count);
  int *islands = batches->islands.items;
  for (int i = 0; i < whole->motion_count; i++) {
    islands[i] = i;
    batches->berths.items[i] = (TbBerth){0};
  }
  tb_each_contact (contact, whole)
    if (contact->a && contact->b) tb_islands_join(islands, contact->a, contact->b);
  for (int i = 0; i < whole->joint_count; i++) {
    const int *ends = whole->joints[i]->motions;
    if (ends[0] && ends[1]) tb_islands_join(islands, ends[0], ends[1]);
  }
  for (int i = 0; i < whole->joint_count; i++) {
    const int *ends = whole->joints[i]->motions;
    batches->berths.items[tb_island_of(islands, mover_of(ends[0], ends[1]))].island_joints++;
  }
}

static int add_motion(TbBatch *batch, const TbSolve *whole, int number) {
  tb_array_push(&batch->numbers, number);
  tb_array_push(&batch->motions, whole->motions[number]);
  return batch->motions.count - 1;
}

static void open_batch(TbBatches *batches, const TbSolve *whole) {
  if (batches->count == batches->all.count) tb_array_push(&batches->all, (TbBatch){0});
  TbBatch *batch = &batches->all.items[batches->count++];
  batch->numbers.count = batch->motions.count = batch->contacts.count = batch->joints.count = 0;
  add_motion(batch, whole, 0);
}

static void share_motions(TbBatches *batches, const TbSolve *whole) {
  TbBerth *berths = batches->berths.items;
  batches->count = 0;
  for (int i = 1, joints = JOINTS_A_BATCH; i < whole->motion_count; i++) {
    int first = tb_island_of(batches->islands.items, i);
    if (first == i && joints >= JOINTS_A_BATCH) {
      open_batch(batches, whole);
      joints = 0;
    }
    joints += berths[i].island_joints;
    berths[i].batch = first == i ? batches->count - 1 : berths[first].batch;
    berths[i].number = add_motion(&batches->all.items[berths[i].batch], whole, i);
  }
}

// Gives two motions the numbers that they have in their batch, and returns that.
static TbBatch *renumber(const TbBatches *batches, int *a, int *b) {
  const TbBerth *berths = batches->berths.items;
  TbBatch *batch = &batches->all.items[berths[mover_of(*a, *b)].batch];
  *a = berths[*a].number;
  *b = berths[*b].number;
  return batch;
}

static void share_constraints(TbBatches *batches, const TbSolve *whole) {
  for (int i = 0; i < whole->contact_count; i++) {
    TbContact contact = whole->contacts[i];
    TbBatch *batch = renumber(batches, &contact.a, &contact.b);
    tb_array_push(&batch->contacts, contact);
  }
  for (int i = 0; i < whole->joint_count; i++) {
    TbConstraint *joint = whole->joints[i];
    TbBatch *batch = renumber(batches, &joint->motions[0], &joint->motions[1]);
    tb_array_push(&batch->joints, joint);
  }
}

void tb_batches_solve(TbBatches *batches, const TbProvider *provider, TbBackend *backend,
                      const TbSolve *whole) {
  if (whole->joint_count <= JOINTS_A_BATCH) {
    provider->solve(backend, whole);
    return;
  }
  find_islands(batches, whole);
  share_motions(batches, whole);
  share_constraints(batches, whole);
  for (const TbBatch *batch = batches->all.items; batch < batches->all.items + batches->count; batch++) {
    TbSolve part = *whole;
    part.motions = batch->motions.items;
    part.motion_count = batch->motions.count;
    part.contacts = batch->contacts.items;
    part.contact_count = batch->contacts.count;
    part.joints = batch->joints.items;
    part.joint_count = batch->joints.count;
    provider->solve(backend, &part);
    tb_array_each (joint, &batch->joints) {
      for (int side = 0; side < 2; side++)
        (*joint)->motions[side] = batch->numbers.items[(*joint)->motions[side]];
    }
  }
}

void tb_batches_release(TbBatches *batches) {
  tb_array_each (batch, &batches->all) {
    tb_array_free(&batch->numbers);
    tb_array_free(&batch->motions);
    tb_array_free(&batch->contacts);
    tb_array_free(&batch->joints);
  }
  tb_array_free(&batches->all);
  tb_array_free(&batches->berths);
  tb_array_free(&batches->islands);
}
