// Notes each write for an audit, while there is one. physics/audit.c adds the motion, and reports.
#pragma once

#include "base/sketch.h"
#include "tumble/audit.h"
#include "world/world.h"

// What can differ besides a field. The numbers are in recordings, so add new ones at the end.
typedef enum TbFact {
  TB_FACT_LAYERS,
  TB_FACT_TICK_LENGTH,
  TB_FACT_RANDOM,
  TB_FACT_ORDER,
  TB_FACT_IDENTITY, // the first of an entity's
  TB_FACT_PARENT,
  TB_FACT_TAGS,
  TB_FACT_IGNORED,
  TB_FACT_COUNT
} TbFact;

typedef struct TbAuditTick {
  uint64_t salt;
  bool is_whole;
  TbSketch writes, motion;
} TbAuditTick;

// It lies in the pools, so going back to a snapshot takes back what was noted since.
typedef struct TbAudit {
  TbAuditTick ticks[2]; // they take turns
  TbAuditTick *open, *closed;
  int64_t closed_at;                     // the world's tick
  TbPooledInts replaced;                 // a slot times TB_TRAIT_COUNT, plus a trait that it gained or lost
  uint64_t world_facts[TB_FACT_ORDER];   // as last noted
  uint64_t *field_names[TB_TRAIT_COUNT]; // digests by row, so that a new field changes no other's key
  uint64_t trait_names[TB_TRAIT_COUNT];
} TbAudit;

static inline uint64_t tb_audit_owner(int slot) { return (uint64_t)(slot + 1) * TB_GOLDEN_RATIO; }
static inline uint64_t tb_audit_field_name(const TbAudit *audit, TbTrait trait, const TbField *field) {
  return audit->field_names[trait][field - tb_trait_schema(trait)->fields];
}

// The values are those of tb_audit_value, or for a fact any digests.
static inline void tb_audit_note(TbAudit *audit, int slot, uint64_t name, uint64_t before, uint64_t after) {
  tb_sketch_change(&audit->open->writes, tb_sketch_key(audit->open->salt, tb_audit_owner(slot), name), before,
                   after);
}

static inline void tb_audit_note_fact(TbWorld *world, int slot, TbFact fact, uint64_t before,
                                      uint64_t after) {
  if (world->audit) tb_audit_note(world->audit, slot, fact, before, after);
}

// A member joins a set, or leaves it.
static inline void tb_audit_note_member(TbWorld *world, int slot, TbFact fact, uint64_t member, bool joins) {
  tb_audit_note_fact(world, slot, fact, joins ? 0 : member, joins ? member : 0);
}

// A trait that was added is noted when the tick ends, since its fields are yet to be read. A snapshot may
// bring back an audit that has been stopped, whose list must not grow.
static inline void tb_audit_note_replaced(TbWorld *world, int slot, TbTrait trait) {
  if (world->audit && world->tick <= world->audit->closed_at + 1)
    tb_pooled_push(world->pools, &world->audit->replaced, slot * TB_TRAIT_COUNT + (int)trait);
}

// A body's motion is a few numbers, by their places in a list. Its pushes come after the last.
enum { TB_AUDIT_PUSHES = 100 };
static inline uint64_t tb_audit_motion_key(uint64_t salt, TbEntity entity, int place) {
  return tb_sketch_narrow(tb_sketch_key(salt, tb_audit_owner(tb_slot_of(entity)), (uint64_t)place));
}

// A force, an impulse or a character's move, which may show in no field until the next step.
static inline void tb_audit_note_push(TbWorld *world, TbEntity entity, TbVec3 linear, TbVec3 angular) {
  if (!world->audit || (tb_is_zero(linear) && tb_is_zero(angular))) return;
  TbAuditTick *tick = world->audit->open;
  tb_sketch_add(&tick->motion, tb_audit_motion_key(tick->salt, entity, TB_AUDIT_PUSHES),
                tb_hash_vec3(tb_hash_vec3(0, linear), angular), 1);
}

// Brackets other changes: a sign of -1 before them, and 1 after. With no field, it is the whole trait.
void tb_audit_bracket(TbWorld *world, int slot, TbTrait trait, const TbField *field, int sign);

// Adds the fields that do not have their defaults. The entity must have the trait.
void tb_audit_add_trait(const TbWorld *world, TbSketch *sketch, int slot, TbTrait trait);

// Readies `world->audit->open` to be added to for the last time.
void tb_audit_finish_writes(TbWorld *world, int tick, bool is_whole);
// That becomes `closed`.
void tb_audit_turn(TbAudit *audit, int tick);

// Tries the fields of one trait, whether or not the entity has it.
bool tb_audit_find_field(const TbWorld *world, const TbSketchDifference *difference, int slot, TbTrait trait,
                         TbFinding *finding);
TbFindingKind tb_audit_find_write(const TbWorld *world, const TbSketchDifference *difference,
                                  TbFinding *finding);
