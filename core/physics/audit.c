// Ends a tick of an audit with the motion of all that is awake, and finds a difference in that.
#include "world/audit.h"
#include "physics/state/state.h"

// The numbers that tell of a body, from the likeliest cause to its effect. 2D has only the first six.
typedef struct Coordinate {
  TbTrait trait_2d;
  const char *field_2d, *field_3d;
  size_t offset; // in TbSolverBody
} Coordinate;

#define COORDINATE(trait, field_2d, field_3d, member)                                                        \
  { trait, field_2d, field_3d, offsetof(TbSolverBody, member) }

static const Coordinate COORDINATES[] = {
    COORDINATE(TB_RIGID_BODY_2D, "vx", "vx", velocity.x),
    COORDINATE(TB_RIGID_BODY_2D, "vy", "vy", velocity.y),
    COORDINATE(TB_RIGID_BODY_2D, "angularVel", "avz", spin.z),
    COORDINATE(TB_TRANSFORM, "x", "x", center.x),
    COORDINATE(TB_TRANSFORM, "y", "y", center.y),
    COORDINATE(TB_TRANSFORM, "rz", "rz", rotation.z),
    COORDINATE(TB_RIGID_BODY_2D, NULL, "vz", velocity.z),
    COORDINATE(TB_RIGID_BODY_2D, NULL, "avx", spin.x),
    COORDINATE(TB_RIGID_BODY_2D, NULL, "avy", spin.y),
    COORDINATE(TB_TRANSFORM, NULL, "z", center.z),
    COORDINATE(TB_TRANSFORM, NULL, "rx", rotation.x),
    COORDINATE(TB_TRANSFORM, NULL, "ry", rotation.y),
};

enum { COORDINATES_2D = 6, COORDINATES_3D = TB_COUNT(COORDINATES) };

// Characters keep their motion in this trait, and not in their bodies.
static const TbTrait CONTROLLERS[] = {TB_CHARACTER_2D, TB_CHARACTER_3D};

TB_INLINE void add_bodies(TbAuditTick *restrict tick, const TbSpace *space, const int *bodies, int count,
                          int coordinate_count) {
  for (int i = 0; i < count; i++) {
    if (i + 8 < count) tb_prefetch(tb_body(space, bodies[i + 8]), offsetof(TbBody, sim.travel));
    const TbBody *body = tb_body(space, bodies[i]);
    if (!body->entity) continue;
#pragma GCC unroll 12
    for (int c = 0; c < coordinate_count; c++) {
      double number = *(const double *)((const char *)&body->sim + COORDINATES[c].offset);
      if (number != 0)
        tb_sketch_add(&tick->motion, tb_audit_motion_key(tick->salt, body->entity, c),
                      tb_sketch_number(number), 1);
    }
  }
}

static void add_motion(TbWorld *world, TbAuditTick *tick) {
  for (const TbSpace *space = world->physics->spaces; space < world->physics->spaces + 2; space++) {
    const TbPooledInts *lists[] = {&space->awake, &space->rates.halved};
    for (int i = 0; i < TB_COUNT(lists); i++) {
      if (space->dimensions == 2)
        add_bodies(tick, space, lists[i]->items, lists[i]->count, COORDINATES_2D);
      else
        add_bodies(tick, space, lists[i]->items, lists[i]->count, COORDINATES_3D);
    }
  }
  for (int i = 0; i < TB_COUNT(CONTROLLERS); i++) {
    tb_array_each (entry, &world->with_trait[CONTROLLERS[i]].entries) {
      if (entry->entity) tb_audit_add_trait(world, &tick->motion, tb_slot_of(entry->entity), CONTROLLERS[i]);
    }
  }
}

void tb_audit_tick(TbWorld *world, int tick, bool is_whole, const TbSketch *outside, TbAuditReport *report) {
  _Static_assert(sizeof report->sketch >= 3UL * TB_SKETCH_TEXT_SIZE, "a report holds three sketches");
  tb_physics_catch_up(world);
  tb_audit_finish_writes(world, tick, is_whole);
  TbAuditTick *now = world->audit->open;
  add_motion(world, now);
  tb_audit_turn(world->audit, tick);

  uint64_t hash = tb_hash_bits(tb_hash_bits(now->salt, now->writes.hash), now->motion.hash);
  hash = tb_hash_bits(hash, outside ? outside->hash : 0);
  for (int i = 0; i < TB_COUNT(report->hash); i++) report->hash[i] = "0123456789abcdef"[hash >> 4 * i & 15];
  char *end = outside ? tb_sketch_spell(outside, report->sketch) : report->sketch;
  *end++ = ' ';
  end = tb_sketch_spell(&now->writes, end);
  *end++ = ' ';
  end = tb_sketch_spell(&now->motion, end);
  *end = '\0';
  report->length = (int)(end - report->sketch);
}

static bool find_in_body(const TbWorld *world, const TbSketchDifference *difference, int dimensions,
                         TbEntity entity, TbFinding *finding) {
  for (int c = 0; c < (dimensions == 2 ? COORDINATES_2D : COORDINATES_3D); c++) {
    if (!tb_sketch_blames(difference, tb_audit_motion_key(world->audit->closed->salt, entity, c))) continue;
    const Coordinate *found = &COORDINATES[c];
    TbTrait trait = found->trait_2d == TB_TRANSFORM ? TB_TRANSFORM : tb_twin(found->trait_2d, dimensions);
    *finding = (TbFinding){tb_slot_of(entity), entity, tb_trait_name(trait),
                           dimensions == 2 ? found->field_2d : found->field_3d};
    return true;
  }
  *finding =
      (TbFinding){tb_slot_of(entity), entity, NULL, "the forces, impulses and moves that it was given"};
  return tb_sketch_blames(difference,
                          tb_audit_motion_key(world->audit->closed->salt, entity, TB_AUDIT_PUSHES));
}

static bool find_motion(const TbWorld *world, const TbSketchDifference *difference, TbFinding *finding) {
  for (int i = 0; i < TB_COUNT(CONTROLLERS); i++) {
    tb_array_each (entry, &world->with_trait[CONTROLLERS[i]].entries) {
      if (entry->entity &&
          tb_audit_find_field(world, difference, tb_slot_of(entry->entity), CONTROLLERS[i], finding))
        return true;
    }
  }
  for (const TbSpace *space = world->physics->spaces; space < world->physics->spaces + 2; space++) {
    tb_array_each (body, &space->bodies) {
      if (body->entity && find_in_body(world, difference, space->dimensions, body->entity, finding))
        return true;
    }
  }
  return false;
}

TbFindingKind tb_audit_find(TbWorld *world, const char *sketch, TbFinding *finding) {
  const char *writes = strchr(sketch, ' '), *motion = writes ? strchr(writes + 1, ' ') : NULL;
  if (!world->audit || !motion) return TB_FOUND_NOTHING;
  TbSketchDifference difference;
  tb_sketch_subtract(&world->audit->closed->writes, writes + 1, &difference);
  TbFindingKind kind = tb_audit_find_write(world, &difference, finding);
  if (kind != TB_FOUND_NOTHING) return kind;
  tb_sketch_subtract(&world->audit->closed->motion, motion + 1, &difference);
  return find_motion(world, &difference, finding) ? TB_FOUND_MOTION : TB_FOUND_NOTHING;
}
