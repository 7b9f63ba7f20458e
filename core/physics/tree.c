// Changing and rebuilding the tree. tree_search.c reads it.
#include "physics/tree.h"

// Past this depth, parts are halved by count, which bounds the height whatever their positions are.
enum { SPATIAL_DEPTH = 48 };

void tb_tree_release(TbTree *tree) {
  tb_pool_free(&tree->nodes);
  tb_array_free(&tree->changed);
  tb_array_free(&tree->parts);
}

static void note_change(TbTree *tree, int leaf) {
  if (!tree->nodes.items[leaf].spoilt) tb_array_push(&tree->changed, leaf);
  tree->nodes.items[leaf].spoilt = true;
}

int tb_tree_insert(TbTree *tree, TbBox box, int item) {
  int leaf = tb_pool_take(&tree->nodes);
  tree->nodes.items[leaf] = (TbTreeNode){.children = {item, TB_NONE}, .parent = TB_NONE};
  tb_tree_move(tree, leaf, box);
  return leaf;
}

void tb_tree_move(TbTree *tree, int leaf, TbBox box) {
  tree->nodes.items[leaf].box = box;
  tree->nodes.items[leaf].moved = true;
  note_change(tree, leaf);
}

void tb_tree_remove(TbTree *tree, int leaf) {
  tree->nodes.items[leaf].children[0] = TB_NONE;
  note_change(tree, leaf);
}

static void spoil_path_from(TbTree *tree, int leaf) {
  TbTreeNode *nodes = tree->nodes.items;
  for (int i = nodes[leaf].parent; i != TB_NONE && !nodes[i].spoilt; i = nodes[i].parent)
    nodes[i].spoilt = true;
}

static float distance_between(const TbBox *a, const TbBox *b) {
  float sum = 0;
  for (int i = 0; i < 3; i++) sum += fabsf(a->low[i] + a->high[i] - b->low[i] - b->high[i]);
  return sum;
}

// Opens the branches where a leaf now belongs, so that the rebuild can put it among its neighbours.
static void spoil_path_to(TbTree *tree, const TbBox *box) {
  TbTreeNode *nodes = tree->nodes.items;
  for (TbTreeNode *node = &nodes[tree->root]; node->height > 0;) {
    node->spoilt = true;
    TbTreeNode *a = &nodes[node->children[0]], *b = &nodes[node->children[1]];
    bool in_a = tb_box_overlaps(&a->box, box), in_b = tb_box_overlaps(&b->box, box);
    if (in_a == in_b) in_a = distance_between(&a->box, box) < distance_between(&b->box, box);
    node = in_a ? a : b;
  }
}

static void add_part(TbTree *tree, int index) {
  const TbBox *box = &tree->nodes.items[index].box;
  TbTreePart *part = tb_array_add(&tree->parts);
  for (int i = 0; i < 3; i++) part->center[i] = box->low[i] + box->high[i];
  part->node = index;
}

// Frees the spoilt branches, or all of them, and keeps what hung from them. Changed leaves are left out.
static void take_apart(TbTree *tree, int index, bool all) {
  const TbTreeNode *node = &tree->nodes.items[index];
  if (node->height > 0 && (node->spoilt || all)) {
    take_apart(tree, node->children[0], all);
    take_apart(tree, node->children[1], all);
    tb_pool_release(&tree->nodes, index);
  } else if (!node->spoilt) {
    add_part(tree, index);
  }
}

// Splits at the middle of the longest axis, and returns how many parts lie before it.
static int partition(TbTreePart *parts, int count) {
  float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
  for (int i = 0; i < count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      float center = parts[i].center[axis];
      low[axis] = center < low[axis] ? center : low[axis];
      high[axis] = center > high[axis] ? center : high[axis];
    }
  }
  int axis = high[1] - low[1] > high[0] - low[0];
  if (high[2] - low[2] > high[axis] - low[axis]) axis = 2;
  float middle = (low[axis] + high[axis]) / 2;
  int before = 0;
  // Swapping every time costs less than a branch that cannot be predicted.
  for (int i = 0; i < count; i++) {
    TbTreePart part = parts[i];
    parts[i] = parts[before];
    parts[before] = part;
    before += part.center[axis] < middle;
  }
  return before > 0 && before < count ? before : count / 2;
}

static int build(TbTree *tree, TbTreePart *parts, int count, int depth) {
  if (count == 1) return parts->node;
  int index = tb_pool_take(&tree->nodes);
  int before = count > 2 && depth < SPATIAL_DEPTH ? partition(parts, count) : count / 2;
  int first = build(tree, parts, before, depth + 1),
      second = build(tree, parts + before, count - before, depth + 1);
  TbTreeNode *node = &tree->nodes.items[index], *a = &tree->nodes.items[first],
             *b = &tree->nodes.items[second];
  *node = (TbTreeNode){.children = {first, second},
                       .height = (uint8_t)(1 + (a->height > b->height ? a->height : b->height)),
                       .moved = a->moved || b->moved};
  for (int i = 0; i < 3; i++) {
    node->box.low[i] = a->box.low[i] < b->box.low[i] ? a->box.low[i] : b->box.low[i];
    node->box.high[i] = a->box.high[i] > b->box.high[i] ? a->box.high[i] : b->box.high[i];
  }
  a->parent = b->parent = index;
  return index;
}

static void rebuild(TbTree *tree, bool all) {
  tree->parts.count = 0;
  if (tree->root != TB_NONE) take_apart(tree, tree->root, all);
  tb_array_each (leaf, &tree->changed) {
    tree->nodes.items[*leaf].spoilt = false;
    if (tree->nodes.items[*leaf].children[0] == TB_NONE)
      tb_pool_release(&tree->nodes, *leaf);
    else
      add_part(tree, *leaf);
  }
  tree->changed.count = 0;
  tree->root = tree->parts.count ? build(tree, tree->parts.items, tree->parts.count, 0) : TB_NONE;
  if (tree->root != TB_NONE) tree->nodes.items[tree->root].parent = TB_NONE;
}

void tb_tree_settle(TbTree *tree) {
  if (tree->changed.count == 0) return;
  // With a quarter of the leaves changed, little would be left to keep.
  bool all = 8 * tree->changed.count > tb_pool_size(&tree->nodes);
  if (!all && tree->root != TB_NONE) {
    tb_array_each (leaf, &tree->changed) {
      spoil_path_from(tree, *leaf);
      spoil_path_to(tree, &tree->nodes.items[*leaf].box);
    }
  }
  rebuild(tree, all);
  if (tree->root != TB_NONE && tree->nodes.items[tree->root].height >= TB_TREE_MAX_HEIGHT)
    rebuild(tree, true);
}
