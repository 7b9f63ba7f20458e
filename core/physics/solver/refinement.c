#include "physics/solver/refinement.h"

#include "base/workers.h"
#include "physics/solver/islands.h"

#include <string.h>

// How far a contact or a joint may give, in metres, or in radians for a lock on turning.
#define GIVE 2.5e-3
// Bodies within this ratio of masses give only as much as any deep pile or wide net does, and are left alone.
#define MILD_RATIO 32.0
// In a heap some pebble is always pinched. So an island of more constraints than this may give more, up to a
// point, and is left alone unless something in it is far heavier than is typical.
#define HEAP 128.0
#define MOST_LENIENCE 3.0
#define HEAP_RATIO 12.0
// A short step has this much of the frequency that its length would give: see tb_soften.
#define SOFTER 0.6
// A jointed or a lone spinning body that turns by more than this in a step precesses wrongly.
#define MOST_TURN 0.5
#define REFINED_TURN 0.2
// The phase, in radians, by which a link's swing under its load may advance in a substep.
#define MOST_FLUTTER 0.125
// What gives way in long steps and springs back in short ones gains energy. So a need for steps dies away
// slowly, at this rate a second.
#define FORGETTING 0.25
// An island has at most this many constraints times steps, unless its ratio of masses is over 100.
#define BUDGET 4096.0
enum {
  LONE = 4,
  GIMBAL = 8,
  MOST_SWEEPS = 12
}; // constraints of a lone body and of a mount; passes down a stack

typedef struct Survey {
  const TbSolve *solve;
  TbRefinement *scratch;
  double compliance; // how far an impulse that changes a row's speed by 1 makes it give
  double lightest;   // the greatest inverse mass
  double light;      // a body with a greater inverse mass may have something heavy on it
  bool has_islands;
} Survey;

static void join(Survey *survey, int a, int b) {
  const float *inverse_masses = survey->scratch->inverse_masses.items;
  if (inverse_masses[a] > 0 && inverse_masses[b] > 0) tb_islands_join(survey->scratch->islands.items, a, b);
}

static TbIslandNeed *need_of(const Survey *survey, int a, int b) {
  TbRefinement *scratch = survey->scratch;
  return &scratch->needs
              .items[tb_island_of(scratch->islands.items, scratch->inverse_masses.items[a] > 0 ? a : b)];
}

// Most ticks never come to this.
static void find_islands(Survey *survey) {
  if (survey->has_islands) return;
  survey->has_islands = true;
  const TbSolve *solve = survey->solve;
  TbRefinement *scratch = survey->scratch;
  tb_array_resize(&scratch->islands, solve->body_count);
  tb_array_resize(&scratch->needs, solve->body_count);
  for (int i = 0; i < solve->body_count; i++) {
    scratch->islands.items[i] = i;
    scratch->needs.items[i] = (TbIslandNeed){.least_inverse_mass = INFINITY};
  }
  tb_each_contact (contact, solve) join(survey, contact->a, contact->b);
  for (int i = 0; i < solve->joint_count; i++)
    join(survey, solve->joints[i]->bodies[0], solve->joints[i]->bodies[1]);
  tb_each_contact (contact, solve) need_of(survey, contact->a, contact->b)->size++;
  for (int i = 0; i < solve->joint_count; i++)
    need_of(survey, solve->joints[i]->bodies[0], solve->joints[i]->bodies[1])->size++;
  for (int i = 1; i < solve->body_count; i++) {
    TbIslandNeed *need = need_of(survey, i, i);
    need->least_inverse_mass = fminf(need->least_inverse_mass, scratch->inverse_masses.items[i]);
    need->most_inverse_mass = fmaxf(need->most_inverse_mass, scratch->inverse_masses.items[i]);
    int exponent;
    frexpf(scratch->inverse_masses.items[i], &exponent);
    need->exponents += exponent;
    need->bodies++;
    if (solve->bodies[i]->refinement > need->refinement) need->refinement = solve->bodies[i]->refinement;
  }
  // Roughly the geometric mean.
  tb_array_each (need, &scratch->needs)
    if (need->size > HEAP)
      need->typical_inverse_mass = ldexpf(0.7F, (int)lround((double)need->exponents / need->bodies));
}

static bool is_even_heap(const TbIslandNeed *need) {
  return need->size > HEAP && need->typical_inverse_mass < HEAP_RATIO * need->least_inverse_mass;
}

