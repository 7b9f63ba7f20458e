#include "player/draw3d/shading/lamp_grid.h"

#include "player/draw3d/shading/programs.h"
#include "player/gpu/target.h"

#include <string.h>

// shaders/3d/lamps.glsl knows these too. The last slice is empty, and stands for all that is farther.
enum { COLUMNS = 32, ROWS = 16, SLICES = 32, CELLS = COLUMNS * ROWS * SLICES, ENTRIES_ACROSS = 1024 };

// One row of the lamps' texture.
typedef struct PackedLamp {
  float from_eye[3], inverse_radius;
  float color[3], falloff;
  float beam[3], beam_offset; // a dot product with these runs from 0 to 1 across the cone's soft edge
} PackedLamp;

enum { TEXELS_A_LAMP = sizeof(PackedLamp) / sizeof(float[4]) };

// Its centre is in the view's axes, with depth for z.
typedef struct Ball {
  TbVec3 center;
  double radius;
} Ball;

static double half_angle(const TbLight3D *light) { return light->cone_degrees * TB_PI / 360; }

// The ball round a narrow cone passes through its tip and its rim.
static Ball reach_of(const TbSeenLamp *seen, const TbView3D *view) {
  const TbLight3D *light = seen->lamp->light;
  bool is_narrow = light->type == TB_SPOT_LIGHT && light->cone_degrees < 120;
  double radius = is_narrow ? light->radius / (2 * cos(half_angle(light))) : light->radius;
  TbVec3 center = tb_add_scaled(seen->from_eye, seen->lamp->beam, is_narrow ? radius : 0);
  return (Ball){{tb_dot(center, view->axes.x), tb_dot(center, view->axes.y), -tb_dot(center, view->axes.z)},
                radius};
}

bool tb_lamp_is_in_view(const TbSeenLamp *seen, const TbView3D *view) {
  Ball ball = reach_of(seen, view);
  TbVec3 at = ball.center, spread = view->spread;
  return at.z + ball.radius > view->near && fabs(at.x) - spread.x * at.z < ball.radius * hypot(1, spread.x) &&
         fabs(at.y) - spread.y * at.z < ball.radius * hypot(1, spread.y);
}

static int least_remote_first(const void *first, const void *second) {
  const TbSeenLamp *a = first, *b = second;
  return a->remoteness != b->remoteness ? tb_compare(a->remoteness, b->remoteness)
                                        : tb_compare(a->lamp, b->lamp);
}

void tb_lamps_rank(TbSeenLamps *ranked, const TbLamps3D *lamps, TbVec3 eye) {
  ranked->count = 0;
  tb_array_each (lamp, lamps) {
    TbVec3 from_eye = tb_sub(lamp->position, eye);
    tb_array_push(ranked,
                  (TbSeenLamp){lamp, from_eye, .remoteness = tb_length(from_eye) / lamp->light->radius});
  }
  tb_array_sort(ranked, least_remote_first);
}

static PackedLamp pack(const TbSeenLamp *seen) {
  const TbLight3D *light = seen->lamp->light;
  TbVec3 at = seen->from_eye, beam = TB_ZERO;
  TbVec3 color = tb_scale(tb_linear_or(light->color, TB_ONES), seen->lamp->intensity);
  double beam_offset = 1;
  if (light->type == TB_SPOT_LIGHT) {
    double outer = cos(half_angle(light)), inner = cos(half_angle(light) * (1 - light->cone_softness));
    double steepness = 1 / tb_max(inner - outer, 1e-5);
    beam = tb_scale(seen->lamp->beam, steepness);
    beam_offset = -outer * steepness;
  }
  return (PackedLamp){
      .from_eye = {at.x, at.y, at.z},
      .inverse_radius = 1 / tb_max(light->radius, 1e-9),
      .color = {color.x, color.y, color.z},
      .falloff = light->falloff,
      .beam = {beam.x, beam.y, beam.z},
      .beam_offset = beam_offset,
  };
}

// Slices thicken with depth, as the cells widen.
static double slice_start(const TbLampGrid *grid, int slice) {
  double share = (double)slice / (SLICES - 1);
  return grid->near + (grid->far - grid->near) * share * share;
}

static double gap_to(double x, double low, double high) { return tb_max(tb_max(low - x, x - high), 0); }

// Adds the cells that a disc touches, which is as thick as the depths from `front` to `back`.
static void add_disc(TbLampGrid *grid, TbCellRun run, Ball disc, double front, double back, TbVec3 spread) {
  for (int row = 0; row < ROWS; row++) {
    double below = (2.0 * row / ROWS - 1) * spread.y, above = below + 2 * spread.y / ROWS;
    double gap =
        gap_to(disc.center.y, tb_min(below * front, below * back), tb_max(above * front, above * back));
    if (gap >= disc.radius) continue;
    double half = sqrt(disc.radius * disc.radius - gap * gap);
    double left = disc.center.x - half, right = disc.center.x + half;
    int first = tb_clamp(floor((tb_min(left / front, left / back) / spread.x + 1) * COLUMNS / 2), 0, COLUMNS);
    int end = tb_clamp(ceil((tb_max(right / front, right / back) / spread.x + 1) * COLUMNS / 2), 0, COLUMNS);
    if (first < end)
      tb_array_push(&grid->runs, (TbCellRun){run.entry, run.first + row * COLUMNS + first, end - first});
  }
}

