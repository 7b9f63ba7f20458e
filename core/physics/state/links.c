#include "physics/state/links.h"

#define NO_LINK ((TbLink){.body = TB_NONE, .fixture = TB_NONE, .joints = {TB_NONE, TB_NONE}})

TbLink *tb_link(TbWorld *world, int slot) {
  while (world->physics->links.count <= slot) tb_pooled_push(world->pools, &world->physics->links, NO_LINK);
  return &world->physics->links.items[slot];
}

TbRelations *tb_relations(TbWorld *world, int slot) {
  TbLink *link = tb_link(world, slot);
  if (!link->relations) link->relations = tb_pools_take(world->pools, sizeof *link->relations);
  return link->relations;
}

// Composing down from the body gives the same bits wherever the body is, so moving a body never looks like a
// change to its colliders.
int tb_find_body(const TbSpace *space, int slot, TbFrame *frame) {
  TbWorld *world = space->world;
  *frame = TB_WORLD_FRAME;
  if (slot == TB_NONE) return TB_GROUND;
  const TbLink *link = tb_link(world, slot);
  if (link->space == space && link->body != TB_NONE) {
    frame->scale = tb_frame_in_world(world, slot).scale;
    return link->body;
  }
  int body = tb_find_body(space, tb_record(world, slot)->parent, frame);
  *frame = tb_frame_compose(*frame, tb_frame_local(world, slot));
  return body;
}
