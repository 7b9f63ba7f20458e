#include "physics/state/awake.h"

void tb_pair_activate(TbSpace *space, int index) {
  bool is_sensor = tb_pair(space, index)->is_sensor;
  if (tb_int_set_add(&space->active[is_sensor], index))
    tb_array_push(&space->scratch->queue[is_sensor], index);
  if (space->rates.halved.count > 0) tb_int_set_add(&space->rates.halved_pairs, index);
}

void tb_pair_deactivate(TbSpace *space, int index) {
  tb_int_set_remove(&space->active[tb_pair(space, index)->is_sensor], index);
}

void tb_body_set_sleeping(const TbSpace *space, TbBody *body, bool sleeping) {
  if (sleeping) body->sim.velocity = body->sim.spin = TB_ZERO;
  TbRigidBody *trait = tb_body_trait(space, body);
  if (!trait) return;
  trait->is_sleeping = sleeping;
  if (sleeping) trait->velocity = trait->angular_velocity = TB_ZERO;
}

static void enlist(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  body->solver_index = space->awake.count;
  body->next_asleep = TB_NONE;
  // Between steps, a parked body still tells of its last one.
  if (!body->is_parked || space->rates.is_stepping) {
    body->sim.travel = body->sim.turn = TB_ZERO;
    body->rate = space->rates.step_rate;
  }
  if (!body->is_parked) body->rest_time = 0;
  body->is_parked = false;
  tb_pooled_push(space->pools, &space->awake, index);
  tb_body_set_sleeping(space, body, false);
  tb_each_fixture (fixture, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) tb_pair_activate(space, edge / 2);
  }
}

static void unpark(TbSpace *space, int index) {
  const TbBody *body = tb_body(space, index);
  if (!body->is_parked || body->type != TB_DYNAMIC) return;
  space->rates.parked_count--;
  space->rates.waiting_count -= body->rate == TB_WAITING;
  enlist(space, index);
}

void tb_body_resume(TbSpace *space, int index) {
  int first = space->awake.count;
  unpark(space, index);
  for (int i = first; i < space->awake.count; i++) {
    tb_array_each (joint, &tb_body(space, space->awake.items[i])->joints) {
      for (int side = 0; side < 2; side++) unpark(space, tb_joint(space, *joint)->bodies[side]);
    }
  }
}

void tb_body_activate(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  body->rest_time = 0;
  if (body->solver_index != 0 || body->type == TB_STATIC) return;
  if (body->is_parked) {
    tb_body_resume(space, index);
    return;
  }
  for (int member = index, next; member != TB_NONE; member = next == index ? TB_NONE : next) {
    next = tb_body(space, member)->next_asleep;
    enlist(space, member);
  }
  // A kinematic body is in no island, so it wakes what hangs from it.
  if (body->type != TB_KINEMATIC) return;
  tb_array_each (joint, &body->joints) {
    int other = tb_joint(space, *joint)->bodies[tb_joint(space, *joint)->bodies[0] == index];
    if (tb_body(space, other)->type == TB_DYNAMIC) tb_body_activate(space, other);
  }
}

void tb_body_deactivate(TbSpace *space, int index) {
  int place = tb_body(space, index)->solver_index;
  if (place == 0) return;
  int last = space->awake.items[place] = tb_array_pop(&space->awake);
  tb_body(space, last)->solver_index = place;
  tb_body(space, index)->solver_index = 0;
  // Sensors are checked after bodies fall asleep, and must still see this one's last move.
  tb_each_fixture (fixture, space, tb_body(space, index)) {
    tb_each_edge (edge, space, tb_fixture(space, fixture))
      tb_pair(space, edge / 2)->is_stale |= tb_pair(space, edge / 2)->is_sensor;
  }
}
