// A world with physics: its lifetime, its step, and what it can say about itself.
#include "physics/physics.h"

#include "base/hash.h"
#include "physics/contacts/pair.h"
#include "physics/vehicles/vehicle.h"

#include <string.h>

TbWorld *tb_world_create_on(const TbProvider *provider_2d, const TbProvider *provider_3d) {
  TbWorld *world = tb_alloc(sizeof *world);
  tb_world_init(world);
  world->physics = tb_alloc(sizeof *world->physics);
  const TbProvider *providers[] = {provider_2d, provider_3d};
  for (int i = 0; i < 2; i++) {
    world->providers[i].name = providers[i]->name;
    world->providers[i].capabilities = providers[i]->capabilities;
    tb_space_init(&world->physics->spaces[i], world, providers[i]);
    tb_reconcile_settings(&world->physics->spaces[i]);
  }
  return world;
}

void tb_world_destroy(TbWorld *world) {
  if (!world) return;
  TbPhysics *physics = world->physics;
  for (int i = 0; i < 2; i++) tb_space_release(&physics->spaces[i]);
  tb_array_each (link, &physics->links) {
    if (!link->relations) continue;
    for (int i = 0; i < 2; i++) tb_array_free(&link->relations->end_of[i]);
    tb_array_free(&link->relations->ignored);
    free(link->relations);
  }
  tb_array_free(&physics->contact_views);
  tb_array_free(&physics->links);
  tb_array_free(&physics->stale_masses);
  tb_array_free(&physics->to_destroy);
  tb_array_free(&physics->queued);
  tb_array_free(&physics->events);
  tb_array_free(&physics->hits);
  tb_array_free(&physics->found);
  free(physics);
  tb_world_release(world);
  free(world);
}

const TbEventList *tb_physics_step(TbWorld *world, int ticks) {
  TbPhysics *physics = world->physics;
  double clock = 0;
  memset(physics->seconds, 0, sizeof physics->seconds);
  tb_clock_lap(&clock, NULL);
  tb_reconcile(world);
  tb_clock_lap(&clock, &physics->seconds[TB_PHASE_RECONCILE]);
  if (ticks > 0) tb_vehicles_drive(world, ticks * world->tick_length);
  tb_clock_lap(&clock, &physics->seconds[TB_PHASE_SOLVE]);
  for (int i = 0; i < 2; i++) tb_space_step(&physics->spaces[i], ticks, physics->seconds);
  tb_clock_lap(&clock, NULL);
  if (ticks > 0) tb_vehicles_follow(world, ticks * world->tick_length);
  tb_clock_lap(&clock, &physics->seconds[TB_PHASE_WRITE_BACK]);
  tb_physics_publish_events(world);
  tb_clock_lap(&clock, &physics->seconds[TB_PHASE_EVENTS]);
  return &physics->events;
}

bool tb_physics_check_room(TbWorld *world) {
  const TbSpace *spaces = world->physics->spaces;
  int slot = tb_world_slot(world, spaces[0].crowded ? spaces[0].crowded : spaces[1].crowded);
  return slot == TB_NONE || tb_text_refuse(tb_world_new_error_at(world, slot),
                                           "too many colliders overlap here. The limit is %d pairs, and %d "
                                           "more for each that moves; spread "
                                           "them out, or put them on a layer that ignores itself",
                                           TB_MAX_PAIRS, TB_MAX_PAIRS_EACH_MOVING);
}

void tb_physics_catch_up(TbWorld *world) { tb_reconcile(world); }

uint64_t tb_world_hash(TbWorld *world) {
  tb_reconcile(world);
  uint64_t hash = tb_vehicles_hash(world, tb_world_hash_entities(world));
  for (int i = 0; i < 2; i++) hash = tb_space_hash(&world->physics->spaces[i], hash);
  tb_array_each (link, &world->physics->links) {
    if (link->relations)
      tb_array_each (slot, &link->relations->ignored)
        hash = tb_hash_bits(hash, tb_record(world, *slot)->serial);
  }
  return hash;
}

void tb_physics_stats(TbWorld *world, TbStats *stats) {
  tb_reconcile(world);
  *stats = (TbStats){.entities = tb_pool_size(&world->records)};
  memcpy(stats->seconds, world->physics->seconds, sizeof stats->seconds);
  for (int i = 0; i < 2; i++) {
    const TbSpace *space = &world->physics->spaces[i];
    stats->bodies += tb_pool_size(&space->bodies) - 1;
    stats->awake_bodies += space->awake.count - 1;
    stats->colliders += tb_pool_size(&space->fixtures);
    stats->joints += tb_pool_size(&space->joints);
    stats->pairs += tb_pool_size(&space->pairs);
    stats->contacts += space->contacts.count;
  }
}

uint32_t tb_physics_capabilities(const TbWorld *world, int dimensions) {
  return world->providers[dimensions == 3].capabilities;
}

const char *tb_physics_provider(const TbWorld *world, int dimensions) {
  return world->providers[dimensions == 3].name;
}

const char *tb_physics_kernel(const TbWorld *world) {
  return world->physics->spaces[0].kernel.instruction_set;
}
