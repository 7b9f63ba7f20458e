-- Makes Lua's objects from a saved game's descriptions, once the game's files have run afresh. An object is made when
-- it is first asked for, and filled in later, so that no depth of nesting is too great.
local Watchdog = require "tumble.reload.watchdog"
local bound = require "tumble.util.bound"
local coroutines = require "tumble.saves.coroutines"
local damage = require "tumble.saves.damage"
local functions = require "tumble.saves.functions"
local libraryOf = require "tumble.saves.library"
local parts = require "tumble.saves.parts"
local placesOf = require "tumble.saves.places"
local prototypes = require "tumble.ffi.prototypes"
local version = require "tumble.runtime.version"

---@class tumble.SavedFile
---@field path string
---@field version? tumble.Version nil if it is gone
---@field places? tumble.Places
---@field prototypes? tumble.Prototype[]
---@field isEdited boolean
---@field isAffected boolean it or a file that it requires has been edited, so that it may make other things

---@class tumble.SaveReader
---@field world tumble.World
---@field files tumble.SavedFile[]
---@field losses string[] what could not be matched
---@field restarted table<thread, true> coroutines that start again
---@field dueTicks table<tumble.Timer, integer> of those that have yet to be set
---@field actors tumble.Actor[] by their places in the saved game; one whose script is gone has ended
---@field elements tumble.Element[] all that have been made
---@field package modules tumble.Modules
---@field library tumble.Library
---@field package objects any[]
---@field package results table<integer, any>
---@field package isMade table<integer, true>
---@field package depth integer of those that are being made
---@field package waiting fun()[]
---@field package last fun()[]
local Reader = {}
Reader.__index = Reader

local NUMBERS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 }
local MOST_DEPTH = 8

---@param files tumble.SavedFile[]
local function spreadEdits(files)
  local isAffected = {}
  repeat
    local hasSpread = false
    for _, file in ipairs(files) do
      local isNow = file.isEdited
      for _, need in ipairs(file.version and file.version.needs or {}) do
        isNow = isNow or isAffected[need] == true
      end
      hasSpread = hasSpread or isNow and not isAffected[file.path]
      file.isAffected, isAffected[file.path] = isNow, isAffected[file.path] or isNow
    end
  until not hasSpread
end

---@param world tumble.World
---@param saved table its `files` and `objects`
---@return tumble.SaveReader
function Reader.new(world, saved)
  local modules = world:_scripting().modules
  local self = {
    world = world,
    modules = modules,
    library = libraryOf(world),
    depth = 0,
    losses = {},
    restarted = {},
    dueTicks = {},
    actors = {},
    elements = {},
  }
  self.objects, self.files = damage.list(saved.objects, "the objects"), {}
  self.results, self.isMade, self.waiting, self.last = {}, {}, {}, {}
  for i, file in ipairs(saved.files) do
    local run = modules.versions[file.path]
    self.files[i] = {
      path = file.path,
      version = run,
      places = run and placesOf(run),
      prototypes = run and prototypes.within(run.chunk),
      isEdited = not run or functions.digestOf(run.compilation) ~= file.digest,
    }
  end
  spreadEdits(self.files)
  setmetatable(self, Reader)
  for _, file in ipairs(saved.files) do
    for _, reference in ipairs(damage.list(file.made, "what a file made")) do
      self:applyMade(reference)
    end
  end
  return self
end

---@param format string
---@param ... any
function Reader:lose(format, ...) table.insert(self.losses, format:format(...)) end

---@param work fun()
function Reader:later(work) table.insert(self.waiting, work) end

---@param work fun() for when all is filled in
function Reader:atLast(work) table.insert(self.last, work) end

---@param reference any
---@return table
function Reader:descriptionOf(reference)
  return damage.expect(type(reference) == "table" and self.objects[reference[1]], "table", "an object")
end

---@param description table
---@return tumble.SavedFile
function Reader:fileOf(description)
  return self.files[description.file] or damage.raise("an object's file is not listed")
end

---@param description table
---@param kind "tables"|"functions"|"cells"
---@return any made what its file has made in its place this time
---@package
function Reader:findMade(description, kind)
  local file = description.place ~= nil and self:fileOf(description)
  local item = file and file.places and file.places.byName[description.place]
  if not (file and item) then return nil end
  local found = file.version.tables[item] and "tables" or type(item) == "function" and "functions" or "cells"
  return found == kind and item or nil
end

---@param reference any
---@package
function Reader:applyMade(reference)
  local description = self:descriptionOf(reference)
  local isCell = description.type == "variable"
  if self:findMade(description, isCell and "cells" or "tables") then
    self:object(reference, isCell)
  elseif (description.changed or description.hasChanged) and self:fileOf(description).isAffected then
    self:lose("%s no longer has %s", self:fileOf(description).path, tostring(description.place))
  end
end

---@param spelt any
---@return boolean
local function isAsMade(spelt) return type(spelt) == "table" and spelt.asMade == true end

---@param item table
---@param description table
---@param taken? table<any, true> the only keys to take from the description
---@package
function Reader:fillTable(item, description, taken)
  local fields, isListed = damage.list(description.fields, "a table's fields"), {}
  for i, member in ipairs(damage.list(description.list, "a table's list")) do
    rawset(item, i, self:value(member))
  end
  for i = 1, #fields - 1, 2 do
    local key = self:value(fields[i])
    if key ~= nil and rawequal(key, key) and (not taken or taken[key]) then
      isListed[key] = true
      if not isAsMade(fields[i + 1]) then rawset(item, key, self:value(fields[i + 1])) end
    end
  end
  for key in next, description.place and (taken or item) or isListed do
    local isNamed = type(key) ~= "table" and type(key) ~= "function"
    if not isListed[key] and (taken or isNamed) then rawset(item, key, nil) end
  end
  if not isAsMade(description.metatable) and (not taken or description.hasNewMetatable) then
    local metatable = description.metatable and self:value(description.metatable)
    debug.setmetatable(item, metatable ~= nil and damage.expect(metatable, "table", "a metatable") or nil)
  end
