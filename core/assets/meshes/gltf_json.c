// A glTF's JSON, with each value checked as it is taken.
#include "assets/meshes/gltf.h"

#include "base/encoding.h"

#include <limits.h>
#include <string.h>

enum { MOST_MEMBERS = 1000, MOST_MEGABYTES = 768 };

static const double LARGEST = 1e30;

static const char *const LIST_NAMES[TB_GLTF_LISTS] = {"accessors", "buffers", "bufferViews", "images",
                                                      "materials", "meshes",  "nodes",       "samplers",
                                                      "scenes",    "skins",   "textures"};

static bool holds(const TbValue *container, const TbValue *value) {
  tb_json_each (item, container) {
    if (holds(item, value)) return true;
  }
  return container == value;
}

// As in `meshes[0].primitives[1].indices`.
static void append_place(const TbValue *document, const TbValue *value, TbText *text) {
  for (const TbValue *at = document; at != value;) {
    const TbValue *item = at->child;
    int index = 0;
    for (; !holds(item, value); item = item->next) index++;
    if (cJSON_IsArray(at))
      tb_text_append(text, "[%d]", index);
    else
      tb_text_append(text, "%s%.80s", at == document ? "" : ".", item->string);
    at = item;
  }
  tb_text_append(text, value == document ? "its JSON " : " ");
}

static void fail(TbGltf *gltf, const TbValue *value, const char *advice, const char *format,
                 va_list arguments) {
  if (gltf->has_failed) return;
  gltf->has_failed = true;
  if (value) append_place(gltf->document, value, gltf->job->why);
  tb_text_append_list(gltf->job->why, format, arguments);
  tb_text_append(gltf->job->why, "%s", advice);
}

bool tb_gltf_refuse(TbGltf *gltf, const TbValue *value, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail(gltf, value, "", format, arguments);
  va_end(arguments);
  return false;
}

bool tb_gltf_reject(TbGltf *gltf, const TbValue *value, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail(gltf, value, "; export the model again", format, arguments);
  va_end(arguments);
  return false;
}

void tb_gltf_omit(TbGltf *gltf, const char *feature) {
  if (!strstr(tb_text_get(&gltf->omissions), feature))
    tb_text_append(&gltf->omissions, "%s%s", gltf->omissions.count > 0 ? ", " : "", feature);
}

// A small file can use its data any number of times.
bool tb_gltf_spend(TbGltf *gltf, double bytes) {
  gltf->bytes_spent += bytes;
  if (gltf->bytes_spent > MOST_MEGABYTES << 20)
    tb_gltf_refuse(gltf, NULL, "it is over the limit of %d MB once unpacked; simplify or split it",
                   MOST_MEGABYTES);
  return !gltf->has_failed;
}

// Of two with the same key the last holds, as the specification asks.
const TbValue *tb_gltf_member(TbGltf *gltf, const TbValue *object, const char *key) {
  if (!object || gltf->has_failed) return NULL;
  if (!tb_json_is_object(object)) {
    tb_gltf_reject(gltf, object, "must be an object, not %s", tb_json_kind(object));
    return NULL;
  }
  const TbValue *found = NULL;
  int count = 0;
  tb_json_each (member, object) {
    if (strcmp(member->string, key) == 0) found = member;
    count++;
  }
  if (count > MOST_MEMBERS) tb_gltf_reject(gltf, object, "has over %d properties", MOST_MEMBERS);
  return cJSON_IsNull(found) || gltf->has_failed ? NULL : found;
}

const TbValue *tb_gltf_required(TbGltf *gltf, const TbValue *object, const char *key) {
  const TbValue *member = tb_gltf_member(gltf, object, key);
  if (object && !member) tb_gltf_reject(gltf, object, "has no \"%s\"", key);
  return member;
}

static const TbValue *expect(TbGltf *gltf, const TbValue *value, bool is_right, const char *kind) {
  if (value && !is_right) tb_gltf_reject(gltf, value, "must be %s, not %s", kind, tb_json_kind(value));
  return is_right ? value : NULL;
}

const TbValue *tb_gltf_list(TbGltf *gltf, const TbValue *object, const char *key) {
  const TbValue *list = tb_gltf_member(gltf, object, key);
  return expect(gltf, list, tb_json_is_list(list), "a list");
}

const TbValue *tb_gltf_extension(TbGltf *gltf, const TbValue *object, const char *name) {
  return tb_gltf_member(gltf, tb_gltf_member(gltf, object, "extensions"), name);
}