static bool has_uneven_island(Survey *survey) {
  find_islands(survey);
  tb_array_each (need, &survey->scratch->needs)
    if (need->size > 0 && need->most_inverse_mass > MILD_RATIO * need->least_inverse_mass &&
        !is_even_heap(need))
      return true;
  return false;
}

// How many times heavier the heaviest body of its island is, if that counts.
static double ratio_over(Survey *survey, int body) {
  find_islands(survey);
  const TbIslandNeed *need = need_of(survey, body, body);
  return is_even_heap(need) ? 1 : survey->scratch->inverse_masses.items[body] / need->least_inverse_mass;
}

// A body that bears a load asks for steps, or for as many as it lately did, up to `most`.
static void ask(Survey *survey, int bearer, double steps, double most) {
  TbSolverBody *body = survey->solve->bodies[bearer];
  find_islands(survey);
  TbIslandNeed *need = need_of(survey, bearer, bearer);
  steps /= tb_clamp(sqrt(need->size / HEAP), 1, MOST_LENIENCE);
  steps = tb_min(tb_max(steps, body->strain), tb_min(most, 2 << TB_MOST_REFINEMENT));
  body->strain = fmaxf(body->strain, (float)steps);
  need->steps = fmaxf(need->steps, (float)steps);
}

static bool is_worth_asking(const Survey *survey, int bearer, double steps) {
  return (steps > 1 || survey->solve->bodies[bearer]->strain > 1) &&
         survey->scratch->inverse_masses.items[bearer] > 0;
}

static int lighter(const Survey *survey, int a, int b) {
  return survey->scratch->inverse_masses.items[a] > survey->scratch->inverse_masses.items[b] ? a : b;
}

static bool is_light(const Survey *survey, int body) {
  return survey->scratch->inverse_masses.items[body] > survey->light;
}

// `change` is the speed that its impulse gives a row.
static double steps_for(const Survey *survey, double change) {
  return sqrt(change * survey->compliance / GIVE);
}

// It gets no more steps than the masses explain.
static void bear(Survey *survey, int bearer, double change) {
  double steps = steps_for(survey, change);
  if (is_worth_asking(survey, bearer, steps) && ratio_over(survey, bearer) > MILD_RATIO)
    ask(survey, bearer, steps, 0.4 * sqrt(ratio_over(survey, bearer)));
}

// How fast one side of a contact would move into the other by the end of the tick, by its own motion.
static double pressing_speed(const TbSolve *solve, const TbContact *contact, int side) {
  const TbSolverBody *own = solve->bodies[side ? contact->b : contact->a],
                     *other = solve->bodies[side ? contact->a : contact->b];
  TbVec3 inward = tb_scale(tb_widen(contact->manifold->normal), side ? -1 : 1);
  double speed =
      tb_min(tb_dot(own->velocity, inward), tb_dot(tb_sub(own->velocity, other->velocity), inward));
  return tb_max(speed, 0) + tb_max(tb_dot(own->acceleration, inward), 0) * solve->seconds;
}

// By the time that impulses show a heavy load, a stack has given way. So the momentum of the heaviest thing
// that comes down on each body is passed down from one to the next.
static void foresee_loads(const Survey *survey) {
  const TbSolve *solve = survey->solve;
  TbRefinement *scratch = survey->scratch;
  const float *inverse_masses = scratch->inverse_masses.items;
  tb_array_resize(&scratch->burdens, solve->body_count);
  float *burdens = memset(scratch->burdens.items, 0, (size_t)solve->body_count * sizeof(float));
  float heavy = (float)(survey->lightest / MILD_RATIO);
  tb_array_resize(&scratch->idle_sides, solve->contact_count);
  uint8_t *idle_sides = memset(scratch->idle_sides.items, 0, (size_t)solve->contact_count);
  for (int sweep = 0, has_changed = true; sweep < MOST_SWEEPS && has_changed; sweep++) {
    has_changed = false;
    for (int k = 0; k < solve->contact_count; k++) {
      int i = sweep % 2 ? solve->contact_count - 1 - k : k;
      const TbContact *contact = &solve->contacts[i];
      for (int side = 0; side < 2; side++) {
        int upper = side ? contact->b : contact->a, lower = side ? contact->a : contact->b;
        bool is_source = sweep == 0 && inverse_masses[upper] < heavy && inverse_masses[upper] > 1e-12F;
        if (!(is_source || burdens[upper] > burdens[lower]) || inverse_masses[lower] == 0 ||
            idle_sides[i] >> side & 1)
          continue;
        double speed = pressing_speed(solve, contact, side);
        float burden = fmaxf(burdens[upper], is_source ? (float)speed / inverse_masses[upper] : 0);
        if (speed < 0.02) idle_sides[i] |= (uint8_t)(1 << side);
        if (speed < 0.02 || burden <= burdens[lower]) continue;
        burdens[lower] = burden;
        has_changed = true;
      }
    }
  }
}

