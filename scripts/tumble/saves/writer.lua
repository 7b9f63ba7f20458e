-- Turns Lua's objects into plain data: a list of descriptions, which refer to one another by their places in it.
-- docs/saved_games.md has the format.
local Watchdog = require "tumble.reload.watchdog"
local bound = require "tumble.util.bound"
local coroutines = require "tumble.saves.coroutines"
local functions = require "tumble.saves.functions"
local heap = require "tumble.ffi.heap"
local libraryOf = require "tumble.saves.library"
local parts = require "tumble.saves.parts"
local placesOf = require "tumble.saves.places"
local prototypes = require "tumble.ffi.prototypes"

---@class tumble.SaveWriter
---@field world tumble.World
---@field objects table[] the descriptions
---@field files table[] the descriptions of the Lua files that have run
---@field losses string[] what could not be saved
---@field actorPlaces table<tumble.TimerOwner, integer> in the saved game
---@field isQuiet boolean losses do not matter just now
---@field private modules tumble.Modules
---@field private library tumble.Library
---@field private made table<any, { file: integer, name: string, version: tumble.Version }> by a file as it ran
---@field private madeCells table<lightuserdata, tumble.Cell>
---@field private fileOf table<string, integer> by path
---@field private references table<any, integer[]>
---@field private waiting { describe: function, item: any, description: table, owner: string, isQuiet: boolean }[]
---@field private owner string names what is being described, in a warning
---@field private last fun()[] to call once all is described
local Writer = {}
Writer.__index = Writer

local NIL, AS_MADE = {}, { asMade = true }
local NOT_FINITE = { [math.huge] = { number = "inf" }, [-math.huge] = { number = "-inf" } }

---@param text string
---@return boolean isText it is UTF-8, with no zero
local function isText(text)
  if not text:find("[%z\128-\255]") then return true end
  local rest = text:gsub("[\194-\223][\128-\191]", " "):gsub("[\225-\236\238][\128-\191][\128-\191]", " ")
  return not rest:find("[%z\128-\255]")
end

---@param byte string
---@return string
local function hex(byte) return ("%02x"):format(byte:byte()) end

---@param a any
---@param b any
---@return boolean
local function isSame(a, b) return rawequal(a, b) or (type(a) == "number" and a ~= a and b ~= b) end

---@param world tumble.World
---@return tumble.SaveWriter
function Writer.new(world)
  local modules = world:_scripting().modules
  local self = { world = world, modules = modules, library = libraryOf(world), owner = "", isQuiet = false }
  self.objects, self.files, self.losses, self.made, self.madeCells, self.fileOf = {}, {}, {}, {}, {}, {}
  self.references, self.waiting, self.last, self.actorPlaces = {}, {}, {}, {}
  local allPlaces = {}
  for file, path in ipairs(modules:paths()) do
    local version = modules.versions[path]
    self.files[file] = { path = path, digest = functions.digestOf(version.compilation), made = {} }
    self.fileOf[path], allPlaces[file] = file, placesOf(version)
    for item, name in pairs(allPlaces[file].nameOf) do
      self.made[item] = { file = file, name = name, version = version }
    end
    for id, cell in pairs(allPlaces[file].cells) do
      self.madeCells[id] = cell
    end
  end
  setmetatable(self, Writer)
  for file, places in ipairs(allPlaces) do
    self:addMade(file, places)
  end
  return self
end

---@param file integer
---@param places tumble.Places
---@private
function Writer:addMade(file, places)
  for _, item in ipairs(places.list) do
    local isTable = self.made[item].version.tables[item]
    if isTable or type(item) == "table" then
      self.owner = ("%s: %s"):format(self.files[file].path, places.nameOf[item])
      table.insert(self.files[file].made, isTable and self:value(item) or self:cell(item.holder, 1))
    end
  end
end

---@param owner string names what the next values belong to
function Writer:enter(owner) self.owner = owner end

---@param what string
function Writer:lose(what)
  if not self.isQuiet then table.insert(self.losses, ("%s: %s"):format(self.owner, what)) end
end

