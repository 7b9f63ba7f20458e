// What would make results depend on the machine.
#define _GNU_SOURCE // NOLINT: for dladdr and RTLD_DEFAULT
#include "check.h"

#include "base/maths/float_mode.h"
#include "base/maths/libm.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

// The standard fixes every bit of these.
static const char EXACT[] =
    " ceil copysign fabs floor fmod fmodf frexp frexpf ldexp ldexpf lrint lround modf "
    "nextafter remainder round roundf sqrt sqrtf trunc ";

static const char *file_of(const void *address) {
  Dl_info found = {0};
  return dladdr(address, &found) ? found.dli_fname : "";
}

static bool is_inexact(const char *name) {
  char word[80];
  snprintf(word, sizeof word, " %s ", name);
  void *libm = dlopen("libm.so.6", RTLD_LAZY);
  bool is_maths = strstr(file_of(dlsym(libm, name)), "/libm.so") != NULL;
  dlclose(libm);
  return strcmp(name, "qsort") == 0 || (is_maths && !strstr(EXACT, word));
}

// Fails unless each slot through which the file calls an inexact function leads into this program, which has
// the core in it. Returns how many there are. A file that is not loaded has no `base`, and must have none.
static int check_imports(const char *file, const char *base) {
  char command[4096], line[1024], name[64];
  snprintf(command, sizeof command, "objdump --dynamic-reloc '%s'", file);
  FILE *listing = popen(command, "r"); // NOLINT(cert-env33-c)
  int count = 0, imports = 0;
  for (size_t offset; fgets(line, sizeof line, listing);) {
    if (sscanf(line, "%zx %*s %63[^@\n]", &offset, name) != 2) continue; // NOLINT(cert-err34-c)
    imports++;
    if (!is_inexact(name)) continue;
    if (!base || strcmp(file_of(*(void *const *)(base + offset)), file_of(EXACT)) != 0)
      fail_msg("%s takes %s from the system; add it to core/base/maths/libm.h", file, name);
    count++;
  }
  assert_int_equal(pclose(listing), 0);
  assert_true(imports > 0);
  return count;
}

TEST(the_core_and_the_program_import_no_inexact_function) {
  assert_true(is_inexact("lgamma") && !is_inexact("sqrt") && !is_inexact("malloc"));
  check_imports(LIBRARY, NULL);
  check_imports(PROGRAM, NULL);
}

TEST(the_libraries_call_the_cores_functions) {
  TbWorld *world = tb_world_create();
  assert_true(tb_game_open(world, SCENES "/mesh_terrain.json"));
  step(world, 1);
  const char *names[] = {"libchipmunk", "libode",     "libccd",        "libqhull_r",
                         "libRecast",   "libDetour.", "libDetourCrowd"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const struct link_map *file = _r_debug.r_map;
    while (file && !strstr(file->l_name, names[i])) file = file->l_next;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    assert_true(file && check_imports(file->l_name, (const char *)file->l_addr) > 0);
  }
  tb_world_destroy(world);
}

TEST(a_host_keeps_its_own_functions) {
  void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_GLOBAL);
#define CHECK(type, name) assert_null(strstr(file_of(dlsym(library, #name)), "libtumble"));
  TB_LIBM_ALL(CHECK)
  CHECK(void, qsort)
  dlclose(library);
}

typedef struct Ranked {
  int rank, place, padding;
} Ranked;

TEST(sorting_keeps_equal_items_in_order) {
  for (int count = 0; count < 3000; count += 1 + count / 2) {
    TB_ARRAY(Ranked) items = {0};
    int sum = 0;
    for (int i = 0; i < count; i++) tb_array_push(&items, (Ranked){(int)uniform(0, 9), i, 0});
    tb_array_sort(&items, tb_ints_compare);
    for (int i = 1; i < count; i++) {
      Ranked a = items.items[i - 1], b = items.items[i];
      assert_true(a.rank < b.rank || (a.rank == b.rank && a.place < b.place));
    }
    tb_array_each (item, &items) sum += item->place;
    assert_int_equal(sum, count * (count - 1) / 2);
    tb_array_free(&items);
  }
}

static uint64_t hash_in_mode(unsigned mode) {
  TbWorld *world = tb_world_create();
  assert_true(spawn(world, "{'Collider2D': {}, 'RigidBody2D': {'linearDamping': 0.3}}"));
  tb_physics_catch_up(world);
  tb_float_mode_set(mode);
  step(world, 30);
  assert_int_equal(tb_float_mode(), mode);
  tb_float_mode_set(TB_STANDARD_FLOAT_MODE);
  uint64_t hash = tb_world_hash(world);
  tb_world_destroy(world);
  return hash;
}

TEST(a_tick_ignores_the_hosts_float_mode_and_leaves_it_as_it_was) {
  enum { FLUSHING_AND_ROUNDING_TO_ZERO = 0xe040 };
  assert_int_equal(hash_in_mode(TB_STANDARD_FLOAT_MODE | FLUSHING_AND_ROUNDING_TO_ZERO),
                   hash_in_mode(TB_STANDARD_FLOAT_MODE));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_core_and_the_program_import_no_inexact_function),
      cmocka_unit_test(the_libraries_call_the_cores_functions),
      cmocka_unit_test(a_host_keeps_its_own_functions),
      cmocka_unit_test(sorting_keeps_equal_items_in_order),
      cmocka_unit_test(a_tick_ignores_the_hosts_float_mode_and_leaves_it_as_it_was),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
