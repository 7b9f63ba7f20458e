#include "physics/contacts/filter.h"

static bool lists(const TbPhysics *physics, TbEntity entity, const TbFixture *other) {
  const TbRelations *relations = entity ? physics->links.items[tb_slot_of(entity)].relations : NULL;
  if (!relations) return false;
  tb_array_each (slot, &relations->ignored) {
    if (*slot == tb_slot_of(other->entity) || (other->owner && *slot == tb_slot_of(other->owner)))
      return true;
  }
  return false;
}

// The ground carries every collider that has no body, so there it is the end's own collider that counts.
static bool is_end(const TbJointSim *joint, int side, const TbFixture *fixture) {
  return joint->bodies[side] == fixture->body &&
         (fixture->body != TB_GROUND || joint->ends[side] == fixture->entity);
}

static bool joint_separates(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  tb_array_each (index, &tb_body(space, a->body == TB_GROUND ? b->body : a->body)->joints) {
    const TbJointSim *joint = tb_joint(space, *index);
    if (!joint->collides &&
        ((is_end(joint, 0, a) && is_end(joint, 1, b)) || (is_end(joint, 0, b) && is_end(joint, 1, a))))
      return true;
  }
  return false;
}

// A door is made to fit its frame, and would jam in it.
static bool is_node_of(const TbWorld *world, const TbFixture *node, const TbFixture *model) {
  const TbRecord *record = tb_record(world, tb_slot_of(node->entity));
  return record->parent == tb_slot_of(model->entity) && tb_record_trait(record, TB_MODEL_NODE);
}

bool tb_fixtures_collide(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  if (a->body == b->body || !(a->groups & b->mask) || !(b->groups & a->mask)) return false;
  const TbWorld *world = space->world;
  const TbPhysics *physics = world->physics;
  if (world->with_trait[TB_MODEL_NODE].size > 0 && (is_node_of(world, a, b) || is_node_of(world, b, a)))
    return false;
  if (physics->ignore_count > 0 && (lists(physics, a->entity, b) || lists(physics, a->owner, b)))
    return false;
  return tb_slots_size(&space->joints) == 0 || a->is_sensor || b->is_sensor || !joint_separates(space, a, b);
}
