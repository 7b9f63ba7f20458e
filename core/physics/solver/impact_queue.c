#include "physics/solver/impact_queue.h"

#include <string.h>

// These bound the work of an impact in a pile, or on a tray that bears thousands. What they leave out, the
// passes stop.
enum { MOST_EDGES = 32, MOST_ROWS = 64, MOST_SUPPORTS = 24, WORK_EACH = 128, MORE_WORK = 32768 };
// Points that are this near as the first one hits are part of its impact, in metres.
#define TOGETHER 5e-4

typedef struct Run {
  TbImpactQueue *queue;
  const TbSolve *solve;
  const TbBodyAccess *access;
  double h;
  double time; // of the impact, within the substep
} Run;

static void ends_of(const TbSolve *solve, int constraint, int ends[2]) {
  bool is_contact = constraint < solve->contact_count;
  ends[0] = is_contact ? solve->contacts[constraint].a
                       : solve->joints[constraint - solve->contact_count]->bodies[0];
  ends[1] = is_contact ? solve->contacts[constraint].b
                       : solve->joints[constraint - solve->contact_count]->bodies[1];
}

static void link_constraints(TbImpactQueue *queue, const TbSolve *solve) {
  int count = solve->contact_count + solve->joint_count;
  tb_array_resize(&queue->impulses, solve->contact_count);
  tb_array_resize(&queue->is_queued, solve->contact_count);
  tb_array_resize(&queue->bodies, solve->body_count);
  tb_array_resize(&queue->next_edges, 2 * count);
  tb_array_resize(&queue->visited, count);
  memset(queue->impulses.items, 0, (size_t)solve->contact_count * sizeof(float));
  memset(queue->is_queued.items, 0, (size_t)solve->contact_count);
  memset(queue->visited.items, 0, (size_t)count * sizeof(int));
  tb_array_each (body, &queue->bodies) *body = (TbImpactBody){.first_edge = TB_NONE};
  queue->substep = queue->impact = 0;
  for (int constraint = 0, ends[2]; constraint < count; constraint++) {
    ends_of(solve, constraint, ends);
    for (int side = 0; side < 2; side++) {
      queue->next_edges.items[2 * constraint + side] = queue->bodies.items[ends[side]].first_edge;
      queue->bodies.items[ends[side]].first_edge = 2 * constraint + side;
    }
  }
}

#define each_constraint(constraint, queue, body)                                                             \
  for (int edge = (queue)->bodies.items[body].first_edge, left = MOST_EDGES, constraint;                     \
       edge != TB_NONE && left > 0 && (constraint = edge / 2, true);                                         \
       edge = (queue)->next_edges.items[edge], left--)

static TbSolverBody *fetch(const Run *run, int body) {
  int *loaded = &run->queue->bodies.items[body].loaded;
  if (body != 0 && *loaded != run->queue->substep) run->access->load(run->access->context, body);
  *loaded = run->queue->substep;
  return run->solve->bodies[body];
}

typedef struct Approach {
  double gap, speed; // as the substep begins; the speed is positive when they close
} Approach;

static Approach approach_of(const TbSolverBody *a, const TbSolverBody *b, const TbManifold *manifold,
                            int index) {
  const TbContactPoint *point = &manifold->points[index];
  TbJacobian j =
      tb_point_jacobian(tb_widen(manifold->normal), tb_widen(point->anchor_a), tb_widen(point->anchor_b));
  return (Approach){.gap = point->separation + tb_jacobian_apply(&j, a->travel, a->turn, b->travel, b->turn),
                    .speed = -tb_jacobian_apply(&j, a->velocity, a->spin, b->velocity, b->spin)};
}

// Infinity unless it is hit within this substep.
static double time_of_hit(const Run *run, int constraint) {
  if (constraint >= run->solve->contact_count) return INFINITY;
  const TbContact *contact = &run->solve->contacts[constraint];
  if (contact->restitution == 0 && !contact->is_landing) return INFINITY;
  const TbSolverBody *a = fetch(run, contact->a), *b = fetch(run, contact->b);
  double first = INFINITY;
  for (int i = 0; i < contact->point_count; i++) {
    Approach approach = approach_of(a, b, contact->manifold, i);
    if (approach.speed > 0 && approach.gap < approach.speed * run->h &&
        approach.speed > tb_contact_impact_speed(run->solve, contact))
      first = tb_min(first, tb_max(approach.gap, 0) / approach.speed);
  }
  return first;
}

