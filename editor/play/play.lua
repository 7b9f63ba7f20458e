-- The game being played in the editor. Its input goes onto a tape, and any tick is reached by playing that again from
-- the checkpoint before it.
local Clock = require "tumble.time.clock"
local Path = require "editor.play.path"
local Run = require "editor.play.run"
local Scout = require "editor.play.scout"
local Tracer = require "editor.play.tracer"
local clear = require "table.clear"
local coreSources = require "tumble.ffi.sources"
local describe = require "editor.play.describe"
local errors = require "tumble.ffi.errors"
local literal = require "editor.play.literal"
local realTime = require "tumble.ffi.real_time"
local reference = require "editor.play.reference"
local takes = require "editor.play.takes"

---@class editor.Play
---@field world tumble.Game
---@field run editor.Run
---@field checkpoints editor.Checkpoints
---@field tape editor.Tape
---@field take editor.Take
---@field previous? editor.Take before the last change, for the old path
---@field isRunning boolean
---@field goal? integer the tick that it is making its way to
---@field seeks integer so far
---@field isSilent boolean no tick has been played since the last of those
---@field alpha number
---@field tickSeconds number that the last tick took
---@field fault? string the error that has paused it
---@field reloadFaults string[]
---@field tuned table<editor.Key, table<string, table<string, any>>> values by entity, trait and field
---@field grip? { through: editor.Vector, restore: string }
---@field private editor editor.Editor
---@field private clock tumble.Clock
---@field private tracer editor.Tracer
---@field private scout editor.Scout
---@field private hasStrayed? boolean more has been done to the world, since its last tick, than the take would do
---@field private isOutdated? boolean the world began otherwise than the take does
---@field private gesture? table of the last change
local Play = { PROPS = "props of Script" }
Play.__index = Play

---Raises an error if the game does not load.
---@param editor editor.Editor
---@return editor.Play
function Play.new(editor)
  local version, files = editor.history.current, editor.files
  local sources =
    { [files.scene.path] = files.scene:spell(version.scene), ["game.json"] = files.game:spell(version.game) }
  local take = { scene = files.scene.path, outline = editor.outline, sources = sources }
  take.deeds, take.editTicks, take.paths = {}, {}, {}
  local self = setmetatable({ editor = editor, take = take, tape = { length = 0, changes = {} } }, Play)
  self.tuned, self.reloadFaults, self.tickSeconds, self.seeks, self.isSilent = {}, {}, 0, 0, false
  self.clock, self.tracer, self.isRunning, self.alpha = Clock.new(), Tracer.new(editor), false, 1
  self:begin()
  return self
end

---Makes the world anew, at tick 0.
---@private
function Play:begin()
  local run = Run.new(self.editor, self.take, true)
  if self.run then
    self.scout:forget()
    self.run:close()
  end
  self.run, self.world, self.checkpoints, self.scout = run, run.world, assert(run.checkpoints), Scout.new(run)
  self.isOutdated = nil
  self:extendPath()
end

