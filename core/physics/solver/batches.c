#include "physics/solver/batches.h"

#include "physics/solver/islands.h"

// Their rows take about half a megabyte.
enum { JOINTS_A_BATCH = 200 };

// The still body is in every batch, so of two bodies it is the higher number that tells which.
static int mover_of(int a, int b) { return a > b ? a : b; }

static void find_islands(TbBatches *batches, const TbSolve *whole) {
  tb_array_resize(&batches->islands, whole->body_count);
  tb_array_resize(&batches->slots, whole->body_count);
  int *islands = batches->islands.items;
  for (int i = 0; i < whole->body_count; i++) {
    islands[i] = i;
    batches->slots.items[i] = (TbBatchSlot){0};
  }
  tb_each_contact (contact, whole)
    if (contact->a && contact->b) tb_islands_join(islands, contact->a, contact->b);
  for (int i = 0; i < whole->joint_count; i++) {
    const int *ends = whole->joints[i]->bodies;
    if (ends[0] && ends[1]) tb_islands_join(islands, ends[0], ends[1]);
  }
  for (int i = 0; i < whole->joint_count; i++) {
    const int *ends = whole->joints[i]->bodies;
    batches->slots.items[tb_island_of(islands, mover_of(ends[0], ends[1]))].island_joints++;
  }
}

static int add_body(TbBatch *batch, const TbSolve *whole, int number) {
  tb_array_push(&batch->numbers, number);
  tb_array_push(&batch->bodies, whole->bodies[number]);
  return batch->bodies.count - 1;
}

static void open_batch(TbBatches *batches, const TbSolve *whole) {
  if (batches->count == batches->all.count) tb_array_push(&batches->all, (TbBatch){0});
  TbBatch *batch = &batches->all.items[batches->count++];
  batch->numbers.count = batch->bodies.count = batch->contacts.count = batch->joints.count = 0;
  add_body(batch, whole, 0);
}

static void share_bodies(TbBatches *batches, const TbSolve *whole) {
  TbBatchSlot *slots = batches->slots.items;
  batches->count = 0;
  for (int i = 1, joints = JOINTS_A_BATCH; i < whole->body_count; i++) {
    int first = tb_island_of(batches->islands.items, i);
    if (first == i && joints >= JOINTS_A_BATCH) {
      open_batch(batches, whole);
      joints = 0;
    }
    joints += slots[i].island_joints;
    slots[i].batch = first == i ? batches->count - 1 : slots[first].batch;
    slots[i].number = add_body(&batches->all.items[slots[i].batch], whole, i);
  }
}

// Gives two bodies the numbers that they have in their batch, and returns that.
static TbBatch *renumber(const TbBatches *batches, int *a, int *b) {
  const TbBatchSlot *slots = batches->slots.items;
  TbBatch *batch = &batches->all.items[slots[mover_of(*a, *b)].batch];
  *a = slots[*a].number;
  *b = slots[*b].number;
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
    TbBatch *batch = renumber(batches, &joint->bodies[0], &joint->bodies[1]);
    tb_array_push(&batch->joints, joint);
  }
}

void tb_batches_solve(TbBatches *batches, const TbSolver *solver, TbSolverScratch *scratch,
                      const TbSolve *whole) {
  if (whole->joint_count <= JOINTS_A_BATCH) {
    solver->solve(scratch, whole);
    return;
  }
  find_islands(batches, whole);
  share_bodies(batches, whole);
  share_constraints(batches, whole);
  for (const TbBatch *batch = batches->all.items; batch < batches->all.items + batches->count; batch++) {
    TbSolve part = *whole;
    part.bodies = batch->bodies.items;
    part.body_count = batch->bodies.count;
    part.contacts = batch->contacts.items;
    part.contact_count = batch->contacts.count;
    part.joints = batch->joints.items;
    part.joint_count = batch->joints.count;
    solver->solve(scratch, &part);
    tb_array_each (joint, &batch->joints) {
      for (int side = 0; side < 2; side++)
        (*joint)->bodies[side] = batch->numbers.items[(*joint)->bodies[side]];
    }
  }
}

void tb_batches_release(TbBatches *batches) {
  tb_array_each (batch, &batches->all) {
    tb_array_free(&batch->numbers);
    tb_array_free(&batch->bodies);
    tb_array_free(&batch->contacts);
    tb_array_free(&batch->joints);
  }
  tb_array_free(&batches->all);
  tb_array_free(&batches->slots);
  tb_array_free(&batches->islands);
}
