#include "player/player.h"

#include <string.h>

static void make(TbPlayer *player, const TbCall *call, const TbShaderMaterial *material) {
  call->draw(player, call, material && material->shader ? &(TbShading){.material = material} : NULL);
}

// What is in the world shows in each view of it.
static void make_now(TbPlayer *player, const TbCall *call) {
  const TbPanes *panes = &player->views.panes[0];
  const TbShaderMaterial *material = tb_pen_material(&player->pen);
  bool is_plain = panes->count == 1 && panes->items->shows_drawing && tb_pane_is_whole(player, panes->items);
  if (!call->pen.is_in_world || player->canvas.is_surface || is_plain) {
    make(player, call, material);
    return;
  }
  tb_array_each (patch, &panes->patches) {
    if (!patch->pane->shows_drawing) continue;
    tb_player_use_pane(player, patch->pane, &patch->clip);
    make(player, call, material);
  }
  tb_player_use_pane(player, panes->items, NULL);
}

static int keep_scope(TbKeptCalls *kept, const TbPenState *state) {
  int last = kept->scopes.count - 1;
  if (last >= 0 && kept->scopes.items[last].serial == state->serial) return last;
  TbKeptScope scope = {.serial = state->serial};
  tb_array_each (clip, &state->clips) tb_array_push(&scope.clips, *clip);
  if (tb_pen_material(state)) tb_material_copy(&scope.material, tb_pen_material(state));
  tb_array_push(&kept->scopes, scope);
  return last + 1;
}

void tb_call_submit(TbPlayer *player, const TbCall *call) {
  const TbPenState *state = &player->pen;
  if (!state->is_ordered || player->canvas.is_surface) {
    make_now(player, call);
    return;
  }
  TbKeptCalls *kept = &player->kept;
  TbKeptCall copy = {*call, state->transform, state->order, kept->calls.count, keep_scope(kept, state)};
  for (TbCallPart *part = copy.call.parts; part < copy.call.parts + TB_COUNT(call->parts); part++)
    part->bytes = part->bytes && part->size ? memcpy(tb_alloc(part->size), part->bytes, part->size) : NULL;
  tb_array_push(&kept->calls, copy);
  kept->is_sorted = false;
}

static int compare(const void *first, const void *second) {
  const TbKeptCall *a = first, *b = second;
  return a->order != b->order ? tb_compare(a->order, b->order) : tb_compare(a->sequence, b->sequence);
}

int tb_calls_first_from(TbKeptCalls *kept, double order) {
  if (!kept->is_sorted) tb_array_sort(&kept->calls, compare);
  kept->is_sorted = true;
  int first = 0;
  while (first < kept->calls.count && kept->calls.items[first].order < order) first++;
  return first;
}

int tb_calls_draw_below(TbPlayer *player, int first, double order) {
  TbKeptCalls *kept = &player->kept;
  if (first == kept->calls.count || kept->calls.items[first].order >= order) return first;
  TbCanvasClip clip = player->canvas.clip;
  TbTransform2D transform = player->pen.transform;
  for (int scope = TB_NONE; first < kept->calls.count && kept->calls.items[first].order < order; first++) {
    const TbKeptCall *each = &kept->calls.items[first];
    if (each->scope != scope) tb_pen_apply_clips(player, &kept->scopes.items[each->scope].clips, 0);
    scope = each->scope;
    player->pen.transform = each->transform;
    make(player, &each->call, &kept->scopes.items[scope].material);
  }
  player->pen.transform = transform;
  tb_canvas_set_clip(&player->canvas, &clip);
  return first;
}

void tb_calls_free(TbKeptCalls *kept) {
  tb_array_each (each, &kept->calls) {
    for (int i = 0; i < TB_COUNT(each->call.parts); i++) free((void *)each->call.parts[i].bytes);
  }
  tb_array_each (scope, &kept->scopes) {
    tb_array_free(&scope->clips);
    tb_array_free(&scope->material.numbers);
  }
  tb_array_free(&kept->calls);
  tb_array_free(&kept->scopes);
}
