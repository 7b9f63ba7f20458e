// Changing, refitting and rebuilding the tree. tree_search.c reads it.
#include "physics/tree/tree.h"

#include <string.h>

// Past this depth, parts are halved by count, which bounds the height whatever their positions are.
enum { SPATIAL_DEPTH = 32 };
// Branches are rebuilt once refitting has made them this many times as large, on average.
#define LOOSE 1.3F

void tb_tree_release(TbTree *tree) {
  tb_slots_free(tree->pools, &tree->branches);
  tb_pooled_free(tree->pools, &tree->leaves);
  tb_pooled_free(tree->pools, &tree->changed);
}

static void note_change(TbTree *tree, int item, bool is_present, bool strays) {
  TbLeaf *leaf = &tree->leaves.items[item];
  if (!leaf->is_changed) tb_pooled_push(tree->pools, &tree->changed, item);
  leaf->is_changed = true;
  tree->size += is_present - leaf->is_present;
  leaf->is_present = is_present;
  leaf->is_stray |= strays;
}

void tb_tree_put(TbTree *tree, int item, TbBox box) {
  while (tree->leaves.count <= item) tb_pooled_push(tree->pools, &tree->leaves, (TbLeaf){.place = TB_NONE});
  TbLeaf *leaf = &tree->leaves.items[item];
  note_change(tree, item, true, !leaf->is_present || !tb_box_overlaps(&leaf->box, &box));
  leaf->box = box;
  tree->move_count += tree->move_count < tree->size;
}

void tb_tree_remove(TbTree *tree, int item) {
  if (item < tree->leaves.count && tree->leaves.items[item].is_present) note_change(tree, item, false, true);
}

static inline TbBox box_around(const TbBranch *branch) {
  TbBox box;
  for (int i = 0; i < 3; i++) {
    box.low[i] = tb_float4_least(branch->low[i]);
    box.high[i] = tb_float4_most(branch->high[i]);
  }
  return box;
}

static inline void set_box(TbBranch *branch, unsigned lane, TbBox box) {
  for (int i = 0; i < 3; i++) {
    branch->low[i][lane] = box.low[i];
    branch->high[i][lane] = box.high[i];
  }
}

// Gives the leaf's lane its new box, and marks the lanes above that.
static void shift(TbTree *tree, const TbLeaf *leaf) {
  TbBranch *branches = tree->branches.items, *branch = &branches[leaf->place / 4];
  set_box(branch, leaf->place & 3, leaf->box);
  branch->moved |= 1 << (leaf->place & 3);
  for (int place = branch->place; place != TB_NONE; place = branch->place) {
    branch = &branches[place / 4];
    if (branch->unfit >> (place & 3) & 1) break;
    branch->unfit |= 1 << (place & 3);
  }
}

// Adds to `slack` how far past LOOSE each branch has grown, which is negative while it is still tight.
static TbBox refit(TbBranch *branches, int index, float *slack) {
  TbBranch *branch = &branches[index];
  tb_each_lane (lane, branch->unfit) set_box(branch, lane, refit(branches, branch->children[lane], slack));
  branch->moved |= branch->unfit;
  branch->unfit = 0;
  TbBox box = box_around(branch);
  *slack += tb_box_half_perimeter(&box) / (branch->built_size + 1e-6F) - LOOSE;
  return box;
}

// Leaves only the strays in the list of changes.
static void refit_moves(TbTree *tree) {
  TbLeaf *leaves = tree->leaves.items;
  int shifted = 0, kept = 0;
  tb_array_each (item, &tree->changed) {
    if (leaves[*item].is_stray) continue;
    shift(tree, &leaves[*item]);
    shifted++;
  }
  float slack = 0;
  if (shifted > 0) refit(tree->branches.items, tree->root, &slack);
  tb_array_each (item, &tree->changed) {
    leaves[*item].is_changed = false;
    leaves[*item].is_stray |= slack > 0;
    if (leaves[*item].is_stray) tree->changed.items[kept++] = *item;
  }
  tree->changed.count = kept;
}

static void spoil_path_from(TbTree *tree, int place) {
  TbBranch *branches = tree->branches.items;
  for (; place != TB_NONE && !branches[place / 4].is_spoilt; place = branches[place / 4].place)
    branches[place / 4].is_spoilt = true;
}

// Opens the branches where a box now belongs, so that the rebuild can put it among its neighbours.
static void spoil_path_to(TbTree *tree, const TbBox *box) {
  for (int child = tree->root; child >= 0;) {
    TbBranch *branch = &tree->branches.items[child];
    branch->is_spoilt = true;
    TbFloat4 distances = {0};
    for (int i = 0; i < 3; i++) {
      TbFloat4 offset = branch->low[i] + branch->high[i] - (box->low[i] + box->high[i]);
      distances += tb_float4_max(offset, -offset);
    }
    unsigned overlaps = tb_branch_overlaps(branch, box), lanes = overlaps ? overlaps : branch->used;
    unsigned nearest = (unsigned)__builtin_ctz(lanes);
    tb_each_lane (lane, lanes) nearest = distances[lane] < distances[nearest] ? lane : nearest;
    child = branch->children[nearest];
  }
}

// Its size counts as a fourth axis, so that a floor is set apart from what stands on it.
static void add_part(TbTree *tree, int child, TbBox box, bool moved) {
  tb_array_push(&tree->parts, (TbTreePart){{box.low[0] + box.high[0], box.low[1] + box.high[1],
                                            box.low[2] + box.high[2], tb_box_half_perimeter(&box)},
                                           child,
                                           moved});
}

