-- A game's Lua files. Each world has its own copies of them, and its own globals.
local bound = require "tumble.util.bound"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local order = require "tumble.runtime.order"
local prototypes = require "tumble.ffi.prototypes"
local sources = require "tumble.ffi.sources"
local subscriptions = require "tumble.runtime.subscriptions"
local version = require "tumble.runtime.version"

---One text of a Lua file, compiled.
---@class tumble.Compilation
---@field path string
---@field text string

---@class tumble.Modules
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field globals table
---@field loaded table<string, any> by path
---@field versions table<string, tumble.Version> by path
---@field chunks table<string, true> the names of those whose functions hold the game's state
---@field builtins table what `globals` had at first
---@field origins table<tumble.Prototype, { compilation: tumble.Compilation, index: integer }> of the game's functions
---@field private runCount integer
---@field isAside boolean scripts are running between two ticks, at times that no replay repeats
---@field compiler? { compile: fun(self, code: string, name: string, env: table): function?, string?, function? }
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
  self.builtins, self.runCount = heap.exempt(copy(globals)), 0
  self.origins = heap.exempt(setmetatable({}, { __mode = "k" }))
  return self
end

---@param code string
---@param name string of the chunk
---@param env? table the game's globals
---@return function? chunk
---@return string? fault
---@return function? inner the code's own, if `chunk` only calls that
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
  local chunk, fault, inner = self:compile(text, "@" .. path)
  if not chunk then error(text:find("^\27") and path .. ":1: is not Lua source" or fault, 0) end
  local run = { needs = {}, globals = heap.exempt {}, overwritten = heap.exempt(copy(self.globals)) }
  self.runCount = self.runCount + 1
  run.number, run.chunk, run.compilation =
    self.runCount, inner or chunk, heap.exempt { path = path, text = text }
  for index, prototype in ipairs(prototypes.within(run.chunk)) do
    self.origins[prototype] = { compilation = run.compilation, index = index }
  end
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

---@return string[] paths of the files that have run, in the order that they began
function Modules:paths()
  local paths = errors.namesIn(self.versions)
  table.sort(paths, function(a, b) return self.versions[a].number < self.versions[b].number end)
  return paths
end

---Makes it as if no file had run.
function Modules:forgetAll()
  local paths = self:paths()
  for i = #paths, 1, -1 do
    self:restoreGlobals(self.versions[paths[i]])
  end
  for name in pairs(self.globals) do
    if self.builtins[name] == nil then self.globals[name] = nil end
  end
  self.loaded, self.versions = {}, {}
  setmetatable(self.globals, nil)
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
