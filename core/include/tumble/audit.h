// An audit: a digest of what each tick changed, at a cost that follows the changes and not the size of the
// world. With another run's sketch of the same tick, it tells where the two differ.
#pragma once

#include "tumble/types.h"

/// Items from outside the core, such as scripts' variables. base/sketch.h has its layout.
typedef struct TbSketch TbSketch;

/// It lasts until the next.
typedef struct TbAuditReport {
  char hash[16];    ///< hex digits
  int length;       ///< of the sketch
  char sketch[660]; ///< those of the caller's items, of the writes and of the motion, with spaces between
} TbAuditReport;

/// Reports the changes since the last call, and goes on noting them. The first call reports the whole world,
/// as does one with `is_whole`. Ticks count up by one. `outside` may be NULL.
TB_API void tb_audit_tick(TbWorld *world, int tick, bool is_whole, const TbSketch *outside,
                          TbAuditReport *report);
TB_API void tb_audit_stop(TbWorld *world);

/// From the likeliest cause of a difference to its likeliest effect.
typedef enum TbFindingKind {
  TB_FOUND_PRESENCE, ///< an entity was spawned or destroyed in only one run
  TB_FOUND_WRITE,
  TB_FOUND_MOTION,
  TB_FOUND_NOTHING
} TbFindingKind;

typedef struct TbFinding {
  int slot;          ///< of the entity, or -1 for the world itself
  TbEntity entity;   ///< TB_NO_ENTITY unless this run has one there
  const char *trait; ///< or NULL
  const char *field; ///< or NULL for the trait as a whole. With no trait, it is a few words
} TbFinding;

/// Looks for one thing in which the last report differs from another run's sketch.
TB_API TbFindingKind tb_audit_find(TbWorld *world, const char *sketch, TbFinding *finding);
