#include "physics/continuous/continuous.h"

#include "base/priority_queue.h"
#include "base/workers.h"
#include "physics/continuous/flight.h"
#include "physics/state/awake.h"

enum {
  MOST_IMPACTS = 32,
  JAM = 8
}; // of one body in a tick; what one counts for if it is stuck inside something
enum { MOVES = 1, FAST = 2, CCD = 4 };

static bool is_before(TbAppointment a, TbAppointment b) {
  return a.time != b.time ? a.time < b.time : a.flight < b.flight;
}

static void note_found(void *context, int fixture) {
  (void)fixture;
  *(bool *)context = true;
}

// Most of what is fast is in the open.
static bool may_meet_static(TbSpace *space, const TbBody *body) {
  if (body->reach >= TB_MAX_SIZE / 1e3) return true;
  bool is_found = false;
  TbBounds bounds = tb_bounds_around(body->sim.center, tb_splat(body->reach + TB_CONTACT_MARGIN));
  tb_tree_visit_overlaps(&space->static_tree, tb_box_from(tb_bounds_sweep(bounds, body->sim.travel)),
                         note_found, &is_found);
  return is_found;
}

static void find_paces(void *context, int first, int end, int worker) {
  (void)worker;
  TbSpace *space = context;
  for (int i = first; i < end; i++) {
    tb_prefetch(tb_body_ahead(space, i + 8), offsetof(TbBody, sim.acceleration));
    const TbBody *body = tb_body(space, space->awake.items[i]);
    double motion = tb_length(body->sim.travel) + tb_length(body->sim.turn) * body->core_reach;
    bool is_fast = body->type == TB_DYNAMIC && motion > tb_sweep_threshold(body->inner_radius) &&
                   (space->ccd_count > 0 || may_meet_static(space, body));
    space->scratch->flights.paces.items[i] =
        (motion > TB_CREEP ? MOVES : 0) | (is_fast ? FAST : 0) | (body->has_ccd ? CCD : 0);
  }
}

// Contacts are soft, so a joint or a great weight can press a slow body through one.
static void find_pressed(TbSpace *space) {
  tb_array_each (index, &space->scratch->still_contacts) {
    const TbContact *contact = &space->scratch->contacts.items[*index];
    int mover = contact->a | contact->b;
    const TbBody *body = tb_body(space, space->awake.items[mover]);
    const TbManifold *manifold = contact->manifold;
    TbVec3 outward = tb_scale(tb_widen(manifold->normal), contact->b ? 1 : -1);
    for (const TbContactPoint *point = manifold->points; point < manifold->points + manifold->count;
         point++) {
      TbVec3 moved =
          tb_add(body->sim.travel,
                 tb_cross(body->sim.turn, tb_widen(contact->b ? point->anchor_b : point->anchor_a)));
      double opened = tb_dot(moved, outward);
      double sunk = -(point->separation + opened) / tb_most_depth(body->inner_radius);
      if ((sunk > 0.5 && opened < -1e-4) || (sunk > 1 && opened < -1e-5))
        space->scratch->flights.paces.items[mover] |= FAST;
    }
  }
}

static void enter_tree(TbSpace *space, const TbFlight *flight) {
  TbFlights *flights = &space->scratch->flights;
  tb_each_fixture (index, space, tb_body(space, flight->body)) {
    tb_tree_put(&flights->tree, index,
                tb_box_from(tb_flight_bounds(tb_fixture(space, index), &flight->path, flight->path.start)));
    tb_array_push(&flights->in_tree, index);
  }
}

// Other flights may move.
static int take_off(TbSpace *space, int body) {
  TbFlights *flights = &space->scratch->flights;
  if (flights->flight_of.items[body] != TB_NONE) return flights->flight_of.items[body];
  TbPath path = tb_body_path(space, body);
  tb_array_push(&flights->all,
                (TbFlight){.body = body, .path = path, .spin_rotation = tb_path_at(&path, 1).rotation});
  return flights->flight_of.items[body] = flights->all.count - 1;
}

static void schedule(TbSpace *space, int index, double from, bool meets_moving) {
  TbFlight *flight = &space->scratch->flights.all.items[index];
  tb_flight_plot(space, flight, from, meets_moving);
  if (flight->course.toi.time < 1)
    tb_priority_push(&space->scratch->flights.heap,
                     ((TbAppointment){flight->course.toi.time, index, flight->stamp}), is_before);
}

