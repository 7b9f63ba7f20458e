-- Applies an edit to game.json.
local Governor = require "tumble.governor"
local bindings = require "tumble.bindings"
local copy = require "tumble.shallow_copy"
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local settings = require "tumble.settings"
local value = require "tumble.ffi.value"
local CoreWorld = require "tumble.ffi.world"
local C = require("tumble.ffi.library").C

local game = { FILE = "game.json" }

-- These keep the values that the game started with.
local FIXED, FIXED_IN_WINDOW = { "tickRate", "saveFolder" }, { "width", "height", "resizable" }

---Raises the file's faults.
---@param world tumble.World whose text of game.json is the new one
---@return table settings
function game.read(world)
  local read = C.tb_game_read(world._handle)
  if read == nil then error(ffi.string(C.tb_world_error(world._handle)), 0) end
  return value.decode(ffi.gc(read, C.tb_value_free))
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
---@param new table from `read`
function game.apply(world, new)
  local old, applied, waiting = world.game, holdBack(world.game, new)
  local model = CoreWorld._configure(world.root, applied)
  local isRevised = C.tb_game_revise(world._handle, model._handle)
  CoreWorld._release(model)
  if not isRevised then
    error(("%s: %s; start the game again"):format(game.FILE, ffi.string(C.tb_world_error(world._handle))), 0)
  end
  world.game = applied
  updateIgnored(world, byNames(old.ignore), byNames(new.ignore))
  world.input._devices:rebind(bindings.read(new.input))
  local before = settings.defaults(old.window or {})
  for name, setting in pairs(settings.defaults(applied.window)) do
    if setting ~= before[name] then world[name] = setting end
  end
  if (new.adaptive == true) ~= (old.adaptive == true) then
    world.strategy = "standard"
    world._governor = new.adaptive == true and Governor.new(world.dt)
  end
  if waiting[1] then
    world:_warn(("%s: start the game again to change %s"):format(game.FILE, table.concat(waiting, ", ")))
  end
end

return game
