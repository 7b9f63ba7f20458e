// JSON values: the form in which definitions enter the core and structured fields leave it.
#pragma once

#include "tumble/types.h"

typedef struct cJSON TbValue;

typedef enum TbValueType {
  TB_VALUE_NULL,
  TB_VALUE_BOOL,
  TB_VALUE_NUMBER,
  TB_VALUE_STRING,
  TB_VALUE_ARRAY,
  TB_VALUE_OBJECT,
} TbValueType;

/// A new value, to be freed or appended. `number` serves booleans and numbers, and `text` strings.
TB_API TbValue *tb_value_create(TbValueType type, double number, const char *text);
/// The value that JSON text spells, to be freed. It may have comments and trailing commas. NULL if it is not
/// valid.
TB_API TbValue *tb_value_parse(const char *text);
/// The line of the first fault in a JSON file's text, or 0. The reason is cut to fit `room`.
TB_API int tb_value_find_fault(const char *text, int length, char *reason, int room);
/// Gives `item` to an object under `key`, or to an array if `key` is NULL.
TB_API void tb_value_append(TbValue *container, const char *key, TbValue *item);
TB_API void tb_value_free(TbValue *value);

TB_API TbValueType tb_value_type(const TbValue *value);
/// A number's value, or 0 or 1 for a boolean.
TB_API double tb_value_number(const TbValue *value);
TB_API const char *tb_value_text(const TbValue *value);
/// The line of its file on which a list or an object begins. 0 if it was not read from one.
TB_API int tb_value_line(const TbValue *container);
/// The key under which an object holds `value`.
TB_API const char *tb_value_key(const TbValue *value);
/// The item after `previous`, or the first if that is NULL. NULL at the end.
TB_API const TbValue *tb_value_next(const TbValue *container, const TbValue *previous);

typedef enum TbTokenKind {
  TB_TOKEN_END,
  TB_TOKEN_SPACE,
  TB_TOKEN_COMMENT,
  TB_TOKEN_STRING,
  TB_TOKEN_WORD,        ///< a number, true, false or null, if the text is valid
  TB_TOKEN_PUNCTUATION, ///< any other byte
  TB_TOKEN_UNCLOSED,    ///< a string or a comment that never ends
} TbTokenKind;

/// A piece of JSON text, from one offset up to another. For a tool that must keep how a file is written.
typedef struct TbToken {
  TbTokenKind kind;
  int start, end;
} TbToken;

/// Moves `token` on to the next in `text`. A token of zeros moves to the first.
TB_API void tb_token_next(TbToken *token, const char *text);