end

---@type table<string, fun(reader: tumble.SaveReader, description: table): any>
local MAKERS = {}

---In a file that is as it was, all is as it was saved. In another, only what play had changed.
function MAKERS.table(reader, description)
  local made = reader:findMade(description, "tables")
  local item = made or {}
  reader:later(function()
    local taken = made and reader:fileOf(description).isAffected and {} or nil
    for _, spelt in ipairs(taken and damage.list(description.changed, "the changed keys") or {}) do
      local key = reader:value(spelt)
      if key ~= nil and rawequal(key, key) then taken[key] = true end
    end
    reader:fillTable(item, description, taken)
  end)
  return item
end

---@return function holder whose first upvalue it is
function MAKERS.variable(reader, description)
  local made = reader:findMade(description, "cells")
  local holder = made and made.holder or version.newHolder()
  local isFresh = made and not description.hasChanged and reader:fileOf(description).isAffected
  if not (isFresh or isAsMade(description.value)) then
    reader:later(function() debug.setupvalue(holder, 1, reader:value(description.value)) end)
  end
  return holder
end

---@param file tumble.SavedFile
---@param name string
---@return function? holder whose first upvalue is the file's own local of that name
local function findLocal(file, name)
  if name == Watchdog.COUNTER then return file.version.chunk end
  local cells = file.version.cells[name]
  return cells and cells[#cells].holder
end

---@param file tumble.SavedFile
---@param prototype tumble.Prototype
---@param description table
---@return function? closure nil if it now uses a variable that it did not have
---@package
function Reader:instantiate(file, prototype, description)
  local saved, sources = {}, {}
  for _, variable in ipairs(damage.list(description.variables, "a function's variables")) do
    saved[damage.expect(self:value(damage.list(variable, "a variable")[1]), "string", "its name")] =
      variable[2]
  end
  for i, name in ipairs(prototypes.upvalueNames(prototype)) do
    local reference = name ~= Watchdog.COUNTER and saved[name]
    sources[i] = reference and self:object(reference, true) or findLocal(file, name)
    if not sources[i] then return nil end
  end
  local closure = prototypes.instantiate(prototype, self.modules.globals)
  if description.environment then
    self:later(function()
      local environment = self:value(description.environment)
      if type(environment) == "table" then setfenv(closure, environment) end
    end)
  end
  -- By then the coroutines have their share of the variables.
  table.insert(self.last, function()
    for i, source in ipairs(sources) do
      debug.upvaluejoin(closure, i, source, 1)
    end
  end)
  return closure
end

MAKERS["function"] = function(reader, description)
  local file, made = reader:fileOf(description), reader:findMade(description, "functions")
  if made then return made end
  local name = {
    name = reader:value(description.name),
    nth = description.nth,
    of = description.of,
    code = description.code,
  }
  local index = not file.isEdited and description.index
    or file.version and functions.match(file.version.compilation, name)
  local prototype = index and file.prototypes[index]
  local closure = prototype and reader:instantiate(file, prototype, description)
  if closure then return closure end
  reader:lose(
    '%s no longer has the function that was at its line %s, "%s"',
    file.path,
    tostring(description.line),
    tostring(name.name)
  )
end

function MAKERS.bound(reader, description)
  local state = reader:value(description.state)
  return type(state) == "table" and bound.make(description.name, state)
    or damage.raise("a function has no state, or no such kind")
end

function MAKERS.library(reader, description)
  local item = reader.library.byName[description.name]
  if item == nil then
    damage.raise('it names "%s", which a saved game may not', tostring(description.name))
  end
  return item
end

for _, makers in ipairs { coroutines.MAKERS, parts.MAKERS } do
  for name, make in pairs(makers) do
    MAKERS[name] = make
  end
end

---@param reference any
---@param isVariable? boolean it must be one, and else must not
---@return any
function Reader:object(reference, isVariable)
  local description, index = self:descriptionOf(reference), reference[1]
  if (description.type == "variable") ~= (isVariable == true) then
    damage.raise("a variable and a value are mixed up")
  end
  if self.isMade[index] then return self.results[index] end
  local make = MAKERS[description.type]
    or damage.raise('there is no type of object "%s"', tostring(description.type))
  if self.depth == MOST_DEPTH then damage.raise("an object is made of itself") end
  self.depth = self.depth + 1
  self.results[index] = make(self, description)
  self.isMade[index], self.depth = true, self.depth - 1
  return self.results[index]
end

---@param pair string
---@return string
local function unhex(pair) return string.char(tonumber(pair, 16)) end

---@param spelt any
---@return any
function Reader:value(spelt)
  if type(spelt) ~= "table" then return spelt end
  if spelt[1] then return self:object(spelt) end
  if spelt.bytes then return (damage.expect(spelt.bytes, "string", "bytes"):gsub("%x%x", unhex)) end
  return NUMBERS[spelt.number]
end

---@param spelt any
---@return tumble.Slots
function Reader:values(spelt)
  local items = { n = #damage.list(spelt, "a list of values") }
  for i = 1, items.n do
    items[i] = self:value(spelt[i])
  end
  return items
end

---Fills in all that has been asked for.
function Reader:finish()
  for _, list in ipairs { self.waiting, self.last } do
    for _, work in ipairs(list) do
      work()
    end
  end
end

return Reader