static void survey_contact(Survey *survey, const TbContact *contact) {
  const float *inverse_masses = survey->scratch->inverse_masses.items,
              *burdens = survey->scratch->burdens.items;
  int bearer = lighter(survey, contact->a, contact->b);
  if (!is_light(survey, bearer)) return;
  double impulse = 0, response = inverse_masses[contact->a] + inverse_masses[contact->b];
  for (int i = 0; i < contact->point_count; i++) impulse += contact->manifold->points[i].impulse;
  double foreseen = tb_max(burdens[contact->a] * inverse_masses[contact->a],
                           burdens[contact->b] * inverse_masses[contact->b]) /
                    survey->solve->substeps;
  bear(survey, bearer, tb_max(impulse * response, foreseen));
}

// A pull F on an arm r swings a link back into line at ω² = F·r / I. Where a heavy load makes that too quick
// for the substeps, the links zigzag ever more, and the chain stretches and gains energy.
static void survey_link(Survey *survey, const TbConstraint *joint, int side) {
  const TbSolve *solve = survey->solve;
  int link = joint->bodies[side];
  if (!is_light(survey, link)) return;
  // A turn about the arm itself swings nothing.
  const TbMat3 *turns = &solve->bodies[link]->inverse_inertia;
  TbVec3 arm = tb_rotate(joint->poses[side].rotation, joint->frames[side].position),
         along = tb_unit_or(arm, TB_ZERO);
  double across = (turns->x.x + turns->y.y + turns->z.z - tb_dot(along, tb_mat3_apply(*turns, along))) /
                  (solve->dimensions - 1);
  double torque = tb_length(joint->linear_impulse) / solve->seconds * tb_length(arm),
         steps = sqrt(torque * tb_max(across, 0)) * solve->seconds / solve->substeps / MOST_FLUTTER;
  if (is_worth_asking(survey, link, steps) && ratio_over(survey, link) > MILD_RATIO)
    ask(survey, link, steps, ratio_over(survey, link) / 10);
}

// A row of welds is a lever, and bends under loads that no ratio of masses shows.
static void survey_joint(Survey *survey, const TbConstraint *joint) {
  const TbSolve *solve = survey->solve;
  const int *ends = joint->bodies;
  const float *inverse_masses = survey->scratch->inverse_masses.items;
  int bearer = lighter(survey, ends[0], ends[1]);
  if (is_light(survey, bearer))
    bear(survey, bearer,
         tb_length(joint->linear_impulse) / solve->substeps *
             (inverse_masses[ends[0]] + inverse_masses[ends[1]]));
  for (int side = 0; joint->type != TB_JOINT_FIXED && side < 2; side++) survey_link(survey, joint, side);
  if (joint->type != TB_JOINT_FIXED) return;
  TbVec3 torque = tb_scale(joint->angular_impulse, 1.0 / solve->substeps);
  TbVec3 change = tb_add(tb_mat3_apply(solve->bodies[ends[0]]->inverse_inertia, torque),
                         tb_mat3_apply(solve->bodies[ends[1]]->inverse_inertia, torque));
  double steps = steps_for(survey, tb_length(change));
  if (is_worth_asking(survey, bearer, steps)) ask(survey, bearer, steps, INFINITY);
}

static void survey_spin(Survey *survey, int index, bool is_jointed) {
  const TbSolverBody *body = survey->solve->bodies[index];
  if (!body->is_gyroscopic ||
      tb_length_squared(body->spin) * survey->solve->seconds * survey->solve->seconds < MOST_TURN * MOST_TURN)
    return;
  find_islands(survey);
  TbIslandNeed *need = need_of(survey, index, index);
  if (need->size > 0 && need->size <= (is_jointed ? GIMBAL : LONE))
    need->steps = fmaxf(need->steps, (float)(tb_length(body->spin) * survey->solve->seconds / REFINED_TURN));
}

