// A tree of bounding boxes. Changes only mark the branches that they spoil, and the next search rebuilds
// those from the top down. So a search costs in proportion to what changed, in whatever order it was added.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

typedef struct TbBox {
  float low[3], high[3];
} TbBox;

// Rounds outward.
static inline TbBox tb_box_from(TbBounds b) {
  const double ulp = 0x1p-23;
  TbVec3 low = tb_add_scaled(b.low, tb_abs(b.low), -ulp), high = tb_add_scaled(b.high, tb_abs(b.high), ulp);
  return (TbBox){{(float)low.x, (float)low.y, (float)low.z}, {(float)high.x, (float)high.y, (float)high.z}};
}

static inline bool tb_box_overlaps(const TbBox *a, const TbBox *b) {
  bool overlaps = true;
  for (int i = 0; i < 3; i++) overlaps &= (a->low[i] <= b->high[i]) & (b->low[i] <= a->high[i]);
  return overlaps;
}

static inline bool tb_box_contains(const TbBox *outer, const TbBox *inner) {
  bool contains = true;
  for (int i = 0; i < 3; i++)
    contains &= (outer->low[i] <= inner->low[i]) & (inner->high[i] <= outer->high[i]);
  return contains;
}

static inline float tb_box_girth(const TbBox *box) {
  return (box->high[0] - box->low[0]) + (box->high[1] - box->low[1]) + (box->high[2] - box->low[2]);
}

typedef struct TbTreeNode {
  TbBox box;
  int children[2]; // a leaf keeps its item in the first, or TB_NONE once it is removed
  int parent;
  uint8_t height; // 0 for a leaf
  bool spoilt;    // a branch to rebuild, or a leaf that is listed as changed
  bool moved;     // it or a leaf below it has changed since tb_tree_forget_moves
} TbTreeNode;

typedef struct TbTreePart {
  float center[3];
  int node;
} TbTreePart;

typedef struct TbTree {
  TB_POOL(TbTreeNode) nodes;
  int root;
  TbInts changed; // leaves
  TB_ARRAY(TbTreePart) parts;
} TbTree;

#define TB_EMPTY_TREE ((TbTree){.root = TB_NONE})

void tb_tree_release(TbTree *tree);
// Returns the leaf, which keeps its number until it is removed.
int tb_tree_insert(TbTree *tree, TbBox box, int item);
void tb_tree_move(TbTree *tree, int leaf, TbBox box);
void tb_tree_remove(TbTree *tree, int leaf);
// Rebuilds what changes have spoilt. The searches call it themselves.
void tb_tree_settle(TbTree *tree);

// No branch is deeper than this, so a search's stack needs no more.
enum { TB_TREE_MAX_HEIGHT = 96 };

// Each pair of overlapping leaves of which one has moved, once: within a tree, or one from each of two.
typedef void TbPairVisitor(void *context, int item_a, int item_b);
void tb_tree_find_pairs(TbTree *tree, TbTree *other, TbPairVisitor *visit, void *context);
void tb_tree_forget_moves(TbTree *tree);

// Appends the items whose boxes overlap `box`.
void tb_tree_find_overlaps(TbTree *tree, TbBox box, TbInts *items);

// A box that travels along a line. A ray has no half size.
typedef struct TbSweep {
  TbVec3 origin, direction, half_size;
  double length; // the visitor may shorten it, to skip what lies beyond
} TbSweep;

// Visits the items whose boxes the sweep crosses, near ones first as a rule.
typedef void TbItemVisitor(void *context, int item);
void tb_tree_sweep(TbTree *tree, const TbSweep *sweep, TbItemVisitor *visit, void *context);
