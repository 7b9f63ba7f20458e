-- What can be told of a Lua file without running it: what it names, and what it defines.
local schema = require "tumble.ffi.schema"
local tokenize = require "tumble.util.lua_tokens"

---@class tumble.check.Literal a string that is the whole of an argument or a value
---@field text string
---@field line integer
---@field role string `input:axis` for an argument of that call, `key=` for a field's value, or ""

---@class tumble.check.Script
---@field path string
---@field literals tumble.check.Literal[]
---@field fields { trait: string, name: string, line: integer }[] that it seems to read or set
---@field methods { name: string, line: integer }[] that it defines with a colon
---@field calls table<string, boolean> the members that it calls or reads
---@field keys table<string, boolean> names of the fields that it defines
---@field words table<string, boolean> every name and string
---@field returns boolean at its top level
---@field computesKeys boolean
---@field computesActions boolean it calls `action` with a name that is worked out

local BLOCKS = { ["function"] = 1, ["if"] = 1, ["do"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }
local BRACKETS = { ["{"] = 1, ["("] = 1, ["}"] = -1, [")"] = -1 }

---@alias tumble.check.Peek fun(offset: integer): string

---@param at tumble.check.Peek from a string
---@return string
local function roleOf(at)
  if at(-1) == "=" then return at(-2) .. "=" end
  if at(-1) == "," and at(-4) == "setLayersCollide" then return at(-6) .. ":setLayersCollide" end
  local callee = at(-1) == "(" and -2 or -1
  if at(callee) == "require" then return "require" end
  return at(callee - 1) == ":" and at(callee - 2) .. ":" .. at(callee) or ""
end

---@param at tumble.check.Peek from a string
---@return boolean
local function isWhole(at)
  return at(-1) ~= ".." and at(1) ~= ".." and not (at(1) == ")" and at(2) == ":" and at(-2):find("^%W"))
end

---The keys of `Trait = { ... }`.
---@param tokens tumble.Token[]
---@param start integer the trait's name
---@param fields table[] to add to
local function readConstructor(tokens, start, fields)
  local depth, i = 1, start + 3
  while depth > 0 and tokens[i + 1] do
    if depth == 1 and tokens[i + 1].text == "=" and tokens[i - 1].text:find("^[{,;]") then
      table.insert(fields, { trait = tokens[start].text, name = tokens[i].text, line = tokens[i].line })
    end
    depth, i = depth + (BRACKETS[tokens[i].text] or 0), i + 1
  end
end

---@param path string
---@param source string
---@return tumble.check.Script
return function(path, source)
  local script = { path = path, literals = {}, fields = {}, methods = {}, calls = {}, keys = {}, words = {} }
  local tokens, depth = tokenize(source), 0
  for i, token in ipairs(tokens) do
    local function at(offset) return tokens[i + offset] and tokens[i + offset].text or "" end
    local text = token.text
    depth, script.words[token.string or text] = depth + (BLOCKS[text] or 0), true
    if token.string and isWhole(at) then
      table.insert(script.literals, { text = token.string, line = token.line, role = roleOf(at) })
    end
    if token.string and at(1) == "]" and at(2) == "=" then script.keys[token.string] = true end
    if at(1) == "=" or at(-3) == "function" and at(1) == "(" then script.keys[text] = true end
    if at(-3) == "function" and at(-1) == ":" then
      table.insert(script.methods, { name = text, line = token.line })
    elseif at(-1) == ":" or at(-1) == "." then
      script.calls[text] = true
    end
    if text == "return" and depth == 0 then script.returns = true end
    if text == "]" and at(1) == "=" and not (at(-1) == '"' and at(-2) == "[") then
      script.computesKeys = true
    end
    if text == "action" and at(-1) == ":" and not (at(2) == '"' and at(3) == ",") then
      script.computesActions = true
    end
    if schema.traits[text] and at(-1) == "." and at(1) == "." and at(3) ~= "(" then
      table.insert(script.fields, { trait = text, name = at(2), line = token.line })
    elseif schema.traits[text] and at(1) == "=" and at(2) == "{" and at(-1):find("^[{,;]") then
      readConstructor(tokens, i, script.fields)
    end
  end
  return script
end
