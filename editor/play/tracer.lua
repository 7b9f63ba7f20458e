-- Works out an entity's path through a take that is not the one on show, in a world of its own and a little at a time.
local Path = require "editor.play.path"
local Run = require "editor.play.run"
local realTime = require "tumble.ffi.real_time"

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

---@param take editor.Take
---@param tape editor.Tape
---@param key editor.Key
---@param deadline number in real time
---@return boolean isDone
function Tracer:trace(take, tape, key, deadline)
  local path = take.paths[key] or Path.new()
  take.paths[key] = path
  if path.ticks >= tape.length or path.isCutShort then return true end
  if self.take ~= take or self.key ~= key then
    self:close()
    local ok, run = pcall(Run.new, self.editor, take)
    path.isCutShort = not ok
    if not ok then return true end
    self.run, self.take, self.key = run, take, key
    path:extend(run, key)
  end
  while path.ticks < tape.length and not path.isCutShort do
    path.isCutShort = self.run:step(take, tape) ~= nil and self.run.tick > path.ticks
    path:extend(self.run, key)
    if realTime() > deadline then return false end
  end
  return true
end

return Tracer
