-- Checks a game's Lua files, and knows which actions and ids they provide.
local Assets = require "tumble.cli.check.assets"
local errors = require "tumble.ffi.errors"
local importers = require "tumble.importers"
local methodNames = require "tumble.runtime.method_names"
local props = require "tumble.runtime.props"
local readScript = require "tumble.cli.check.script"
local schema = require "tumble.ffi.schema"
local scrutiny = require "tumble.ffi.scrutiny"
local setOf = require "tumble.util.set_of_words"
local sources = require "tumble.ffi.sources"
local theme = require "tumble.ui.theme"

---@class tumble.check.Scripts
---@field byPath table<string, tumble.check.Script> without the specs
---@field ids table<string, boolean> that they may give to what they spawn
---@field named table<string, boolean> every whole string in them
---@field assets tumble.check.Assets
---@field private actions table<string, boolean>
---@field private computesActions boolean
---@field private saved table<string, boolean> files that they write
---@field private paths string[] of all the game's files
---@field private syntaxFaults table<string, string> by path
---@field private world tumble.World
---@field private report tumble.check.Report
local Scripts = {}
Scripts.__index = Scripts

local DATA_ENDINGS = setOf "json lua"
local TAKES_FILE = setOf "play music loadScene image imageSize setTheme prefab= sheet="
local READS_INPUT =
  setOf "input:axis input:down input:pressed input:released input:set input:rebind input:binding"
local BUILT_IN_MODULES = setOf "tumble ffi bit jit string table math io os debug coroutine package"

---@param name string
---@return string? path of the game's module
---@private
function Scripts:moduleOf(name)
  local stem = name:gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if sources.read(self.world, path) then return path end
  end
end

