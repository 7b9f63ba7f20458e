#include "physics/solver/refinement.h"

#include "base/workers.h"
#include "physics/solver/islands.h"

#include <string.h>

// How far a contact or a joint may give, in metres, or in radians for a lock on turning.
#define GIVE 2.5e-3
// Bodies within this ratio of masses give only as much as any deep pile or wide net does, and are left alone.
#define MILD_RATIO 10.0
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
enum { LONE = 4, MOST_SWEEPS = 12 }; // constraints of a lone body; passes down a stack

typedef struct Survey {
  const TbSolve *solve;
  TbRefinement *scratch;
  double compliance; // how far an impulse that changes a row's speed by 1 makes it give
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
    if (solve->bodies[i]->refinement > need->refinement) need->refinement = solve->bodies[i]->refinement;
  }
}

// A body that bears a load asks for steps, or for as many as it lately did, up to what the masses explain if
// they must.
static void ask(Survey *survey, int bearer, double steps, bool is_by_mass) {
  TbSolverBody *body = survey->solve->bodies[bearer];
  steps = tb_min(tb_max(steps, body->strain), 2 << TB_MOST_REFINEMENT);
  if (!(steps > 1) || survey->scratch->inverse_masses.items[bearer] == 0) return;
  find_islands(survey);
  TbIslandNeed *need = need_of(survey, bearer, bearer);
  if (is_by_mass)
    steps = tb_min(steps, 1.3 * sqrt(survey->scratch->inverse_masses.items[bearer] /
                                     need->least_inverse_mass / MILD_RATIO));
  body->strain = fmaxf(body->strain, (float)steps);
  need->steps = fmaxf(need->steps, (float)steps);
}

// `change` is the speed that its impulse gives a row.
static void bear(Survey *survey, int a, int b, double change, bool is_by_mass) {
  const float *inverse_masses = survey->scratch->inverse_masses.items;
  ask(survey, inverse_masses[a] > inverse_masses[b] ? a : b, sqrt(change * survey->compliance / GIVE),
      is_by_mass);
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
  scratch->presses.count = 0;
  tb_each_contact (contact, solve) {
    for (int side = 0; side < 2 && inverse_masses[contact->a] > 0 && inverse_masses[contact->b] > 0; side++) {
      int upper = side ? contact->b : contact->a, lower = side ? contact->a : contact->b;
      double speed = pressing_speed(solve, contact, side);
      if (speed < 0.02 || inverse_masses[upper] < 1e-12) continue;
      burdens[lower] = fmaxf(burdens[lower], (float)speed / inverse_masses[upper]);
      tb_array_push(&scratch->presses, (TbPress){upper, lower});
    }
  }
  for (int sweep = 0, has_changed = true; sweep < MOST_SWEEPS && has_changed; sweep++) {
    has_changed = false;
    tb_array_each (press, &scratch->presses) {
      has_changed |= burdens[press->upper] > burdens[press->lower];
      burdens[press->lower] = fmaxf(burdens[press->lower], burdens[press->upper]);
    }
  }
}

static void survey_contact(Survey *survey, const TbContact *contact) {
  const float *inverse_masses = survey->scratch->inverse_masses.items,
              *burdens = survey->scratch->burdens.items;
  double impulse = 0, response = inverse_masses[contact->a] + inverse_masses[contact->b];
  for (int i = 0; i < contact->point_count; i++) impulse += contact->manifold->points[i].impulse;
  double foreseen = tb_max(burdens[contact->a] * inverse_masses[contact->a],
                           burdens[contact->b] * inverse_masses[contact->b]) /
                    survey->solve->substeps;
  bear(survey, contact->a, contact->b, tb_max(impulse * response, foreseen), true);
}

