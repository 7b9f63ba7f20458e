// A space's lifetime, and the order of its step.
#include "physics/state/state.h"

#include "base/hash.h"
#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/characters/character.h"
#include "physics/contacts/pair.h"
#include "physics/joints/joint.h"

#include <time.h>

void tb_space_init(TbSpace *space, TbWorld *world, const TbProvider *provider) {
  *space = (TbSpace){.world = world,
                     .dimensions = provider->dimensions,
                     .provider = provider,
                     .step_seconds = world->tick_length,
                     .backend = provider->create(),
                     .static_tree = TB_EMPTY_TREE,
                     .moving_tree = TB_EMPTY_TREE};
  tb_kernel_init(&space->kernel, space->dimensions);
  int ground = tb_body_create(space, TB_NO_ENTITY);
  tb_array_push(&space->awake, ground);
}

void tb_space_release(TbSpace *space) {
  for (int i = 0; i < space->fixtures.count; i++)
    if (tb_fixture(space, i)->entity) tb_fixture_destroy(space, i);
  space->provider->destroy(space->backend);
  tb_array_each (body, &space->bodies) tb_body_release(body);
  tb_pool_free(&space->bodies);
  tb_pool_free(&space->joints);
  tb_array_free(&space->waiting_joints);
  tb_array_free(&space->noted_joints);
  tb_pool_free(&space->geometries);
  tb_map_free(&space->geometry_by_key);
  tb_pool_free(&space->fixtures);
  tb_pool_free(&space->pairs);
  tb_array_free(&space->awake);
  for (int i = 0; i < 2; i++) {
    tb_int_set_free(&space->active[i]);
    tb_array_free(&space->queue[i]);
  }
  tb_map_free(&space->pair_by_fixtures);
  tb_tree_release(&space->static_tree);
  tb_tree_release(&space->moving_tree);
  tb_array_free(&space->new_pairs);
  tb_array_free(&space->raw_manifolds);
  tb_array_free(&space->old_manifolds);
  tb_array_free(&space->solver_bodies);
  tb_array_free(&space->contacts);
  tb_array_free(&space->solved_pairs);
  tb_array_free(&space->constraints);
  tb_array_free(&space->fast_bodies);
  tb_array_free(&space->neighbours);
  tb_array_free(&space->characters);
  tb_array_free(&space->obstacles);
  free(space->default_character);
  tb_joints_release(&space->joint_solver);
  tb_array_free(&space->islands);
  tb_array_free(&space->island_rings);
  tb_batches_release(&space->batches);
  tb_kernel_release(&space->kernel);
}

void tb_clock_lap(double *clock, double *phase) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double seconds = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
  if (phase) *phase += seconds - *clock;
  *clock = seconds;
}

static void solve(TbSpace *space) {
  tb_space_gather_bodies(space);
  tb_space_gather_joints(space);
  if (space->solver_bodies.count == 1) return;
  TbSolve work = {.solver = space->settings.solver,
                  .seconds = space->step_seconds,
                  .substeps = (int)space->settings.substeps,
                  .iterations = (int)space->settings.iterations,
                  .bounce_threshold = space->settings.bounce_threshold,
                  .bodies = space->solver_bodies.items,
                  .body_count = space->solver_bodies.count,
                  .contacts = space->contacts.items,
                  .contact_count = space->contacts.count,
                  .joints = space->constraints.items,
                  .joint_count = space->constraints.count,
                  .kernel = &space->kernel,
                  .joint_solver = &space->joint_solver};
  tb_batches_solve(&space->batches, space->provider, space->backend, &work);
  tb_space_sweep_fast_bodies(space);
}

// Contacts are found before the bodies move, so that the solver can stop them. Sensors are checked after,
// so that what they report is true now.
void tb_space_step(TbSpace *space, int ticks, double seconds[TB_PHASE_COUNT]) {
  space->crowded = TB_NO_ENTITY;
  if (ticks <= 0) {
    tb_space_hold_still(space);
    return;
  }
  space->step_seconds = ticks * space->world->tick_length;
  double clock = 0;
  tb_clock_lap(&clock, NULL);
  tb_space_aim_kinematics(space);
  tb_space_find_pairs(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_BROADPHASE]);
  tb_space_collide(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_NARROWPHASE]);
  solve(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_SOLVE]);
  tb_space_report_contacts(space);
  tb_space_report_joints(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_EVENTS]);
  tb_space_write_back(space);
  tb_space_sleep(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_WRITE_BACK]);
  tb_space_move_characters(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_SOLVE]);
  tb_space_find_pairs(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_BROADPHASE]);
  tb_space_sense(space);
  tb_space_report_characters(space);
  tb_clock_lap(&clock, &seconds[TB_PHASE_NARROWPHASE]);
}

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

// What the traits do not show.
uint64_t tb_space_hash(const TbSpace *space, uint64_t hash) {
  tb_array_each (body, &space->bodies) {
    if (!body->entity) continue;
    hash = tb_hash_vec3(tb_hash_vec3(hash, body->sim.center), tb_quat_axis(body->sim.rotation));
    hash = tb_hash_number(tb_hash_vec3(tb_hash_vec3(hash, body->force), body->torque), body->rest_time);
  }
  tb_array_each (character, &space->characters) {
    hash = tb_hash_vec3(tb_hash_vec3(hash, character->footing), character->drift);
    hash = tb_hash_bits(tb_hash_number(hash, character->jump_wait),
                        2U * character->slips + character->walked_off);
  }
  tb_array_each (joint, &space->joints) {
    for (int row = 0; joint->is_active && row < TB_JOINT_ROWS; row++)
      hash = tb_hash_number(hash, joint->constraint.impulses[row]);
  }
  tb_array_each (pair, &space->pairs) {
    if (pair->fixtures[0] != TB_NONE) hash = hash_pair(hash, space, pair);
  }
  return hash;
}
