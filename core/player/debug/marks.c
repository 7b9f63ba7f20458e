#include "player/debug/debug.h"
#include "tumble/entity.h"
#include "tumble/fields.h"
#include "tumble/focus.h"
#include "tumble/navigation.h"
#include "tumble/world.h"

// Sizes in screen space.
static const double LINE_WIDTH = 2, DOT_WIDTH = 6, ARROW_HEAD = 6;
static const double NORMAL_LENGTH = 14, AXIS_LENGTH = 22, LONGEST_ARROW = 120;
// A velocity's arrow ends where the body would be after this many seconds.
static const double LOOK_AHEAD = 0.1;

static const double FIELD_SPACING = 44, FIELD_ARROW = 26;
static const double BLAST_SECONDS = 0.5;

typedef struct Pen {
  TbCanvas *canvas;
  const TbLens *lens;
  TbColor color;
} Pen;

static Pen pen_of(TbCanvas *canvas, const TbLens *lens, TbDebugColor index) {
  return (Pen){canvas, lens, tb_debug_color(index)};
}

// The length in the world of a unit of screen space at this point.
static double screen_unit(Pen pen, TbVec3 point) {
  return tb_lens_pixel_size(pen.lens, point) * pen.lens->pixel_scale;
}

static void draw_line(Pen pen, TbVec3 from, TbVec3 to, double width) {
  if (tb_lens_project(pen.lens, &from, &to))
    tb_canvas_line(pen.canvas, from, to, pen.color, tb_max(1, width * pen.lens->pixel_scale));
}

static void draw_dot(Pen pen, TbVec3 point) { draw_line(pen, point, point, DOT_WIDTH); }

static void draw_arrow(Pen pen, TbVec3 from, TbVec3 to) {
  if (!tb_lens_project(pen.lens, &from, &to)) return;
  double scale = pen.lens->pixel_scale, length = tb_length(tb_sub(to, from));
  double width = tb_max(1, LINE_WIDTH * scale);
  if (length < width) return;
  TbVec3 back = tb_scale(tb_sub(from, to), tb_min(ARROW_HEAD * scale / length, 0.5));
  TbVec3 neck = tb_add(to, back), aside = {-back.y * 0.6, back.x * 0.6, 0};
  tb_canvas_line(pen.canvas, from, to, pen.color, width);
  tb_canvas_line(pen.canvas, to, tb_add(neck, aside), pen.color, width);
  tb_canvas_line(pen.canvas, to, tb_sub(neck, aside), pen.color, width);
}

static bool has_axis(TbJointType type, int dimensions) {
  if (type == TB_JOINT_PRISMATIC || type == TB_JOINT_WHEEL) return true;
  return dimensions == 3 && (type == TB_JOINT_REVOLUTE || type == TB_JOINT_SPHERICAL);
}

static Pen faded(Pen pen) {
  pen.color = tb_color_fade(pen.color, 0.6);
  return pen;
}

// Turns `spoke` about `axis`, which is at right angles to it.
static TbVec3 turned(TbVec3 spoke, TbVec3 axis, double angle) {
  return tb_add_scaled(tb_scale(spoke, cos(angle)), tb_cross(axis, spoke), sin(angle));
}

static void draw_arc(Pen pen, TbVec3 center, TbVec3 axis, TbVec3 spoke, double from, double to) {
  enum { PIECES = 32 };
  for (int i = 0; i < PIECES; i++)
    draw_line(pen, tb_add(center, turned(spoke, axis, from + (to - from) * i / PIECES)),
              tb_add(center, turned(spoke, axis, from + (to - from) * (i + 1) / PIECES)), 1);
}

// The pitch circles, which would roll on each other.
static void draw_gear(Pen pen, const TbJointView *view, double ratio) {
  double span = tb_length(tb_sub(view->centers[1], view->centers[0])) / (1 + fabs(ratio));
  for (int end = 0; end < 2; end++) {
    TbVec3 axis = end == 0 ? view->axis : view->axle, center = view->centers[end];
    TbVec3 way = tb_unit_or(tb_reject(view->marks[end], axis), tb_perpendicular(axis));
    TbVec3 spoke = tb_scale(way, span * (end == 0 ? fabs(ratio) : 1));
    draw_arc(pen, center, axis, spoke, 0, 2 * TB_PI);
    draw_line(pen, center, tb_add(center, spoke), LINE_WIDTH);
    draw_dot(pen, center);
  }
}

static void draw_pulley(Pen pen, const TbJointView *view, const TbVec3 grounds[2]) {
  draw_line(faded(pen), grounds[0], grounds[1], 1);
  for (int end = 0; end < 2; end++) {
    draw_line(pen, grounds[end], view->anchors[end], LINE_WIDTH);
    draw_dot(pen, grounds[end]);
  }
}

