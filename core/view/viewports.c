// Which cameras are shown, and where on the screen.
#include "view/camera.h"

// Shares such as thirds do not add up exactly.
static const double SLACK = 1e-9;

typedef struct Candidate {
  TbEntity entity;
  const TbCamera *camera;
  TbRectangle area; // in shares of the screen
  int sequence;
} Candidate;

// It is never quite empty, so that its shape is known.
TbRectangle tb_camera_viewport(const TbCamera *camera, TbVec3 screen) {
  TbRectangle shares = camera ? camera->viewport : (TbRectangle){0, 0, 1, 1};
  return (TbRectangle){shares.x * screen.x, shares.y * screen.y,
                       tb_max(SLACK, tb_min(shares.width, 1 - shares.x)) * screen.x,
                       tb_max(SLACK, tb_min(shares.height, 1 - shares.y)) * screen.y};
}

static int front_first(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  return a->camera->order != b->camera->order ? tb_compare(b->camera->order, a->camera->order)
                                              : tb_compare(b->sequence, a->sequence);
}

static bool hides(const Candidate *front, const Candidate *back) {
  TbRectangle a = front->area, b = back->area;
  TbColor background = front->camera->background;
  return (!background.is_set || background.a == 255) && a.x <= b.x + SLACK && a.y <= b.y + SLACK &&
         a.x + a.width >= b.x + b.width - SLACK && a.y + a.height >= b.y + b.height - SLACK;
}

void tb_cameras_shown(const TbWorld *world, int dimensions, TbCameraList *list) {
  TbTrait trait = tb_twin(TB_CAMERA_2D, dimensions);
  TB_ARRAY(Candidate) active = {0};
  tb_array_each (entry, &world->with_trait[trait].entries) {
    const TbCamera *camera = tb_entity_trait(world, entry->entity, trait);
    if (!camera || !camera->is_active) continue;
    Candidate candidate = {entry->entity, camera, tb_camera_viewport(camera, TB_ONES), active.count};
    if (tb_min(candidate.area.width, candidate.area.height) > SLACK) tb_array_push(&active, candidate);
  }
  tb_array_sort(&active, front_first);
  int shown = 0;
  for (int i = 0; i < active.count && shown < TB_MOST_CAMERAS; i++) {
    int front = 0;
    while (front < shown && !hides(&active.items[front], &active.items[i])) front++;
    if (front == shown) active.items[shown++] = active.items[i];
  }
  list->count = shown;
  for (int i = 0; i < shown; i++) list->items[i] = active.items[shown - 1 - i].entity;
  tb_array_free(&active);
}

TbEntity tb_camera_in_use(const TbWorld *world, int dimensions) {
  return tb_camera_at(world, dimensions, -1, -1);
}

TbEntity tb_camera_at(const TbWorld *world, int dimensions, double x, double y) {
  TbCameraList shown;
  tb_cameras_shown(world, dimensions, &shown);
  for (int i = shown.count - 1; i > 0; i--) {
    const TbCamera *camera = tb_entity_trait(world, shown.items[i], tb_twin(TB_CAMERA_2D, dimensions));
    TbRectangle area = tb_camera_viewport(camera, tb_screen_of(world));
    if (x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height)
      return shown.items[i];
  }
  return shown.count > 0 ? shown.items[0] : TB_NO_ENTITY;
}
