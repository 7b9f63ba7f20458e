#include "base/pooled_json.h"

#include "base/json.h"

static TbValue *copy_of(TbPools *pools, const TbValue *value) {
  TbValue *copy = tb_pools_take(pools, sizeof *copy), *last = NULL;
  *copy = (TbValue){.type = value->type,
                    .valueint = value->valueint,
                    .valuedouble = value->valuedouble,
                    .valuestring = value->valuestring ? tb_pools_copy_text(pools, value->valuestring) : NULL,
                    .string = value->string ? tb_pools_copy_text(pools, value->string) : NULL};
  tb_json_each (item, value) {
    TbValue *next = copy_of(pools, item);
    *(last ? &last->next : &copy->child) = next;
    next->prev = last;
    // cJSON finds the last item through the first.
    copy->child->prev = last = next;
  }
  return copy;
}

// With those that follow it.
static void give_back(TbPools *pools, TbValue *value) {
  for (TbValue *next; value; value = next) {
    next = value->next;
    give_back(pools, value->child);
    tb_pools_give_back_text(pools, value->valuestring);
    tb_pools_give_back_text(pools, value->string);
    tb_pools_give_back(pools, value, sizeof *value);
  }
}

void tb_json_store(TbPools *pools, TbValue **place, const TbValue *value) {
  TbValue *old = *place;
  *place = value ? copy_of(pools, value) : NULL;
  give_back(pools, old);
}
