-- Applies an edit to game.json, or to `world.game`, to a running world.
local Governor = require "tumble.time.governor"
local bindings = require "tumble.input.bindings"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local settings = require "tumble.runtime.settings"
local value = require "tumble.ffi.value"
local CoreWorld = require "tumble.ffi.world"
local C = require("tumble.ffi.library").C

---@class tumble.GameInForce
---@field applied table as the core spells it
---@field seen table a copy of `world.game` as it was then

local game = { FILE = "game.json" }

-- These keep the values that the game started with.
local FIXED, FIXED_IN_WINDOW = { "tickRate", "saveFolder" }, { "width", "height", "resizable" }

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
---@return tumble.GameInForce
function game.remember(applied, seen) return { applied = deepCopy(applied), seen = deepCopy(seen) } end

---Raises the file's faults.
---@param world tumble.World whose text of game.json is the new one
---@return table settings
---@return ffi.cdata* value the same as a TbValue, which holds more than Lua can
function game.read(world)
  local read = C.tb_game_read(world._handle)
  if read == nil then error(ffi.string(C.tb_world_error(world._handle)), 0) end
  return value.decode(read), ffi.gc(read, C.tb_value_free)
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

---@param world tumble.World
---@param wanted table
---@param source? ffi.cdata* TbValue * whose `extensions` replace the world's
---@return table applied
local function revise(world, wanted, source)
  local old, model = world._gameInForce.applied, CoreWorld._configure(world.root, wanted)
  local new, isRevised = model.game, C.tb_game_revise(world._handle, model._handle, source)
  CoreWorld._release(model)
  if not isRevised then
    error(("%s: %s; start the game again"):format(game.FILE, ffi.string(C.tb_world_error(world._handle))), 0)
  end
  updateIgnored(world, byNames(old.ignore), byNames(new.ignore))
  if not isSame(old.input, new.input) then
    -- A replay has no keys to let go of, so it must be told of these.
    local repeats = world._repeats
    world._repeats = false
    world.input._devices:rebind(bindings.read(new.input))
    world._repeats = repeats
  end
  local before = settings.defaults(old.window or {})
  for name, setting in pairs(settings.defaults(new.window or {})) do
    if setting ~= before[name] then world[name] = setting end
  end
  if (new.adaptive == true) ~= (old.adaptive == true) then
    world.strategy = "standard"
    world._governor = new.adaptive == true and Governor.new(world.dt)
  end
  return new
end

---@param world tumble.World
---@param new table from `read`
---@param source ffi.cdata* from `read`
function game.apply(world, new, source)
  local wanted, waiting = holdBack(world._gameInForce.applied, new)
  wanted.extensions = nil
  local applied = revise(world, wanted, source)
  applied.extensions = new.extensions
  world.game, world._gameInForce = applied, game.remember(applied, applied)
  if waiting[1] then
    world:_warn(("%s: start the game again to change %s"):format(game.FILE, table.concat(waiting, ", ")))
  end
end

---@param world tumble.World
---@param withExtensions? boolean
local function takeWrites(world, withExtensions)
  local inForce, wanted = world._gameInForce, copy(world.game)
  local _, fixed = holdBack(inForce.seen, wanted)
  if fixed[1] then error(("%s cannot change in play; set it in %s"):format(fixed[1], game.FILE), 0) end
  local isNew = withExtensions and not isSame(wanted.extensions, inForce.seen.extensions)
  local source = isNew
    and ffi.gc(value.encode({ extensions = wanted.extensions }, "extensions"), C.tb_value_free)
  local extensions = isNew and wanted.extensions or inForce.seen.extensions
  wanted.extensions = nil
  world._gameInForce = game.remember(revise(world, wanted, source or nil), wanted)
  world._gameInForce.seen.extensions = deepCopy(extensions)
end

---Applies what has been written to `world.game`. A bad write is an error, and is undone.
---@param world tumble.World
---@param withExtensions? boolean they matter only to a save, and may be large
function game.follow(world, withExtensions)
  local seen, except = world._gameInForce.seen, not withExtensions and "extensions" or nil
  if isSame(seen, world.game, except) then return end
  local ok, fault = pcall(takeWrites, world, withExtensions)
  if ok then return end
  world.game = deepCopy(seen)
  errors.fail("world.game: %s", (tostring(fault):gsub("tumble%.world: ", "")))
end

return game
