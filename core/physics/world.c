// A world with physics: its lifetime, and what it can say about itself.
#include "physics/bodies/body.h"
#include "physics/continuous/continuous.h"
#include "physics/focus/focus.h"
#include "physics/reconcile/reconcile.h"
#include "physics/solver/wide/wide_solver.h"

#include <string.h>

static void start_space(TbSpace *space, TbWorld *world, const TbProvider *provider, TbSpaceScratch *scratch) {
  TbPools *pools = world->pools;
  *space = (TbSpace){.world = world,
                     .pools = pools,
                     .scratch = scratch,
                     .provider = provider,
                     .dimensions = provider->dimensions,
                     .step_seconds = world->tick_length,
                     .geometry_by_key.pools = pools,
                     .active = {{.pools = pools}, {.pools = pools}},
                     .pair_by_fixtures.pools = pools,
                     .static_tree = TB_POOLED_TREE(pools),
                     .moving_tree = TB_POOLED_TREE(pools),
                     .rates = {.waiting = TB_POOLED_TREE(pools), .halved_pairs.pools = pools}};
  int ground = tb_body_create(space, TB_NO_ENTITY);
  tb_pooled_push(space->pools, &space->awake, ground);
  tb_reconcile_settings(space);
}

static void open_space(TbSpace *space, TbWorld *world, const TbProvider *provider) {
  TbSpaceScratch *scratch = tb_alloc(sizeof *scratch);
  scratch->flights.tree = TB_EMPTY_TREE;
  // All are made now, since worlds may step at one time, and ODE cannot make two at once.
  for (int i = 0; i < TB_MAX_WORKERS; i++) scratch->workers[i].backend = provider->collision.create();
  scratch->backend = scratch->workers->backend;
  start_space(space, world, provider, scratch);
}

static void release_items(TbSpace *space) {
  TbPools *pools = space->pools;
  tb_array_each (body, &space->bodies) {
    if (!body->entity) continue;
    tb_pooled_free(pools, &body->joints);
    tb_pools_give_back(pools, body->extras, sizeof *body->extras);
  }
  tb_array_each (pair, &space->pairs)
    tb_pools_give_back(pools, pair->more_manifolds, (size_t)pair->spare_manifolds * sizeof(TbKeptManifold));
  tb_array_each (character, &space->characters) tb_pooled_free(pools, &character->trail);
  tb_array_each (geometry, &space->geometries) {
    if (*geometry) tb_geometry_destroy(pools, *geometry);
  }
}

static void clear_space(TbSpace *space) {
  TbPools *pools = space->pools;
  release_items(space);
  tb_slots_free(pools, &space->bodies);
  tb_slots_free(pools, &space->fixtures);
  tb_slots_free(pools, &space->pairs);
  tb_slots_free(pools, &space->joints);
  tb_slots_free(pools, &space->geometries);
  tb_pooled_free(pools, &space->waiting_joints);
  tb_pooled_free(pools, &space->noted_joints);
  tb_pooled_free(pools, &space->characters);
  tb_pooled_free(pools, &space->awake);
  tb_pooled_free(pools, &space->rates.halved);
  tb_map_free(&space->geometry_by_key);
  tb_map_free(&space->pair_by_fixtures);
  for (int i = 0; i < 2; i++) tb_int_set_free(&space->active[i]);
  tb_int_set_free(&space->rates.halved_pairs);
  tb_tree_release(&space->static_tree);
  tb_tree_release(&space->moving_tree);
  tb_tree_release(&space->rates.waiting);
  space->scratch->contacts.count = 0;
  space->scratch->blast_count = 0;
  start_space(space, space->world, space->provider, space->scratch);
}

void tb_physics_clear(TbWorld *world) {
  TbPhysics *physics = world->physics;
  tb_array_each (link, &physics->links) {
    if (!link->relations) continue;
    for (int i = 0; i < 2; i++) tb_pooled_free(world->pools, &link->relations->end_of[i]);
    tb_pooled_free(world->pools, &link->relations->ignored);
    tb_pools_give_back(world->pools, link->relations, sizeof *link->relations);
  }
  physics->links.count = physics->queued.count = physics->scratch->events.count = 0;
  physics->stay_reporters = physics->ignore_count = 0;
  for (int i = 0; i < 2; i++) clear_space(&physics->spaces[i]);
}