static void strike(TbSpace *space, int index) {
  TbFlights *flights = &space->scratch->flights;
  int other_body = tb_fixture(space, flights->all.items[index].course.fixtures[1])->body;
  int pair[2] = {index,
                 tb_body(space, other_body)->type == TB_DYNAMIC ? take_off(space, other_body) : TB_NONE};
  double time = flights->all.items[index].course.toi.time,
         first_gap = flights->all.items[index].course.toi.first_gap;
  TbFlight *both[2] = {&flights->all.items[index], pair[1] == TB_NONE ? NULL : &flights->all.items[pair[1]]};
  for (int side = 0; side < 2 && both[side]; side++) {
    tb_body_activate(space, both[side]->body);
    if (tb_body(space, both[side]->body)->type == TB_DYNAMIC)
      tb_flight_cross_sensors(space, both[side], time);
  }
  tb_flight_strike(space, both[0], both[1]);
  for (int side = 0; side < 2 && both[side]; side++) {
    TbFlight *flight = both[side];
    if (tb_body(space, flight->body)->type != TB_DYNAMIC || flight->is_frozen) continue;
    flight->stamp++;
    flight->impacts += first_gap < -tb_most_depth(tb_body(space, flight->body)->inner_radius) ? JAM : 1;
    flight->is_frozen = flight->impacts >= MOST_IMPACTS;
    flight->is_fast = true;
    if (flight->is_frozen) flight->path.travel = flight->path.turn = TB_ZERO;
    if (space->ccd_count > 0) enter_tree(space, flight);
  }
  for (int side = 0; side < 2 && both[side]; side++)
    if (!both[side]->is_frozen) schedule(space, pair[side], time, space->ccd_count > 0);
}

static void land(TbSpace *space, const TbFlight *flight) {
  TbBody *body = tb_body(space, flight->body);
  tb_flight_cross_sensors(space, flight, 1);
  if (flight->stamp == 0) return;
  TbSolverBody *sim = &body->sim;
  TbPose end = tb_path_at(&flight->path, 1);
  sim->travel = tb_sub(end.position, sim->center);
  sim->turn = space->dimensions == 2
                  ? tb_vec3(0, 0, flight->turned + flight->path.turn.z * (1 - flight->path.start))
                  : tb_quat_turn_between(TB_NO_ROTATION, end.rotation);
  body->was_diverted = true;
  if (!sim->is_gyroscopic) return;
  TbSolverBody turned = *sim;
  turned.inverse_inertia = tb_mat3_rotate(sim->inverse_inertia, flight->spin_rotation);
  tb_gyroscope_reorient(&turned, tb_quat_multiply(end.rotation, tb_quat_inverse(flight->spin_rotation)));
  sim->spin = turned.spin;
}

// Returns how many awake bodies have ccd.
static int choose_flights(TbSpace *space) {
  TbFlights *flights = &space->scratch->flights;
  tb_array_resize(&flights->paces, space->awake.count);
  tb_tree_settle(&space->static_tree);
  tb_parallel_for(find_paces, space, space->awake.count, TB_BODY_GRAIN);
  find_pressed(space);
  while (flights->flight_of.count < space->bodies.count) tb_array_push(&flights->flight_of, TB_NONE);
  int awake_ccd = 0, wanted = space->ccd_count > 0 ? MOVES | FAST | CCD : FAST;
  for (int i = 1; i < space->awake.count; i++) {
    int pace = flights->paces.items[i];
    if (!(pace & wanted)) continue;
    int index = take_off(space, space->awake.items[i]);
    flights->all.items[index].is_fast = pace & FAST;
    awake_ccd += (pace & CCD) != 0;
    if (space->ccd_count > 0) enter_tree(space, &flights->all.items[index]);
  }
  return awake_ccd;
}

void tb_space_follow_fast_bodies(TbSpace *space) {
  if (space->awake.count == 1) return;
  TbFlights *flights = &space->scratch->flights;
  // A sleeping body cannot look out for itself.
  bool any_asleep = choose_flights(space) < space->ccd_count;
  for (int i = 0; i < flights->all.count; i++)
    schedule(space, i, 0, any_asleep || tb_body(space, flights->all.items[i].body)->has_ccd);
  while (flights->heap.count > 0) {
    TbAppointment next = tb_priority_pop(&flights->heap, is_before);
    const TbFlight *flight = &flights->all.items[next.flight];
    if (next.stamp != flight->stamp) continue;
    int other = flights->flight_of.items[tb_fixture(space, flight->course.fixtures[1])->body];
    if (other != TB_NONE && flights->all.items[other].stamp != flight->course.other_stamp)
      schedule(space, next.flight, next.time, true);
    else
      strike(space, next.flight);
  }
  tb_array_each (flight, &flights->all) {
    land(space, flight);
    tb_flight_cap_energy(space, flight);
  }
  tb_array_each (flight, &flights->all) flights->flight_of.items[flight->body] = TB_NONE;
  tb_array_each (fixture, &flights->in_tree) tb_tree_remove(&flights->tree, *fixture);
  flights->all.count = flights->in_tree.count = 0;
}

void tb_flights_release(TbFlights *flights) {
  tb_tree_release(&flights->tree);
  tb_array_free(&flights->all);
  tb_array_free(&flights->flight_of);
  tb_array_free(&flights->paces);
  tb_array_free(&flights->heap);
  tb_array_free(&flights->in_tree);
  tb_array_free(&flights->found);
  tb_array_free(&flights->rows);
  tb_array_free(&flights->gaps);
}