const char *tb_gltf_text(TbGltf *gltf, const TbValue *object, const char *key, const char *otherwise) {
  const TbValue *text = tb_gltf_member(gltf, object, key);
  text = expect(gltf, text, cJSON_IsString(text), "a string");
  return text ? text->valuestring : otherwise;
}

bool tb_gltf_flag(TbGltf *gltf, const TbValue *object, const char *key) {
  const TbValue *flag = tb_gltf_member(gltf, object, key);
  return cJSON_IsTrue(expect(gltf, flag, cJSON_IsBool(flag), "true or false"));
}

static double number_of(TbGltf *gltf, const TbValue *value, double otherwise) {
  value = expect(gltf, value, cJSON_IsNumber(value), "a number");
  if (value && !(fabs(value->valuedouble) <= LARGEST)) tb_gltf_reject(gltf, value, "is past %g", LARGEST);
  return value && !gltf->has_failed ? value->valuedouble : otherwise;
}

double tb_gltf_number(TbGltf *gltf, const TbValue *object, const char *key, double otherwise) {
  return number_of(gltf, tb_gltf_member(gltf, object, key), otherwise);
}

bool tb_gltf_numbers(TbGltf *gltf, const TbValue *object, const char *key, double *numbers, int count) {
  const TbValue *list = tb_gltf_list(gltf, object, key);
  if (!list) return false;
  int given = cJSON_GetArraySize(list), i = 0;
  if (given != count) return tb_gltf_reject(gltf, list, "must have %d numbers, not %d", count, given);
  tb_json_each (item, list) numbers[i++] = number_of(gltf, item, 0);
  return true;
}

int tb_gltf_whole(TbGltf *gltf, const TbValue *value, int otherwise) {
  double number = number_of(gltf, value, 0);
  if (number < 0 || number > INT_MAX || number != floor(number))
    tb_gltf_reject(gltf, value, "must be a whole number from 0 to %d, not %g", INT_MAX, number);
  return value && !gltf->has_failed ? (int)number : otherwise;
}

TbGltfItem *tb_gltf_item(TbGltf *gltf, TbGltfList list, const TbValue *index) {
  int at = tb_gltf_whole(gltf, index, TB_NONE), count = gltf->lists[list].count;
  if (at >= count) tb_gltf_reject(gltf, index, "is %d, but \"%s\" has only %d", at, LIST_NAMES[list], count);
  return at == TB_NONE || at >= count ? NULL : &gltf->lists[list].items[at];
}

const TbValue *tb_gltf_follow(TbGltf *gltf, const TbValue *object, const char *key, TbGltfList list) {
  const TbGltfItem *item = tb_gltf_item(gltf, list, tb_gltf_member(gltf, object, key));
  return item ? item->json : NULL;
}

void tb_gltf_index_lists(TbGltf *gltf) {
  for (int i = 0; i < TB_GLTF_LISTS; i++) {
    const TbValue *list = tb_gltf_list(gltf, gltf->document, LIST_NAMES[i]);
    tb_json_each (item, list) tb_array_push(&gltf->lists[i], (TbGltfItem){item, TB_NONE});
  }
}

// A name in an old encoding could not be written in a scene.
char *tb_gltf_name(TbGltf *gltf, const TbValue *name, const char *kind, int index) {
  TbText text = {0};
  if (cJSON_IsString(name)) tb_text_append(&text, "%s", name->valuestring);
  if (text.count == 0 || tb_text_find_non_utf8(&text)) {
    text.count = 0;
    tb_text_append(&text, "%s %d", kind, index);
  }
  return tb_model_data_keep(gltf->model, text.items, 0);
}

// The first of each name keeps it, even if a repeat would have been given it.
void tb_gltf_tell_apart(TbGltf *gltf, char **first, int count, size_t stride, TbMap *by_name) {
  int *repeats = tb_alloc((count + 1) * sizeof *repeats);
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < count; i++) {
      char **name = (char **)((char *)first + i * stride);
      int owner = tb_map_get_name(by_name, *name);
      if (pass == 0 ? owner != TB_NONE : owner == i) continue;
      TbText other = {0};
      while (tb_map_get_name(by_name, other.count > 0 ? other.items : *name) != TB_NONE) {
        other.count = 0;
        tb_text_append(&other, "%s (%d)", *name, ++repeats[owner] + 1);
      }
      if (other.items) *name = tb_model_data_keep(gltf->model, other.items, 0);
      tb_map_put_name(by_name, *name, i);
    }
  }
  free(repeats);
}
