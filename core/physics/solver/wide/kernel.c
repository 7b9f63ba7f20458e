#include "physics/solver/wide/kernel.h"

#include "physics/solver/wide/wide_solver.h"

#include <string.h>

enum { COLORS = 64, CACHE_LINE = 64 };
// In place of the colours of a body that the solver cannot move, which uses none.
#define IMMOVABLE ((uint64_t)1 << (COLORS - 1))

static bool has_avx2(void) {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

const char *tb_wide_instruction_set(void) {
  const char *wanted = getenv("TUMBLE_KERNEL");
  return has_avx2() && !(wanted && strcmp(wanted, "baseline") == 0) ? "avx2" : "baseline";
}

static TbSolverScratch *create(int dimensions) {
  bool avx2 = strcmp(tb_wide_instruction_set(), "avx2") == 0;
  TbKernel *kernel = tb_alloc(sizeof *kernel);
  if (dimensions == 2)
    kernel->solve_runs = avx2 ? tb_wide_2d_avx2 : tb_wide_2d_baseline;
  else
    kernel->solve_runs = avx2 ? tb_wide_3d_avx2 : tb_wide_3d_baseline;
  return (TbSolverScratch *)kernel;
}

static void destroy(TbSolverScratch *scratch) {
  TbKernel *kernel = (TbKernel *)scratch;
  tb_row_solver_release(&kernel->joints);
  tb_array_free(&kernel->index_of);
  tb_array_free(&kernel->packed);
  tb_array_free(&kernel->colors_taken);
  tb_array_free(&kernel->next_color);
  tb_array_free(&kernel->run_starts);
  tb_array_free(&kernel->run_of);
  tb_array_free(&kernel->order);
  tb_array_free(&kernel->runs);
  free(kernel->scratch);
  free(kernel);
}

void *tb_kernel_scratch(TbKernel *kernel, size_t size) {
  if (size + CACHE_LINE > kernel->scratch_size) {
    free(kernel->scratch);
    kernel->scratch_size = size + size / 2 + CACHE_LINE;
    kernel->scratch = tb_alloc(kernel->scratch_size);
  }
  return (char *)kernel->scratch + (-(uintptr_t)kernel->scratch & (CACHE_LINE - 1));
}

// A body that touches nothing needs no solver, and keeps its double precision.
static void coast(TbSolverBody *sim, double h, int substeps) {
  TbVec3 velocities = TB_ZERO, spins = TB_ZERO;
  for (int i = 0; i < substeps; i++) {
    tb_solver_body_accelerate(sim, h);
    velocities = tb_add(velocities, sim->velocity);
    spins = tb_add(spins, sim->spin);
  }
  sim->travel = tb_scale(velocities, h);
  sim->turn = tb_scale(spins, h);
}

static void pack_or_coast(TbKernel *kernel, const TbSolve *solve, double h) {
  tb_array_resize(&kernel->index_of, solve->body_count);
  tb_array_resize(&kernel->colors_taken, solve->body_count);
  int *index_of = kernel->index_of.items;
  for (int i = 0; i < solve->body_count; i++) index_of[i] = i == 0 ? 0 : TB_NONE;
  for (int i = 0; i < solve->contact_count; i++)
    index_of[solve->contacts[i].a] = index_of[solve->contacts[i].b] = 0;
  tb_array_each (member, &kernel->joints.members) index_of[*member] = 0;
  kernel->packed.count = 0;
  for (int i = 0; i < solve->body_count; i++) {
    if (i + 8 < solve->body_count) tb_prefetch(solve->bodies[i + 8], sizeof(TbSolverBody));
    if (index_of[i] == TB_NONE) {
      coast(solve->bodies[i], h, solve->substeps);
      continue;
    }
    index_of[i] = kernel->packed.count;
    tb_array_push(&kernel->packed, i);
    kernel->colors_taken.items[i] = tb_solver_body_is_dynamic(solve->bodies[i]) ? 0 : IMMOVABLE;
  }
}

// Past the colours that fit in a mask, a contact takes the one after the last that either body has.
static int overflow_color(TbKernel *kernel, const TbSolve *solve, const TbContact *contact) {
  while (kernel->next_color.count < solve->body_count) tb_array_push(&kernel->next_color, COLORS);
  int *next = kernel->next_color.items;
  int color = next[contact->a] > next[contact->b] ? next[contact->a] : next[contact->b];
  if (kernel->colors_taken.items[contact->a] != IMMOVABLE) next[contact->a] = color + 1;
  if (kernel->colors_taken.items[contact->b] != IMMOVABLE) next[contact->b] = color + 1;
  return color;
}

// Each contact takes the first colour that neither of its bodies has used.
static void color_contacts(TbKernel *kernel, const TbSolve *solve, TbInts *run_sizes) {
  tb_array_resize(&kernel->run_of, solve->contact_count);
  kernel->next_color.count = run_sizes->count = 0;
  uint64_t *taken = kernel->colors_taken.items;
  for (int i = 0; i < solve->contact_count; i++) {
    const TbContact *contact = &solve->contacts[i];
    uint64_t vacant = ~(taken[contact->a] | taken[contact->b] | IMMOVABLE), bit = vacant & -vacant;
    if (taken[contact->a] != IMMOVABLE) taken[contact->a] |= bit;
    if (taken[contact->b] != IMMOVABLE) taken[contact->b] |= bit;
    int color = bit ? __builtin_ctzll(bit) : overflow_color(kernel, solve, contact);
    int run = kernel->run_of.items[i] = color * TB_MAX_POINTS + contact->point_count - 1;
    while (run_sizes->count <= run) tb_array_push(run_sizes, 0);
    run_sizes->items[run]++;
  }
}

static void sort_into_runs(TbKernel *kernel, const TbSolve *solve) {
  TbInts *next = &kernel->run_starts;
  color_contacts(kernel, solve, next);
  kernel->runs.count = 0;
  for (int run = 0, first = 0; run < next->count; run++) {
    int size = next->items[run];
    if (size > 0) tb_array_push(&kernel->runs, (TbRun){first, size, run % TB_MAX_POINTS + 1});
    next->items[run] = first;
    first += size;
  }
  tb_array_resize(&kernel->order, solve->contact_count);
  for (int i = 0; i < solve->contact_count; i++)
    kernel->order.items[next->items[kernel->run_of.items[i]]++] = i;
}

static void solve_tick(TbSolverScratch *scratch, const TbSolve *solve) {
  TbKernel *kernel = (TbKernel *)scratch;
  double h = solve->seconds / solve->substeps;
  kernel->joints.joints.count = 0;
  for (int i = 0; i < solve->joint_count; i++) tb_array_push(&kernel->joints.joints, solve->joints[i]);
  tb_row_solver_begin(&kernel->joints, solve);
  pack_or_coast(kernel, solve, h);
  if (kernel->packed.count == 1) return;
  sort_into_runs(kernel, solve);
  kernel->softness = tb_soften(h, solve->iterations);
  kernel->solve_runs(kernel, solve);
}

const TbSolver tb_wide_solver = {create, destroy, solve_tick};
