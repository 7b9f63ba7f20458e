-- One world that plays a take with the recorded input.
local Checkpoints = require "editor.play.checkpoints"
local Game = require "tumble.game"
local changes = require "tumble.recording.changes"
local copy = require "tumble.util.shallow_copy"
local heap = require "tumble.ffi.heap"
local layout = require "editor.json.layout"
local realTime = require "tumble.ffi.real_time"
local reference = require "editor.play.reference"
local textFile = require "tumble.ffi.text_file"
local tumble = require "tumble"
local value = require "tumble.ffi.value"

---What the devices did, which all takes share.
---@class editor.Tape
---@field length integer
---@field changes table<integer, tumble.Change[]> by the tick that they came before
---@field pending? tumble.Change[] made after its last tick, while the world is elsewhere

---The entity that each one of the scene's file has become.
---@class editor.Cast
---@field entities table<integer, tumble.Entity> by uid
---@field uids table<tumble.Entity, integer>
---@field handles? number[] what the world's scene had made
---@field outline? editor.Outline what that was matched with
---@field shown? editor.Outline and the editor's at the time

---A journal, and the tick from which the world has had it. Reading a saved game begins another.
---@alias editor.Volume { journal: tumble.Journal, since: integer }

---All that a run is between two ticks.
---@class editor.State
---@field snapshot tumble.Snapshot
---@field tick integer
---@field fault? string of that tick
---@field eventCount integer
---@field outline editor.Outline
---@field cast editor.Cast
---@field volume editor.Volume

---@class editor.Run
---@field world tumble.Game
---@field tick integer on the timeline. The world's own goes back when it reads a saved game
---@field checkpoints? editor.Checkpoints
---@field onPrint? fun(...) hears what scripts print. Without it, that is dropped and no sound is heard
---@field scope table the globals of deeds and of the console
---@field cast editor.Cast
---@field outline editor.Outline of the scene's file, as the world has it
---@field deedSeconds number spent on deeds since the last tick
---@field private editor editor.Editor
---@field private volume editor.Volume
---@field private eventCounts table<integer, integer> the journal's, before the tick after each
local Run = {}
Run.__index = Run

---Raises an error if the game does not load.
---@param editor editor.Editor
---@param take editor.Take
---@param hasCheckpoints? boolean
---@return editor.Run
function Run.new(editor, take, hasCheckpoints)
  local game = value.parse(textFile.decode(take.sources["game.json"]))
  local world = Game._open {
    root = editor.root,
    game = game,
    scene = take.scene,
    sources = take.sources,
    interrupted = editor.interrupted,
  }
  local self = setmetatable({ world = world, editor = editor, scope = Run.scopeFor(world), tick = 0 }, Run)
  self.outline, self.cast, self.deedSeconds, self.eventCounts =
    take.outline, { entities = {}, uids = {} }, 0, {}
  self.volume = { journal = self:journal(), since = 0 }
  world:_scripting().modules.globals.print = function(...)
    if self.onPrint then self.onPrint(...) end
  end
  -- The console's variables go back with the game, but are no part of a saved one. The keys that are down do not.
  rawset(world:_scripting(), "console", self.scope)
  for _, held in ipairs(world.input._devices:held()) do
    heap.exempt(held)
  end
  self:bind(take)
  self.checkpoints = hasCheckpoints and Checkpoints.new(self) or nil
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

---Follows a change of the journal, or of the scene or its file, as at a restart.
---@param take editor.Take
function Run:bind(take)
  if self.volume.journal ~= self:journal() then
    self.volume = { journal = self:journal(), since = self.tick }
  end
  local world, stage, shown, cast = self.world, self.editor.stage, self.editor.outline, self.cast
  if cast.handles == world:_scene().handles and cast.outline == self.outline and cast.shown == shown then
    return
  end
  cast = { entities = {}, uids = {}, handles = world:_scene().handles, outline = self.outline, shown = shown }
  self.cast = cast
  if textFile.tidyPath(world.scene) ~= take.scene then return end
  local made, place = world:_scene():entities(), 1
  for _, entry in ipairs(self.outline.entries) do
    -- Before an edit to the file, its rows are known by their ids.
    local entity, uid = made[place], (shown.byUid[entry.uid] or shown.byId[entry.node.id] or entry).uid
    if entity then
      cast.entities[uid], cast.uids[entity] = entity, uid
    end
    place = place + 1 + (layout.isList(entry.node.children) and 0 or countBelow(stage:inherited(entry.node)))
  end
