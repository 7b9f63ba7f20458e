-- Applies an edit to game.json, or to `world.game`, to a running world.
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local ordered = require("tumble.runtime.order").quietPairs
local settings = require "tumble.runtime.settings"
local value = require "tumble.ffi.value"

---@class tumble.GameSettings
---@field private world tumble.World
---@field private pacer tumble.Pacer
---@field private applied table as the core spells it
---@field private seen table a copy of `world.game` as it was then
local GameSettings = { FILE = "game.json" }
GameSettings.__index = GameSettings

-- These keep the values that the game started with.
local FIXED, FIXED_IN_WINDOW = { "tickRate", "saveFolder", "icon" }, { "width", "height", "resizable" }

---@param item any
---@return any
local function deepCopy(item)
  if type(item) ~= "table" then return item end
  local items = {}
  for key, member in pairs(item) do
    items[key] = deepCopy(member)
  end
  return items
end

---@param a any
---@param b any
---@param except? string a key that may differ
---@return boolean
local function isSame(a, b, except)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, member in pairs(a) do
    if key ~= except and not isSame(member, b[key]) then return false end
  end
  for key in pairs(b) do
    if key ~= except and a[key] == nil then return false end
  end
  return true
end

---@param applied table
---@param seen table
---@private
function GameSettings:remember(applied, seen)
  self.applied, self.seen = deepCopy(applied), deepCopy(seen)
end

---@param world tumble.World
---@param pacer tumble.Pacer
---@return tumble.GameSettings
function GameSettings.new(world, pacer)
  local self = setmetatable({ world = world, pacer = pacer }, GameSettings)
  self:remember(world.game, world.game)
  return self
end

---@param old table
---@param new table
---@return table applied
---@return string[] names of what has to wait
local function holdBack(old, new)
  local applied, names = copy(new), {}
  local function keep(keys, from, into, prefix)
    for _, key in ipairs(keys) do
      if into[key] ~= from[key] then table.insert(names, prefix .. key) end
      into[key] = from[key]
    end
  end
  applied.window = copy(new.window or {})
  keep(FIXED, old, applied, "")
  keep(FIXED_IN_WINDOW, old.window or {}, applied.window, "window.")
  return applied, names
end

---@param pairsOfLayers? string[][]
---@return table<string, string[]>
local function byNames(pairsOfLayers)
  local set = {}
  for _, pair in ipairs(pairsOfLayers or {}) do
    set[pair[1] < pair[2] and pair[1] .. "\n" .. pair[2] or pair[2] .. "\n" .. pair[1]] = pair
  end
  return set
end

---Only the pairs that were edited, since scripts may have changed others.
---@param world tumble.World
---@param old table<string, string[]>
---@param new table<string, string[]>
local function updateIgnored(world, old, new)
  for _, side in ipairs { old, new } do
    for _, key in ipairs(errors.namesIn(side)) do
      if not (old[key] and new[key]) then world:setLayersCollide(side[key][1], side[key][2], not new[key]) end
    end
  end
end

---@param wanted table
---@param source? ffi.cdata* TbValue * whose `extensions` replace the world's
---@return table applied
---@private
function GameSettings:revise(wanted, source)
  local world, old = self.world, self.applied
  local new, reason = world:_reviseGame(wanted, source)
  if not new then error(("%s: %s; start the game again"):format(GameSettings.FILE, reason), 0) end
  updateIgnored(world, byNames(old.ignore), byNames(new.ignore))
  if not isSame(old.input, new.input) then world.input:_declare(new.input) end
  local before = settings.defaults(old.window or {})
  for name, setting in ordered(settings.defaults(new.window or {})) do
    if setting ~= before[name] then world[name] = setting end
  end
  if (new.adaptive == true) ~= (old.adaptive == true) then
    world.strategy = "standard"
    self.pacer:setAdaptive(new.adaptive == true)
  end
  return new
end

---@param new table from `world:_readGame`
---@param source ffi.cdata* from the same
function GameSettings:apply(new, source)
  local world = self.world
  local wanted, waiting = holdBack(self.applied, new)
  wanted.extensions = nil
  local applied = self:revise(wanted, source)
  applied.extensions = new.extensions
  world.game = applied
  self:remember(applied, applied)
  if waiting[1] then
    world:_warn(
      ("%s: start the game again to change %s"):format(GameSettings.FILE, table.concat(waiting, ", "))
    )
  end
end

---@param withExtensions? boolean
---@private
function GameSettings:takeWrites(withExtensions)
  local wanted = copy(self.world.game)
  local _, fixed = holdBack(self.seen, wanted)
  if fixed[1] then
    error(("%s cannot change in play; set it in %s"):format(fixed[1], GameSettings.FILE), 0)
  end
  local isNew = withExtensions and not isSame(wanted.extensions, self.seen.extensions)
  local source = isNew and value.hold({ extensions = wanted.extensions }, "extensions")
  local extensions = isNew and wanted.extensions or self.seen.extensions
  wanted.extensions = nil
  self:remember(self:revise(wanted, source or nil), wanted)
  self.seen.extensions = deepCopy(extensions)
end

---Applies what has been written to `world.game`. A bad write is an error, and is undone.
---@param withExtensions? boolean they matter only to a save, and may be large
function GameSettings:follow(withExtensions)
  local world, seen, except = self.world, self.seen, not withExtensions and "extensions" or nil
  if isSame(seen, world.game, except) then return end
  local ok, fault = pcall(self.takeWrites, self, withExtensions)
  if ok then return end
  world.game = deepCopy(seen)
  errors.fail("world.game: %s", (tostring(fault):gsub("tumble%.world: ", "")))
end

return GameSettings
