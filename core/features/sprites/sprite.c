// Plays each SpriteAnimator. What it shows follows from its clip and its time alone.
#include "features/sprites/sheet.h"
#include "world/trait.h"

// Ticks do not sum exactly, and a frame must not come a tick late for that.
#define TIME_SLACK 1e-9

// An animator with all that its frames come from.
typedef struct Reel {
  TbSpriteAnimator *animator;
  const TbImage *image;
  const TbSheetFrame *frames; // NULL for a grid
  int count, columns;
  double cell[2];
  TbClip clip;
} Reel;

static void cut_grid(Reel *reel) {
  const TbSpriteAnimator *animator = reel->animator;
  double sides[2] = {reel->image->width, reel->image->height}, cells[2];
  for (int axis = 0; axis < 2; axis++) {
    double room = tb_max(sides[axis] - 2 * animator->margin, 1);
    reel->cell[axis] = animator->frame_size[axis] > 0 ? animator->frame_size[axis] : room;
    cells[axis] = floor((room + animator->spacing) / (reel->cell[axis] + animator->spacing));
  }
  reel->columns = (int)cells[0];
  reel->count = (int)tb_min(cells[0] * cells[1], TB_MAX_FRAMES);
}

// What an animator shows on: a Renderable2D, or else a billboard. NULL if it has neither.
static const TbRenderable *look_of(const TbRecord *record) {
  const TbRenderable *flat = tb_record_trait(record, TB_RENDERABLE_2D);
  const TbRenderable *deep = tb_record_trait(record, TB_RENDERABLE_3D);
  return flat || !deep || !deep->billboard ? flat : deep;
}

static Reel load_reel(TbWorld *world, const TbRecord *record) {
  Reel reel = {.animator = tb_record_trait(record, TB_SPRITE_ANIMATOR)};
  const TbRenderable *look = look_of(record);
  const TbSheet *sheet = reel.animator->sheet;
  if (look && look->image) reel.image = tb_world_image(world, look->image);
  if (sheet && sheet->image) {
    if (!reel.image) reel.image = sheet->image;
    reel.frames = sheet->frames.items;
    reel.count = sheet->frames.count;
  } else if (reel.image) {
    cut_grid(&reel);
  }
  int every_frame = reel.frames ? sheet->timeline_length : reel.count;
  reel.clip = reel.animator->clip ? *reel.animator->clip : (TbClip){.count = every_frame};
  return reel;
}

// A lap of a ping-pong shows each end once.
static int lap_steps(const TbClip *clip) {
  return clip->is_ping_pong && clip->count > 1 ? 2 * clip->count - 2 : clip->count;
}

static int frame_of(const TbClip *clip, int step) {
  int index = step < clip->count ? step : 2 * clip->count - 2 - step;
  if (clip->is_backward) index = clip->count - 1 - index;
  return clip->frames.count ? clip->frames.items[index] : clip->first + index;
}

// The rate of a clip whose frames are all as long, or else 0.
static double even_rate(const Reel *reel) {
  return reel->clip.fps > 0 || reel->frames ? reel->clip.fps : reel->animator->fps;
}

// How long the first steps of a lap take.
static double seconds_of(const Reel *reel, int steps) {
  if (even_rate(reel) > 0) return steps / even_rate(reel);
  double seconds = 0;
  for (int step = 0; step < steps; step++) seconds += reel->frames[frame_of(&reel->clip, step)].seconds;
  return seconds;
}

static int step_at(const Reel *reel, double time) {
  int step = 0, last = lap_steps(&reel->clip) - 1;
  if (even_rate(reel) > 0) return (int)tb_min(time * even_rate(reel), last);
  for (; step < last; step++) {
    time -= reel->frames[frame_of(&reel->clip, step)].seconds;
    if (time < 0) break;
  }
  return step;
}

typedef struct Playhead {
  double time, duration;
  int frame;
  bool is_finished;
} Playhead;

static Playhead locate(const Reel *reel, double time) {
  const TbClip *clip = &reel->clip;
  if (clip->count == 0) return (Playhead){0};
  int lap = lap_steps(clip);
  double period = seconds_of(reel, lap), into_lap = fmod(time + TIME_SLACK, period);
  Playhead head = {time, period, frame_of(clip, step_at(reel, into_lap)), false};
  if (clip->times == 0) {
    if (time + TIME_SLACK >= period) head.time = tb_max(into_lap - TIME_SLACK, 0);
    return head;
  }
  int64_t turns_shared = clip->is_ping_pong && clip->count > 1 ? clip->times - 1 : 0;
  int64_t steps = (int64_t)clip->times * clip->count - turns_shared, laps = steps / lap;
  head.duration = (double)laps * period + seconds_of(reel, (int)(steps % lap));
  if (time + TIME_SLACK < head.duration) return head;
  return (Playhead){head.duration, head.duration, frame_of(clip, (int)((steps - 1) % lap)), true};
}

