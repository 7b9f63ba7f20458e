#include "physics/solver/stepper.h"

#include <string.h>

// No true motion gets this much faster within a tick.
#define BURST_FACTOR 4.0
#define BURST_SPEED 30.0

typedef struct Job {
  TbStepper *stepper;
  const TbSolver *solver;
  TbSolverScratch *scratch;
  const TbSolve *whole;
} Job;

static void step(const Job *job, const TbSolve *solve) {
  tb_gyroscopes_begin(&job->stepper->gyroscopes, solve);
  job->solver->solve(job->scratch, solve);
  tb_gyroscopes_end(&job->stepper->gyroscopes, solve);
}

static int refinement_of(const TbSolve *whole, int a, int b) {
  return whole->bodies[a]->refinement | whole->bodies[b]->refinement;
}

// Lists the contacts and the joints of one refinement.
static TbSolve choose(const Job *job, int refinement) {
  TbStepper *stepper = job->stepper;
  TbSolve part = *job->whole;
  stepper->contacts.count = stepper->real_joints.count = 0;
  tb_each_contact (contact, job->whole)
    if (refinement_of(job->whole, contact->a, contact->b) == refinement)
      tb_array_push(&stepper->contacts, *contact);
  for (int i = 0; i < part.joint_count; i++)
    if (refinement_of(job->whole, part.joints[i]->bodies[0], part.joints[i]->bodies[1]) == refinement)
      tb_array_push(&stepper->real_joints, part.joints[i]);
  part.contacts = stepper->contacts.items;
  part.contact_count = stepper->contacts.count;
  part.joints = stepper->real_joints.items;
  part.joint_count = stepper->real_joints.count;
  return part;
}

static int copy_body(const Job *job, int index) {
  TbStepper *stepper = job->stepper;
  if (stepper->copies.count > 0 && (index == 0 || stepper->copy_of.items[index]))
    return stepper->copy_of.items[index];
  tb_array_push(&stepper->copies, *job->whole->bodies[index]);
  tb_array_push(&stepper->origins, index);
  return stepper->copy_of.items[index] = stepper->copies.count - 1;
}

// The impulses that warm start a solver are those of one substep.
static void copy_impulses(TbManifold *to, const TbManifold *from, float scale) {
  for (int i = 0; i < 3; i++) to->friction_impulse[i] = from->friction_impulse[i] * scale;
  for (int i = 0; i < from->count; i++) to->points[i].impulse = from->points[i].impulse * scale;
  to->twist_impulse = from->twist_impulse * scale;
}

static void copy_part(const Job *job, TbSolve *part, int steps) {
  TbStepper *stepper = job->stepper;
  tb_array_resize(&stepper->copy_of, job->whole->body_count);
  memset(stepper->copy_of.items, 0, (size_t)stepper->copy_of.count * sizeof(int));
  stepper->copies.count = stepper->origins.count = stepper->bodies.count = 0;
  copy_body(job, 0);
  tb_array_resize(&stepper->manifolds, part->contact_count);
  tb_array_resize(&stepper->real_manifolds, part->contact_count);
  for (int i = 0; i < part->contact_count; i++) {
    TbContact *contact = &stepper->contacts.items[i];
    TbManifold *real = stepper->real_manifolds.items[i] = contact->manifold;
    contact->manifold = &stepper->manifolds.items[i];
    *contact->manifold = *real;
    copy_impulses(contact->manifold, real, 1.0F / (float)steps);
    real->total_impulse = 0;
    contact->a = copy_body(job, contact->a);
    contact->b = copy_body(job, contact->b);
  }
  tb_array_resize(&stepper->joint_copies, part->joint_count);
  tb_array_resize(&stepper->joints, part->joint_count);
  for (int i = 0; i < part->joint_count; i++) {
    TbConstraint *real = stepper->real_joints.items[i],
                 *joint = stepper->joints.items[i] = &stepper->joint_copies.items[i];
    *joint = *real;
    real->linear_impulse = real->angular_impulse = TB_ZERO;
    for (int row = 0; row < TB_JOINT_ROWS; row++) joint->impulses[row] /= steps;
    for (int side = 0; side < 2; side++) joint->bodies[side] = copy_body(job, real->bodies[side]);
  }
  tb_array_each (copy, &stepper->copies) tb_array_push(&stepper->bodies, copy);
  part->joints = stepper->joints.items;
  part->bodies = stepper->bodies.items;
  part->body_count = stepper->bodies.count;
  part->seconds /= steps;
}

