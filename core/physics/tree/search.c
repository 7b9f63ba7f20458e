// Searching the tree for pairs, overlaps and what lies along a line.
#include "physics/tree/tree.h"

#include "base/workers.h"

enum { STACK_SIZE = 3 * TB_TREE_MAX_HEIGHT + 1 };

// Threads are worth it from this many moves on. Each gets whole errands, which lie this far below the roots.
enum { MANY_MOVES = 400, ERRAND_DEPTH = 3 };

// Two branches to search against each other, or one to search within.
typedef struct Errand {
  const TbBranch *a, *b;
} Errand;

typedef TB_ARRAY(Errand) Errands;

typedef struct PairSearch {
  const TbBranch *branches[2];
  TbPairVisitor *visit;
  void *context;
  Errands *errands; // or NULL to search all the way down
  int worker;
  bool is_over;
} PairSearch;

// An item, against a branch on the other side of the search.
typedef struct Probe {
  TbBox box;
  int item;
  bool moved;
  const TbBranch *branches;
} Probe;

static inline unsigned may_pair(const TbBox *box, bool moved, const TbBranch *branch) {
  return tb_branch_overlaps(branch, box) & (moved ? branch->used : branch->moved);
}

static void pair_item(PairSearch *search, const Probe *probe, int index) {
  const TbBranch *branch = &probe->branches[index];
  tb_each_lane (lane, may_pair(&probe->box, probe->moved, branch)) {
    int child = branch->children[lane];
    if (child < 0)
      search->is_over |= !search->visit(search->context, probe->item, ~child, search->worker);
    else
      pair_item(search, probe, child);
  }
}

static inline Probe probe_in(const TbBranch *branch, unsigned lane, const TbBranch *others) {
  return (Probe){tb_branch_box(branch, lane), ~branch->children[lane], branch->moved >> lane & 1, others};
}

// `wanted` has a bit for each lane of b against each lane of a, whose four bits come together.
static void pair_across(PairSearch *search, const TbBranch *a, const TbBranch *b, unsigned wanted,
                        int depth) {
  if (search->is_over) return;
  if (depth == ERRAND_DEPTH && search->errands) {
    tb_array_push(search->errands, (Errand){a, b});
    return;
  }
  unsigned found = 0;
  for (unsigned lane = 0; lane < 4; lane++) {
    TbBox box = tb_branch_box(a, lane);
    found |= may_pair(&box, a->moved >> lane & 1, b) << 4 * lane;
  }
  tb_each_lane (both, found & wanted) {
    int first = a->children[both / 4], second = b->children[both % 4];
    if (first < 0 && second < 0) {
      search->is_over |= !search->visit(search->context, ~first, ~second, search->worker);
    } else if (first >= 0 && second >= 0) {
      pair_across(search, &search->branches[0][first], &search->branches[1][second], ~0U, depth + 1);
    } else {
      Probe probe =
          first < 0 ? probe_in(a, both / 4, search->branches[1]) : probe_in(b, both % 4, search->branches[0]);
      pair_item(search, &probe, first < 0 ? second : first);
    }
  }
}

static void pair_within(PairSearch *search, const TbBranch *branch, int depth) {
  const unsigned each_with_those_after = 0x08CE;
  tb_each_lane (lane, depth == ERRAND_DEPTH && search->errands ? 0 : branch->moved)
    if (branch->children[lane] >= 0)
      pair_within(search, &search->branches[0][branch->children[lane]], depth + 1);
  pair_across(search, branch, branch, each_with_those_after, depth);
}

static void run_errand(PairSearch *search, Errand errand) {
  if (errand.a == errand.b)
    pair_within(search, errand.a, 0);
  else
    pair_across(search, errand.a, errand.b, ~0U, 0);
}

static void run_errands(void *context, int first, int end, int worker) {
  const PairSearch *whole = context;
  PairSearch part = *whole;
  part.errands = NULL;
  part.worker = worker;
  for (int i = first; i < end; i++) run_errand(&part, whole->errands->items[i]);
}

void tb_tree_find_pairs(TbTree *tree, TbTree *other, TbPairVisitor *visit, void *context) {
  tb_tree_settle(tree);
  tb_tree_settle(other);
  if (tree->root == TB_NONE || other->root == TB_NONE) return;
  Errands errands = {0};
  PairSearch search = {.branches = {tree->branches.items, other->branches.items},
                       .visit = visit,
                       .context = context,
                       .errands = tree->move_count >= MANY_MOVES ? &errands : NULL};
  run_errand(&search, (Errand){&tree->branches.items[tree->root], &other->branches.items[other->root]});
  tb_parallel_for(run_errands, &search, errands.count, 32);
  tb_array_free(&errands);
}

static void forget_moves(TbBranch *branches, int index) {
  TbBranch *branch = &branches[index];
  tb_each_lane (lane, branch->height > 1 ? branch->moved : 0)
    if (branch->children[lane] >= 0) forget_moves(branches, branch->children[lane]);
  branch->moved = 0;
}

void tb_tree_forget_moves(TbTree *tree) {
  tb_tree_settle(tree);
  tree->move_count = 0;
  if (tree->root != TB_NONE) forget_moves(tree->branches.items, tree->root);
}

