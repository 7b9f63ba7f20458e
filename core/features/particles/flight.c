// Where a particle is at any time, in closed form.
#include "base/hash.h"
#include "features/particles/particles.h"

// From 0 to 1.
static double roll(uint64_t *state) {
  *state += TB_GOLDEN_RATIO;
  return (double)(tb_hash_scramble(*state) >> 11) * 0x1p-53;
}

static double roll_signed(uint64_t *state) { return 2 * roll(state) - 1; }

static uint8_t mix(double from, double to, double part) { return (uint8_t)(from + (to - from) * part + 0.5); }

static TbColor color_at(const TbParticles *fields, double part) {
  TbColor from = fields->color.is_set ? fields->color : TB_WHITE;
  TbColor to = fields->end_color.is_set ? fields->end_color : from;
  return (TbColor){mix(from.r, to.r, part), mix(from.g, to.g, part), mix(from.b, to.b, part),
                   mix(from.a, to.a * fields->end_opacity, part), true};
}

static TbVec3 in_axes(const TbPuff *puff, double x, double y) {
  return tb_add_scaled(tb_scale(puff->axes[0], x), puff->axes[1], y);
}

// Solves dv/dt = gravity - drag * v.
static void fly(TbParticle *particle, const TbParticles *fields, double age) {
  TbVec3 gravity = {fields->gravity[0], fields->gravity[1], 0};
  double drag = fields->drag, coasted = age, fallen = age * age / 2;
  if (drag * age > 1e-6) {
    coasted = -expm1(-drag * age) / drag;
    fallen = (age - coasted) / drag;
  }
  particle->position =
      tb_add_scaled(tb_add_scaled(particle->position, particle->velocity, coasted), gravity, fallen);
  particle->velocity = tb_add_scaled(tb_scale(particle->velocity, 1 - drag * coasted), gravity, coasted);
}

bool tb_particle_at(const TbPuff *puff, int index, double time, TbParticle *particle) {
  const TbParticles *fields = &puff->spray->fields;
  uint64_t dice = tb_hash_bits(puff->seed, (uint64_t)index);
  double birth = (index + roll(&dice)) / puff->count, age = time - (puff->start + birth * puff->span);
  double lifetime = fields->lifetime * (1 - fields->variation * roll(&dice));
  if (age < 0 || age >= lifetime) return false;

  double heading = (fields->direction_deg + roll_signed(&dice) * fields->spread_deg / 2) * TB_PI / 180;
  double speed = fields->speed * (1 - fields->variation * roll(&dice));
  double x = roll_signed(&dice) * fields->area[0], y = roll_signed(&dice) * fields->area[1];
  particle->position = tb_add(tb_lerp(puff->from, puff->to, birth), in_axes(puff, x, y));
  particle->velocity = in_axes(puff, speed * cos(heading), speed * sin(heading));
  fly(particle, fields, age);

  double part = age / lifetime, size = fields->size * (1 - fields->variation * roll(&dice));
  double first_angle = fields->spin > 0 ? 2 * TB_PI * roll(&dice) : 0;
  particle->size = size * (1 + (fields->end_scale - 1) * part);
  particle->angle = first_angle + roll_signed(&dice) * fields->spin * age;
  particle->color = color_at(fields, part);
  return true;
}