---@param key any identifies it
---@param describe fun(self: tumble.SaveWriter, item: any, description: table)
---@param item any
---@return integer[] reference
---@private
function Writer:add(key, describe, item)
  local description = {}
  table.insert(self.objects, description)
  table.insert(self.waiting, {
    describe = describe,
    item = item,
    description = description,
    owner = self.owner,
    isQuiet = self.isQuiet,
  })
  self.references[key] = { #self.objects }
  return self.references[key]
end

---@param item any
---@param description table
---@private
function Writer:describePlace(item, description)
  local made = self.made[item]
  if made then
    description.file, description.place = made.file, made.name
  end
end

---@param item any
---@param asMade any what the file's own run left there, which it will again
---@param key? any names it in a warning
---@return any
---@private
function Writer:member(item, asMade, key)
  return isSame(item, asMade) and not self:canSave(item) and AS_MADE or self:value(item, key)
end

---@param item table
---@param description table
---@private
function Writer:describeTable(item, description)
  local made = self.made[item] and self.made[item].version.tables[item]
  local before, list, fields, changed = made and made.members or NIL, {}, {}, {}
  while not made and rawget(item, #list + 1) ~= nil do
    list[#list + 1] = self:value(rawget(item, #list + 1), #list + 1)
  end
  for key, member in next, item do
    if not (type(key) == "number" and list[key] ~= nil) and (self:canSave(key) or before[key] == nil) then
      fields[#fields + 1] = self:value(key)
      fields[#fields + 1] = self:member(member, before[key], key)
      if made and not isSame(member, before[key]) then changed[#changed + 1] = self:value(key) end
    end
  end
  for key in next, before do
    if rawget(item, key) == nil and self:canSave(key) then changed[#changed + 1] = self:value(key) end
  end
  local metatable = debug.getmetatable(item)
  description.type, description.list, description.fields = "table", list[1] ~= nil and list or nil, fields
  description.metatable = metatable and self:member(metatable, made and made.metatable, "its metatable")
  description.changed = changed[1] ~= nil and changed or nil
  description.hasNewMetatable = made and made.metatable ~= metatable or nil
  self:describePlace(item, description)
end

---@param upvalue { fn: function, index: integer }
---@param description table
---@private
function Writer:describeCell(upvalue, description)
  local cell = self.madeCells[debug.upvalueid(upvalue.fn, upvalue.index)]
  local name, item = debug.getupvalue(upvalue.fn, upvalue.index)
  cell = self.made[cell] and cell
  description.type, description.value =
    "variable", self:member(item, cell and cell.first, cell and cell.name or name)
  description.hasChanged = cell and not isSame(item, cell.first) or nil
  self:describePlace(cell, description)
end

---@param fn function
---@param index integer of one of its upvalues
---@return integer[] reference
---@private
function Writer:cell(fn, index)
  local id = debug.upvalueid(fn, index)
  return self.references[id] or self:add(id, Writer.describeCell, { fn = fn, index = index })
end

---@param id lightuserdata of an upvalue
---@return integer[]? reference if some function that is saved has it
function Writer:knownCell(id) return self.references[id] end

---@param fn function
---@param description table
---@private
function Writer:describeFunction(fn, description)
  local origin = self.modules.origins[prototypes.of(fn)]
  local compilation, variables = origin.compilation, {}
  for i = 1, debug.getinfo(fn, "u").nups do
    local name = debug.getupvalue(fn, i)
    if name ~= Watchdog.COUNTER then variables[#variables + 1] = { self:value(name), self:cell(fn, i) } end
  end
  self:describePlace(fn, description)
  local name = functions.outlineOf(compilation)[origin.index]
  description.type, description.file, description.variables =
    "function", self.fileOf[compilation.path], variables
  description.name, description.nth, description.of, description.code =
    self:value(name.name), name.nth, name.of, name.code
  description.line = debug.getinfo(fn, "S").linedefined
  -- A reload may have left it from an earlier text.
  description.index = functions.digestOf(compilation) == self.files[description.file].digest and origin.index
    or nil
  description.environment = getfenv(fn) ~= self.modules.globals and self:value(getfenv(fn)) or nil
end

---@param fn function
---@param description table
---@private
function Writer:describeBound(fn, description)
  local name, state = bound.open(fn)
  description.type, description.name, description.state = "bound", name, self:value(state)
end

---@param item any
---@param description table
---@private
function Writer:describeLibrary(item, description)
  description.type, description.name = "library", self.library.nameOf[item]
end

---@param fn any
---@return boolean
function Writer:isGames(fn)
  local origin = self.modules.origins[prototypes.of(fn)]
  return origin ~= nil and self.fileOf[origin.compilation.path] ~= nil
end

---@param item table|function|thread|userdata
---@return function? describe nil if it cannot be saved
---@private
function Writer:describerOf(item)
  local kind = type(item)
  if self.library.nameOf[item] then return Writer.describeLibrary end
  if kind == "thread" then return coroutines.describe end
  if kind == "function" then
    if self:isGames(item) then return Writer.describeFunction end
    return bound.open(item) and Writer.describeBound or coroutines.describerOfBuiltin(item)
  end
  if kind ~= "table" then return parts.describerOfNumber(item) end
  local part = parts.describerOf(self.world, item)
  if part then return part end
  local isForeign = heap.exempted[item]
    or heap.exemptedKinds[debug.getmetatable(item)]
    or item == self.modules.globals
  return not (isForeign or rawget(item, "_isRuntime")) and Writer.describeTable or nil
end

local SCALARS = { ["nil"] = true, boolean = true, number = true, string = true }

---@param item any
---@return boolean
function Writer:canSave(item)
  return SCALARS[type(item)] or self.references[item] ~= nil or self:describerOf(item) ~= nil
end

---@param item any
---@param key? any names it in a warning
---@return any spelt
function Writer:value(item, key)
  local kind = type(item)
  if kind == "number" then return item - item == 0 and item or NOT_FINITE[item] or { number = "nan" } end
  if kind == "string" then return isText(item) and item or { bytes = (item:gsub(".", hex)) } end
  if kind == "boolean" then return item end
  if kind == "nil" then return NIL end
  if self.references[item] then return self.references[item] end
  local describe = self:describerOf(item)
  if describe then return self:add(item, describe, item) end
  local name = (type(key) == "string" or type(key) == "number") and ('"%s"'):format(key) or "a value"
  self:lose(("%s is a %s that is not from the game's own files"):format(name, kind))
  return NIL
end

---@param items { n?: integer }
---@return any[]
function Writer:values(items)
  local spelt = {}
  for i = 1, items.n or #items do
    spelt[i] = self:value(items[i])
  end
  return spelt
end

---@param work fun()
function Writer:atLast(work) table.insert(self.last, work) end

---Describes all that has been referred to so far.
function Writer:flush()
  local isQuiet = self.isQuiet
  for _, job in ipairs(self.waiting) do
    self.owner, self.isQuiet = job.owner, job.isQuiet
    job.describe(self, job.item, job.description)
  end
  self.waiting, self.isQuiet = {}, isQuiet
end

function Writer:finish()
  self:flush()
  for _, work in ipairs(self.last) do
    work()
  end
end

return Writer