void tb_tree_visit_overlaps(TbTree *tree, TbBox box, TbItemVisitor *visit, void *context) {
  tb_tree_settle(tree);
  int stack[STACK_SIZE];
  stack[0] = tree->root;
  for (int count = tree->root != TB_NONE; count > 0;) {
    const TbBranch *branch = &tree->branches.items[stack[--count]];
    tb_each_lane (lane, tb_branch_overlaps(branch, &box) & branch->used) {
      int child = branch->children[lane];
      if (child < 0)
        visit(context, ~child);
      else
        stack[count++] = child;
    }
  }
}

static void append(void *items, int item) { tb_array_push((TbInts *)items, item); }

void tb_tree_find_overlaps(TbTree *tree, TbBox box, TbInts *items) {
  tb_tree_visit_overlaps(tree, box, append, items);
}

static void find_within(const TbTree *tree, int index, const TbBox *center, float radius_squared,
                        TbInts *items) {
  const TbBranch *branch = &tree->branches.items[index];
  TbFloat4 squared = {0};
  for (int i = 0; i < 3; i++) {
    TbFloat4 gap = tb_float4_max(branch->low[i] - center->high[i], center->low[i] - branch->high[i]);
    gap = tb_float4_max(gap, tb_float4_splat(0));
    squared += gap * gap;
  }
  tb_each_lane (lane, tb_float4_bits(squared <= radius_squared) & branch->used) {
    int child = branch->children[lane];
    if (child < 0)
      tb_array_push(items, ~child);
    else
      find_within(tree, child, center, radius_squared, items);
  }
}

void tb_tree_find_within(TbTree *tree, TbVec3 center, double radius, TbInts *items) {
  const double rounding = 1e-5;
  tb_tree_settle(tree);
  TbBox point = tb_box_from((TbBounds){center, center});
  if (tree->root != TB_NONE)
    find_within(tree, tree->root, &point, (float)(radius * radius * (1 + rounding)), items);
}

// Where a line meets one of a box's two faces across an axis.
typedef struct Crossing {
  TbFloat4 from, slowness;
  size_t face; // its offset in a TbBranch
} Crossing;

// A sweep as the slab test wants it. Knowing which face comes first keeps the test free of branches.
typedef struct Line {
  Crossing in[3], out[3];
} Line;

static inline TbFloat4 distances_to(const TbBranch *branch, const Crossing *crossing) {
  return (*(const TbFloat4 *)((const char *)branch + crossing->face) - crossing->from) * crossing->slowness;
}

// Single precision may find a box that the line only just misses, but never loses one.
static inline Line line_of(const TbSweep *sweep) {
  const double rounding = 1e-6;
  // A hair of thickness lets a line that lies in a face of a box, as all do in 2D, count as inside it.
  TbBox start = tb_box_from(tb_bounds_grow(tb_bounds_around(sweep->origin, sweep->half_size), 1e-9));
  Line line;
  for (int i = 0; i < 3; i++) {
    double step = tb_component(sweep->direction, i), slowness = fabs(step) > 1e-30 ? 1 / step : 1e30;
    size_t faces[2] = {offsetof(TbBranch, low) + i * sizeof(TbFloat4),
                       offsetof(TbBranch, high) + i * sizeof(TbFloat4)};
    float from[2] = {start.high[i], start.low[i]};
    bool back = slowness < 0;
    line.in[i] = (Crossing){tb_float4_splat(from[back]), tb_float4_splat((float)(slowness * (1 - rounding))),
                            faces[back]};
    line.out[i] = (Crossing){tb_float4_splat(from[!back]),
                             tb_float4_splat((float)(slowness * (1 + rounding))), faces[!back]};
  }
  return line;
}

typedef struct Waiting {
  int child;
  float distance;
} Waiting;

// Stacks the children that the line enters within `length`, with the nearest on top, and returns the new top.
static inline Waiting *stack_crossed(const TbTree *tree, const TbBranch *branch, const Line *line,
                                     float length, Waiting *top) {
  TbFloat4 enter = tb_float4_splat(0), leave = tb_float4_splat(length);
  for (int i = 0; i < 3; i++) {
    enter = tb_float4_max(enter, distances_to(branch, &line->in[i]));
    leave = tb_float4_min(leave, distances_to(branch, &line->out[i]));
  }
  const Waiting *bottom = top;
  tb_each_lane (lane, tb_float4_bits(enter <= leave)) {
    int child = branch->children[lane];
    tb_prefetch(&tree->branches.items[child < 0 ? 0 : child], sizeof(TbBranch));
    Waiting *place = top++;
    for (; place > bottom && place[-1].distance < enter[lane]; place--) *place = place[-1];
    *place = (Waiting){child, enter[lane]};
  }
  return top;
}

void tb_tree_sweep(TbTree *tree, const TbSweep *sweep, TbItemVisitor *visit, void *context) {
  tb_tree_settle(tree);
  if (tree->root == TB_NONE) return;
  Line line = line_of(sweep);
  Waiting stack[STACK_SIZE];
  stack[0] = (Waiting){tree->root, 0};
  for (Waiting *top = stack + 1; top > stack;) {
    Waiting next = *--top;
    if (next.distance > sweep->length) continue;
    if (next.child < 0)
      visit(context, ~next.child);
    else
      top = stack_crossed(tree, &tree->branches.items[next.child], &line, (float)sweep->length, top);
  }
}
