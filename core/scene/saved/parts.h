// The parts of a saved state. Each is written and read in one file, which also lists what it leaves out.
#pragma once

#include "physics/state/state.h"
#include "scene/saved/members.h"

// ---- The portable part

void tb_save_layers(TbWriter *writer, const TbWorld *world);
void tb_load_layers(TbLoading *loading, const TbValue *object);

// Its fields and hidden members, into an object that is open.
void tb_save_trait(TbWriter *writer, const TbWorld *world, TbTrait trait, const void *data);
// `data` lies in the world's pools.
void tb_load_trait(TbLoading *loading, TbTrait trait, void *data, const TbValue *fields);
// For an entity that has all its traits: checks them, and finds what they name.
void tb_load_finish_traits(TbLoading *loading, int slot);

void tb_save_entities(TbWriter *writer, const TbWorld *world);
void tb_save_vacancies(TbWriter *writer, const TbWorld *world);
// Into a world that has no slots.
void tb_load_entities(TbLoading *loading, TbSlice entities, TbSlice vacancies);

void tb_save_view(TbWriter *writer, TbWorld *world);
void tb_load_view(TbLoading *loading, const TbValue *object);

void tb_save_events(TbWriter *writer, const TbWorld *world);
void tb_load_events(TbLoading *loading, TbSlice published, TbSlice queued);

void tb_save_links(TbWriter *writer, TbWorld *world);
// Once there are bodies and fixtures. Without the exact part, `makes_pairs` brings back those that touch.
void tb_load_links(TbLoading *loading, TbSlice links, bool makes_pairs);

// ---- The exact part

void tb_save_exact(TbWriter *writer, TbWorld *world);
// Into physics that is empty. Returns false, and leaves it empty, if the part is absent or does not fit.
bool tb_load_exact(TbLoading *loading, TbSlice exact);

// Each of these writes one item of a space's list, into an object that is open, or overlays one.
void tb_save_body(TbWriter *writer, const TbSpace *space, int index);
void tb_load_body(TbLoading *loading, TbSpace *space, int index, const TbValue *item);
void tb_save_character(TbWriter *writer, const TbSpace *space, int index);
void tb_load_character(TbLoading *loading, TbSpace *space, const TbValue *item);
void tb_save_fixture(TbWriter *writer, const TbSpace *space, int index);
void tb_load_fixture(TbLoading *loading, TbSpace *space, int index, const TbValue *item);
// Its place and shape, which the bodies' masses need before the rest.
void tb_load_fixture_place(TbLoading *loading, TbSpace *space, int index, const TbValue *item);
void tb_save_pair(TbWriter *writer, const TbSpace *space, int index);
void tb_load_pair(TbLoading *loading, TbSpace *space, const TbValue *item);
void tb_save_joint(TbWriter *writer, const TbSpace *space, int index);
void tb_load_joint(TbLoading *loading, TbSpace *space, int index, const TbValue *item);

// As an item of a list. Unless it `is_cached`, only what it is now counts.
void tb_save_manifold(TbWriter *writer, const TbKeptManifold *kept, bool is_cached);
// Into one that is all zero.
void tb_load_manifold(TbLoading *loading, TbKeptManifold *kept, const TbValue *item);

// Numbers that are each in range can still overflow a solver together, and ODE aborts on that. So an exact
// part is passed over if it would throw a body at 10^15 m/s, or push it from far outside itself.
static inline bool tb_body_can_bear(const TbBody *body, double impulse) {
  return body->type != TB_DYNAMIC || fabs(impulse) <= 1e15 * body->mass;
}
static inline bool tb_body_is_near(const TbBody *body, TbVec3 arm) {
  return body->type != TB_DYNAMIC || tb_within(arm, 100 * (body->reach + 1));
}