static void join(const Run *run, int body) {
  TbImpactQueue *queue = run->queue;
  if (queue->bodies.items[body].seen == queue->impact || !tb_solver_body_is_dynamic(fetch(run, body))) return;
  queue->bodies.items[body].seen = queue->impact;
  tb_array_push(&queue->group, body);
}

static void add_row(const Run *run, int constraint, const TbImpactRow *row) {
  int ends[2];
  ends_of(run->solve, constraint, ends);
  tb_array_push(&run->queue->rows, *row);
  tb_array_push(&run->queue->sources, constraint);
  run->queue->visited.items[constraint] = run->queue->impact;
  for (int side = 0; side < 2; side++) join(run, ends[side]);
}

static TbImpactRow point_row(const Run *run, const TbContact *contact, int index) {
  const TbContactPoint *point = &contact->manifold->points[index];
  return tb_impact_row(fetch(run, contact->a), fetch(run, contact->b), tb_widen(contact->manifold->normal),
                       tb_widen(point->anchor_a), tb_widen(point->anchor_b));
}

// Returns whether it bounces.
static bool add_hit(const Run *run, int constraint) {
  if (!(time_of_hit(run, constraint) < INFINITY)) return false;
  const TbContact *contact = &run->solve->contacts[constraint];
  const TbSolverBody *a = run->solve->bodies[contact->a], *b = run->solve->bodies[contact->b];
  double bounce_speed = tb_contact_bounce_speed(run->solve, contact);
  bool bounces = false;
  for (int i = 0; i < contact->point_count; i++) {
    Approach approach = approach_of(a, b, contact->manifold, i);
    if (approach.gap - approach.speed * run->time > TOGETHER) continue;
    TbImpactRow row = point_row(run, contact, i);
    row.friction = contact->friction;
    row.surface_velocity = tb_widen(contact->surface_velocity);
    // A substep's velocity, less the lead, is the true one at its middle.
    double pull = tb_jacobian_apply(&row.jacobian, a->acceleration, a->spin_acceleration, b->acceleration,
                                    b->spin_acceleration);
    double lead = tb_dot(row.jacobian.linear[1],
                         tb_sub(tb_solver_body_lead(b, run->h), tb_solver_body_lead(a, run->h)));
    bounces |= approach.speed > bounce_speed;
    if (approach.speed > bounce_speed)
      tb_impact_row_bounce(&row, contact->restitution, lead + pull * (run->h / 2 - run->time));
    add_row(run, constraint, &row);
  }
  return bounces;
}

static void add_joint_support(const Run *run, int constraint) {
  TbConstraint joint = *run->solve->joints[constraint - run->solve->contact_count];
  TbSolverBody *a = fetch(run, joint.bodies[0]), *b = fetch(run, joint.bodies[1]);
  TbPose poses[2];
  TbConstraintRow rows[TB_JOINT_ROWS];
  tb_solve_poses(run->solve, &joint, poses);
  for (int i = 0, count = tb_constraint_rows(&joint, poses, run->h, rows); i < count; i++) {
    bool is_rigid =
        rows[i].kind == TB_ROW_LOCK || (rows[i].kind == TB_ROW_MOTOR && rows[i].most_force == INFINITY);
    if (!is_rigid && !(rows[i].kind == TB_ROW_LIMIT && rows[i].error < TOGETHER)) continue;
    TbImpactRow row = {.bodies = {a, b}, .jacobian = rows[i].jacobian, .is_bilateral = is_rigid};
    row.goal = row.speed_lag = is_rigid ? tb_impact_row_speed(&row) : tb_min(tb_impact_row_speed(&row), 0);
    add_row(run, constraint, &row);
  }
}

// A neighbour that would bounce is left for an impact of its own, unless gravity holds the two together.
static void add_contact_support(const Run *run, int constraint) {
  const TbContact *contact = &run->solve->contacts[constraint];
  if (tb_contact_bounce_speed(run->solve, contact) <= run->solve->bounce_threshold / 4) return;
  for (int i = 0; i < contact->point_count; i++) {
    Approach approach = approach_of(fetch(run, contact->a), fetch(run, contact->b), contact->manifold, i);
    if (approach.gap - approach.speed * run->time > TOGETHER) continue;
    TbImpactRow row = point_row(run, contact, i);
    row.goal = row.speed_lag = tb_min(-approach.speed, 0);
    add_row(run, constraint, &row);
  }
}

