#include "player/debug/debug.h"
#include "tumble/entity.h"
#include "tumble/world.h"

// Sizes in screen space.
static const double LINE_WIDTH = 2, DOT_WIDTH = 6, ARROW_HEAD = 6;
static const double NORMAL_LENGTH = 14, AXIS_LENGTH = 22, LONGEST_ARROW = 120;
// A velocity's arrow ends where the body would be after this many seconds.
static const double LOOK_AHEAD = 0.1;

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

static void draw_velocities(Pen pen, TbWorld *world) {
  TbTrait trait = tb_twin(TB_RIGID_BODY_2D, pen.lens->dimensions);
  const TbEntityList *entities = tb_world_with_trait(world, trait);
  for (int i = 0; i < entities->count; i++) {
    const TbRigidBody *body = tb_entity_trait(world, entities->items[i], trait);
    TbFrame frame;
    if (body->type == TB_STATIC || tb_is_zero(body->velocity)) continue;
    if (!tb_entity_frame(world, entities->items[i], 1, &frame)) continue;
    double longest = LONGEST_ARROW * screen_unit(pen, frame.position);
    double seconds = tb_min(LOOK_AHEAD, longest / tb_length(body->velocity));
    draw_arrow(pen, frame.position, tb_add_scaled(frame.position, body->velocity, seconds));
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

void tb_debug_draw_marks(TbCanvas *canvas, TbWorld *world, const TbLens *lens) {
  draw_joints(pen_of(canvas, lens, TB_DEBUG_COLOR_JOINT), world);
  draw_velocities(pen_of(canvas, lens, TB_DEBUG_COLOR_VELOCITY), world);
  draw_contacts(pen_of(canvas, lens, TB_DEBUG_COLOR_CONTACT), world);
}
