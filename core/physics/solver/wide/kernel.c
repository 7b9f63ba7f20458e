#include "physics/solver/wide/kernel.h"

#include "physics/solver/wide/wide_solver.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { COLORS = 64, VARIANTS = TB_MAX_POINTS, CACHE_LINE = 64 };

typedef struct Build {
  const char *name;
  void (*solve_runs[2])(TbKernel *kernel, const TbSolve *solve);
} Build;

static const Build *choose_build(void) {
  static const Build builds[] = {{"baseline", {tb_wide_2d_baseline, tb_wide_3d_baseline}},
                                 {"avx2", {tb_wide_2d_avx2, tb_wide_3d_avx2}},
                                 {"avx512", {tb_wide_2d_avx512, tb_wide_3d_avx512}}};
  int widest = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    widest = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") ? 2 : 1;
#endif
  const char *wanted = getenv("TUMBLE_KERNEL");
  if (!wanted || !*wanted) return &builds[widest];
  for (int i = 0; i < 3; i++)
    if (strcmp(wanted, builds[i].name) == 0) return &builds[i < widest ? i : widest];
  static atomic_flag has_warned = ATOMIC_FLAG_INIT;
  if (!atomic_flag_test_and_set(&has_warned))
    fprintf(stderr,
            "tumble: warning: TUMBLE_KERNEL is \"%s\"; set it to baseline, avx2 or avx512, or unset it\n",
            wanted);
  return &builds[widest];
}

const char *tb_wide_instruction_set(void) { return choose_build()->name; }

static TbSolverScratch *create(int dimensions) {
  TbKernel *kernel = tb_alloc(sizeof *kernel);
  kernel->solve_runs = choose_build()->solve_runs[dimensions - 2];
  return (TbSolverScratch *)kernel;
}