// An island keeps its last refinement until it needs well under that, or it would hop between two.
static int decide(const TbIslandNeed *need) {
  if (need->size == 0) return 0;
  double affordable =
      BUDGET * tb_max(need->most_inverse_mass / need->least_inverse_mass / 100, 1) / need->size;
  int refinement = 0;
  while (refinement < TB_MOST_REFINEMENT && (2 << refinement) <= affordable &&
         need->steps >
             (refinement < need->refinement ? 1 : 1.3) * (refinement ? SOFTER : 1) * (1 << refinement))
    refinement++;
  return refinement;
}

// Of the bodies that one worker has seen.
typedef struct Extremes {
  double least, most; // inverse masses
  double fastest;     // the square of a spin
  bool was_refined;
} Extremes;

typedef struct Census {
  const TbSolve *solve;
  float *inverse_masses;
  Extremes extremes[TB_MAX_WORKERS];
} Census;

static void merge(Extremes *all, Extremes some) {
  *all = (Extremes){tb_min(all->least, some.least), tb_max(all->most, some.most),
                    tb_max(all->fastest, some.fastest), all->was_refined || some.was_refined};
}

static void count_bodies(void *context, int first, int end, int worker) {
  Census *census = context;
  Extremes extremes = census->extremes[worker];
  for (int i = first; i < end; i++) {
    TbSolverBody *body = census->solve->bodies[i];
    if (body->strain > 1) body->strain *= (float)tb_decay(FORGETTING, census->solve->seconds);
    double inverse_mass = tb_max(tb_max(body->inverse_mass.x, body->inverse_mass.y), body->inverse_mass.z);
    // One that can only turn is as good as infinitely heavy, but belongs to its island.
    if (inverse_mass == 0 && tb_solver_body_is_dynamic(body)) inverse_mass = 1e-15;
    census->inverse_masses[i] = (float)inverse_mass;
    merge(&extremes,
          (Extremes){inverse_mass > 0 ? inverse_mass : INFINITY, inverse_mass,
                     body->is_gyroscopic ? tb_length_squared(body->spin) : 0, body->refinement > 0});
  }
  census->extremes[worker] = extremes;
}

static Extremes take_census(TbRefinement *scratch, const TbSolve *solve) {
  tb_array_resize(&scratch->inverse_masses, solve->body_count);
  Census census = {.solve = solve, .inverse_masses = scratch->inverse_masses.items};
  Extremes all = {.least = INFINITY};
  for (int i = 0; i < TB_MAX_WORKERS; i++) census.extremes[i] = all;
  tb_parallel_for(count_bodies, &census, solve->body_count, TB_BODY_GRAIN);
  for (int i = 0; i < TB_MAX_WORKERS; i++) merge(&all, census.extremes[i]);
  return all;
}

unsigned tb_refinement_choose(TbRefinement *scratch, const TbSolve *solve) {
  TbSoftness soft = tb_soften(solve, solve->iterations);
  Extremes extremes = take_census(scratch, solve);
  Survey survey = {.solve = solve,
                   .scratch = scratch,
                   .compliance = soft.impulse_scale / (soft.mass_scale * soft.rate),
                   .lightest = extremes.most,
                   .light = MILD_RATIO * extremes.least};
  bool has_ratio = extremes.most > survey.light && has_uneven_island(&survey),
       has_spin = sqrt(extremes.fastest) * solve->seconds >= MOST_TURN;
  unsigned levels = 0;
  if (has_ratio && solve->contact_count > 0) foresee_loads(&survey);
  for (int i = 0; has_ratio && i < solve->contact_count; i++) survey_contact(&survey, &solve->contacts[i]);
  for (int i = 0; (has_ratio || has_spin || solve->has_welds) && i < solve->joint_count; i++) {
    survey_joint(&survey, solve->joints[i]);
    for (int side = 0; has_spin && side < 2; side++)
      survey_spin(&survey, solve->joints[i]->bodies[side], true);
  }
  for (int i = 1; has_spin && i < solve->body_count; i++) survey_spin(&survey, i, false);
  for (int i = 1; (survey.has_islands || extremes.was_refined) && i < solve->body_count; i++) {
    bool is_free = !survey.has_islands || scratch->inverse_masses.items[i] == 0;
    solve->bodies[i]->refinement = is_free ? 0 : (uint8_t)decide(need_of(&survey, i, i));
    levels |= 1U << solve->bodies[i]->refinement;
  }
  return levels & ~1U;
}

void tb_refinement_release(TbRefinement *scratch) {
  tb_array_free(&scratch->islands);
  tb_array_free(&scratch->needs);
  tb_array_free(&scratch->burdens);
  tb_array_free(&scratch->idle_sides);
  tb_array_free(&scratch->inverse_masses);
}