static void add_lamp(TbLampGrid *grid, int lamp, const TbView3D *view) {
  const TbSeenLamp *seen = grid->seen.items[lamp];
  uint32_t entry = lamp | seen->shadow_cube << 10 | (int)round(255 * seen->shadow_strength) << 16;
  Ball ball = reach_of(seen, view);
  for (int slice = 0; slice < SLICES - 1; slice++) {
    double front = tb_max(slice_start(grid, slice), ball.center.z - ball.radius);
    double back = tb_min(slice_start(grid, slice + 1), ball.center.z + ball.radius);
    if (front >= back) continue;
    double gap = gap_to(ball.center.z, front, back);
    Ball disc = {ball.center, sqrt(tb_max(ball.radius * ball.radius - gap * gap, 0))};
    add_disc(grid, (TbCellRun){.entry = entry, .first = slice * ROWS * COLUMNS}, disc, front, back,
             view->spread);
  }
}

// The entries start with one for each cell: where its list starts, times 256, plus its length. The lists
// follow.
static void list_lamps(TbLampGrid *grid) {
  tb_array_resize(&grid->entries, CELLS);
  uint32_t *entries = memset(grid->entries.items, 0, CELLS * sizeof *entries);
  tb_array_each (run, &grid->runs) {
    for (int cell = run->first; cell < run->first + run->count; cell++)
      entries[cell] += entries[cell] < TB_MOST_LAMPS_IN_CELL;
  }
  uint32_t total = CELLS;
  for (int cell = 0; cell < CELLS; cell++) {
    uint32_t count = entries[cell];
    entries[cell] = total << 8;
    total += count;
  }
  tb_array_resize(&grid->entries, (int)(total / ENTRIES_ACROSS + 1) * ENTRIES_ACROSS);
  entries = grid->entries.items;
  memset(entries + total, 0, (grid->entries.count - total) * sizeof *entries);
  tb_array_each (run, &grid->runs) {
    for (int cell = run->first; cell < run->first + run->count; cell++) {
      uint32_t count = entries[cell] & 255;
      if (count < TB_MOST_LAMPS_IN_CELL) entries[(entries[cell]++ >> 8) + count] = run->entry;
    }
  }
}

static void upload(TbTexture *texture, TbTextureFormat format, int width, int height, const void *texels) {
  if (height > texture->height) {
    tb_texture_free(texture);
    *texture = tb_texture_create(format, width, height + height / 2, NULL);
  }
  tb_texture_write(texture, (TbPixelArea){0, 0, width, height}, texels);
}

void tb_lamp_grid_fill(TbLampGrid *grid, const TbSeenLamps *lamps, const TbView3D *view) {
  grid->seen.count = grid->runs.count = 0;
  grid->near = INFINITY;
  grid->far = 0;
  tb_array_each (seen, lamps) {
    if (grid->seen.count == TB_MOST_LAMPS_IN_VIEW || !tb_lamp_is_in_view(seen, view)) continue;
    Ball ball = reach_of(seen, view);
    grid->near = tb_min(grid->near, tb_max(ball.center.z - ball.radius, view->near));
    grid->far = tb_max(grid->far, ball.center.z + ball.radius);
    tb_array_push(&grid->seen, seen);
  }
  int count = grid->seen.count;
  if (count == 0) return;
  grid->viewport = tb_target_binding().viewport;
  PackedLamp *packed = tb_alloc(count * sizeof *packed);
  for (int lamp = 0; lamp < count; lamp++) {
    packed[lamp] = pack(grid->seen.items[lamp]);
    add_lamp(grid, lamp, view);
  }
  list_lamps(grid);
  upload(&grid->lamps, TB_TEXTURE_NUMBERS, TEXELS_A_LAMP, count, packed);
  upload(&grid->cells, TB_TEXTURE_INTEGERS, ENTRIES_ACROSS, grid->entries.count / ENTRIES_ACROSS,
         grid->entries.items);
  free(packed);
}

bool tb_lamp_grid_reaches(const TbLampGrid *grid, TbBounds bounds) {
  tb_array_each (seen, &grid->seen) {
    if (tb_lamp_reaches(*seen, bounds)) return true;
  }
  return false;
}

void tb_lamp_grid_bind(TbLampGrid *grid, TbProgram program, TbSamplerCache *samplers) {
  const float scales[] = {(float)COLUMNS / grid->viewport.width, (float)ROWS / grid->viewport.height,
                          (SLICES - 1) * (SLICES - 1) / tb_max(grid->far - grid->near, 1e-9), grid->near};
  tb_uniform_vec4s(program, "lamp_grid", scales, 1);
  tb_uniform_texture_unit(program, "lamps", TB_LAMPS_UNIT);
  tb_uniform_texture_unit(program, "lamp_cells", TB_LAMP_CELLS_UNIT);
  tb_texture_bind(&grid->lamps, TB_LAMPS_UNIT, (TbSampler){.is_nearest = true}, samplers);
  tb_texture_bind(&grid->cells, TB_LAMP_CELLS_UNIT, (TbSampler){.is_nearest = true}, samplers);
}

void tb_lamp_grid_free(TbLampGrid *grid) {
  tb_array_free(&grid->seen);
  tb_array_free(&grid->runs);
  tb_array_free(&grid->entries);
}
