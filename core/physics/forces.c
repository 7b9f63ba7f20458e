// Forces and impulses from scripts.
#include "physics/bodies/body.h"
#include "physics/reconcile/characters.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"
#include "world/audit.h"

static const char *const verbs[] = {"applyForce", "applyImpulse", "applyTorque", "applyTorqueImpulse"};

static const TbLink *require_body(TbWorld *world, TbEntity entity, const char *verb) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link || link->body != TB_NONE) return link;
  tb_text_append(tb_world_new_error_at(world, tb_slot_of(entity)),
                 "%s needs a body; add RigidBody2D or RigidBody3D, or call it on the entity that has one",
                 verb);
  return NULL;
}

static bool check_vector(const TbLink *link, TbPush kind, const char *what, TbVec3 v, double limit) {
  return tb_within(v, limit) ||
         tb_text_refuse(tb_world_new_error_at(link->space->world, tb_slot_of(link->entity)),
                        "%s: %s must be from %g to %g, not (%g, %g, %g)", verbs[kind], what, -limit, limit,
                        v.x, v.y, v.z);
}

static bool strike(const TbLink *link, TbPush kind, TbVec3 linear, TbVec3 angular) {
  TbSpace *space = link->space;
  TbBody *body = tb_body(space, link->body);
  TbSolverBody *sim = &body->sim;
  TbRigidBody *trait = tb_body_trait(space, body);
  TbVec3 velocity = tb_add(trait->velocity, tb_vector_out(space, tb_times(linear, sim->inverse_mass)));
  TbVec3 spin = tb_add(trait->angular_velocity, tb_mat3_apply(sim->inverse_inertia, angular));
  if (!check_vector(link, kind, "the velocity that results", velocity, TB_MAX_SPEED) ||
      !check_vector(link, kind, "the spin that results", spin, TB_MAX_SPEED))
    return false;
  trait->velocity = velocity;
  trait->angular_velocity = spin;
  tb_world_mark(space->world, tb_slot_of(link->entity), TB_DIRTY_VELOCITY);
  return true;
}

// A push of zero lets the body sleep, as scripts often apply their input on every tick.
static bool push(const TbLink *link, TbPush kind, TbVec3 linear, TbVec3 angular) {
  TbBody *body = tb_body(link->space, link->body);
  tb_audit_note_push(link->space->world, link->entity, linear, angular);
  if (body->character != TB_NONE)
    tb_character_knock(link->space, body,
                       kind == TB_PUSH_FORCE ? tb_scale(linear, link->space->world->tick_length) : linear);
  if (body->type != TB_DYNAMIC || (tb_is_zero(linear) && tb_is_zero(angular))) return true;
  tb_body_activate(link->space, link->body);
  if (kind == TB_PUSH_IMPULSE || kind == TB_PUSH_TORQUE_IMPULSE) return strike(link, kind, linear, angular);
  body->is_forced = true;
  body->force = tb_add(body->force, linear);
  body->torque = tb_add(body->torque, angular);
  return true;
}

bool tb_body_push(TbWorld *world, TbEntity entity, TbPush kind, double x, double y, double z) {
  const TbLink *link = require_body(world, entity, verbs[kind]);
  TbVec3 v = {x, y, z};
  if (!link || !check_vector(link, kind, "each component", v, TB_MAX_PUSH)) return false;
  if (kind == TB_PUSH_FORCE || kind == TB_PUSH_IMPULSE)
    return push(link, kind, tb_vector_in(link->space, v), TB_ZERO);
  return push(link, kind, TB_ZERO, tb_torque_in(link->space, v));
}

bool tb_body_push_at(TbWorld *world, TbEntity entity, TbPush kind, const TbVec3 *vector,
                     const TbVec3 *point) {
  const TbLink *link = require_body(world, entity, verbs[kind]);
  if (!link || !check_vector(link, kind, "each component", *vector, TB_MAX_PUSH) ||
      !check_vector(link, kind, "the point", *point, TB_MAX_POSITION))
    return false;
  TbVec3 linear = tb_vector_in(link->space, *vector);
  TbVec3 arm = tb_sub(tb_vector_in(link->space, *point), tb_body(link->space, link->body)->sim.center);
  return push(link, kind, linear, tb_cross(arm, linear));
}

bool tb_body_wake(TbWorld *world, TbEntity entity) {
  const TbLink *link = require_body(world, entity, "wake");
  if (link) tb_body_activate(link->space, link->body);
  return link != NULL;
}

double tb_body_mass(TbWorld *world, TbEntity entity) {
  const TbLink *link = require_body(world, entity, "mass");
  if (!link) return -1;
  const TbBody *body = tb_body(link->space, link->body);
  const TbCharacter *heavy = tb_heavy_controller(link->space, body);
  return heavy ? heavy->mass : body->mass;
}
