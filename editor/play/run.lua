-- One world that plays a take from its start, with the recorded input.
local Game = require "tumble.game"
local changes = require "tumble.recording.changes"
local layout = require "editor.json.layout"
local reference = require "editor.play.reference"
local textFile = require "tumble.ffi.text_file"
local tumble = require "tumble"
local value = require "tumble.ffi.value"

---Something that the editor did to the world between two ticks.
---@class editor.Deed
---@field code string Lua, with `world` in scope
---@field about? string a later deed about the same thing, at the same tick, takes its place

---One version of the game. Takes are never changed, but for their `paths`.
---@class editor.Take
---@field scene string its path
---@field outline editor.Outline
---@field sources table<string, string> the text of the game's files, where it may differ from the disk's
---@field deeds table<integer, editor.Deed[]> by the tick that they followed
---@field paths table<editor.Key, editor.Path>

---What the devices did, which all takes share.
---@class editor.Tape
---@field length integer
---@field changes table<integer, tumble.Change[]> by the tick that they came before

---@class editor.Run
---@field world tumble.Game
---@field onPrint? fun(...) hears what scripts print, which is otherwise dropped
---@field scope table the globals of deeds and of the console
---@field entities table<integer, tumble.Entity> by uid
---@field uids table<tumble.Entity, integer>
---@field private stage editor.Stage
---@field private handles number[] what the world's scene had made when `entities` was filled
---@field private outline editor.Outline and what that was matched with
local Run = {}
Run.__index = Run

---Raises an error if the game does not load.
---@param editor editor.Editor
---@param take editor.Take
---@return editor.Run
function Run.new(editor, take)
  local game = value.parse(textFile.decode(take.sources["game.json"]))
  local world = Game._open {
    root = editor.root,
    game = game,
    scene = take.scene,
    sources = take.sources,
    interrupted = editor.interrupted,
  }
  local self = setmetatable({ world = world, scope = Run.scopeFor(world), stage = editor.stage }, Run)
  world:_scripting().modules.globals.print = function(...)
    if self.onPrint then self.onPrint(...) end
  end
  self:redo(take)
  return self
end

---@param world tumble.World
---@return table
function Run.scopeFor(world)
  return setmetatable(
    { world = world, tumble = tumble, unnamed = reference.finder(world) },
    { __index = world:_scripting().modules.globals }
  )
end

---@param definition table
---@return integer
local function countBelow(definition)
  local count = 0
  for _, child in ipairs(definition.children or {}) do
    count = count + 1 + countBelow(child)
  end
  return count
end

---Finds the entity that each one of the scene's file has become, if either has changed, as at a restart.
---@param take editor.Take
function Run:bind(take)
  local world, stage = self.world, self.stage
  if self.handles == world:_scene().handles and self.outline == take.outline then return end
  self.entities, self.uids, self.handles, self.outline = {}, {}, world:_scene().handles, take.outline
  if textFile.tidyPath(world.scene) ~= take.scene then return end
  local made, place = world:_scene():entities(), 1
  for _, entry in ipairs(take.outline.entries) do
    local entity = made[place]
    if entity then
      self.entities[entry.uid], self.uids[entity] = entity, entry.uid
    end
    place = place + 1 + (layout.isList(entry.node.children) and 0 or countBelow(stage:inherited(entry.node)))
  end
end

---@param key any
---@return tumble.Entity?
function Run:entityOf(key)
  local entity = type(key) == "string" and self.scope.unnamed(key) or self.entities[key]
  return entity and entity.alive and entity or nil
end

---Runs Lua against the world. The tape does not hear of it, since it is done again as a deed.
---@param code string
---@return boolean ok
---@return any ... its results, or its error
function Run:perform(code)
  local world = self.world
  local chunk, fault = world:_scripting().modules:compile(code, "=console", self.scope)
  if not chunk then return false, fault end
  world:_setRepeating(true)
  local results = { pcall(chunk) }
  world:_setRepeating(false)
  return unpack(results, 1, table.maxn(results))
end

---A deed may fail under a change, as when its entity is no longer there. The run goes on without it.
---@param take editor.Take
---@private
function Run:redo(take)
  for _, deed in ipairs(take.deeds[self.world.tick] or {}) do
    self:perform(deed.code)
  end
  self:bind(take)
end

---Runs a tick from the tape, or at its end from the devices and onto the tape.
---@param take editor.Take
---@param tape editor.Tape
---@return string? fault
function Run:step(take, tape)
  local world = self.world
  local tick = world.tick + 1
  if tick > tape.length then
    tape.length, tape.changes[tick] = tick, world:_pendingChanges()
  else
    for _, change in ipairs(tape.changes[tick] or {}) do
      pcall(changes.apply, world, change)
    end
  end
  local ok, fault = pcall(world.step, world)
  self:redo(take)
  return not ok and world:_explain(fault) or nil
end

function Run:close() pcall(self.world.destroy, self.world) end

return Run