// A pull F on an arm r swings a link back into line at ω² = F·r / I. Where a heavy load makes that too quick
// for the substeps, the links zigzag ever more, and the chain stretches and gains energy.
static void survey_link(Survey *survey, const TbConstraint *joint, int side) {
  const TbSolve *solve = survey->solve;
  int link = joint->bodies[side];
  const TbSolverBody *body = solve->bodies[link];
  const TbMat3 *turns = &body->inverse_inertia;
  double torque = tb_length(joint->linear_impulse) / solve->seconds * tb_length(joint->frames[side].position),
         frequency = sqrt(torque * tb_max(tb_max(turns->x.x, turns->y.y), turns->z.z)),
         steps = frequency * solve->seconds / solve->substeps / MOST_FLUTTER;
  if (!(steps > 1 || body->strain > 1)) return;
  find_islands(survey);
  if (survey->scratch->inverse_masses.items[link] >
      MILD_RATIO * need_of(survey, link, link)->least_inverse_mass)
    ask(survey, link, steps, false);
}

// A row of welds is a lever, and bends under loads that no ratio of masses shows.
static void survey_joint(Survey *survey, const TbConstraint *joint, bool has_ratio) {
  const TbSolve *solve = survey->solve;
  const int *ends = joint->bodies;
  const float *inverse_masses = survey->scratch->inverse_masses.items;
  if (has_ratio)
    bear(survey, ends[0], ends[1],
         tb_length(joint->linear_impulse) / solve->substeps *
             (inverse_masses[ends[0]] + inverse_masses[ends[1]]),
         true);
  for (int side = 0; has_ratio && joint->type != TB_JOINT_FIXED && side < 2; side++)
    survey_link(survey, joint, side);
  if (joint->type != TB_JOINT_FIXED) return;
  TbVec3 torque = tb_scale(joint->angular_impulse, 1.0 / solve->substeps);
  TbVec3 change = tb_add(tb_mat3_apply(solve->bodies[ends[0]]->inverse_inertia, torque),
                         tb_mat3_apply(solve->bodies[ends[1]]->inverse_inertia, torque));
  bear(survey, ends[0], ends[1], tb_length(change), false);
}

static void survey_spin(Survey *survey, int index, bool is_jointed) {
  const TbSolverBody *body = survey->solve->bodies[index];
  if (!body->is_gyroscopic ||
      tb_length_squared(body->spin) * survey->solve->seconds * survey->solve->seconds < MOST_TURN * MOST_TURN)
    return;
  find_islands(survey);
  TbIslandNeed *need = need_of(survey, index, index);
  if (is_jointed || (need->size > 0 && need->size <= LONE))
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

bool tb_refinement_choose(TbRefinement *scratch, const TbSolve *solve) {
  TbSoftness soft = tb_soften(solve, solve->iterations);
  Survey survey = {
      .solve = solve, .scratch = scratch, .compliance = soft.impulse_scale / (soft.mass_scale * soft.rate)};
  Extremes extremes = take_census(scratch, solve);
  bool has_ratio = extremes.most > MILD_RATIO * extremes.least,
       has_spin = sqrt(extremes.fastest) * solve->seconds >= MOST_TURN;
  bool is_refined = false;
  if (has_ratio) foresee_loads(&survey);
  for (int i = 0; has_ratio && i < solve->contact_count; i++) survey_contact(&survey, &solve->contacts[i]);
  for (int i = 0; (has_ratio || has_spin || solve->has_welds) && i < solve->joint_count; i++) {
    survey_joint(&survey, solve->joints[i], has_ratio);
    for (int side = 0; has_spin && side < 2; side++)
      survey_spin(&survey, solve->joints[i]->bodies[side], true);
  }
  for (int i = 1; has_spin && i < solve->body_count; i++) survey_spin(&survey, i, false);
  for (int i = 1; (survey.has_islands || extremes.was_refined) && i < solve->body_count; i++) {
    bool is_free = !survey.has_islands || scratch->inverse_masses.items[i] == 0;
    solve->bodies[i]->refinement = is_free ? 0 : (uint8_t)decide(need_of(&survey, i, i));
    is_refined |= solve->bodies[i]->refinement > 0;
  }
  return is_refined;
}

void tb_refinement_release(TbRefinement *scratch) {
  tb_array_free(&scratch->islands);
  tb_array_free(&scratch->needs);
  tb_array_free(&scratch->burdens);
  tb_array_free(&scratch->presses);
  tb_array_free(&scratch->inverse_masses);
}
