// A saved state from top to bottom, and the world's own members.
#include "tumble/saved_state.h"

#include "physics/reconcile/reconcile.h"
#include "platform/locale.h"
#include "scene/saved/parts.h"
#include "tumble/tumble.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

// Left out: the game's folder, settings and tick rate, which are the game's as it is now.
TB_SAVED_STRUCT(TbWorld, 680 + TB_TRAIT_COUNT * sizeof(TbRoster));
_Static_assert(sizeof(void *) != 8 || sizeof(TbPhysics) - 2 * sizeof(TbSpace) == 56,
               "TbPhysics has changed: save what is new here, unless it is derived, and then mend this size");

typedef struct Head {
  int64_t tick;
  uint64_t last_serial, random_state;
  bool reports_all_stays;
  int solver; // 0 unless it is forced
} Head;

static const char *const SOLVERS[1 + TB_SOLVER_KINDS] = {"", "wide", "library"};

// clang-format off
#define OWNER Head
static const TbMember HEAD[] = {
  WHOLE("tick", tick),
  WHOLE("lastSerial", last_serial),
  DIGEST("random", random_state),
  FLAG("stays", reports_all_stays),
  NAMED("solver", solver, SOLVERS),
  {0},
};
#undef OWNER
// clang-format on

enum { VERSION, WORLD, ENTITIES, VACANT, LINKS, EVENTS, QUEUED, VIEW, SIMULATION, EXACT };
static const char *const PARTS[] = {"version", "world",  "entities", "vacant",     "links",
                                    "events",  "queued", "view",     "simulation", "exact"};

static void save_head(TbWriter *writer, const TbWorld *world) {
  const TbPhysics *physics = world->physics;
  Head head = {.tick = world->tick,
               .last_serial = world->last_serial,
               .random_state = world->random_state,
               .reports_all_stays = physics->reports_all_stays,
               .solver = physics->forced_solver + 1};
  tb_write_begin(writer, PARTS[WORLD], '{');
  tb_write_members(writer, HEAD, &head, NULL);
  tb_save_layers(writer, world);
  tb_write_value(writer, "extensions", world->scene_extensions);
  tb_write_end(writer, '}');
}

char *tb_saved_state_describe(TbWorld *world) {
  tb_reconcile(world);
  TbWriter writer = {0};
  TbLocale *locale = tb_locale_suspend();
  tb_write_begin(&writer, NULL, '{');
  tb_write_number(&writer, PARTS[VERSION], FORMAT_VERSION);
  save_head(&writer, world);
  tb_save_entities(&writer, world);
  tb_save_vacancies(&writer, world);
  tb_save_links(&writer, world);
  tb_save_events(&writer, world);
  tb_save_view(&writer, world);
  tb_write_number(&writer, PARTS[SIMULATION], TB_SIMULATION_VERSION);
  tb_save_exact(&writer, world);
  tb_write_end(&writer, '}');
  tb_locale_resume(locale);
  if (!writer.is_full) return writer.text.items;
  tb_array_free(&writer.text);
  tb_text_append(tb_world_new_error(world), "the world is too large to save; the limit is %d MB",
                 TB_MAX_SAVED_BYTES >> 20);
  return NULL;
}

void tb_saved_state_free(char *text) { free(text); }

static void empty(TbWorld *world) {
  tb_array_each (record, &world->records) tb_entity_destroy(world, record->entity);
  tb_physics_clear(world);
  world->records.count = world->records.vacant.count = world->dirty.count = 0;
  world->last_serial = 0;
  world->ticking = false;
  // Only the entries of the living may stay, since serials begin again.
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) world->with_trait[trait].entries.count = 0;
  tb_particles_clear(world);
  tb_cameras_reset(world);
}

static Head load_head(TbLoading *loading, TbSlice slice) {
  TbWorld *world = loading->world;
  Head head = {0};
  TbValue *object = tb_slice_parse(loading, slice, PARTS[WORLD]);
  int mark = tb_reader_enter_key(&loading->reader, PARTS[WORLD]);
  tb_require(loading, object, NULL, "must be there");
  tb_read_members(loading, HEAD, &head, object);
  tb_warn_of_unknown_keys(loading, object, "world", HEAD,
                          (const char *[]){"layers", "ignore", "extensions", NULL});
  tb_load_layers(loading, object);
  tb_json_store(world->pools, &world->scene_extensions, tb_json_member(object, "extensions"));
  tb_reader_leave(&loading->reader, mark);
  tb_value_free(object);
  world->tick = head.tick;
  world->random_state = head.random_state;
  world->physics->reports_all_stays = head.reports_all_stays;
  world->physics->forced_solver = head.solver - 1;
  return head;
}

static double read_version(TbLoading *loading, const TbSlice *parts, int part) {
  TbValue *value = tb_slice_parse(loading, parts[part], PARTS[part]);
  int mark = tb_reader_enter_key(&loading->reader, PARTS[part]);
  double version = tb_read_integer(loading, value, NULL, 1, INT32_MAX);
  tb_reader_leave(&loading->reader, mark);
  tb_value_free(value);
  return version;
}

static void load_physics(TbLoading *loading, const TbSlice *parts) {
  bool is_exact = read_version(loading, parts, SIMULATION) == TB_SIMULATION_VERSION &&
                  tb_load_exact(loading, parts[EXACT]);
  if (!tb_loading_goes_on(loading)) return;
  if (!is_exact) {
    tb_reconcile_mark_all(loading->world);
    tb_reconcile(loading->world);
  }
  tb_load_links(loading, parts[LINKS], !is_exact);
  tb_load_events(loading, parts[EVENTS], parts[QUEUED]);
}

static void load(TbLoading *loading, const TbSlice *parts) {
  TbWorld *world = loading->world;
  empty(world);
  Head head = load_head(loading, parts[WORLD]);
  tb_load_entities(loading, parts[ENTITIES], parts[VACANT]);
  tb_require(loading, head.last_serial >= world->last_serial, "world", "its lastSerial is too low");
  world->last_serial = head.last_serial;
  load_physics(loading, parts);
  TbValue *view = tb_slice_parse(loading, parts[VIEW], PARTS[VIEW]);
  tb_load_view(loading, view);
  tb_value_free(view);
  if (!tb_loading_goes_on(loading)) empty(world);
}

bool tb_saved_state_load(TbWorld *world, const char *text, size_t length) {
  TbLoading loading = {.world = world, .reader = tb_reader_begin(world, "saved state")};
  TbLocale *locale = tb_locale_suspend();
  TbSlice parts[TB_COUNT(PARTS)];
  tb_require(&loading, length <= TB_MAX_SAVED_BYTES, NULL, "is larger than any that Tumble writes");
  tb_slice_split(&loading, (TbSlice){text, text + length}, PARTS, TB_COUNT(PARTS), parts);
  double version = read_version(&loading, parts, VERSION);
  if (version > FORMAT_VERSION)
    tb_reader_fault(&loading.reader, "this is format %g, and this Tumble reads up to %d; use a newer Tumble",
                    version, FORMAT_VERSION);
  if (tb_loading_goes_on(&loading)) load(&loading, parts);
  tb_locale_resume(locale);
  tb_map_free(&loading.warned);
  return tb_reader_end(&loading.reader);
}
