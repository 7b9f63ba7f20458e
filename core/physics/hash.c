// A digest of what the traits do not show.
#include "base/hash.h"
#include "physics/focus/focus.h"
#include "physics/reconcile/reconcile.h"
#include "physics/vehicles/vehicle.h"

static uint64_t hash_pair(uint64_t hash, const TbSpace *space, TbPair *pair) {
  hash = tb_hash_bits(hash, pair->is_touching);
  for (int side = 0; side < 2; side++)
    hash = tb_hash_bits(hash, tb_fixture(space, pair->fixtures[side])->serial);
  for (int i = 0; i < pair->manifold_count; i++) {
    const TbManifold *manifold = tb_pair_manifold(pair, i);
    hash = tb_hash_number(tb_hash_vec3(hash, tb_widen(manifold->friction_impulse)), manifold->twist_impulse);
    for (int p = 0; p < manifold->count; p++) hash = tb_hash_number(hash, manifold->points[p].impulse);
  }
  return hash;
}

static uint64_t hash_character(uint64_t hash, const TbCharacterSim *character) {
  hash = tb_hash_vec3(tb_hash_vec3(hash, character->footing), tb_quat_axis(character->ground_rotation));
  if (character->has_under_velocity) hash = tb_hash_vec3(hash, character->under_velocity);
  hash = tb_hash_vec3(tb_hash_vec3(hash, character->carried), character->ridden);
  hash = tb_hash_vec3(tb_hash_vec3(hash, character->last_origin), character->real_velocity);
  hash = tb_hash_bits(tb_hash_number(hash, character->squeeze_time),
                      2U * character->is_crushed + character->is_new);
  tb_array_each (leg, &character->trail) hash = tb_hash_vec3(tb_hash_vec3(hash, leg->from), leg->travel);
  for (const TbManifold *held = character->supports; held < character->supports + TB_MOST_SUPPORTS; held++)
    hash = tb_hash_vec3(
        tb_hash_number(tb_hash_number(hash, held->points[0].impulse), held->points[0].separation),
        tb_widen(held->friction_impulse));
  return hash;
}

static uint64_t hash_space(const TbSpace *space, uint64_t hash) {
  tb_array_each (body, &space->bodies) {
    if (!body->entity) continue;
    hash = tb_hash_vec3(tb_hash_vec3(hash, body->sim.center), tb_quat_axis(body->sim.rotation));
    hash = tb_hash_number(tb_hash_vec3(tb_hash_vec3(hash, body->force), body->torque), body->rest_time);
    if (tb_body_is_ahead(space, body)) hash = tb_hash_bits(hash, TB_HALF_RATE);
  }
  tb_array_each (character, &space->characters) hash = hash_character(hash, character);
  tb_array_each (joint, &space->joints) {
    for (int row = 0; joint->is_active && row < TB_JOINT_ROWS; row++)
      hash = tb_hash_number(hash, joint->constraint.impulses[row]);
    for (int side = 0; joint->is_active && joint->constraint.type == TB_JOINT_GEAR && side < 2; side++)
      hash = tb_hash_vec3(hash, tb_quat_axis(joint->constraint.gear.measured[side]));
  }
  tb_array_each (pair, &space->pairs) {
    if (pair->fixtures[0] != TB_NONE) hash = hash_pair(hash, space, pair);
  }
  return hash;
}

uint64_t tb_world_hash(TbWorld *world) {
  tb_reconcile(world);
  uint64_t hash = tb_vehicles_hash(world, tb_world_hash_entities(world));
  for (int i = 0; i < 2; i++) hash = hash_space(&world->physics->spaces[i], hash);
  tb_array_each (link, &world->physics->links) {
    if (link->relations)
      tb_array_each (slot, &link->relations->ignored)
        hash = tb_hash_bits(hash, tb_record(world, *slot)->serial);
  }
  return hash;
}
