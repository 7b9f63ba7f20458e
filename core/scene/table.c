// Fields that hold rows of numbers: points and heights.
#include "scene/reader.h"

typedef TB_ARRAY(double) Numbers;

static bool add_number(Numbers *numbers, const TbValue *value, int row, TbText *why) {
  double number = 0;
  if (!tb_json_number(value, &number))
    return tb_text_refuse(why, "[%d]: must hold numbers, not %s", row, tb_json_kind(value));
  if (!(fabs(number) <= TB_MAX_SIZE))
    return tb_text_refuse(why, "[%d]: must be from %g to %g, not %g", row, -TB_MAX_SIZE, TB_MAX_SIZE, number);
  tb_array_push(numbers, number);
  return true;
}

// A row is a list, or for a point an object with x, y and z.
static bool add_row(Numbers *numbers, const TbValue *item, int row, int columns, bool is_point, TbText *why) {
  if (cJSON_GetArraySize(item) != columns || !(cJSON_IsArray(item) || (is_point && cJSON_IsObject(item))))
    return tb_text_refuse(why, "[%d]: must be a list of %d numbers", row, columns);
  const TbValue *next = item->child;
  for (int i = 0; i < columns; i++, next = next->next)
    if (!add_number(numbers, cJSON_IsObject(item) ? tb_json_member(item, (char[]){"xyz"[i], '\0'}) : next,
                    row, why))
      return false;
  return true;
}

static bool read_rows(Numbers *numbers, const TbValue *list, int columns, bool are_points, TbText *why) {
  bool flat = are_points && (cJSON_IsNumber(list->child) || cJSON_IsString(list->child));
  int row = 0;
  tb_json_each (item, list) {
    if (!(flat ? add_number(numbers, item, row, why) : add_row(numbers, item, row, columns, are_points, why)))
      return false;
    row++;
  }
  if (row > 0 && !are_points && (row < 2 || columns < 2))
    return tb_text_refuse(why, "needs at least 2 rows of 2 heights");
  return !flat || row % columns == 0 ||
         tb_text_refuse(why, "has %d numbers, and each point needs %d", row, columns);
}

bool tb_table_parse(TbPools *pools, const TbField *field, const TbValue *value, TbTable *table, TbText *why) {
  if (!tb_json_is_list(value)) return tb_text_refuse(why, "must be a list, not %s", tb_json_kind(value));
  bool are_points = field->type == TB_FIELD_POINTS;
  int columns = are_points ? field->dimensions : cJSON_GetArraySize(value->child);
  Numbers numbers = {0};
  bool read = read_rows(&numbers, value, columns, are_points, why);
  int rows = read && columns > 0 ? numbers.count / columns : 0;
  if (rows > field->max)
    read = tb_text_refuse(why, "has %d rows, and the limit is %.0f; split the shape", rows, field->max);
  if (read) tb_table_store(pools, table, (TbTable){numbers.items, rows, rows ? columns : 0});
  tb_array_free(&numbers);
  return read;
}

TbValue *tb_table_to_value(const TbTable *table) {
  TbValue *rows = cJSON_CreateArray();
  for (int row = 0; row < table->rows; row++)
    cJSON_AddItemToArray(rows,
                         cJSON_CreateDoubleArray(&table->numbers[row * table->columns], table->columns));
  return rows;
}
