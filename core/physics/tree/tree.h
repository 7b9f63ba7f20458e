// A tree of bounding boxes, with four children to a branch so that a search tests them all at once.
//
// Changes are only noted, and the next search deals with them. Small moves refit the branches above them. New
// items, jumps, and moves that have left the branches loose have those rebuilt from the top down. So a search
// costs in proportion to what changed, in whatever order it was added.
#pragma once

#include "base/maths/float4.h"
#include "base/maths/maths.h"
#include "base/pools.h"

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

static inline float tb_box_half_perimeter(const TbBox *box) {
  return (box->high[0] - box->low[0]) + (box->high[1] - box->low[1]) + (box->high[2] - box->low[2]);
}

// A child is the number of a branch, or the complement (~) of an item. A place is a branch's number times
// four, plus the lane. A lane with no child has a box that is inside out, which nothing overlaps.
typedef struct TbBranch {
  TbFloat4 low[3], high[3];
  int children[4];
  int place;
  float built_size;
  uint8_t used;   // lanes, a bit each
  uint8_t moved;  // lanes with an item that has changed since tb_tree_forget_moves
  uint8_t unfit;  // lanes whose box is out of date
  uint8_t height; // 1 above items
  bool is_spoilt; // to be rebuilt
} TbBranch;

typedef struct TbLeaf {
  TbBox box;
  int place; // or TB_NONE
  bool is_present, is_changed;
  bool is_stray; // it no longer belongs in its place
} TbLeaf;

// A child that is waiting for a place.
typedef struct TbTreePart {
  float key[4]; // twice its centre, and its size
  int child;
  bool moved;
} TbTreePart;

typedef struct TbTree {
  TB_SLOTS(TbBranch) branches;
  int root;
  int size;                   // items
  int move_count;             // since tb_tree_forget_moves
  TB_POOLED(TbLeaf) leaves;   // by item
  TbPooledInts changed;       // items
  TB_ARRAY(TbTreePart) parts; // only during a rebuild
  TbPools *pools;             // or NULL for the C heap
} TbTree;

#define TB_EMPTY_TREE ((TbTree){.root = TB_NONE})
#define TB_POOLED_TREE(its_pools) ((TbTree){.root = TB_NONE, .pools = (its_pools)})

static inline TbBox tb_branch_box(const TbBranch *branch, unsigned lane) {
  return (TbBox){{branch->low[0][lane], branch->low[1][lane], branch->low[2][lane]},
                 {branch->high[0][lane], branch->high[1][lane], branch->high[2][lane]}};
}

// The lanes whose boxes overlap `box`.
static inline unsigned tb_branch_overlaps(const TbBranch *branch, const TbBox *box) {
  TbMask4 overlaps = ~(TbMask4){0};
  for (int i = 0; i < 3; i++) overlaps &= (branch->low[i] <= box->high[i]) & (branch->high[i] >= box->low[i]);
  return tb_float4_bits(overlaps);
}

void tb_tree_release(TbTree *tree);
// Adds or moves an item, which is an index into some array of the caller's.
void tb_tree_put(TbTree *tree, int item, TbBox box);
// Does nothing if it is not there.
void tb_tree_remove(TbTree *tree, int item);
// Brings the branches up to date. The searches call it themselves, and after it several threads may search.
void tb_tree_settle(TbTree *tree);

// No branch is higher than this, which bounds a search's stack.
enum { TB_TREE_MAX_HEIGHT = 64 };

// Each pair of overlapping leaves of which one has moved, once: within a tree, or one from each of two.
// If many have moved in `tree`, threads share the search, and `worker` is as in tb_parallel_for. A worker's
// part ends soon after the visitor returns false.
typedef bool TbPairVisitor(void *context, int item_a, int item_b, int worker);
void tb_tree_find_pairs(TbTree *tree, TbTree *other, TbPairVisitor *visit, void *context);
void tb_tree_forget_moves(TbTree *tree);

typedef void TbItemVisitor(void *context, int item);
// Visits the items whose boxes overlap `box`, or appends them to a list.
void tb_tree_visit_overlaps(TbTree *tree, TbBox box, TbItemVisitor *visit, void *context);
void tb_tree_find_overlaps(TbTree *tree, TbBox box, TbInts *items);
// The same for the boxes that come within `radius` of a point, and perhaps a hair more.
void tb_tree_find_within(TbTree *tree, TbVec3 center, double radius, TbInts *items);

// A box that travels along a line. A ray has no half size.
typedef struct TbSweep {
  TbVec3 origin, direction, half_size;
  double length; // the visitor may shorten it, to skip what lies beyond
} TbSweep;

// Visits the items whose boxes the sweep crosses, near ones first as a rule.
void tb_tree_sweep(TbTree *tree, const TbSweep *sweep, TbItemVisitor *visit, void *context);