static void advance(const Reel *reel, double seconds) {
  TbSpriteAnimator *animator = reel->animator;
  Playhead head = locate(reel, animator->time + seconds);
  if (seconds > 0) animator->time = head.time;
  animator->frame = head.frame;
  animator->duration = head.duration;
  animator->is_finished = head.is_finished;
}

void tb_sprite_settle(TbWorld *world, int slot) {
  Reel reel = load_reel(world, tb_record(world, slot));
  advance(&reel, 0);
}

void tb_sprite_play(TbWorld *world, int slot, const TbClip *clip) {
  TbSpriteAnimator *animator = tb_record_trait(tb_record(world, slot), TB_SPRITE_ANIMATOR);
  if (animator->clip == clip) return;
  tb_pools_give_back_text(world->pools, animator->clip_name);
  animator->clip_name = clip ? tb_pools_copy_text(world->pools, clip->name) : NULL;
  animator->clip = clip;
  animator->time = 0;
  tb_clip_warn(world, clip);
  tb_sprite_settle(world, slot);
}

// The image and the grid can change at any time, so their faults are warnings.
static void warn_of_faults(TbWorld *world, int slot, const Reel *reel) {
  TbSpriteAnimator *animator = reel->animator;
  if (animator->has_warned) return;
  if (!look_of(tb_record(world, slot)))
    tb_world_warn(
        world, slot,
        "its SpriteAnimator has no Renderable2D to show on; add one, or a Renderable3D with a `billboard`");
  else if (!reel->image)
    tb_world_warn(world, slot,
                  "its SpriteAnimator has no frames; set `sheet`, or the Renderable2D's `image`");
  else if (reel->image->file && animator->frame >= reel->count)
    tb_world_warn(world, slot,
                  "its SpriteAnimator is at frame %g, counted from 0, but \"%s\" (%dx%d) holds %d frames of "
                  "%gx%g; check the clip, frameW and frameH",
                  animator->frame, reel->image->path, reel->image->width, reel->image->height, reel->count,
                  reel->cell[0], reel->cell[1]);
  else
    return;
  animator->has_warned = true;
}

void tb_sprites_update(TbWorld *world) {
  tb_array_each (entry, &world->with_trait[TB_SPRITE_ANIMATOR].entries) {
    if (!entry->entity) continue;
    int slot = tb_slot_of(entry->entity);
    Reel reel = load_reel(world, tb_record(world, slot));
    advance(&reel, reel.animator->is_playing ? reel.animator->speed * world->tick_length : 0);
    warn_of_faults(world, slot, &reel);
  }
  // These come second, so that a clip which they start shows its first frame in full.
  tb_array_each (entry, &world->with_trait[TB_CHARACTER_ANIMATOR_2D].entries) {
    if (entry->entity) tb_character_animate(world, tb_slot_of(entry->entity));
  }
}

static TbSheetFrame grid_frame(const Reel *reel, int frame) {
  const TbSpriteAnimator *animator = reel->animator;
  int column = frame % reel->columns, row = frame / reel->columns;
  double width = reel->cell[0], height = reel->cell[1];
  return (TbSheetFrame){.region = {animator->margin + column * (width + animator->spacing),
                                   animator->margin + row * (height + animator->spacing), width, height},
                        .size = {width, height}};
}

bool tb_sprite_cel(TbWorld *world, TbEntity entity, TbCel *cel) {
  if (!tb_entity_trait(world, entity, TB_SPRITE_ANIMATOR)) return false;
  Reel reel = load_reel(world, tb_record(world, tb_slot_of(entity)));
  if (reel.count == 0 || (!reel.frames && reel.columns == 0)) return false;
  int index = locate(&reel, reel.animator->time).frame % reel.count;
  TbSheetFrame frame = reel.frames ? reel.frames[index] : grid_frame(&reel, index);
  *cel = (TbCel){reel.image,
                 frame.region,
                 {frame.offset[0], frame.offset[1]},
                 {frame.size[0], frame.size[1]},
                 reel.animator->is_mirrored};
  return true;
}

const char *tb_sprite_clip_name(TbWorld *world, TbEntity entity, int index) {
  const TbSpriteAnimator *animator = tb_entity_trait(world, entity, TB_SPRITE_ANIMATOR);
  const TbSheet *sheet = animator ? animator->sheet : NULL;
  return sheet && index >= 0 && index < sheet->clips.count ? sheet->clips.items[index].name : NULL;
}