// The range, and a hand at the twist.
static void draw_twist(Pen pen, const TbJointView *view, const TbJoint *joint) {
  if (fabs(joint->twist_max - joint->twist_min) >= 2 * TB_PI) return;
  TbVec3 at = view->anchors[0];
  TbVec3 spoke = tb_scale(view->marks[!joint->ends[1]], AXIS_LENGTH * screen_unit(pen, at));
  draw_arc(pen, at, view->axis, spoke, joint->twist_min, joint->twist_max);
  draw_line(pen, at, tb_add(at, turned(spoke, view->axis, joint->twist_min)), 1);
  draw_line(pen, at, tb_add(at, turned(spoke, view->axis, joint->twist_max)), 1);
  draw_line(pen, at, tb_add(at, turned(spoke, view->axis, joint->twist)), LINE_WIDTH);
}

static void draw_joint(Pen pen, const TbJointView *view, const TbJoint *joint) {
  switch (joint->type) {
  case TB_JOINT_GEAR: draw_gear(pen, view, joint->ratio); return;
  case TB_JOINT_PULLEY: draw_pulley(pen, view, joint->grounds); break;
  case TB_JOINT_DRAG: draw_arrow(pen, view->anchors[0], view->anchors[1]); break;
  default: draw_line(pen, view->anchors[0], view->anchors[1], LINE_WIDTH);
  }
  for (int end = 0; end < 2; end++) {
    draw_line(faded(pen), view->centers[end], view->anchors[end], 1);
    draw_dot(pen, view->anchors[end]);
  }
  if (joint->type == TB_JOINT_SPHERICAL) draw_twist(pen, view, joint);
  if (!has_axis(joint->type, pen.lens->dimensions)) return;
  TbVec3 at = view->anchors[0], reach = tb_scale(view->axis, AXIS_LENGTH * screen_unit(pen, at));
  draw_arrow(pen, tb_sub(at, reach), tb_add(at, reach));
}

static void draw_joints(Pen pen, TbWorld *world) {
  TbTrait trait = tb_twin(TB_JOINT_2D, pen.lens->dimensions);
  const TbEntityList *entities = tb_world_with_trait(world, trait);
  for (int i = 0; i < entities->count; i++) {
    TbJointView view;
    if (tb_entity_joint(world, entities->items[i], pen.lens->dimensions, &view))
      draw_joint(pen, &view, tb_entity_trait(world, entities->items[i], trait));
  }
}

static void draw_velocity(Pen pen, TbVec3 from, TbVec3 velocity) {
  if (tb_is_zero(velocity)) return;
  double seconds = tb_min(LOOK_AHEAD, LONGEST_ARROW * screen_unit(pen, from) / tb_length(velocity));
  draw_arrow(pen, from, tb_add_scaled(from, velocity, seconds));
}

static void draw_character(Pen pen, const TbCharacterView *view) {
  draw_velocity(pen, view->center, view->velocity);
  pen.color = tb_debug_color(TB_DEBUG_COLOR_CONTACT);
  double unit = screen_unit(pen, view->center);
  if (!tb_is_zero(view->ground_normal)) {
    draw_line(pen, view->foot, tb_add_scaled(view->foot, view->ground_normal, NORMAL_LENGTH * unit),
              LINE_WIDTH);
    draw_dot(pen, view->foot);
  }
  draw_arrow(pen, view->foot, tb_add_scaled(view->foot, view->weight, AXIS_LENGTH * unit));
  if (view->is_crushed) draw_line(pen, view->center, view->center, 3 * DOT_WIDTH);
}

static void draw_velocities(Pen pen, TbWorld *world) {
  TbTrait trait = tb_twin(TB_RIGID_BODY_2D, pen.lens->dimensions);
  const TbEntityList *entities = tb_world_with_trait(world, trait);
  for (int i = 0; i < entities->count; i++) {
    const TbRigidBody *body = tb_entity_trait(world, entities->items[i], trait);
    TbCharacterView character;
    TbFrame frame;
    if (body->type == TB_KINEMATIC && tb_entity_character(world, entities->items[i], &character))
      draw_character(pen, &character);
    else if (body->type != TB_STATIC && !tb_is_zero(body->velocity) &&
             tb_entity_frame(world, entities->items[i], 1, &frame))
      draw_velocity(pen, frame.position, body->velocity);
  }
}

static void draw_contacts(Pen pen, TbWorld *world) {
  const TbContactViews *contacts = tb_physics_contacts(world, pen.lens->dimensions);
  tb_array_each (contact, contacts) {
    double length = NORMAL_LENGTH * screen_unit(pen, contact->point);
    draw_line(pen, contact->point, tb_add_scaled(contact->point, contact->normal, length), LINE_WIDTH);
    draw_dot(pen, contact->point);
  }
}