---The selected entity's path grows with the ticks that are run anyway.
---@private
function Play:extendPath()
  local key, paths = self.editor.selection[#self.editor.selection], self.take.paths
  if not key or self.isOutdated then return end
  if self.run.tick == 0 then paths[key] = paths[key] or Path.new() end
  if paths[key] and not paths[key].isShared then paths[key]:extend(self.run, key) end
end

function Play:close()
  self.tracer:close()
  self.scout:forget()
  self.run:close()
end

---@param key any
---@return tumble.Entity?
function Play:entityOf(key) return self.run:entityOf(key) end

---@param entity tumble.Entity
---@return editor.Key
function Play:keyOf(entity) return self.run.cast.uids[entity] or entity.id end

---@return boolean
function Play:isRewound() return self.goal ~= nil or self.run.tick < self.tape.length end

---@return integer tick that it is at, or is making its way to
function Play:destination() return self.goal or self.run.tick end

---Whether the devices are in control.
---@return boolean
function Play:isLive() return self.isRunning and not self:isRewound() end

---Runs a tick with its sounds, and with the game's words in the console.
---@private
function Play:stepAloud()
  local editor, run = self.editor, self.run
  local journal, count, listener = run:journal(), run:journal().count, run.onPrint
  self.checkpoints.focus, self.isSilent = run.tick, false
  run.onPrint = function(...) editor:say(describe(...)) end
  self.fault = run:step(self.take, self.tape)
  run.onPrint = listener
  for _, warning in ipairs(run:journal():list("warning", journal == run:journal() and count or 0)) do
    if journal == run:journal() or warning.tick == self.world.tick then editor:say(warning.message, true) end
  end
end

---At the end of the tape the devices take over again, with nothing held.
---@private
function Play:arrive()
  if self.run.tick < self.tape.length then return end
  self.run:feed(self.tape.pending)
  self.world.input:_letGo()
end

function Play:step()
  if self.hasStrayed then self:straighten() end
  local run, began = self.run, realTime()
  local wasRewound, isKnown = run.tick < self.tape.length, run.tick < self.checkpoints.reached
  if self.goal then
    self.fault = run:step(self.take, self.tape)
  else
    self:stepAloud()
  end
  self.tickSeconds = realTime() - began
  self:extendPath()
  if wasRewound then self:arrive() end
  -- A seek stops only at what the user has yet to see.
  if self.goal and isKnown then return end
  if self.fault then self.editor:say(self.fault, true) end
  if self.fault or self.world.hasQuit then
    self.isRunning, self.goal = false, nil
  end
end

---Has the behaviours draw, unless one has failed.
---@param g tumble.Graphics
---@param method? string of the world, if not "draw"
function Play:draw(g, method)
  if self.fault then return end
  local ok, fault = pcall(self.world[method or "draw"], self.world, g)
  if ok then return end
  self.fault, self.isRunning = self.world:_explain(fault), false
  self.editor:say(self.fault, true)
end

---Forgets what the tape has after this tick.
function Play:takeOver()
  if not self:isRewound() then return end
  local run = self.run
  run:revise(takes.editsAfter(self.take, run.tick))
  run:bind(self.take)
  self:change(takes.cutAt(self.take, run.tick), run.tick)
  self.tape.length, self.goal, self.previous = run.tick, nil, nil
  self.world.input:_letGo()
end

---Sets out for a tick. `update` gets there.
---@param tick integer
---@param afresh? boolean even if the world is on the way there
function Play:seek(tick, afresh)
  local run, checkpoint = self.run, self.checkpoints:before(tick)
  if tick == run.tick and not afresh then
    self.goal = nil
    return
  end
  if run.tick == self.tape.length then self.tape.pending = run:pendingChanges() end
  self.fault, self.checkpoints.focus = nil, tick
  if self.isOutdated or not checkpoint then
    self:pinSources()
    self:begin()
  elseif afresh or self.hasStrayed or tick < run.tick or checkpoint.tick > run.tick then
    self.fault = run:resume(checkpoint, self.take)
  end
  self.goal, self.checkpoints.focus = tick > self.run.tick and tick or nil, tick
  self.hasStrayed, self.seeks, self.isSilent = nil, self.seeks + 1, true
  self.world.sound._output.heard:clear()
  for _, held in ipairs(self.world.input._devices:held()) do
    clear(held)
  end
  self:arrive()
end

---Makes the world just what the take gives at this tick, so that later checkpoints agree with a replay.
function Play:straighten()
  local run = self.run
  local tick, pending, checkpoint = run.tick, run:pendingChanges(), self.checkpoints:before(run.tick)
  self.hasStrayed = nil
  if not checkpoint then return end
  local listener = run.onPrint
  run.onPrint = nil
  run:resume(checkpoint, self.take)
  while run.tick < tick do
    run:step(self.take, self.tape)
  end
  run:feed(pending)
  run.onPrint = listener
end

---A take must go on meaning what the world has read, whatever becomes of the disk.
function Play:pinSources()
  local sources = self.take.sources
  for path, text in pairs(coreSources.texts(self.world)) do
    sources[path] = sources[path] or text
  end
end

---Goes on with a new take. One gesture is one change.
---@param take editor.Take
---@param tick integer up to whose deeds it is the same as the last
function Play:change(take, tick)
  local gesture = self.editor.gesture
  if not gesture or gesture ~= self.gesture then self.previous = self.take end
  self.take, self.gesture = take, gesture
  self.checkpoints:cutAt(tick)
  self.scout:forget()
end

---Plays the run again, with all the edits to files in force from its start.
---@param edit editor.Deed one more
---@param goesOn? boolean leaves the world as it is until the next seek
function Play:applyFromStart(edit, goesOn)
  self:pinSources()
  self:change(takes.fromStart(self.take, edit), self.run.tick)
  self.checkpoints:dropAfter(-1)
  self.isOutdated = true
  if goesOn then return end
  local ok, fault = pcall(self.seek, self, self:destination(), true)
  if not ok then self.editor:say(tostring(fault), true) end
end

---Does something to the world now, and again whenever this tick is reached. It raises the code's error.
---@param deed editor.Deed
---@return any ... its results
function Play:perform(deed)
  if self.goal then error("Wait until the timeline has got there.", 0) end
  local run = self.run
  local results = { run:perform(deed.code) }
  run:bind(self.take)
  if not results[1] then
    self.hasStrayed = true
    error((tostring(results[2]):gsub("^console:%d+: ", "")), 0)
  end
  -- A running game has no time to be straightened.
  local take, hasReplaced = takes.withDeed(self.take, run.tick, deed, not self.isRunning)
  self:change(take, run.tick)
  local mayMeetInput = not deed.about and run:pendingChanges() ~= nil
  if mayMeetInput then run:dropOverriddenInput() end
  self.hasStrayed = self.hasStrayed or hasReplaced or mayMeetInput
  return unpack(results, 2, table.maxn(results))
end

---@param key editor.Key
---@param trait string
---@param field string
---@param item any
---@param code string what follows the entity in a statement
---@private
function Play:tuneOne(key, trait, field, item, code)
  local target = reference.code(self:entityOf(key).id)
  self:perform { code = target .. code, about = target .. trait .. field }
  self.tuned[key] = self.tuned[key] or {}
  self.tuned[key][trait] = self.tuned[key][trait] or {}
  self.tuned[key][trait][field] = item
end

---@param writes editor.Write[]
function Play:tune(writes)
  for _, write in ipairs(writes) do
    for _, field in ipairs(errors.namesIn(write.fields)) do
      local item = write.fields[field]
      self:tuneOne(
        write.key,
        write.trait,
        field,
        item,
        (".%s.%s = %s"):format(write.trait, field, literal(item))
      )
    end
  end
end

---@param keys editor.Key[]
---@param name string
---@param item any
function Play:tuneProp(keys, name, item)
  local isEntity = type(item) == "table" and item["$entity"]
  local code = isEntity and reference.code(item["$entity"]) or literal(item)
  for _, key in ipairs(keys) do
    self:tuneOne(key, Play.PROPS, name, item, (".script[%s] = %s"):format(literal(name), code))
  end
end

---@param seconds number since the last call
---@param budget number seconds that it may spend on seeking and on paths
---@return boolean isBusy
function Play:update(seconds, budget)
  local deadline = realTime() + budget
  self.alpha = 1
  while self.goal do
    self:step()
    if self.run.tick == self.goal then self.goal = nil end
    if not self.goal or realTime() > deadline then return true end
  end
  if self.isRunning then
    local scale = self:isRewound() and self.world.timeScale == 0 and 1 or self.world.timeScale
    for _ = 1, self.clock:take(seconds * scale / self.world.dt) do
      if self.isRunning then self:step() end
    end
    self.alpha = self.isRunning and self.clock.owed or 1
    return true
  end
  local key = self.editor:primary()
  if self.isOutdated then return key ~= nil and not self.tracer:trace(self.take, self.tape, key, deadline) end
  if not self.scout:explore(self.take, self.tape, key, budget) then return true end
  return key ~= nil
    and self.previous ~= nil
    and not self.tracer:trace(self.previous, self.tape, key, deadline)
end

return Play