// Its points stay where they are on the body that spins faster, which is the one that rolls.
static void advance_contact(const TbContact *contact, const TbSolverBody *a, const TbSolverBody *b) {
  TbManifold *manifold = contact->manifold;
  bool rolls_on_a = tb_length_squared(a->spin) <= tb_length_squared(b->spin);
  TbVec3 normal = tb_widen(manifold->normal), slid = tb_reject(tb_sub(b->travel, a->travel), normal);
  for (TbContactPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
    TbVec3 on_a = tb_widen(point->anchor_a), on_b = tb_widen(point->anchor_b);
    point->separation += (float)tb_dot(normal, tb_sub(tb_add(b->travel, tb_cross(b->turn, on_b)),
                                                      tb_add(a->travel, tb_cross(a->turn, on_a))));
    tb_narrow(rolls_on_a ? point->anchor_a : point->anchor_b,
              rolls_on_a ? tb_add(on_a, slid) : tb_sub(on_b, slid));
  }
}

// Makes the end of one step the start of the next.
static void advance(TbStepper *stepper, const TbSolve *part, TbSolverBody *totals) {
  for (int i = 0; i < part->contact_count; i++) {
    const TbContact *contact = &part->contacts[i];
    stepper->real_manifolds.items[i]->total_impulse += contact->manifold->total_impulse;
    advance_contact(contact, part->bodies[contact->a], part->bodies[contact->b]);
  }
  for (int i = 0; i < part->joint_count; i++) {
    TbConstraint *real = stepper->real_joints.items[i], *joint = part->joints[i];
    real->linear_impulse = tb_add(real->linear_impulse, joint->linear_impulse);
    real->angular_impulse = tb_add(real->angular_impulse, joint->angular_impulse);
    tb_solve_poses(part, joint, joint->poses);
  }
  for (int i = 1; i < part->body_count; i++) {
    TbSolverBody *body = part->bodies[i];
    totals[i].travel = tb_add(totals[i].travel, body->travel);
    totals[i].turn = tb_add(totals[i].turn, body->turn);
    body->center = tb_add(body->center, body->travel);
    body->rotation = tb_quat_turn(body->rotation, body->turn);
    if (body->is_gyroscopic)
      body->inverse_inertia = tb_mat3_rotate(body->inverse_inertia, tb_quat_turn(TB_NO_ROTATION, body->turn));
  }
}

static void copy_back(TbStepper *stepper, const TbSolve *part, TbSolverBody *totals, int steps) {
  for (int i = 0; i < part->contact_count; i++)
    copy_impulses(stepper->real_manifolds.items[i], part->contacts[i].manifold, (float)steps);
  for (int i = 0; i < part->joint_count; i++) {
    TbConstraint *real = stepper->real_joints.items[i], joint = *part->joints[i];
    for (int row = 0; row < TB_JOINT_ROWS; row++) joint.impulses[row] *= steps;
    memcpy(joint.bodies, real->bodies, sizeof joint.bodies);
    memcpy(joint.poses, real->poses, sizeof joint.poses);
    joint.linear_impulse = real->linear_impulse;
    joint.angular_impulse = real->angular_impulse;
    *real = joint;
  }
  for (int i = 1; i < part->body_count; i++) {
    const TbSolverBody *body = part->bodies[i];
    totals[i].velocity = body->velocity;
    totals[i].spin = body->spin;
    memcpy(totals[i].spin_reaction, body->spin_reaction, sizeof body->spin_reaction);
    // Turns about different axes do not add.
    if (part->dimensions == 3) totals[i].turn = tb_quat_turn_between(totals[i].rotation, body->rotation);
  }
}

