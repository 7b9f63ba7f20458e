// The tree against brute force, through random inserts, moves and removals.
#include "check.h"

#include "base/workers.h"
#include "physics/tree/tree.h"

enum { ITEMS = 300 };

static TbTree tree;
static struct {
  TbBox box;
  bool present, moved;
} items[ITEMS];
static int visits[ITEMS][ITEMS];

static void change_some(int count) {
  for (; count > 0; count--) {
    int i = (int)uniform(0, ITEMS);
    TbVec3 center = random_point(3, 10);
    items[i].box = tb_box_from(tb_bounds_around(center, tb_abs(random_point(3, i % 50 ? 1.5 : 9))));
    items[i].moved = true;
    items[i].present = uniform(0, 1) < 0.75;
    if (items[i].present)
      tb_tree_put(&tree, i, items[i].box);
    else
      tb_tree_remove(&tree, i);
  }
}

// Moves that are small enough to refit the tree, until they have left it loose.
static void nudge_some(int count) {
  for (; count > 0; count--) {
    int i = (int)uniform(0, ITEMS), axis = (int)uniform(0, 3);
    if (!items[i].present) continue;
    TbBox *box = &items[i].box;
    float step = (float)uniform(-1, 1) * (box->high[axis] - box->low[axis]);
    box->low[axis] += step;
    box->high[axis] += step;
    items[i].moved = true;
    tb_tree_put(&tree, i, *box);
  }
}

static bool count_pair(void *context, int a, int b, int worker) {
  (void)context, (void)worker;
  visits[a < b ? a : b][a < b ? b : a]++;
  return true;
}

static void count_item(void *context, int item) { ((int *)context)[item]++; }

static void check_pairs(void) {
  memset(visits, 0, sizeof visits);
  tb_tree_find_pairs(&tree, &tree, count_pair, NULL);
  tb_tree_forget_moves(&tree);
  for (int a = 0; a < ITEMS; a++) {
    for (int b = a + 1; b < ITEMS; b++) {
      bool present = items[a].present && items[b].present;
      assert_int_equal(visits[a][b], present && (items[a].moved || items[b].moved) &&
                                         tb_box_overlaps(&items[a].box, &items[b].box));
    }
    items[a].moved = false;
  }
}

static void check_overlaps_and_sweeps(void) {
  TbVec3 start = random_point(3, 10);
  TbSweep sweep = {start, tb_axis((int)uniform(0, 3)), tb_splat(uniform(0, 2)), 8};
  TbBox covered =
      tb_box_from(tb_bounds_sweep(tb_bounds_around(start, sweep.half_size), tb_scale(sweep.direction, 8)));
  int swept[ITEMS] = {0}, overlapped[ITEMS] = {0};
  TbInts found = {0};
  tb_tree_sweep(&tree, &sweep, count_item, swept);
  tb_tree_find_overlaps(&tree, covered, &found);
  tb_array_each (item, &found) overlapped[*item]++;
  tb_array_free(&found);
  for (int i = 0; i < ITEMS; i++) {
    bool expected = items[i].present && tb_box_overlaps(&items[i].box, &covered);
    assert_int_equal(overlapped[i], expected);
    assert_int_equal(swept[i], expected);
  }
}

TEST(agrees_with_brute_force) {
  tree = TB_EMPTY_TREE;
  for (int round = 0; round < 300; round++) {
    change_some(round % 10 == 9 ? 200 : 5);
    check_overlaps_and_sweeps();
    change_some(3);
    nudge_some(20);
    check_pairs();
    for (int i = 0; round % 30 == 29 && i < 40; i++) {
      nudge_some(round % 60 == 29 ? 10 : 600);
      check_overlaps_and_sweeps();
      check_pairs();
    }
  }
  tb_tree_release(&tree);
}

enum { CROWD = 3000 };

// Each worker sums a hash of the pairs that it is given.
static bool sum_pair(void *context, int a, int b, int worker) {
  ((uint64_t *)context)[worker] += tb_hash_scramble((uint64_t)(a < b ? a * CROWD + b : b * CROWD + a));
  return true;
}

TEST(finds_each_pair_once_when_the_search_is_shared) {
  static TbBox boxes[CROWD];
  TbTree trees[2] = {TB_EMPTY_TREE, TB_EMPTY_TREE};
  uint64_t sums[TB_MAX_WORKERS] = {0}, found = 0, expected = 0;
  for (int a = 0; a < CROWD; a++) {
    boxes[a] = tb_box_from(tb_bounds_around(random_point(3, 15), tb_abs(random_point(3, a % 200 ? 1.5 : 9))));
    tb_tree_put(&trees[a % 2], a, boxes[a]);
    for (int b = 0; b < a; b++)
      if ((a % 2 == 0 || b % 2 == 0) && tb_box_overlaps(&boxes[a], &boxes[b])) sum_pair(&expected, a, b, 0);
  }
  for (int i = 0; i < 2; i++) tb_tree_find_pairs(&trees[0], &trees[i], sum_pair, sums);
  for (int i = 0; i < TB_MAX_WORKERS; i++) found += sums[i];
  assert_true(expected != 0);
  assert_int_equal(found, expected);
  for (int i = 0; i < 2; i++) tb_tree_release(&trees[i]);
}

TEST(stays_shallow_when_filled_in_order_or_on_one_spot) {
  for (int spacing = 0; spacing < 2; spacing++) {
    tree = TB_EMPTY_TREE;
    for (int i = 0; i < 10000; i++) {
      tb_tree_put(&tree, i, tb_box_from(tb_bounds_around(tb_vec3(i * spacing, 0, 0), tb_splat(0.5))));
      tb_tree_settle(&tree);
    }
    assert_in_range(tree.branches.items[tree.root].height, 7, spacing ? 21 : TB_TREE_MAX_HEIGHT - 1);
    tb_tree_release(&tree);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force),
                                     cmocka_unit_test(finds_each_pair_once_when_the_search_is_shared),
                                     cmocka_unit_test(stays_shallow_when_filled_in_order_or_on_one_spot)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
