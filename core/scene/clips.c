// A SpriteAnimator's `clips`, from JSON.
#include "scene/sheets.h"

#include <string.h>

static int want_whole(TbReader *reader, TbValue *value, double min, double max) {
  if (!tb_reader_want_number(reader, value, min, max)) return (int)min;
  double number = tb_value_number(value);
  if (number != floor(number)) tb_reader_fault(reader, "must be a whole number, not %g", number);
  return (int)number;
}

int tb_read_whole(TbReader *reader, const TbValue *object, const char *key, double min, double max) {
  TbValue *value = tb_json_member(object, key);
  if (!value) {
    tb_reader_fault(reader, "needs \"%s\"", key);
    return (int)min;
  }
  int mark = tb_reader_enter_key(reader, key), whole = want_whole(reader, value, min, max);
  tb_reader_leave(reader, mark);
  return whole;
}

int tb_read_option(TbReader *reader, const TbValue *object, const char *key, const char *const *names,
                   int count) {
  TbValue *value = tb_json_member(object, key);
  if (!value) return TB_NONE;
  int mark = tb_reader_enter_key(reader, key);
  int option = tb_reader_want_choice(reader, key, value, names, count);
  tb_reader_leave(reader, mark);
  return option;
}

static int last_frame(const TbSheet *sheet) {
  return (sheet->image ? sheet->frames.count : TB_MAX_FRAMES) - 1;
}

static int read_frame(TbReader *reader, TbValue *value, const TbSheet *sheet) {
  const TbClip *slice = cJSON_IsString(value) ? tb_sheet_find(sheet, value->valuestring) : NULL;
  if (sheet->image && slice && slice->first >= sheet->timeline_length) {
    tb_clip_warn(reader->world, slice);
    return slice->first;
  }
  double number = 0;
  if (!cJSON_IsString(value) || !sheet->image || tb_json_number(value, &number))
    return want_whole(reader, value, 0, last_frame(sheet));
  tb_reader_fault(reader, "must be a frame's number or a slice's name, not \"%s\"", value->valuestring);
  return 0;
}

// What the file could not show went with the frames that it gave.
static void forget_flaw(TbClip *clip) {
  free(clip->warning);
  clip->warning = NULL;
}

static void read_frames(TbReader *reader, const TbValue *list, const TbSheet *sheet, TbClip *clip) {
  if (!tb_reader_want_list(reader, list)) return;
  tb_json_each (item, list) {
    int mark = tb_reader_enter_index(reader, clip->frames.count), frame = read_frame(reader, item, sheet);
    tb_array_push(&clip->frames, frame);
    tb_reader_leave(reader, mark);
  }
  clip->count = clip->frames.count;
  clip->is_backward = false;
  forget_flaw(clip);
  if (clip->count == 0 || clip->count > TB_MAX_FRAMES)
    tb_reader_fault(reader, "must have from 1 to %d frames", TB_MAX_FRAMES);
}

static void read_run(TbReader *reader, const TbValue *value, const TbSheet *sheet, TbClip *clip) {
  int from = tb_read_whole(reader, value, "from", 0, last_frame(sheet));
  int to = tb_read_whole(reader, value, "to", 0, last_frame(sheet));
  clip->is_backward = to < from;
  clip->first = clip->is_backward ? to : from;
  clip->count = abs(to - from) + 1;
  forget_flaw(clip);
}

static void read_timing(TbReader *reader, const TbValue *value, TbClip *clip) {
  enum { LOOP, ONCE, PING_PONG };
  static const char *const modes[] = {"loop", "once", "pingPong"};
  int mode = tb_read_option(reader, value, "mode", modes, TB_COUNT(modes));
  if (mode != TB_NONE) {
    clip->is_ping_pong = mode == PING_PONG;
    clip->times = mode == ONCE;
  }
  if (tb_json_member(value, "times")) clip->times = tb_read_whole(reader, value, "times", 0, TB_MAX_TIMES);
  TbValue *fps = tb_json_member(value, "fps");
  int mark = tb_reader_enter_key(reader, "fps");
  if (fps && tb_reader_want_number(reader, fps, TB_MIN_FPS, TB_MAX_FPS)) clip->fps = tb_value_number(fps);
  tb_reader_leave(reader, mark);
}

static void read_clip(TbReader *reader, const TbValue *value, const TbSheet *sheet, TbClip *clip) {
  static const char *const keys[] = {"from", "to", "frames", "fps", "mode", "times"};
  if (cJSON_IsArray(value) && value->child) {
    read_frames(reader, value, sheet, clip);
    return;
  }
  if (!tb_reader_want_object(reader, value)) return;
  tb_json_each (member, value) {
    int mark = tb_reader_enter_key(reader, member->string);
    bool is_known = tb_reader_want_name(reader, "key", member->string, keys, TB_COUNT(keys)) != TB_NONE;
    if (is_known && strcmp(member->string, "frames") == 0) read_frames(reader, member, sheet, clip);
    tb_reader_leave(reader, mark);
  }
  bool has_list = tb_json_member(value, "frames"),
       has_run = tb_json_member(value, "from") || tb_json_member(value, "to");
  if (has_list && has_run)
    tb_reader_fault(reader, "has both \"frames\" and a run; keep one");
  else if (has_run)
    read_run(reader, value, sheet, clip);
  else if (!has_list && clip->count == 0)
    tb_reader_fault(reader, "needs \"from\" and \"to\", or \"frames\"%s",
                    sheet->image ? ", since the sheet has no tag of this name" : "");
  read_timing(reader, value, clip);
}

void tb_read_clips(TbReader *reader, const TbValue *clips, TbSheet *sheet) {
  tb_json_each (member, clips) {
    if (!tb_sheet_find(sheet, member->string))
      tb_array_push(&sheet->clips, (TbClip){.name = tb_copy_text(member->string)});
    int mark = tb_reader_enter_key(reader, member->string);
    if (!*member->string) tb_reader_fault(reader, "a clip needs a name");
    read_clip(reader, member, sheet, tb_sheet_find(sheet, member->string));
    tb_reader_leave(reader, mark);
  }
}