// Its state goes with the world's pools.
static void close_space(TbSpace *space) {
  TbSpaceScratch *scratch = space->scratch;
  for (TbSolverKind kind = 0; kind < TB_SOLVER_KINDS; kind++)
    if (scratch->solvers[kind]) tb_provider_solver(space->provider, kind)->destroy(scratch->solvers[kind]);
  for (TbCollideScratch *worker = scratch->workers; worker < scratch->workers + TB_MAX_WORKERS; worker++) {
    space->provider->collision.destroy(worker->backend);
    tb_array_free(&worker->offered);
    tb_array_free(&worker->new_pairs);
    tb_array_free(&worker->raw_manifolds);
    tb_array_free(&worker->old_manifolds);
  }
  free(scratch->default_character);
  for (int i = 0; i < 2; i++) tb_array_free(&scratch->queue[i]);
  tb_array_free(&scratch->verdicts);
  tb_array_free(&scratch->solver_bodies);
  tb_array_free(&scratch->contacts);
  tb_array_free(&scratch->solved_pairs);
  tb_array_free(&scratch->constraints);
  tb_array_free(&scratch->still_contacts);
  tb_array_free(&scratch->joint_places);
  tb_array_free(&scratch->chores);
  tb_array_free(&scratch->neighbours);
  tb_array_free(&scratch->obstacles);
  tb_array_free(&scratch->loans);
  tb_array_free(&scratch->islands);
  tb_array_free(&scratch->island_rings);
  tb_array_free(&scratch->stale_masses);
  tb_array_free(&scratch->to_destroy);
  tb_stepper_release(&scratch->stepper);
  tb_flights_release(&scratch->flights);
  tb_focus_release(&scratch->rates);
  free(scratch);
}

TbWorld *tb_world_create_on(const TbProvider *provider_2d, const TbProvider *provider_3d) {
  TbWorld *world = tb_world_allocate();
  world->physics = tb_pools_take(world->pools, sizeof *world->physics);
  world->physics->scratch = tb_alloc(sizeof *world->physics->scratch);
  world->physics->forced_solver = TB_NONE;
  const TbProvider *providers[] = {provider_2d, provider_3d};
  for (int i = 0; i < 2; i++) {
    world->providers[i].name = providers[i]->name;
    world->providers[i].capabilities =
        providers[i]->capabilities | TB_CAN_WIDE_SOLVER | (providers[i]->solver ? TB_CAN_LIBRARY_SOLVER : 0);
    open_space(&world->physics->spaces[i], world, providers[i]);
  }
  return world;
}

void tb_world_destroy(TbWorld *world) {
  if (!world) return;
  TbPhysicsScratch *scratch = world->physics->scratch;
  for (int i = 0; i < 2; i++) close_space(&world->physics->spaces[i]);
  tb_array_free(&scratch->events);
  tb_array_free(&scratch->hits);
  tb_array_free(&scratch->contact_views);
  tb_array_free(&scratch->found);
  free(scratch);
  tb_world_free(world);
}

void tb_physics_force_solver(TbWorld *world, TbSolverKind solver) {
  world->physics->forced_solver = (int)solver;
}

void tb_physics_stats(TbWorld *world, TbStats *stats) {
  tb_reconcile(world);
  *stats = (TbStats){.entities = tb_slots_size(&world->records)};
  memcpy(stats->seconds, world->physics->scratch->seconds, sizeof stats->seconds);
  for (int i = 0; i < 2; i++) {
    const TbSpace *space = &world->physics->spaces[i];
    stats->bodies += tb_slots_size(&space->bodies) - 1;
    stats->awake_bodies += space->awake.count - 1 + space->rates.parked_count;
    stats->waiting_bodies += space->rates.waiting_count;
    stats->colliders += tb_slots_size(&space->fixtures);
    stats->joints += tb_slots_size(&space->joints);
    stats->pairs += tb_slots_size(&space->pairs);
    stats->contacts += space->scratch->contacts.count;
  }
}

uint32_t tb_physics_capabilities(const TbWorld *world, int dimensions) {
  return world->providers[dimensions == 3].capabilities;
}

const char *tb_physics_provider(const TbWorld *world, int dimensions) {
  return world->providers[dimensions == 3].name;
}

const char *tb_physics_kernel(void) { return tb_wide_instruction_set(); }
