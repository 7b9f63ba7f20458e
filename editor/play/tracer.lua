-- Works out an entity's path through a take, in a world of its own and a little at a time.
local Run = require "editor.play.run"
local realTime = require "tumble.ffi.real_time"

---@class editor.Path
---@field points any[] x, y and z for each tick from 0; false while there is no such entity
---@field ticks integer how far it has been worked out
---@field isCutShort? boolean by a script's error

---@class editor.Tracer
---@field private editor editor.Editor
---@field private take? editor.Take
---@field private key? editor.Key
---@field private run? editor.Run
local Tracer = {}
Tracer.__index = Tracer

---@param editor editor.Editor
---@return editor.Tracer
function Tracer.new(editor) return setmetatable({ editor = editor }, Tracer) end

function Tracer:close()
  if self.run then self.run:close() end
  self.run, self.take, self.key = nil, nil, nil
end

---@param path editor.Path
---@param run editor.Run
---@param key editor.Key
local function mark(path, run, key)
  local entity, points, place = run:entityOf(key), path.points, 3 * run.world.tick
  path.ticks, points[place + 1], points[place + 2], points[place + 3] = run.world.tick, false, false, false
  if entity then
    points[place + 1], points[place + 2], points[place + 3] = entity:worldPosition()
  end
end

---@param take editor.Take
---@param tape editor.Tape
---@param key editor.Key
---@param deadline number in real time
---@return boolean isDone
function Tracer:trace(take, tape, key, deadline)
  local path = take.paths[key]
  if path and (path.ticks >= tape.length or path.isCutShort) then return true end
  if not path or self.take ~= take or self.key ~= key then
    self:close()
    local ok, run = pcall(Run.new, self.editor, take)
    path = { points = {}, ticks = -1, isCutShort = not ok }
    take.paths[key] = path
    if not ok then return true end
    self.run, self.take, self.key = run, take, key
    mark(path, run, key)
  end
  while path.ticks < tape.length and not path.isCutShort do
    path.isCutShort = self.run:step(take, tape) ~= nil
    mark(path, self.run, key)
    if realTime() > deadline then return false end
  end
  return true
end

return Tracer
