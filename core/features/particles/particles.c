// Emitters and bursts leave puffs, which are kept until their last particle has died.
#include "features/particles/particles.h"

#include "base/hash.h"
#include "world/hierarchy.h"
#include "world/trait.h"

enum { LARGEST_BURST = 10000 };

static void drop(TbAir *air, const TbPuff *puff) {
  int slot = tb_map_get(&air->spray_by_key, puff->spray->key);
  TbSpray *spray = air->sprays.items[slot];
  air->alive -= puff->count;
  if (--spray->users > 0) return;
  tb_map_remove(&air->spray_by_key, spray->key);
  tb_slots_release(air->pools, &air->sprays, slot);
  tb_pools_give_back(air->pools, spray, sizeof *spray);
}

TbAir *tb_air_of(TbWorld *world) {
  static const TbAnnexType type = {.size = sizeof(TbAir), .is_state = true};
  TbAir *air = tb_world_annex(world, &type);
  air->pools = air->spray_by_key.pools = world->pools;
  return air;
}

static double reach_of(const TbParticles *fields, const TbImage *image) {
  double life = fields->lifetime, pull = tb_length(fields->gravity);
  double speed = fabs(fields->speed), size = fields->size * tb_max(1, fields->end_scale);
  if (image) {
    TbRectangle region = tb_image_region(image, fields->region);
    if (region.width > 0) size *= tb_max(1, region.height / region.width);
  }
  return tb_length(fields->area) + speed * life + pull * life * life / 2 + size +
         tb_spark_stretch(speed + pull * life);
}

static TbSpray *spray_of(TbAir *air, TbWorld *world, const TbParticles *fields, int dimensions) {
  uint64_t key = (uint64_t)dimensions;
  tb_each_field (field, tb_particles_trait(dimensions)) {
    if (field->offset != offsetof(TbParticles, rate)) key = tb_field_hash(key, field, fields);
  }
  int slot = tb_map_get(&air->spray_by_key, key);
  if (slot != TB_NONE) return air->sprays.items[slot];
  const TbImage *image = fields->image && *fields->image ? tb_world_image(world, fields->image) : NULL;
  TbSpray *spray = tb_pools_take(air->pools, sizeof *spray);
  *spray = (TbSpray){*fields, dimensions, image, reach_of(fields, image), key, ++air->last_serial, 0};
  spray->fields.image = NULL;
  slot = tb_slots_take(air->pools, &air->sprays);
  tb_map_put(&air->spray_by_key, key, slot);
  return air->sprays.items[slot] = spray;
}

TbSpray *tb_air_add(TbWorld *world, const TbParticles *fields, int dimensions, TbPuff puff) {
  TbAir *air = tb_air_of(world);
  if (puff.count == 0 || air->alive + puff.count > TB_MOST_PARTICLES) return NULL;
  TbSpray *spray = spray_of(air, world, fields, dimensions);
  spray->users++;
  puff.spray = spray;
  puff.serial = ++air->last_serial;
  air->alive += puff.count;
  tb_pooled_push(air->pools, &air->puffs, puff);
  return spray;
}

static TbPuff puff_at(TbFrame frame, int dimensions) {
  if (dimensions == 2) frame.position.z = 0;
  TbPuff puff = {.from = frame.position, .to = frame.position};
  for (int i = 0; i < dimensions; i++)
    puff.axes[i] = tb_rotate(frame.rotation, tb_scale(tb_axis(i), copysign(1, tb_component(frame.scale, i))));
  return puff;
}

double tb_particles_time(const TbWorld *world, double alpha) {
  return ((double)world->tick - 1 + alpha) * world->tick_length;
}

static bool burst(TbWorld *world, const TbParticles *fields, int dimensions, TbFrame frame, double count) {
  if (!(count >= 0 && count <= LARGEST_BURST))
    return tb_text_refuse(tb_world_new_error(world), "burst: the count must be from 0 to %d, not %g",
                          LARGEST_BURST, count);
  TbAir *air = tb_air_of(world);
  TbPuff puff = puff_at(frame, dimensions);
  puff.start = tb_particles_time(world, world->ticking ? 0 : 1);
  puff.count = (int)lround(count);
  puff.seed = tb_hash_scramble(++air->bursts);
  tb_air_add(world, fields, dimensions, puff);
  return true;
}

bool tb_world_burst(TbWorld *world, const TbParticles *fields, double x, double y, double count) {
  TbFrame frame = {{x, y, 0}, TB_NO_ROTATION, TB_ONES};
  if (tb_within(frame.position, TB_MAX_POSITION)) return burst(world, fields, 2, frame, count);
  return tb_text_refuse(tb_world_new_error(world), "burst: x and y must be from %g to %g, not %g, %g",
                        -TB_MAX_POSITION, TB_MAX_POSITION, x, y);
}