// A grid of arrows over the sensor. A still fluid has dots.
static void draw_field(Pen pen, TbWorld *world, TbEntity entity) {
  int dimensions = pen.lens->dimensions, counts[3] = {1, 1, 1};
  TbDrawable sensor;
  if (!tb_drawable_describe_collider(&sensor, world, entity, dimensions) || tb_drawable_is_plane(&sensor))
    return;
  TbBounds bounds = tb_drawable_bounds(&sensor);
  TbVec3 size = tb_sub(bounds.high, bounds.low);
  double spacing = FIELD_SPACING * screen_unit(pen, tb_lerp(bounds.low, bounds.high, 0.5));
  for (int axis = 0; axis < dimensions; axis++)
    counts[axis] = (int)tb_clamp(tb_component(size, axis) / spacing, 1, dimensions == 2 ? 40 : 5);
  TbVec3 cell = tb_over(size, tb_vec3(counts[0], counts[1], counts[2]));
  for (int i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
    int column = i % counts[0], row = i / counts[0] % counts[1], layer = i / counts[0] / counts[1];
    TbVec3 at = tb_add(bounds.low, tb_times(cell, tb_vec3(column + 0.5, row + 0.5, layer + 0.5))), push;
    if (!tb_entity_field_at(world, entity, &at, &push)) continue;
    // The root keeps a weak push in sight.
    TbVec3 half =
        tb_scale(tb_unit_or(push, TB_ZERO), sqrt(tb_length(push)) * FIELD_ARROW / 2 * screen_unit(pen, at));
    draw_line(pen, at, at, LINE_WIDTH);
    draw_arrow(pen, tb_sub(at, half), tb_add(at, half));
  }
}

static void draw_fields(Pen pen, TbWorld *world, TbTrait trait_2d) {
  const TbEntityList *entities = tb_world_with_trait(world, tb_twin(trait_2d, pen.lens->dimensions));
  for (int i = 0; i < entities->count; i++) draw_field(pen, world, entities->items[i]);
}

// A ring about Z, and in 3D about each axis.
static void draw_rings(Pen pen, TbVec3 center, double radius) {
  enum { SIDES = 96 };
  for (int ring = 0; ring < (pen.lens->dimensions == 2 ? 1 : 3); ring++) {
    TbVec3 u = tb_scale(tb_axis(ring), radius), v = tb_scale(tb_axis((ring + 1) % 3), radius);
    TbVec3 from = tb_add(center, u);
    for (int i = 1; i <= SIDES; i++) {
      double angle = 2 * TB_PI * i / SIDES;
      TbVec3 to = tb_add_scaled(tb_add_scaled(center, u, cos(angle)), v, sin(angle));
      draw_line(pen, from, to, LINE_WIDTH);
      from = to;
    }
  }
}

static void draw_blast(Pen pen, const TbBlastView *blast) {
  pen.color = tb_color_fade(pen.color, tb_min(1 - blast->age / BLAST_SECONDS, 1));
  draw_dot(pen, blast->origin);
  draw_rings(pen, blast->origin, blast->radius);
}

static void draw_foci(Pen pen, TbWorld *world) {
  int dimensions = pen.lens->dimensions;
  if (tb_world_count(world, tb_twin(TB_RIGID_BODY_2D, dimensions)) == 0) return;
  const TbEntityList *entities = tb_world_with_trait(world, TB_SIMULATION_FOCUS);
  for (int i = 0; i < entities->count; i++) {
    TbFocusView view;
    if (!tb_entity_focus(world, entities->items[i], dimensions, &view)) continue;
    draw_rings(pen, view.center, view.radius);
    if (view.far_radius < INFINITY) draw_rings(faded(pen), view.center, view.far_radius);
  }
}

static void draw_navigation(void *context, const TbVec3 *from, const TbVec3 *to, TbNavigationLine kind) {
  Pen pen = *(Pen *)context;
  if (kind == TB_LINE_MESH_EDGE) pen.color = tb_color_fade(pen.color, 0.3);
  if (kind == TB_LINE_PATH) pen.color = tb_debug_color(TB_DEBUG_COLOR_ONE_WAY);
  draw_line(pen, *from, *to, kind == TB_LINE_MESH_EDGE ? 1 : LINE_WIDTH);
  if (kind == TB_LINE_PATH) draw_dot(pen, *to);
}

void tb_debug_draw_marks(TbCanvas *canvas, TbWorld *world, const TbLens *lens) {
  Pen path_pen = pen_of(canvas, lens, TB_DEBUG_COLOR_PATH);
  if (lens->dimensions == 3) tb_navigation_draw(world, draw_navigation, &path_pen);
  draw_foci(pen_of(canvas, lens, TB_DEBUG_COLOR_FOCUS), world);
  Pen field_pen = pen_of(canvas, lens, TB_DEBUG_COLOR_FIELD);
  draw_fields(field_pen, world, TB_FORCE_FIELD_2D);
  draw_fields(field_pen, world, TB_FLUID_2D);
  TbBlastView blast;
  for (int i = 0; tb_physics_blast(world, lens->dimensions, i, &blast) && blast.age < BLAST_SECONDS; i++)
    draw_blast(field_pen, &blast);
  draw_joints(pen_of(canvas, lens, TB_DEBUG_COLOR_JOINT), world);
  draw_velocities(pen_of(canvas, lens, TB_DEBUG_COLOR_VELOCITY), world);
  draw_contacts(pen_of(canvas, lens, TB_DEBUG_COLOR_CONTACT), world);
}
