// Plays each Animator's tracks, through the same checked writes as a script's.
#include "tumble/animator.h"

#include "world/hierarchy.h"
#include "world/trait.h"

// Ticks do not sum exactly, and a key must not be reached a tick late for that.
#define TIME_SLACK 1e-9

// A ball dropped from 0 onto 1, which keeps half its speed at each of two bounces.
static double bounce(double t) {
  double falls = 2.5 * t;
  if (falls < 1) return falls * falls;
  double half = falls < 2 ? 0.5 : 0.25, from_top = falls - (falls < 2 ? 1.5 : 2.25);
  return 1 - half * half + from_top * from_top;
}

double tb_ease(TbEase kind, double t) {
  double left = 1 - t;
  switch (kind) {
  case TB_EASE_STEP: return 0;
  case TB_EASE_IN: return t * t;
  case TB_EASE_OUT: return 1 - left * left;
  case TB_EASE_IN_OUT: return t * t * (3 - 2 * t);
  case TB_EASE_SINE: return (1 - cos(TB_PI * t)) / 2;
  case TB_EASE_BACK: return 1 + left * left * (2 - 3 * left);
  case TB_EASE_BOUNCE: return bounce(t);
  default: return t;
  }
}

static int count_keys_reached(const TbTrack *track, double time) {
  int low = 0, high = track->key_count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (track->keys[middle].time <= time + TIME_SLACK)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

double tb_track_sample(const TbTrack *track, double time) {
  int reached = count_keys_reached(track, time);
  if (reached == 0 || reached == track->key_count) return track->keys[reached ? reached - 1 : 0].value;
  const TbKey *from = &track->keys[reached - 1], *to = from + 1;
  double share = tb_ease(to->ease, tb_max(time - from->time, 0) / (to->time - from->time));
  double value =
      tb_clamp(from->value + (to->value - from->value) * share, track->field->min, track->field->max);
  return track->field->type == TB_FIELD_INTEGER ? round(value) : value;
}

// Where on the tracks it is.
static double playhead(const TbAnimator *animator) {
  double duration = animator->tracks.duration, time = animator->time;
  return animator->mode == TB_PLAY_PING_PONG && time > duration ? 2 * duration - time : time;
}

// Returns whether a loop began again.
static bool advance(TbAnimator *animator, double seconds) {
  double duration = animator->tracks.duration, time = animator->time + seconds * animator->speed;
  if (animator->mode == TB_PLAY_ONCE) {
    bool ends = animator->speed < 0 ? time <= TIME_SLACK : time >= duration - TIME_SLACK;
    animator->time = ends ? (animator->speed < 0 ? 0 : duration) : tb_min(time, duration);
    animator->is_playing = !ends;
    return false;
  }
  double period = animator->mode == TB_PLAY_PING_PONG ? 2 * duration : duration;
  double laps = period > 0 ? floor((time + TIME_SLACK) / period) : 0;
  animator->time = tb_clamp(time - laps * period, 0, period);
  return laps != 0 && animator->mode == TB_PLAY_LOOP;
}

static bool ends_where_it_began(const TbTrack *track) {
  double change = track->keys[track->key_count - 1].value - track->keys[0].value;
  bool is_angle = track->field->name[0] == 'r';
  // A whole turn is often typed as 6.28.
  return is_angle ? fabs(remainder(change, 2 * TB_PI)) < 0.01 : change == 0;
}

static bool takes_a_step(const TbTrack *track, double from, double to) {
  int last = count_keys_reached(track, tb_max(from, to));
  for (int key = count_keys_reached(track, tb_min(from, to)); key < last; key++)
    if (key > 0 && track->keys[key].ease == TB_EASE_STEP) return true;
  return false;
}

// Returns whether it changed the field. A field that holds still is not written, so its body can sleep.
static bool write_track(TbWorld *world, int slot, TbTrack *track, double value) {
  const void *data = tb_record_trait(tb_record(world, slot), track->trait);
  if (!data && !track->has_warned)
    tb_world_warn(world, slot,
                  "its Animator has a track for %s.%s, but it has no %s; add one, or drop the track",
                  tb_trait_name(track->trait), track->field->name, tb_trait_name(track->trait));
  track->has_warned = !data;
  return data && tb_field_scalar(track->field, data) != value &&
         tb_record_set_scalar(world, slot, track->trait, track->field, value);
}

static void play(TbWorld *world, int slot, TbAnimator *animator) {
  bool was_sought = animator->was_sought;
  animator->was_sought = false;
  if (animator->tracks.count == 0 || !(animator->is_playing || was_sought)) return;
  double before = playhead(animator);
  bool wrapped = animator->is_playing && advance(animator, world->tick_length);
  double now = playhead(animator);
  tb_array_each (track, &animator->tracks) {
    if (!write_track(world, slot, track, tb_track_sample(track, now)) || track->trait != TB_TRANSFORM)
      continue;
    // A kinematic body that travelled across a cut would fling all that it touched.
    if (was_sought || (wrapped ? !ends_where_it_began(track) : takes_a_step(track, before, now))) {
      tb_placement_jump(world, slot);
      tb_world_mark(world, slot, TB_DIRTY_TELEPORT);
    }
  }
}

void tb_animators_update(TbWorld *world) {
  tb_array_each (entry, &world->with_trait[TB_ANIMATOR].entries) {
    int slot = tb_slot_of(entry->entity);
    if (entry->entity) play(world, slot, tb_record_trait(tb_record(world, slot), TB_ANIMATOR));
  }
}
