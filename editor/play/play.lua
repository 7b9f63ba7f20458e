-- The game being played in the editor. Its input goes onto a tape, and any tick is reached by playing that again.
local Clock = require "tumble.time.clock"
local Run = require "editor.play.run"
local Tracer = require "editor.play.tracer"
local copy = require "tumble.util.shallow_copy"
local coreSources = require "tumble.ffi.sources"
local describe = require "editor.play.describe"
local errors = require "tumble.ffi.errors"
local literal = require "editor.play.literal"
local realTime = require "tumble.ffi.real_time"
local reference = require "editor.play.reference"

---@class editor.Play
---@field world tumble.Game
---@field run editor.Run
---@field tape editor.Tape
---@field take editor.Take
---@field previous? editor.Take before the last change, for the old path
---@field isRunning boolean
---@field goal? integer the tick that it is making its way to
---@field alpha number
---@field tickSeconds number that the last tick took
---@field fault? string the error that has paused it
---@field reloadFaults string[]
---@field tuned table<editor.Key, table<string, table<string, any>>> values by entity, trait and field
---@field grip? { through: editor.Vector, restore: string }
---@field private editor editor.Editor
---@field private clock tumble.Clock
---@field private tracer editor.Tracer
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
  local take =
    { scene = files.scene.path, outline = editor.outline, sources = sources, deeds = {}, paths = {} }
  local self = {
    editor = editor,
    take = take,
    tape = { length = 0, changes = {} },
    tuned = {},
    reloadFaults = {},
    tickSeconds = 0,
  }
  self.run, self.clock, self.tracer = Run.new(editor, take), Clock.new(), Tracer.new(editor)
  self.world, self.isRunning, self.alpha = self.run.world, false, 1
  return setmetatable(self, Play)
end

function Play:close()
  self.tracer:close()
  self.run:close()
end

---@param key any
---@return tumble.Entity?
function Play:entityOf(key) return self.run:entityOf(key) end

---@param entity tumble.Entity
---@return editor.Key
function Play:keyOf(entity) return self.run.uids[entity] or entity.id end

---@return boolean
function Play:isRewound() return self.goal ~= nil or self.world.tick < self.tape.length end

---Whether the devices are in control.
---@return boolean
function Play:isLive() return self.isRunning and not self:isRewound() end

---Puts the game's words in the console, unless the tick is only being passed on the way to another.
---@private
function Play:stepAloud()
  local editor, journal = self.editor, self.world:_scripting().events.journal
  local count = journal.count
  self.run.onPrint = not self.goal and function(...) editor:say(describe(...)) end or nil
  self.fault = self.run:step(self.take, self.tape)
  for _, warning in ipairs(self.goal and {} or journal:list("warning", count)) do
    editor:say(warning.message, true)
  end
end

function Play:step()
  local wasRewound, began = self.world.tick < self.tape.length, realTime()
  self:stepAloud()
  self.tickSeconds = realTime() - began
  if wasRewound and self.world.tick == self.tape.length then self.world.input:_letGo() end
  if self.fault then self.editor:say(self.fault, true) end
  if self.fault or self.world.hasQuit then
    self.isRunning, self.goal = false, nil
  end
end

---Has the behaviours draw, unless one has failed.
---@param g tumble.Graphics
function Play:draw(g)
  if self.fault then return end
  local ok, fault = pcall(self.world.draw, self.world, g)
  if ok then return end
  self.fault, self.isRunning = self.world:_explain(fault), false
  self.editor:say(self.fault, true)
end

---Forgets what the tape has after this tick.
function Play:takeOver()
  if not self:isRewound() then return end
  local tick, deeds = self.world.tick, {}
  for at, list in pairs(self.take.deeds) do
    deeds[at] = at <= tick and list or nil
  end
  self.tape.length, self.goal, self.previous = tick, nil, nil
  self.take = copy(self.take)
  self.take.deeds, self.take.paths = deeds, {}
  self.world.input:_letGo()
end

---Sets out for a tick. `update` gets there.
---@param tick integer
---@param afresh? boolean even if the world is short of that tick
function Play:seek(tick, afresh)
  if afresh or tick < self.world.tick then
    self:pinSources(self.take)
    local run = Run.new(self.editor, self.take)
    self.run:close()
    self.run, self.world, self.fault = run, run.world, nil
  end
  self.goal = tick > self.world.tick and tick or nil
end

---A take must go on meaning what the world has read, whatever becomes of the disk.
---@param take editor.Take
---@private
function Play:pinSources(take)
  for path, text in pairs(coreSources.texts(self.world)) do
    take.sources[path] = take.sources[path] or text
  end
end

---Starts a new take, which differs from the last in the given fields. One gesture is one change.
---@param fields table
---@private
function Play:change(fields)
  local gesture = self.editor.gesture
  if not gesture or gesture ~= self.gesture then self.previous = self.take end
  self.take, self.gesture = copy(self.take), gesture
  self.take.paths = {}
  for name, field in pairs(fields) do
    self.take[name] = field
  end
end

---Does something to the world now, and again whenever this tick is reached. It raises the code's error.
---@param deed editor.Deed
---@return any ... its results
function Play:perform(deed)
  if self.goal then error("Wait until the timeline has got there.", 0) end
  local results = { self.run:perform(deed.code) }
  self.run:bind(self.take)
  if not results[1] then error((tostring(results[2]):gsub("^console:%d+: ", "")), 0) end
  local tick, deeds, list = self.world.tick, copy(self.take.deeds), {}
  for _, other in ipairs(deeds[tick] or {}) do
    if not deed.about or other.about ~= deed.about then list[#list + 1] = other end
  end
  list[#list + 1] = deed
  deeds[tick] = list
  self:change { deeds = deeds }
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

---Takes in the files that have changed. A game that is being played goes on from where it is. One that is paused or
---rewound is played again from its start, under the change.
---@param given? table<string, string> texts to use in place of the disk's
function Play:reload(given)
  if self.goal and not given then return end
  self:pinSources(self.take)
  local faults, applied = self.world:_reload(given)
  if faults[1] and faults[1] ~= self.reloadFaults[1] then
    self.editor:say(table.concat(faults, "\n"), true)
  end
  self.reloadFaults = faults
  if not applied[1] then return end
  self.editor:say("Reloaded " .. table.concat(applied, ", "))
  local isSceneNew = given and given[self.take.scene] and not faults[1]
  self:change { sources = coreSources.texts(self.world), outline = isSceneNew and self.editor.outline or nil }
  self.run:bind(self.take)
  if self.fault and not self:isRewound() then
    self.fault, self.isRunning = nil, true
  elseif not self:isLive() then
    local ok, fault = pcall(self.seek, self, self.goal or self.world.tick, true)
    if not ok then self.editor:say(tostring(fault), true) end
  end
end

---@param path string
---@param text string
function Play:revise(path, text) self:reload { [path] = text } end

---@param seconds number since the last call
---@param budget number seconds that it may spend on seeking and on paths
---@return boolean isBusy
function Play:update(seconds, budget)
  local deadline = realTime() + budget
  self.alpha = 1
  while self.goal do
    self:step()
    if self.world.tick == self.goal then self.goal = nil end
    if realTime() > deadline then return true end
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
  if not key then return false end
  for _, take in ipairs { self.take, self.previous } do
    if not self.tracer:trace(take, self.tape, key, deadline) then return true end
  end
  return false
end

return Play