---@param paths string[]
---@return string[] paths those, and the modules that they require, however indirectly
function Scripts:withModules(paths)
  local all, isListed = { unpack(paths) }, {}
  for _, path in ipairs(all) do
    for _, literal in ipairs(not isListed[path] and self.byPath[path] and self.byPath[path].literals or {}) do
      if literal.role == "require" then all[#all + 1] = self:moduleOf(literal.text) end
    end
    isListed[path] = true
  end
  return errors.namesIn(isListed)
end

---Any field that actions.lua defines may be an action, as may one of a module that it requires.
---@private
function Scripts:gatherActions()
  for _, path in ipairs(self:withModules { "actions.lua" }) do
    local script = self.byPath[path] or { keys = {} }
    self.computesActions = self.computesActions or script.computesKeys
    for name in pairs(script.keys) do
      self.actions[name] = true
    end
  end
end

---@param path string
---@private
function Scripts:read(path)
  local source = sources.read(self.world, path)
  if not source then return self.report:add(path, 1, "cannot be read") end
  -- LuaJIT would cut a long name short.
  local _, fault = load(source, "=", "t")
  self.syntaxFaults[path] = fault
  if path:find("^spec/") or path:find("_spec%.lua$") then return end
  local script = readScript(path, source)
  self.byPath[path], self.computesActions = script, self.computesActions or script.computesActions
  script.returns = script.returns or fault ~= nil
  for _, literal in ipairs(script.literals) do
    self.named[literal.text] = true
    if literal.role == "id=" then self.ids[literal.text] = true end
    if literal.role:find(":action$") then self.actions[literal.text] = true end
    if literal.role:find(":save$") then self.saved[literal.text] = true end
  end
end

---@param world tumble.World with the game's settings
---@param paths string[] of all the game's files
---@param report tumble.check.Report
---@return tumble.check.Scripts
function Scripts.new(world, paths, report)
  local self = setmetatable({ world = world, paths = paths, report = report, byPath = {} }, Scripts)
  self.ids, self.named, self.actions, self.saved, self.syntaxFaults = {}, {}, {}, {}, {}
  self.assets = Assets.new(world)
  for _, path in ipairs(paths) do
    if path:find("%.lua$") then self:read(path) end
  end
  self:gatherActions()
  return self
end

---@param name string
---@return string? fault
function Scripts:faultOfAction(name)
  if name == "" or self.actions[name] then return nil end
  -- Where names are worked out, one that a script so much as mentions may be an action's.
  for _, script in pairs(self.computesActions and self.byPath or {}) do
    if script.words[name] then return nil end
  end
  local nearest = errors.nearest(name, errors.namesIn(self.actions))
  local advice = nearest and (' (did you mean "%s"?)'):format(nearest) or "; add it to actions.lua"
  return ('no action "%s"%s'):format(name, advice)
end

---@param word string
---@return boolean
function Scripts:uses(word)
  for _, script in pairs(self.byPath) do
    if script.words[word] then return true end
  end
  return false
end

---@param path string of a behaviour
---@param name string a prop that a Script gives it
---@return string? fault
function Scripts:faultOfProp(path, name)
  local meant = not self:uses(name)
    and self.byPath[path]
    and errors.typoOf(name, errors.namesIn(self.byPath[path].keys))
  return props.faultOfName(name)
    or meant and ('no script uses the prop "%s" (did you mean "%s"?)'):format(name, meant)
    or nil
end

---@param name string that a behaviour defines
---@return string? fault
---@private
function Scripts:faultOfMethod(name)
  local doubt = methodNames.doubt(name)
  for _, script in pairs(doubt and self.byPath or {}) do
    if script.calls[name] then return nil end
  end
  return doubt
end

---A string that is not given straight to the runtime may be only the end of a path.
---@param literal tumble.check.Literal
---@return string? fault
---@private
function Scripts:faultOfFile(literal)
  local text = literal.text
  local ending, isSure = (text:match("[^/]%.(%w+)$") or ""):lower(), TAKES_FILE[literal.role:match("[^:]*$")]
  local isData = DATA_ENDINGS[ending] and (isSure or literal.role == "path=")
  if not (importers.kindOf(text) or isData) or self.saved[text] then return nil end
  local missing = self.world:_faultOfFile(text)
  if not missing then
    return self.assets:faultOf(text) or literal.role:find(":play$") and self.assets:faultOfEffect(text) or nil
  end
  if not isSure and text:find("[%s%%*$^]") then return nil end
  for _, path in ipairs(isSure and {} or self.paths) do
    if path:sub(-#text) == text then return nil end
  end
  return missing
end

---@param name string
---@param isAlone? boolean
---@return string? fault
---@private
function Scripts:faultOfModule(name, isAlone)
  if BUILT_IN_MODULES[name:match("^[^.]*")] or self:moduleOf(name) then return nil end
  local file = name:gsub("%.", "/") .. ".lua"
  -- What lies in the working directory is not installed.
  local places = (";" .. package.path .. ";" .. package.cpath):gsub(";%.[/\\][^;]*", "")
  if not package.searchpath(name, places) then
    return ('no module "%s": there is no %s in the game\'s folder'):format(name, file)
  end
  return isAlone and ('players will not have the module "%s"; put it in the game\'s folder'):format(name)
    or nil
end

---@param literal tumble.check.Literal
---@param isAlone? boolean
---@return string? fault
---@private
function Scripts:faultOf(literal, isAlone)
  local text, role, world = literal.text, literal.role, self.world
  if role == "require" then return self:faultOfModule(text, isAlone) end
  if role == "onEnter=" or role == "onExit=" then return self:faultOfAction(text) end
  if READS_INPUT[role] then
    local isKnown, fault = pcall(world.input.axis, world.input, text)
    return not isKnown and tostring(fault):gsub("^.-:%d+: ", "") or nil
  end
  if role == "physicsLayer=" and text ~= "" or role:find(":setLayersCollide$") then
    return scrutiny.faultOfLayer(world, text)
  end
  return self:faultOfFile(literal)
end

---Reports the faults of one file.
---@param path string
---@param isAlone? boolean the game must do without the modules that are installed here
function Scripts:check(path, isAlone)
  local script, syntaxFault = self.byPath[path], self.syntaxFaults[path]
  if syntaxFault then
    self.report:adopt(path, syntaxFault:find("^:%d") and path .. syntaxFault or syntaxFault)
  end
  if not script then return end
  if path == "actions.lua" and not script.returns then
    self.report:add(path, 1, "must end by returning a table of functions")
  end
  for _, literal in ipairs(script.literals) do
    local fault = self:faultOf(literal, isAlone)
    local message = fault or self.assets.warnings[literal.text]
    if message then self.report:add(path, literal.line, message, not fault) end
    if literal.role:find(":setTheme$") and not fault then
      self.report:adopt(literal.text, (select(2, theme.read(self.world, literal.text))))
    end
  end
  for _, method in ipairs(script.methods) do
    local fault = self:faultOfMethod(method.name)
    if fault then self.report:add(path, method.line, fault) end
  end
  for _, field in ipairs(script.fields) do
    -- A game may have a table of its own with a trait's name, so only a near miss is a fault.
    local nearest = errors.nearest(field.name, schema.traits[field.trait].fieldNames)
    if nearest and not schema.traits[field.trait].fields[field.name] then
      local message = '%s.%s: no such field (did you mean "%s"?)'
      self.report:add(path, field.line, message:format(field.trait, field.name, nearest))
    end
  end
end

return Scripts