// Without this, a tree that grows item by item would fill up with branches that are half empty.
static bool is_worth_opening(const TbBranch *branch) { return branch->is_spoilt || branch->used < 7; }

// Frees a branch and the spoilt ones below it, or all of them, and keeps what hung from them but for strays.
static void take_apart(TbTree *tree, int index, bool all) {
  const TbBranch *branch = &tree->branches.items[index];
  tb_each_lane (lane, branch->used) {
    int child = branch->children[lane];
    if (child >= 0 && (all || is_worth_opening(&tree->branches.items[child])))
      take_apart(tree, child, all);
    else if (child >= 0 || !tree->leaves.items[~child].is_stray)
      add_part(tree, child, tb_branch_box(branch, lane), branch->moved >> lane & 1);
  }
  tb_slots_release(tree->pools, &tree->branches, index);
}

// Splits at the middle of the longest axis, and returns how many parts lie before it.
static int partition(TbTreePart *parts, int count) {
  TbFloat4 low = tb_float4_splat(INFINITY), high = -low, key;
  for (int i = 0; i < count; i++) {
    memcpy(&key, parts[i].key, sizeof key);
    low = tb_float4_min(low, key);
    high = tb_float4_max(high, key);
  }
  TbFloat4 spread = high - low;
  int axis = 0, before = 0;
  for (int i = 1; i < 4; i++) axis = spread[i] > spread[axis] ? i : axis;
  float middle = (low[axis] + high[axis]) / 2;
  // Swapping every time costs less than a branch that cannot be predicted.
  for (int i = 0; i < count; i++) {
    TbTreePart part = parts[i];
    parts[i] = parts[before];
    parts[before] = part;
    before += part.key[axis] < middle;
  }
  return before > 0 && before < count ? before : count / 2;
}

typedef struct Group {
  TbTreePart *parts;
  int count;
} Group;

// Splits the largest group until there are four, or each is one part. Returns how many there are.
static int divide(Group all, int depth, Group groups[4]) {
  if (all.count <= 4) {
    for (int i = 0; i < all.count; i++) groups[i] = (Group){all.parts + i, 1};
    return all.count;
  }
  groups[0] = all;
  for (int made = 1; made < 4; made++) {
    Group *largest = groups;
    for (int i = 1; i < made; i++) largest = groups[i].count > largest->count ? &groups[i] : largest;
    int before = depth < SPATIAL_DEPTH ? partition(largest->parts, largest->count) : largest->count / 2;
    groups[made] = (Group){largest->parts + before, largest->count - before};
    largest->count = before;
  }
  return 4;
}

static void adopt(TbTree *tree, int place, int child, bool moved) {
  TbBranch *branch = &tree->branches.items[place / 4];
  unsigned lane = place & 3;
  branch->children[lane] = child;
  branch->used |= 1 << lane;
  branch->moved |= moved << lane;
  if (child < 0) {
    tree->leaves.items[~child].place = place;
    set_box(branch, lane, tree->leaves.items[~child].box);
    return;
  }
  TbBranch *below = &tree->branches.items[child];
  below->place = place;
  set_box(branch, lane, box_around(below));
  if (below->height >= branch->height) branch->height = below->height + 1;
}

static int build(TbTree *tree, Group all, int depth) {
  int index = tb_slots_take(tree->pools, &tree->branches);
  TbFloat4 far = tb_float4_splat(INFINITY);
  tree->branches.items[index] =
      (TbBranch){{far, far, far}, {-far, -far, -far}, .place = TB_NONE, .height = 1};
  Group groups[4];
  for (int lane = 0, count = divide(all, depth, groups); lane < count; lane++) {
    Group group = groups[lane];
    int child = group.count == 1 ? group.parts->child : build(tree, group, depth + 1);
    adopt(tree, 4 * index + lane, child,
          group.count == 1 ? group.parts->moved : tree->branches.items[child].moved != 0);
  }
  TbBox box = box_around(&tree->branches.items[index]);
  tree->branches.items[index].built_size = tb_box_half_perimeter(&box);
  return index;
}

static void rebuild(TbTree *tree, bool all) {
  tb_array_reserve(&tree->parts, all ? tree->size : 4 * tree->changed.count);
  if (tree->root != TB_NONE) take_apart(tree, tree->root, all);
  // With nothing left in the pool, its slots are taken in order again, and neighbours share memory.
  if (all) tree->branches.count = tree->branches.vacant.count = 0;
  tb_array_each (item, &tree->changed) {
    TbLeaf *leaf = &tree->leaves.items[*item];
    leaf->is_stray = false;
    leaf->place = TB_NONE;
    if (leaf->is_present) add_part(tree, ~*item, leaf->box, true);
  }
  tree->changed.count = 0;
  tree->root = tree->parts.count ? build(tree, (Group){tree->parts.items, tree->parts.count}, 0) : TB_NONE;
  tb_array_free(&tree->parts);
}

void tb_tree_settle(TbTree *tree) {
  if (tree->changed.count > 0) refit_moves(tree);
  if (tree->changed.count == 0) return;
  // With a stray for every other branch, little would be left to keep.
  bool all = 2 * tree->changed.count > tb_slots_size(&tree->branches);
  if (!all) {
    tb_array_each (item, &tree->changed) {
      const TbLeaf *leaf = &tree->leaves.items[*item];
      spoil_path_from(tree, leaf->place);
      if (leaf->is_present) spoil_path_to(tree, &leaf->box);
    }
  }
  rebuild(tree, all);
  if (tree->root != TB_NONE && tree->branches.items[tree->root].height >= TB_TREE_MAX_HEIGHT)
    rebuild(tree, true);
}
