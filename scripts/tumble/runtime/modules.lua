-- A game's Lua files. Each world has its own copies of them, and its own globals.
local bound = require "tumble.util.bound"
local copy = require "tumble.util.shallow_copy"
local heap = require "tumble.ffi.heap"
local order = require "tumble.runtime.order"
local sources = require "tumble.ffi.sources"
local subscriptions = require "tumble.runtime.subscriptions"
local version = require "tumble.runtime.version"

---@class tumble.Modules
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field globals table
---@field loaded table<string, any> by path
---@field versions table<string, tumble.Version> by path
---@field chunks table<string, true> the names of those whose functions hold the game's state
---@field isAside boolean scripts are running between two ticks, at times that no replay repeats
---@field compiler? { compile: fun(self, code: string, name: string, env: table): function?, string? } as `load`
---@field edit? tumble.ScriptEdit that is being applied
---@field private running? tumble.Version
---@field private claimed table<table, boolean> tables that are part of some version
local Modules = {}
Modules.__index = Modules

local LOADING = {}

---@param scripting tumble.Scripting
---@return tumble.Modules
function Modules.new(scripting)
  local world = scripting.world
  local self = setmetatable(
    { world = world, isAside = false, scripting = scripting, globals = copy(_G), loaded = {} },
    Modules
  )
  local globals = self.globals
  self.versions, self.claimed = {}, heap.exempt(setmetatable({}, { __mode = "k" }))
  self.chunks = heap.exempt { [bound.CHUNK] = true }
  for _, global in pairs(globals) do
    if type(global) == "table" then heap.exempt(global) end
  end
  globals._G = globals
  globals.math = copy(math)
  order.install(scripting, globals)
  self.claimed[globals], self.claimed[globals.math], self.claimed[globals.table] = true, true, true
  -- Frames come and go with the display, so `draw` must not use up the world's numbers.
  globals.math.random = function(low, high)
    if not self.isAside then return (world:random(low, high)) end
    return high and math.random(low, high) or low and math.random(low) or math.random()
  end
  globals.math.randomseed = function(seed)
    if self.isAside then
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
  self.chunks[name] = true
  code = order.prepare(code)
  if self.compiler then return self.compiler:compile(code, name, env or self.globals) end
  return load(code, name, "t", env or self.globals)
end

---@param path string
---@return boolean
function Modules:exists(path) return self.loaded[path] ~= nil or sources.read(self.world, path) ~= nil end

---Undoes what a run assigned to the globals.
---@param run tumble.Version
function Modules:restoreGlobals(run)
  for name in pairs(run.globals) do
    self.globals[name] = run.overwritten[name]
  end
end

---Runs a file's text, and raises its errors.
---@param path string
---@param text string
---@return tumble.Version
function Modules:run(path, text)
  local chunk, fault = self:compile(text, "@" .. path)
  if not chunk then error(text:find("^\27") and path .. ":1: is not Lua source" or fault, 0) end
  local run = { needs = {}, globals = heap.exempt {}, overwritten = heap.exempt(copy(self.globals)) }
  local outer, subscriber = self.running, self.scripting.subscriber
  self.running, self.scripting.subscriber = run, run
  local ok, result = pcall(chunk, (path:gsub("%.lua$", ""):gsub("/", ".")))
  self.running, self.scripting.subscriber = outer, subscriber
  for name, global in pairs(self.globals) do
    if not rawequal(global, run.overwritten[name]) then
      run.globals[name] = global
      -- It is no doing of the module that required this one.
      if outer and ok then outer.overwritten[name] = global end
    end
  end
  if not ok then
    self:restoreGlobals(run)
    subscriptions.cancelAll(run)
    error(result, 0)
  end
  run.result = result == nil or result
  version.survey(run, path, self.claimed)
  return run
end

---What a file returns. It runs only the first time, and raises its own errors.
---@param path string
---@return any
function Modules:load(path)
  if self.edit then self.edit:update(path) end
  if self.running then table.insert(self.running.needs, path) end
  local known = self.loaded[path]
  if known == LOADING then error(path .. ": requires itself, directly or through another module", 0) end
  if known ~= nil then return known end
  local text = sources.read(self.world, path)
  if not text then error(path .. ": cannot be read", 0) end
  self.loaded[path] = LOADING
  local ok, run = pcall(self.run, self, path, text)
  self.loaded[path] = nil
  if not ok then error(run, 0) end
  self.loaded[path], self.versions[path] = run.result, run
  return run.result
end

---The game's module of this name, or else the host's.
---@param name string
---@return any
function Modules:require(name)
  local stem = tostring(name):gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if name ~= "tumble" and self:exists(path) then return self:load(path) end
  end
  if name == "table" then return self.globals.table end
  local ok, result = pcall(require, name)
  if ok then return type(result) == "table" and heap.exempt(result) or result end
  if not tostring(result):find(("module '%s' not found"):format(name), 1, true) then error(result, 0) end
  local reason = (self.world:_faultOfFile(stem .. ".lua") or ""):match(".* letter case .*")
  error(
    ('no module "%s": %s'):format(name, reason or ("there is no %s.lua in the game's folder"):format(stem)),
    3
  )
end

return Modules