// Roughly, in m/s. NaN if any is.
static double top_speed(const TbSolve *part) {
  double top = 0;
  for (int i = 1; i < part->body_count; i++) {
    const TbSolverBody *body = part->bodies[i];
    double speed = tb_dot(tb_abs(body->velocity), TB_ONES);
    if (!(speed <= top)) top = speed;
    if (isnan(top)) break;
  }
  return top;
}

// Bodies that are wedged where they do not fit store up impulses without end, and short steps let those
// burst.
static void give_up(const Job *job, int first_result) {
  TbStepper *stepper = job->stepper;
  tb_array_each (origin, &stepper->origins) {
    job->whole->bodies[*origin]->refinement = 0;
    job->whole->bodies[*origin]->strain = 0;
  }
  stepper->results.count = stepper->result_origins.count = first_result;
}

static void solve_refined(const Job *job, int refinement) {
  TbStepper *stepper = job->stepper;
  TbSolve part = choose(job, refinement);
  if (part.contact_count + part.joint_count == 0) return;
  int steps = 1 << refinement, first = stepper->results.count;
  copy_part(job, &part, steps);
  part.refinement = refinement;
  for (int i = 0; i < part.body_count; i++) {
    part.bodies[i]->travel = part.bodies[i]->turn = TB_ZERO;
    tb_array_push(&stepper->results, *part.bodies[i]);
    tb_array_push(&stepper->result_origins, stepper->origins.items[i]);
  }
  double burst = BURST_FACTOR * top_speed(&part) + BURST_SPEED;
  for (int i = 0; i < steps; i++) {
    step(job, &part);
    if (!(top_speed(&part) < burst)) {
      give_up(job, first);
      return;
    }
    advance(stepper, &part, &stepper->results.items[first]);
  }
  copy_back(stepper, &part, &stepper->results.items[first], steps);
}

// The refined bodies coast through the plain step, with none of their contacts, and then take their own
// results.
void tb_stepper_solve(TbStepper *stepper, const TbSolver *solver, TbSolverScratch *scratch,
                      const TbSolve *whole, bool may_refine) {
  Job job = {stepper, solver, scratch, whole};
  unsigned levels = may_refine ? tb_refinement_choose(&stepper->refinement, whole) : 0;
  if (!levels) {
    step(&job, whole);
    return;
  }
  stepper->results.count = stepper->result_origins.count = 0;
  for (int refinement = 1; refinement <= TB_MOST_REFINEMENT; refinement++)
    if (levels >> refinement & 1) solve_refined(&job, refinement);
  TbSolve rest = choose(&job, 0);
  step(&job, &rest);
  for (int i = 0; i < stepper->results.count; i++)
    if (stepper->results.items[i].refinement > 0)
      *whole->bodies[stepper->result_origins.items[i]] = stepper->results.items[i];
}

void tb_stepper_release(TbStepper *stepper) {
  tb_refinement_release(&stepper->refinement);
  tb_gyroscopes_release(&stepper->gyroscopes);
  tb_array_free(&stepper->copy_of);
  tb_array_free(&stepper->origins);
  tb_array_free(&stepper->copies);
  tb_array_free(&stepper->results);
  tb_array_free(&stepper->result_origins);
  tb_array_free(&stepper->bodies);
  tb_array_free(&stepper->contacts);
  tb_array_free(&stepper->manifolds);
  tb_array_free(&stepper->real_manifolds);
  tb_array_free(&stepper->joint_copies);
  tb_array_free(&stepper->joints);
  tb_array_free(&stepper->real_joints);
}