// All that is hit at the same instant, and then what a bounce must push against.
static void gather(const Run *run, int first) {
  TbImpactQueue *queue = run->queue;
  queue->impact++;
  queue->rows.count = queue->sources.count = queue->group.count = 0;
  bool bounces = add_hit(run, first);
  for (int i = 0; i < queue->group.count && queue->rows.count < MOST_ROWS; i++) {
    each_constraint(constraint, queue,
                    queue->group.items[i]) if (queue->visited.items[constraint] != queue->impact) bounces |=
        add_hit(run, constraint);
  }
  for (int i = 0, most = queue->rows.count + MOST_SUPPORTS;
       bounces && i < queue->group.count && queue->rows.count < most; i++) {
    each_constraint(constraint, queue, queue->group.items[i]) {
      if (queue->visited.items[constraint] == queue->impact) continue;
      (constraint < run->solve->contact_count ? add_contact_support : add_joint_support)(run, constraint);
    }
  }
}

static void shift_group(const Run *run, double seconds) {
  tb_array_each (index, &run->queue->group) {
    TbSolverBody *body = run->solve->bodies[*index];
    body->travel = tb_add_scaled(body->travel, body->velocity, seconds);
    body->turn = tb_add_scaled(body->turn, body->spin, seconds);
  }
}

static void count_impulses(const Run *run) {
  TbImpactQueue *queue = run->queue;
  for (int i = 0; i < queue->rows.count; i++) {
    const TbImpactRow *row = &queue->rows.items[i];
    int source = queue->sources.items[i];
    if (source < run->solve->contact_count) {
      queue->impulses.items[source] += (float)row->impulse;
      continue;
    }
    TbConstraint *joint = run->solve->joints[source - run->solve->contact_count];
    joint->linear_impulse = tb_add_scaled(joint->linear_impulse, row->jacobian.linear[1], row->impulse);
    if (tb_is_zero(row->jacobian.linear[1]))
      joint->angular_impulse = tb_add_scaled(joint->angular_impulse, row->jacobian.arms[1], row->impulse);
  }
}

static void enqueue(const Run *run, int constraint) {
  if (constraint >= run->solve->contact_count || run->queue->is_queued.items[constraint]) return;
  run->queue->is_queued.items[constraint] = true;
  tb_array_push(&run->queue->contacts, constraint);
}

// Solves the contact's own impact, or an earlier one of one of its bodies. Returns the work, in passes over a
// row.
static int strike_near(Run *run, int contact) {
  TbImpactQueue *queue = run->queue;
  run->time = time_of_hit(run, contact);
  if (run->time == INFINITY) return 0;
  int first = contact, ends[2];
  ends_of(run->solve, contact, ends);
  for (int side = 0; side < 2; side++) {
    if (!tb_solver_body_is_dynamic(run->solve->bodies[ends[side]])) continue;
    each_constraint(constraint, queue, ends[side]) {
      double time = constraint == contact ? INFINITY : time_of_hit(run, constraint);
      if (time >= run->time) continue;
      run->time = time;
      first = constraint;
    }
  }
  gather(run, first);
  shift_group(run, run->time);
  int passes = tb_impact_solve(queue->rows.items, queue->rows.count);
  shift_group(run, -run->time);
  count_impulses(run);
  enqueue(run, contact);
  tb_array_each (body, &queue->group) {
    run->access->store(run->access->context, *body);
    each_constraint(constraint, queue, *body) enqueue(run, constraint);
  }
  return passes * queue->rows.count + 4;
}

void tb_impact_queue_run(TbImpactQueue *queue, const TbSolve *solve, const TbBodyAccess *access, double h) {
  if (queue->contacts.count == 0) return;
  if (queue->impulses.count == 0) link_constraints(queue, solve);
  queue->substep++;
  Run run = {.queue = queue, .solve = solve, .access = access, .h = h};
  // The order in which a solver lists them depends on its lanes and threads.
  tb_array_sort(&queue->contacts, tb_ints_compare);
  tb_array_each (contact, &queue->contacts) queue->is_queued.items[*contact] = true;
  for (int i = 0, left = WORK_EACH * queue->contacts.count + (MORE_WORK >> solve->refinement);
       i < queue->contacts.count; i++) {
    int contact = queue->contacts.items[i];
    queue->is_queued.items[contact] = false;
    if (left > 0) left -= strike_near(&run, contact);
  }
  queue->contacts.count = 0;
}

void tb_impact_queue_release(TbImpactQueue *queue) {
  tb_array_free(&queue->contacts);
  tb_array_free(&queue->impulses);
  tb_array_free(&queue->bodies);
  tb_array_free(&queue->next_edges);
  tb_array_free(&queue->visited);
  tb_array_free(&queue->is_queued);
  tb_array_free(&queue->group);
  tb_array_free(&queue->sources);
  tb_array_free(&queue->rows);
}
