// Searching the tree for pairs, overlaps and what lies along a line.
#include "physics/tree.h"

typedef struct PairSearch {
  const TbTreeNode *nodes_a, *nodes_b;
  TbPairVisitor *visit;
  void *context;
} PairSearch;

static inline bool may_pair(const TbTreeNode *a, const TbTreeNode *b) {
  return (a->moved | b->moved) & tb_box_overlaps(&a->box, &b->box);
}

static void pair_across(const PairSearch *search, const TbTreeNode *a, const TbTreeNode *b) {
  if (a->height == 0 && b->height == 0) {
    search->visit(search->context, a->children[0], b->children[0]);
    return;
  }
  bool open_a = b->height == 0 || (a->height > 0 && tb_box_girth(&a->box) > tb_box_girth(&b->box));
  for (int i = 0; i < 2; i++) {
    const TbTreeNode *next_a = open_a ? &search->nodes_a[a->children[i]] : a;
    const TbTreeNode *next_b = open_a ? b : &search->nodes_b[b->children[i]];
    if (may_pair(next_a, next_b)) pair_across(search, next_a, next_b);
  }
}

static void pair_within(const PairSearch *search, const TbTreeNode *node) {
  if (node->height == 0 || !node->moved) return;
  const TbTreeNode *a = &search->nodes_a[node->children[0]], *b = &search->nodes_a[node->children[1]];
  pair_within(search, a);
  pair_within(search, b);
  if (may_pair(a, b)) pair_across(search, a, b);
}

void tb_tree_find_pairs(TbTree *tree, TbTree *other, TbPairVisitor *visit, void *context) {
  tb_tree_settle(tree);
  tb_tree_settle(other);
  if (tree->root == TB_NONE || other->root == TB_NONE) return;
  PairSearch search = {tree->nodes.items, other->nodes.items, visit, context};
  const TbTreeNode *a = &tree->nodes.items[tree->root], *b = &other->nodes.items[other->root];
  if (tree == other)
    pair_within(&search, a);
  else if (may_pair(a, b))
    pair_across(&search, a, b);
}

static void forget_moves(TbTreeNode *nodes, int index) {
  TbTreeNode *node = &nodes[index];
  if (!node->moved) return;
  node->moved = false;
  for (int i = 0; i < 2 && node->height > 0; i++) forget_moves(nodes, node->children[i]);
}

void tb_tree_forget_moves(TbTree *tree) {
  tb_tree_settle(tree);
  if (tree->root != TB_NONE) forget_moves(tree->nodes.items, tree->root);
}

static void find_overlaps(const TbTreeNode *nodes, int index, const TbBox *box, TbInts *items) {
  const TbTreeNode *node = &nodes[index];
  if (!tb_box_overlaps(&node->box, box)) return;
  if (node->height == 0) tb_array_push(items, node->children[0]);
  for (int i = 0; i < 2 && node->height > 0; i++) find_overlaps(nodes, node->children[i], box, items);
}

void tb_tree_find_overlaps(TbTree *tree, TbBox box, TbInts *items) {
  tb_tree_settle(tree);
  if (tree->root != TB_NONE) find_overlaps(tree->nodes.items, tree->root, &box, items);
}

// Where a line meets one of a box's two faces across an axis.
typedef struct Crossing {
  size_t face; // its offset in a TbBox
  double from;
} Crossing;

// A sweep as the slab test wants it. Knowing which face comes first keeps the test free of branches.
typedef struct Line {
  Crossing in[3], out[3];
  double slowness[3];
} Line;

static inline double gap_to(const TbBox *box, Crossing crossing) {
  return *(const float *)((const char *)box + crossing.face) - crossing.from;
}

// How far along the line the box begins, or infinity if the line misses it.
static inline double entry_distance(const Line *line, const TbBox *box) {
  double enter = 0, leave = INFINITY;
  for (int i = 0; i < 3; i++) {
    enter = tb_max(enter, gap_to(box, line->in[i]) * line->slowness[i]);
    leave = tb_min(leave, gap_to(box, line->out[i]) * line->slowness[i]);
  }
  return enter <= leave ? enter : INFINITY;
}

static Line line_of(const TbSweep *sweep) {
  Line line;
  for (int i = 0; i < 3; i++) {
    // A hair of thickness lets a line that lies in a face of a box, as all do in 2D, count as inside it.
    double origin = tb_component(sweep->origin, i), step = tb_component(sweep->direction, i);
    double half_size = tb_component(sweep->half_size, i) + 1e-9;
    Crossing low = {offsetof(TbBox, low) + i * sizeof(float), origin + half_size};
    Crossing high = {offsetof(TbBox, high) + i * sizeof(float), origin - half_size};
    line.slowness[i] = fabs(step) > 1e-100 ? 1 / step : 1e100;
    line.in[i] = line.slowness[i] > 0 ? low : high;
    line.out[i] = line.slowness[i] > 0 ? high : low;
  }
  return line;
}

void tb_tree_sweep(TbTree *tree, const TbSweep *sweep, TbItemVisitor *visit, void *context) {
  tb_tree_settle(tree);
  if (tree->root == TB_NONE) return;
  const TbTreeNode *nodes = tree->nodes.items;
  Line line = line_of(sweep);
  struct Waiting {
    const TbTreeNode *node;
    double distance;
  } stack[TB_TREE_MAX_HEIGHT + 2];
  stack[0] = (struct Waiting){&nodes[tree->root], entry_distance(&line, &nodes[tree->root].box)};
  for (int count = 1; count > 0;) {
    struct Waiting next = stack[--count];
    while (next.distance <= sweep->length && next.node->height > 0) {
      const TbTreeNode *a = &nodes[next.node->children[0]], *b = &nodes[next.node->children[1]];
      double to_a = entry_distance(&line, &a->box), to_b = entry_distance(&line, &b->box);
      stack[count] = (struct Waiting){to_a < to_b ? b : a, tb_max(to_a, to_b)};
      count += stack[count].distance <= sweep->length;
      next = (struct Waiting){to_a < to_b ? a : b, tb_min(to_a, to_b)};
    }
    if (next.distance <= sweep->length) visit(context, next.node->children[0]);
  }
}
