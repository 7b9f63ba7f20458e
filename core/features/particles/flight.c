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

static TbVec3 in_axes(const TbPuff *puff, TbVec3 v) {
  return tb_mat3_apply((TbMat3){puff->axes[0], puff->axes[1], puff->axes[2]}, v);
}

static TbVec3 roll_in_fan(const TbParticles *fields, uint64_t *dice) {
  double heading = (fields->direction_deg + roll_signed(dice) * fields->spread_deg / 2) * TB_PI / 180;
  return tb_vec3(cos(heading), sin(heading), 0);
}

// Equal heights of a sphere have equal areas, so an even cosine fills the cone evenly.
static TbVec3 roll_in_cone(const TbParticles *fields, uint64_t *dice) {
  TbVec3 axis = tb_unit_or(fields->direction, tb_axis(1)), across = tb_perpendicular(axis);
  double cosine = 1 - roll(dice) * (1 - cos(fields->spread_deg * TB_PI / 360)), turn = 2 * TB_PI * roll(dice);
  TbVec3 outward = tb_add_scaled(tb_scale(across, cos(turn)), tb_cross(axis, across), sin(turn));
  return tb_add_scaled(tb_scale(axis, cosine), outward, sqrt(1 - cosine * cosine));
}

// Solves dv/dt = gravity - drag * v.
static void fly(TbParticle *particle, const TbParticles *fields, double age) {
  TbVec3 gravity = fields->gravity;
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

  bool is_flat = puff->spray->dimensions == 2;
  TbVec3 heading = is_flat ? roll_in_fan(fields, &dice) : roll_in_cone(fields, &dice);
  double speed = fields->speed * (1 - fields->variation * roll(&dice));
  double x = roll_signed(&dice), y = roll_signed(&dice), z = is_flat ? 0 : roll_signed(&dice);
  TbVec3 start = tb_times(tb_vec3(x, y, z), fields->area);
  particle->position = tb_add(tb_lerp(puff->from, puff->to, birth), in_axes(puff, start));
  particle->velocity = in_axes(puff, tb_scale(heading, speed));
  fly(particle, fields, age);

  double part = age / lifetime, size = fields->size * (1 - fields->variation * roll(&dice));
  double first_angle = fields->spin > 0 ? 2 * TB_PI * roll(&dice) : 0;
  particle->size = size * (1 + (fields->end_scale - 1) * part);
  particle->angle = first_angle + roll_signed(&dice) * fields->spin * age;
  particle->color = color_at(fields, part);
  return true;
}
