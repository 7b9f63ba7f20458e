#include "scene/saved/members.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static size_t element_size(const TbMember *member) {
  switch (member->element) {
  case TB_ELEMENT_BOOL:
  case TB_ELEMENT_BYTE: return 1;
  case TB_ELEMENT_FLOAT:
  case TB_ELEMENT_INT:
  case TB_ELEMENT_UINT32: return 4;
  default: return 8;
  }
}

static int count_of(const TbMember *member) { return (int)(member->size / element_size(member)); }

static double get(const TbMember *member, const void *place, int index) {
  switch (member->element) {
  case TB_ELEMENT_FLOAT: return ((const float *)place)[index];
  case TB_ELEMENT_INT: return ((const int *)place)[index];
  case TB_ELEMENT_BYTE: return ((const uint8_t *)place)[index];
  case TB_ELEMENT_UINT32: return ((const uint32_t *)place)[index];
  case TB_ELEMENT_UINT64: return (double)((const uint64_t *)place)[index];
  default: return ((const double *)place)[index];
  }
}

static void set(const TbMember *member, void *place, int index, double number) {
  switch (member->element) {
  case TB_ELEMENT_FLOAT: ((float *)place)[index] = (float)number; break;
  case TB_ELEMENT_INT: ((int *)place)[index] = (int)number; break;
  case TB_ELEMENT_BYTE: ((uint8_t *)place)[index] = (uint8_t)number; break;
  case TB_ELEMENT_UINT32: ((uint32_t *)place)[index] = (uint32_t)number; break;
  case TB_ELEMENT_UINT64: ((uint64_t *)place)[index] = (uint64_t)number; break;
  default: ((double *)place)[index] = number;
  }
}

static bool must_be_zero(const TbMember *member, int index, int dimensions) {
  if (dimensions != 2) return false;
  if (member->element == TB_ELEMENT_ROTATION || member->planarity == TB_ABOUT_Z) return index < 2;
  return member->planarity == TB_IN_PLANE && index == 2;
}

static bool is_unit(const TbQuat *rotation) {
  return fabs(tb_length_squared(tb_quat_axis(*rotation)) + rotation->w * rotation->w - 1) < 1e-6;
}

static bool is_all_zero(const char *bytes, size_t size) {
  return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// A list loses the zeros at its end.
static void write_numbers(TbWriter *writer, const TbMember *member, const char *place) {
  int count = count_of(member);
  bool is_list = count > 1;
  size_t each = element_size(member);
  while (is_list && count > 0 && is_all_zero(place + (size_t)(count - 1) * each, each)) count--;
  if (is_list) tb_write_begin(writer, member->name, '[');
  for (int i = 0; i < count; i++) {
    bool is_flat = must_be_zero(member, i, writer->dimensions);
    double number =
        tb_writer_clamp(writer, get(member, place, i), is_flat ? 0 : member->min, is_flat ? 0 : member->max);
    if (member->element == TB_ELEMENT_FLOAT)
      tb_write_float(writer, is_list ? NULL : member->name, (float)number);
    else
      tb_write_number(writer, is_list ? NULL : member->name, number);
  }
  if (is_list) tb_write_end(writer, ']');
}

static void write_member(TbWriter *writer, const TbMember *member, const void *place) {
  if (member->names) {
    tb_write_text(writer, member->name, member->names[*(const int *)place]);
  } else if (member->element == TB_ELEMENT_BOOL) {
    tb_write_bool(writer, member->name, *(const bool *)place);
  } else if (member->element == TB_ELEMENT_DIGEST) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, *(const uint64_t *)place);
    tb_write_text(writer, member->name, digits);
  } else {
    writer->has_clamped |= member->element == TB_ELEMENT_ROTATION && !is_unit(place);
    write_numbers(writer, member, place);
  }
}

void tb_write_members(TbWriter *writer, const TbMember *table, const void *data, const void *base) {
  for (const TbMember *member = table; member->name; member++) {
    const char *place = (const char *)data + member->offset;
    bool is_implied = base ? memcmp(place, (const char *)base + member->offset, member->size) == 0
                           : is_all_zero(place, member->size);
    if (!is_implied) write_member(writer, member, place);
  }
}

