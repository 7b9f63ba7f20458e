-- A game's Lua files. Each world has its own copies of them, and its own globals.
local copy = require "tumble.shallow_copy"
local sources = require "tumble.reload.sources"

---@class tumble.Modules
---@field private world tumble.World
---@field globals table
---@field private loaded table<string, any> by path
local Modules = {}
Modules.__index = Modules

local LOADING = {}

---@param world tumble.World
---@return tumble.Modules
function Modules.new(world)
  local self = setmetatable({ world = world, globals = copy(_G), loaded = {} }, Modules)
  local globals = self.globals
  globals._G = globals
  globals.math = copy(math)
  -- Frames come and go with the display, so `draw` must not use up the world's numbers.
  globals.math.random = function(low, high)
    if not world._isDrawing then return (world:random(low, high)) end
    return high and math.random(low, high) or low and math.random(low) or math.random()
  end
  globals.math.randomseed = function(seed)
    if world._isDrawing then
      math.randomseed(seed)
    else
      world:seed(seed)
    end
  end
  globals.require = function(name) return (self:require(name)) end
  return self
end

---@param code string
---@param name string of the chunk
---@param env? table the game's globals
---@return function? chunk
---@return string? fault
function Modules:compile(code, name, env)
  local watchdog = self.world._watchdog
  if watchdog then return watchdog:compile(code, name, env or self.globals) end
  return load(code, name, "t", env or self.globals)
end

---@param path string
---@return boolean
function Modules:exists(path) return self.loaded[path] ~= nil or sources.read(self.world, path) ~= nil end

---What a file returns. It runs only the first time, and raises its own errors.
---@param path string
---@return any
function Modules:load(path)
  local known = self.loaded[path]
  if known == LOADING then error(path .. ": requires itself, directly or through another module", 0) end
  if known ~= nil then return known end
  local source = sources.read(self.world, path)
  if not source then error(path .. ": cannot be read", 0) end
  local chunk, fault = self:compile(source, "@" .. path)
  if not chunk then error(fault, 0) end
  self.loaded[path] = LOADING
  local ok, result = pcall(chunk, (path:gsub("%.lua$", ""):gsub("/", ".")))
  self.loaded[path] = nil
  if not ok then error(result, 0) end
  self.loaded[path] = result == nil or result
  return self.loaded[path]
end

---The game's module of this name, or else the host's.
---@param name string
---@return any
function Modules:require(name)
  local stem = tostring(name):gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if name ~= "tumble" and self:exists(path) then return self:load(path) end
  end
  local ok, result = pcall(require, name)
  if ok then return result end
  if not tostring(result):find(("module '%s' not found"):format(name), 1, true) then error(result, 0) end
  error(('no module "%s": there is no %s.lua in the game\'s folder'):format(name, stem), 3)
end

return Modules