bool tb_world_burst_3d(TbWorld *world, const TbParticles *fields, double x, double y, double z,
                       double count) {
  TbFrame frame = {{x, y, z}, TB_NO_ROTATION, TB_ONES};
  if (tb_within(frame.position, TB_MAX_POSITION)) return burst(world, fields, 3, frame, count);
  return tb_text_refuse(tb_world_new_error(world),
                        "burst3D: x, y and z must be from %g to %g, not %g, %g, %g", -TB_MAX_POSITION,
                        TB_MAX_POSITION, x, y, z);
}

bool tb_entity_burst(TbWorld *world, TbEntity entity, double count) {
  TbFrame frame;
  if (!tb_entity_frame(world, entity, 1, &frame)) return false;
  const TbParticles *flat = tb_entity_trait(world, entity, TB_PARTICLES_2D);
  const TbParticles *deep = tb_entity_trait(world, entity, TB_PARTICLES_3D);
  if (!flat && !deep)
    return tb_text_refuse(tb_world_new_error(world),
                          "burst: entity \"%s\" has no Particles2D or Particles3D; add one",
                          tb_entity_id(world, entity));
  return (!flat || burst(world, flat, 2, frame, count)) && (!deep || burst(world, deep, 3, frame, count));
}

// Each emitter has a phase of its own, so that slow ones do not keep time with each other.
static int births_in(const TbWorld *world, const TbParticles *fields, uint64_t serial, int64_t tick) {
  double phase = (double)(tb_hash_scramble(serial) >> 11) * 0x1p-53, each = fields->rate * world->tick_length;
  return (int)(floor((double)tick * each + phase) - floor((double)(tick - 1) * each + phase));
}

static void emit(TbWorld *world, const TbRecord *record, int dimensions) {
  TbParticles *fields = tb_record_trait(record, tb_particles_trait(dimensions));
  int64_t first = world->tick;
  if (fields->prewarm && !fields->has_started) first -= (int64_t)(fields->lifetime / world->tick_length);
  fields->has_started = true;
  for (int64_t tick = first; tick <= world->tick && fields->rate > 0; tick++) {
    int count = births_in(world, fields, record->serial, tick);
    if (count == 0) continue;
    TbFrame before, now = tb_frame_as_drawn(world, tb_slot_of(record->entity));
    tb_entity_frame(world, record->entity, 0, &before);
    TbPuff puff = puff_at(now, dimensions);
    puff.from = puff_at(before, dimensions).from;
    puff.start = (double)(tick - 1) * world->tick_length;
    puff.span = world->tick_length;
    puff.count = count;
    puff.seed = tb_hash_bits(tb_hash_scramble(record->serial), (uint64_t)tick);
    tb_air_add(world, fields, dimensions, puff);
  }
}

void tb_particles_clear(TbWorld *world) {
  TbAir *air = tb_air_of(world);
  tb_array_each (puff, &air->puffs) drop(air, puff);
  air->puffs.count = 0;
}

void tb_particles_show(TbWorld *world) { tb_air_of(world)->is_shown = true; }

void tb_particles_tick(TbWorld *world) {
  TbAir *air = tb_air_of(world);
  double time = tb_particles_time(world, 0);
  int kept = 0;
  tb_array_each (puff, &air->puffs) {
    if (puff->start + puff->span + puff->spray->fields.lifetime > time)
      air->puffs.items[kept++] = *puff;
    else
      drop(air, puff);
  }
  air->puffs.count = kept;
  for (int dimensions = 2; dimensions <= 3 && air->is_shown; dimensions++) {
    tb_array_each (entry, &world->with_trait[tb_particles_trait(dimensions)].entries) {
      if (entry->entity) emit(world, tb_record(world, tb_slot_of(entry->entity)), dimensions);
    }
  }
}

// Puffs that look alike stay together, so that they share a draw call.
static int compare(const void *first, const void *second) {
  const TbPuff *a = first, *b = second;
  int by_order = tb_compare(a->spray->fields.order, b->spray->fields.order);
  if (by_order) return by_order;
  return a->spray == b->spray ? tb_compare(a->serial, b->serial)
                              : tb_compare(a->spray->serial, b->spray->serial);
}

void tb_puffs_gather(TbPuffs *list, TbWorld *world, TbBounds view) {
  TbAir *air = tb_air_of(world);
  list->count = 0;
  tb_array_each (puff, &air->puffs) {
    if (puff->spray->dimensions == 2 && tb_bounds_overlap(tb_puff_bounds(puff), view))
      tb_array_push(list, *puff);
  }
  tb_array_sort(list, compare);
}

void tb_puffs_gather_3d(TbPuffs *list, TbWorld *world) {
  TbAir *air = tb_air_of(world);
  list->count = 0;
  tb_array_each (puff, &air->puffs) {
    if (puff->spray->dimensions == 3) tb_array_push(list, *puff);
  }
}