end

---@param key any
---@return tumble.Entity?
function Run:entityOf(key)
  local entity = type(key) == "string" and self.scope.unnamed(key) or self.cast.entities[key]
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

---@param edit editor.Deed
function Run:revise(edit)
  if next(edit.texts) then self.world:_revise(edit.texts) end
  self.outline = edit.outline or self.outline
end

---A deed may fail under a change, as when its entity is no longer there. The run goes on without it.
---@param take editor.Take
---@return boolean hasEdit
---@private
function Run:redo(take)
  local deeds, hasEdit = take.deeds[self.tick], false
  if not deeds then return false end
  local began = realTime()
  for _, deed in ipairs(deeds) do
    if deed.code then
      self:perform(deed.code)
    else
      self:revise(deed)
      hasEdit = true
    end
  end
  self:bind(take)
  self.deedSeconds = realTime() - began
  return hasEdit
end

---@param list? tumble.Change[]
function Run:feed(list)
  for _, change in ipairs(list or {}) do
    pcall(changes.apply, self.world, change)
  end
end

---A copy, since a restore puts back what the world's own list held.
---@return tumble.Change[]?
function Run:pendingChanges()
  local pending = self.world:_pendingChanges()
  return pending and copy(pending)
end

---A replay does a tick's deeds before the input that follows them, which must not undo what a deed has just set.
function Run:dropOverriddenInput()
  local pending, input = self.world:_pendingChanges() or {}, self.world.input
  for i = #pending, 1, -1 do
    local change = pending[i]
    if change.set and input:_held(change.input, change.player) ~= change.set then table.remove(pending, i) end
  end
end

---@return tumble.Journal
function Run:journal() return self.world:_scripting().events.journal end

---Runs a tick from the tape, or at its end from the devices and onto the tape.
---@param take editor.Take
---@param tape editor.Tape
---@return string? fault unless an edit follows it, which the game went on with
function Run:step(take, tape)
  local world, tick, began = self.world, self.tick + 1, realTime()
  local output = world.sound._output
  local begun = output.begun
  output.begun = self.onPrint and begun or false
  self.eventCounts[self.tick] = self:journal().count
  if tick > tape.length then
    tape.length, tape.changes[tick] = tick, self:pendingChanges()
  else
    self:feed(tape.changes[tick])
  end
  local ok, fault = pcall(world.step, world)
  fault = not ok and world:_explain(fault) or nil
  self.tick = tick
  self:bind(take)
  if self.checkpoints then self.checkpoints:note(realTime() - began + self.deedSeconds, fault) end
  self.deedSeconds = 0
  local hasEdit = self:redo(take)
  output.begun = begun
  return not hasEdit and fault or nil
end

---@param number integer of one of the journal's events, from 1
---@return integer tick on the timeline
function Run:tickOfEvent(number)
  local low, high = self.volume.since, self.tick
  while low < high do
    local middle = math.floor((low + high) / 2)
    if self.eventCounts[middle] >= number then
      high = middle
    else
      low = middle + 1
    end
  end
  return low
end

---@return editor.State
function Run:save()
  local state = { snapshot = self.world:snapshot(), tick = self.tick, eventCount = self:journal().count }
  state.outline, state.cast, state.volume = self.outline, self.cast, self.volume
  return state
end

---@param state editor.State
function Run:load(state)
  self.world:_rewind(state.snapshot)
  self.tick, self.outline, self.cast, self.volume = state.tick, state.outline, state.cast, state.volume
  self.deedSeconds = 0
end

---@param checkpoint editor.State which may be dropped, to make room for what the restore has expanded
---@param take editor.Take
---@return string? fault as from `step`
function Run:resume(checkpoint, take)
  local output = self.world.sound._output
  local begun = output.begun
  output.begun = false
  self:load(checkpoint)
  self.checkpoints:fit()
  self:bind(take)
  local hasEdit = self:redo(take)
  output.begun = begun
  return not hasEdit and checkpoint.fault or nil
end

function Run:close()
  if self.checkpoints then self.checkpoints:dropAfter(-1) end
  pcall(self.world.destroy, self.world)
end

return Run