static double read_number(TbLoading *loading, const TbMember *member, const TbValue *value, int index) {
  bool is_real = member->element <= TB_ELEMENT_ROTATION;
  if (!is_real) return tb_read_integer(loading, value, NULL, member->min, member->max);
  if (!tb_read_typed(loading, value, NULL, TB_VALUE_NUMBER)) return 0;
  // A float at the end of its range may have been rounded past it.
  double number = value->valuedouble, slack = member->element == TB_ELEMENT_FLOAT ? 1 + 1e-6 : 1;
  if (!(number >= member->min * slack && number <= member->max * slack))
    return tb_reader_fault(&loading->reader, "must be from %g to %g, not %g", member->min, member->max,
                           number);
  tb_require(loading, number == 0 || !must_be_zero(member, index, loading->dimensions), NULL,
             "must lie in the plane");
  return number;
}

static void read_list(TbLoading *loading, const TbMember *member, void *place, const TbValue *list) {
  memset(place, 0, member->size);
  int index = 0;
  tb_each_item(item, loading, list, NULL) {
    if (tb_require(loading, index < count_of(member), NULL, "has too many numbers"))
      set(member, place, index, read_number(loading, member, item, index));
    index++;
  }
  if (member->element == TB_ELEMENT_ROTATION) tb_require(loading, is_unit(place), NULL, "is no rotation");
}

static void read_text(TbLoading *loading, const TbMember *member, void *place, const TbValue *value) {
  if (!tb_read_typed(loading, value, NULL, TB_VALUE_STRING)) return;
  const char *text = value->valuestring;
  if (member->names) {
    int index = tb_reader_want_name(&loading->reader, "name", text, member->names, (int)member->max + 1);
    if (index != TB_NONE) *(int *)place = index;
  } else if (tb_require(loading, strspn(text, "0123456789abcdef") == 16 && !text[16], NULL,
                        "must be 16 hexadecimal digits")) {
    *(uint64_t *)place = strtoull(text, NULL, 16);
  }
}

static void read_member(TbLoading *loading, const TbMember *member, void *place, const TbValue *value) {
  if (member->names || member->element == TB_ELEMENT_DIGEST)
    read_text(loading, member, place, value);
  else if (member->element == TB_ELEMENT_BOOL)
    *(bool *)place = cJSON_IsTrue(tb_read_typed(loading, value, NULL, TB_VALUE_BOOL));
  else if (count_of(member) > 1)
    read_list(loading, member, place, value);
  else
    set(member, place, 0, read_number(loading, member, value, 0));
}

const TbMember *tb_member_named(const TbMember *table, const char *name) {
  for (const TbMember *member = table; member && member->name; member++)
    if (member->name[0] == name[0] && strcmp(member->name, name) == 0) return member;
  return NULL;
}

void tb_read_members(TbLoading *loading, const TbMember *table, void *data, const TbValue *object) {
  if (!tb_read_typed(loading, object, NULL, TB_VALUE_OBJECT)) return;
  tb_json_each (value, object) {
    const TbMember *member = tb_member_named(table, value->string);
    if (!member || !tb_loading_goes_on(loading)) continue;
    int mark = tb_reader_enter_key(&loading->reader, member->name);
    read_member(loading, member, (char *)data + member->offset, value);
    tb_reader_leave(&loading->reader, mark);
  }
}

void tb_warn_of_unknown_keys(TbLoading *loading, const TbValue *object, const char *owner,
                             const TbMember *table, const char *const *others) {
  if (!cJSON_IsObject(object)) return;
  tb_json_each (value, object) {
    bool is_known = tb_member_named(table, value->string);
    for (const char *const *other = others; other && *other; other++)
      is_known |= strcmp(*other, value->string) == 0;
    if (!is_known) tb_loading_warn(loading, "%s.%.80s is unknown, and is left out", owner, value->string);
  }
}
