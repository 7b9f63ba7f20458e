#include "scene/cell_text.h"

#include "world/world.h"

#include <string.h>

static const char FLIP_LETTERS[] = "xyd";
static const int FLIP_BITS[] = {TB_GID_FLIP_X_BIT, TB_GID_FLIP_Y_BIT, TB_GID_DIAGONAL_BIT};

enum { LAST_GID = (1 << TB_GID_BITS) - 1, MOST_CELLS = 1 << 26 };

typedef struct Parser {
  TbWorld *world;
  TbCells cells;
  const char *next;
  int64_t filled; // a cell may be given twice, so the limit on chunks does not bound the work
  TbText *why;
} Parser;

static bool skip(Parser *parser, char mark) {
  bool is_there = *parser->next == mark;
  parser->next += is_there;
  return is_there;
}

static bool read_whole(Parser *parser, int64_t min, int64_t max, int64_t *number) {
  char *end;
  *number = strtoll(parser->next, &end, 10);
  if (end == parser->next || *number < min || *number > max) return false;
  parser->next = end;
  return true;
}

static bool read_gid(Parser *parser, uint32_t *gid) {
  int64_t id;
  *gid = 0;
  if (skip(parser, '.')) return true;
  if (!read_whole(parser, 0, LAST_GID - 1, &id)) return false;
  *gid = (uint32_t)id + 1;
  for (const char *letter; *parser->next && (letter = strchr(FLIP_LETTERS, *parser->next)); parser->next++)
    *gid |= 1U << FLIP_BITS[letter - FLIP_LETTERS];
  return true;
}

static bool read_line(Parser *parser) {
  int64_t column, row;
  if (!read_whole(parser, -TB_MAX_CELL, TB_MAX_CELL, &column) || !skip(parser, ',') ||
      !read_whole(parser, -TB_MAX_CELL, TB_MAX_CELL, &row) || !skip(parser, ':'))
    return tb_text_refuse(parser->why, "must begin with a column and a row, as in \"0,3: 5 7*12 . 9\"");
  while (*(parser->next += strspn(parser->next, " "))) {
    const char *word = parser->next;
    uint32_t gid;
    int64_t count = 1;
    if (!read_gid(parser, &gid) || (skip(parser, '*') && !read_whole(parser, 1, TB_MAX_CELL, &count)) ||
        (*parser->next && *parser->next != ' '))
      return tb_text_refuse(parser->why,
                            "cannot hold \"%.*s\"; give a tile's id or a dot, as in 7, 7*12 or .*3",
                            (int)tb_min((double)strcspn(word, " "), 20), word);
    if (column + count - 1 > TB_MAX_CELL)
      return tb_text_refuse(parser->why, "runs past column %d", TB_MAX_CELL);
    parser->filled += gid ? count : 0;
    if (parser->filled > MOST_CELLS) return tb_text_refuse(parser->why, "fills over %d cells", MOST_CELLS);
    for (int64_t i = 0; gid && i < count; i++) {
      TbCell cell = {(int)(column + i), (int)row, gid};
      if (!tb_cells_set(parser->world, &parser->cells, cell, parser->why)) return false;
    }
    column += count;
  }
  return true;
}

bool tb_cells_parse(TbWorld *world, const TbValue *lines, TbCells *cells, TbText *why) {
  // Lua's empty table may come as either.
  if (!cJSON_IsArray(lines) && !(cJSON_IsObject(lines) && !lines->child))
    return tb_text_refuse(why, "must be a list of lines such as \"0,3: 5 7*12 . 9\", not %s",
                          tb_json_kind(lines));
  TbText reason = {0};
  Parser parser = {.world = world, .why = &reason};
  int number = 0;
  tb_json_each (line, lines) {
    number++;
    parser.next = cJSON_IsString(line) ? line->valuestring : "";
    if (read_line(&parser)) continue;
    tb_text_append(why, "line %d: %s", number, reason.items);
    tb_array_free(&reason);
    tb_cells_clear(&parser.cells);
    return false;
  }
  tb_cells_clear(cells);
  *cells = parser.cells;
  return true;
}

typedef struct Printer {
  TbValue *lines;
  TbText line;
  TbCell start; // of the run that is yet to be printed
  int count;
} Printer;

static void print_run(Printer *printer, uint32_t gid, int count) {
  if (count == 0) return;
  if (gid)
    tb_text_append(&printer->line, " %u", (gid & LAST_GID) - 1);
  else
    tb_text_append(&printer->line, " .");
  for (int i = 0; i < TB_COUNT(FLIP_BITS); i++)
    if (gid >> FLIP_BITS[i] & 1) tb_text_append(&printer->line, "%c", FLIP_LETTERS[i]);
  if (count > 1) tb_text_append(&printer->line, "*%d", count);
}

static void end_line(Printer *printer) {
  if (printer->line.count > 0) cJSON_AddItemToArray(printer->lines, cJSON_CreateString(printer->line.items));
  tb_text_truncate(&printer->line, 0);
}

static bool print_cell(void *context, TbCell cell) {
  Printer *printer = context;
  int64_t gap = (int64_t)cell.column - printer->start.column - printer->count;
  bool continues = printer->count > 0 && cell.row == printer->start.row && gap >= 0 && gap <= TB_MAX_CELL;
  if (continues && gap == 0 && cell.gid == printer->start.gid) {
    printer->count++;
    return true;
  }
  print_run(printer, printer->start.gid, printer->count);
  if (continues) {
    print_run(printer, 0, (int)gap);
  } else {
    end_line(printer);
    tb_text_append(&printer->line, "%d,%d:", cell.column, cell.row);
  }
  printer->start = cell;
  printer->count = 1;
  return true;
}

static TbValue *finish(Printer *printer) {
  print_run(printer, printer->start.gid, printer->count);
  end_line(printer);
  tb_array_free(&printer->line);
  return printer->lines;
}

TbValue *tb_cells_to_value(const TbCells *cells) {
  Printer printer = {.lines = cJSON_CreateArray()};
  tb_cells_visit(cells, TB_ALL_CELLS, print_cell, &printer);
  return finish(&printer);
}

static int by_place(const void *first, const void *second) {
  const TbCell *a = first, *b = second;
  return a->row != b->row ? tb_compare(a->row, b->row) : tb_compare(a->column, b->column);
}

TbValue *tb_cells_describe(TbCell *cells, int count) {
  Printer printer = {.lines = cJSON_CreateArray()};
  int sorted = 1;
  while (sorted < count && by_place(&cells[sorted - 1], &cells[sorted]) <= 0) sorted++;
  if (sorted < count) qsort(cells, (size_t)count, sizeof *cells, by_place);
  for (int i = 0; i < count; i++) print_cell(&printer, cells[i]);
  return finish(&printer);
}
