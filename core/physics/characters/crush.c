// Whether a character is squeezed: recovery has left it in one thing, and another bars the way out.
#include "physics/characters/character.h"
#include "physics/state/units.h"

// The solver moves a loose body out of a character, so only one that stays this deep for this long is held
// there.
#define LOOSE_DEPTH 0.03
#define LOOSE_SECONDS 0.2

typedef struct Jaw {
  const TbFixture *fixture;
  TbGap gap;
} Jaw;

// The thing within its skin, and on the far side of it from `normal`, that it is deepest in. Any side will do
// for a normal of zero.
static Jaw find_jaw(const TbMover *mover, TbVec3 normal) {
  Jaw deepest = {.gap.distance = INFINITY};
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    TbGap gap;
    bool holds = !obstacle->fixture->is_one_way || obstacle->fixture == mover->ground.fixture;
    if (holds && tb_mover_measure(mover, obstacle, &gap) && gap.distance < deepest.gap.distance &&
        (tb_is_zero(normal) || tb_dot(gap.normal, normal) < -0.1))
      deepest = (Jaw){obstacle->fixture, gap};
  }
  return deepest;
}

static void report(const TbMover *mover, Jaw jaw, double depth) {
  TbSpace *space = mover->space;
  TbEvent event = {.type = TB_CRUSHED,
                   .a = mover->fixture->entity,
                   .b = jaw.fixture->entity,
                   .body_b = jaw.fixture->owner,
                   .point = tb_vector_out(space, jaw.gap.point),
                   .normal = tb_negate(jaw.gap.normal),
                   .depth = tb_length_out(space, depth)};
  tb_pooled_push(space->pools, &space->world->physics->queued,
                 (TbQueuedEvent){event, {mover->fixture->serial, jaw.fixture->serial}});
}

void tb_character_check_crush(TbMover *mover, TbCharacterSim *character) {
  Jaw first = {0}, second = {0};
  if (mover->is_pinched) {
    tb_mover_gather(mover, mover->skin);
    mover->skin *= 1.5;
    first = find_jaw(mover, TB_ZERO);
  }
  const TbBody *body = first.fixture ? tb_body(mover->space, first.fixture->body) : NULL;
  bool is_loose = body && (body->type == TB_DYNAMIC || body->character != TB_NONE);
  if (body && first.gap.distance < (is_loose && !character->is_crushed ? -LOOSE_DEPTH : 0))
    second = find_jaw(mover, first.gap.normal);
  if (!second.fixture) {
    character->squeeze_time = 0;
    character->is_crushed = false;
    return;
  }
  character->squeeze_time += mover->space->step_seconds;
  if (character->is_crushed || (is_loose && character->squeeze_time < LOOSE_SECONDS)) return;
  character->is_crushed = true;
  // What moves is to blame.
  bool second_moves = tb_body(mover->space, second.fixture->body)->solver_index != 0;
  report(mover, body->solver_index == 0 && second_moves ? second : first, -first.gap.distance);
}