static void destroy(TbSolverScratch *scratch) {
  TbKernel *kernel = (TbKernel *)scratch;
  tb_row_solver_release(&kernel->rows);
  tb_impact_queue_release(&kernel->impacts);
  for (int i = 0; i < TB_MAX_WORKERS; i++) tb_array_free(&kernel->seeds[i]);
  tb_array_free(&kernel->joints);
  tb_array_free(&kernel->joint_colors.order);
  tb_array_free(&kernel->joint_colors.runs);
  tb_array_free(&kernel->contact_colors.order);
  tb_array_free(&kernel->contact_colors.runs);
  tb_array_free(&kernel->roles);
  tb_array_free(&kernel->index_of);
  tb_array_free(&kernel->packed);
  tb_array_free(&kernel->items);
  tb_array_free(&kernel->colors_taken);
  tb_array_free(&kernel->next_color);
  tb_array_free(&kernel->run_starts);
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

// Past the colours that fit in a mask, a constraint takes the one after the last that either body has.
static int overflow_color(TbKernel *kernel, const int ends[2]) {
  while (kernel->next_color.count < kernel->roles.count) tb_array_push(&kernel->next_color, COLORS);
  int *next = kernel->next_color.items;
  int color = next[ends[0]] > next[ends[1]] ? next[ends[0]] : next[ends[1]];
  for (int side = 0; side < 2; side++)
    if (kernel->roles.items[ends[side]] & TB_MOVABLE) next[ends[side]] = color + 1;
  return color;
}

// Each takes the first colour that neither of its bodies has used. One that the solver cannot move uses none.
static void color_items(TbKernel *kernel, TbInts *run_sizes) {
  tb_array_resize(&kernel->colors_taken, kernel->roles.count);
  uint64_t *taken = memset(kernel->colors_taken.items, 0, (size_t)kernel->roles.count * sizeof(uint64_t));
  uint8_t *roles = kernel->roles.items;
  kernel->next_color.count = run_sizes->count = 0;
  tb_array_each (item, &kernel->items) {
    uint64_t vacant = ~(taken[item->bodies[0]] | taken[item->bodies[1]]), bit = vacant & -vacant;
    for (int side = 0; side < 2; side++) {
      int body = item->bodies[side];
      taken[body] |= roles[body] & TB_MOVABLE ? bit : 0;
      roles[body] |= TB_CONSTRAINED;
    }
    item->run += VARIANTS * (bit ? __builtin_ctzll(bit) : overflow_color(kernel, item->bodies));
    while (run_sizes->count <= item->run) tb_array_push(run_sizes, 0);
    run_sizes->items[item->run]++;
  }
}

static void sort_into_runs(TbKernel *kernel, TbColoring *coloring) {
  TbInts *next = &kernel->run_starts;
  coloring->runs.count = 0;
  if (kernel->items.count == 0) return;
  color_items(kernel, next);
  for (int run = 0, first = 0; run < next->count; run++) {
    int size = next->items[run];
    if (size > 0)
      tb_array_push(
          &coloring->runs,
          (TbRun){.first = first, .count = size, .color = run / VARIANTS, .variant = run % VARIANTS});
    next->items[run] = first;
    first += size;
  }
  tb_array_resize(&coloring->order, kernel->items.count);
  for (int i = 0; i < kernel->items.count; i++)
    coloring->order.items[next->items[kernel->items.items[i].run]++] = i;
}

enum { NEEDS_ROWS = 4 }; // a role: the body's joints are not for single precision

// A wide joint turns its arms by a short series, and inverts a mass matrix that locked axes would make
// singular.
static uint8_t role_of(const TbSolve *solve, const TbSolverBody *body) {
  TbVec3 inverse = body->inverse_mass;
  bool is_locked = inverse.x != inverse.y || (solve->dimensions == 3 && inverse.x != inverse.z);
  bool is_movable = tb_solver_body_is_dynamic(body), is_fast = !tb_within(body->spin, 0.6 / solve->seconds);
  return (is_movable ? TB_MOVABLE : 0) |
         (is_locked || is_fast || (is_movable && inverse.x == 0) ? NEEDS_ROWS : 0);
}

typedef struct Tick {
  TbKernel *kernel;
  const TbSolve *solve;
} Tick;

static void find_roles(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  for (int i = first; i < end; i++)
    tick->kernel->roles.items[i] = role_of(tick->solve, tick->solve->bodies[i]);
}

// A joint that is left to the rows gets no run.
static void list_joints(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  const uint8_t *roles = tick->kernel->roles.items;
  for (int i = first; i < end; i++) {
    if (i + 16 < end) __builtin_prefetch(tick->solve->joints[i + 16]->bodies);
    const TbConstraint *joint = tick->solve->joints[i];
    bool is_wide =
        joint->is_plain_pivot && !((roles[joint->bodies[0]] | roles[joint->bodies[1]]) & NEEDS_ROWS);
    tick->kernel->items.items[i] =
        (TbColorItem){{joint->bodies[0], joint->bodies[1]}, is_wide ? joint->has_limits : TB_NONE};
  }
}

static void share_joints(Tick *tick) {
  TbKernel *kernel = tick->kernel;
  const TbSolve *solve = tick->solve;
  tb_array_resize(&kernel->items, solve->joint_count);
  tb_array_resize(&kernel->joints, solve->joint_count);
  tb_parallel_for(list_joints, tick, solve->joint_count, TB_BODY_GRAIN);
  int count = kernel->rows.joints.count = 0;
  for (int i = 0; i < solve->joint_count; i++) {
    kernel->joints.items[count] = solve->joints[i];
    kernel->items.items[count] = kernel->items.items[i];
    if (kernel->items.items[i].run == TB_NONE)
      tb_array_push(&kernel->rows.joints, solve->joints[i]);
    else
      count++;
  }
  kernel->joints.count = kernel->items.count = count;
}

// A body that touches nothing needs no solver, and keeps its double precision.
static void coast(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  double h = tick->solve->seconds / tick->solve->substeps;
  for (int i = first; i < end; i++) {
    if (tick->kernel->index_of.items[i] != TB_NONE) continue;
    TbSolverBody *body = tick->solve->bodies[i];
    TbVec3 velocities = TB_ZERO, spins = TB_ZERO;
    for (int substep = 0; substep < tick->solve->substeps; substep++) {
      tb_solver_body_accelerate(body, h);
      velocities = tb_add(velocities, body->velocity);
      spins = tb_add(spins, body->spin);
    }
    body->travel =
        tb_add_scaled(tb_scale(velocities, h), tb_solver_body_lead(body, h), -tick->solve->seconds);
    body->turn = tb_scale(spins, h);
  }
}

static void solve_tick(TbSolverScratch *scratch, const TbSolve *solve) {
  TbKernel *kernel = (TbKernel *)scratch;
  Tick tick = {kernel, solve};
  tb_array_resize(&kernel->roles, solve->body_count);
  tb_parallel_for(find_roles, &tick, solve->body_count, TB_BODY_GRAIN);
  share_joints(&tick);
  sort_into_runs(kernel, &kernel->joint_colors);
  tb_array_resize(&kernel->items, solve->contact_count);
  for (int i = 0; i < solve->contact_count; i++) {
    const TbContact *contact = &solve->contacts[i];
    kernel->items.items[i] = (TbColorItem){{contact->a, contact->b}, contact->point_count - 1};
  }
  sort_into_runs(kernel, &kernel->contact_colors);
  tb_row_solver_begin(&kernel->rows, solve);

  kernel->roles.items[0] |= TB_CONSTRAINED;
  tb_array_each (member, &kernel->rows.members) kernel->roles.items[*member] |= TB_CONSTRAINED;
  tb_array_resize(&kernel->index_of, solve->body_count);
  kernel->packed.count = 0;
  for (int i = 0; i < solve->body_count; i++) {
    kernel->index_of.items[i] = kernel->roles.items[i] & TB_CONSTRAINED ? kernel->packed.count : TB_NONE;
    if (kernel->index_of.items[i] != TB_NONE) tb_array_push(&kernel->packed, i);
  }
  if (kernel->packed.count < solve->body_count)
    tb_parallel_for(coast, &tick, solve->body_count, TB_BODY_GRAIN);
  if (kernel->packed.count > 1) kernel->solve_runs(kernel, solve);
}

const TbSolver tb_wide_solver = {create, destroy, solve_tick};
