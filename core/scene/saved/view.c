// What is kept only for the eye: the default views, and the particles in the air.
#include "features/particles/particles.h"
#include "scene/saved/parts.h"
#include "view/camera.h"

// Left out: a view's angle and the entity that it hides, which only a camera's has, and whether particles are
// shown, which is the process's. Puffs get their serials again, in order.
TB_SAVED_STRUCT(TbViews, 192);
TB_SAVED_STRUCT(TbAir, 104);
TB_SAVED_STRUCT(TbSpray, 312);
TB_SAVED_STRUCT(TbPuff, 168);

// clang-format off
#define OWNER TbViews
static const TbMember VIEWS[] = {
  FLAG("aimed2D", flat.aimed),
  SIGNED("corner", flat.corner, TB_SAVED_LOAD),
  RANGED("zoom", flat.zoom, 1e-30, 1e30),
  FLAG("aimed3D", deep.aimed),
  SIGNED("eye", deep.eye, TB_SAVED_LOAD),
  SIGNED("right", deep.axes.x, 2),
  SIGNED("up", deep.axes.y, 2),
  SIGNED("back", deep.axes.z, 2),
  RANGED("spread", deep.spread, 0, 1e6),
  RANGED("near", deep.near, 0, TB_SAVED_LOAD),
  {0},
};
#undef OWNER

#define OWNER TbAir
static const TbMember AIR[] = {WHOLE("bursts", bursts), {0}};
#undef OWNER

#define OWNER TbPuff
static const TbMember PUFF[] = {
  SIGNED("from", from, TB_SAVED_LENGTH),
  SIGNED("to", to, TB_SAVED_LENGTH),
  SIGNED("axisX", axes[0], 2),
  SIGNED("axisY", axes[1], 2),
  SIGNED("axisZ", axes[2], 2),
  SIGNED("start", start, 1e16),
  RANGED("span", span, 0, 1),
  RANGED("count", count, 0, TB_MOST_PARTICLES),
  DIGEST("seed", seed),
  {0},
};
#undef OWNER
// clang-format on

// The keys of each dimension's lists.
static const char *const SPRAYS[] = {[2] = "sprays", [3] = "sprays3D"};
static const char *const PUFFS[] = {[2] = "puffs", [3] = "puffs3D"};

static int by_serial(const void *a, const void *b) {
  return tb_compare((*(const TbSpray *const *)a)->serial, (*(const TbSpray *const *)b)->serial);
}

static void save_spray(TbWriter *writer, const TbWorld *world, const TbSpray *spray) {
  TbParticles fields = spray->fields;
  fields.image = spray->image ? spray->image->path : NULL;
  tb_write_begin(writer, NULL, '{');
  tb_save_trait(writer, world, tb_particles_trait(spray->dimensions), &fields);
  tb_write_end(writer, '}');
}

static void save_particles(TbWriter *writer, const TbWorld *world, const TbAir *air, int dimensions) {
  TB_ARRAY(const TbSpray *) sprays = {0};
  TbMap places = {0};
  tb_array_each (puff, &air->puffs) {
    if (puff->spray->dimensions != dimensions || tb_map_get(&places, puff->spray->key) != TB_NONE) continue;
    tb_map_put(&places, puff->spray->key, 0);
    tb_array_push(&sprays, puff->spray);
  }
  tb_array_sort(&sprays, by_serial);
  tb_map_free(&places);
  int mark = tb_write_begin(writer, SPRAYS[dimensions], '[');
  for (int i = 0; i < sprays.count; i++) {
    tb_map_put(&places, sprays.items[i]->key, i);
    save_spray(writer, world, sprays.items[i]);
  }
  tb_write_end_or_drop(writer, ']', mark);
  mark = tb_write_begin(writer, PUFFS[dimensions], '[');
  tb_array_each (puff, &air->puffs) {
    if (puff->spray->dimensions != dimensions) continue;
    tb_write_begin(writer, NULL, '{');
    tb_write_number(writer, "spray", tb_map_get(&places, puff->spray->key));
    tb_write_members(writer, PUFF, puff, NULL);
    tb_write_end(writer, '}');
  }
  tb_write_end_or_drop(writer, ']', mark);
  tb_map_free(&places);
  tb_array_free(&sprays);
}

void tb_save_view(TbWriter *writer, TbWorld *world) {
  int mark = tb_write_begin(writer, "view", '{');
  tb_write_members(writer, VIEWS, tb_default_views(world), NULL);
  tb_write_members(writer, AIR, tb_air_of(world), NULL);
  for (int dimensions = 2; dimensions <= 3; dimensions++)
    save_particles(writer, world, tb_air_of(world), dimensions);
  tb_write_end_or_drop(writer, '}', mark);
}

// Sprays are drawn in the order of their serials, which is that of the list.
static void load_particles(TbLoading *loading, TbAir *air, const TbValue *object, int dimensions) {
  TbTrait trait = tb_particles_trait(dimensions);
  TbWorld *world = loading->world;
  TB_ARRAY(TbParticles *) sprays = {0};
  tb_each_item(fields, loading, object, SPRAYS[dimensions]) {
    tb_array_push(&sprays, tb_trait_create(world->pools, trait));
    tb_load_trait(loading, trait, sprays.items[sprays.count - 1], fields);
  }
  air->last_serial += (uint64_t)sprays.count;
  tb_each_item(item, loading, object, PUFFS[dimensions]) {
    TbPuff puff = {0};
    tb_read_members(loading, PUFF, &puff, item);
    int index = tb_read_index(loading, item, "spray", sprays.count);
    TbSpray *spray =
        index == TB_NONE || !sprays.items ? NULL : tb_air_add(world, sprays.items[index], dimensions, puff);
    if (spray) spray->serial = (uint64_t)index;
  }
  tb_array_each (fields, &sprays) {
    tb_each_field (field, trait) tb_field_release(world->pools, field, *fields);
    tb_pools_give_back(world->pools, *fields, sizeof **fields);
  }
  tb_array_free(&sprays);
}

void tb_load_view(TbLoading *loading, const TbValue *object) {
  TbViews *views = tb_default_views(loading->world);
  TbAir *air = tb_air_of(loading->world);
  int mark = tb_reader_enter_key(&loading->reader, "view");
  tb_read_members(loading, VIEWS, views, object);
  views->flat.aimed &= views->flat.zoom > 0;
  views->deep.aimed &= views->deep.spread.x > 0 && views->deep.spread.y > 0;
  air->bursts = air->last_serial = 0;
  tb_read_members(loading, AIR, air, object);
  tb_warn_of_unknown_keys(loading, object, "view", VIEWS,
                          (const char *[]){"bursts", SPRAYS[2], PUFFS[2], SPRAYS[3], PUFFS[3], NULL});
  for (int dimensions = 2; dimensions <= 3; dimensions++) load_particles(loading, air, object, dimensions);
  tb_reader_leave(&loading->reader, mark);
}
