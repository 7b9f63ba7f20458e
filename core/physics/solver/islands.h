// Islands of awake bodies, as a forest: each number leads to a lower one of its island, or to itself.
#pragma once

static inline int tb_island_of(int *islands, int index) {
  while (islands[index] != index) index = islands[index] = islands[islands[index]];
  return index;
}

static inline void tb_islands_join(int *islands, int a, int b) {
  a = tb_island_of(islands, a);
  b = tb_island_of(islands, b);
  islands[a > b ? a : b] = a > b ? b : a;
}
