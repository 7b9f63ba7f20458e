-- While the game is paused, runs ahead in its world and then puts all back. That makes the checkpoints which a change
-- has dropped, and the selected entity's path.
local Path = require "editor.play.path"
local realTime = require "tumble.ffi.real_time"

---@class editor.Scout
---@field private run editor.Run
---@field private checkpoints editor.Checkpoints
---@field private bookmark? editor.State where it left off, after that tick's deeds
---@field private barrier? integer a tick that fails or quits, and that the user has yet to see
local Scout = {}
Scout.__index = Scout

---@param run editor.Run with checkpoints
---@return editor.Scout
function Scout.new(run) return setmetatable({ run = run, checkpoints = run.checkpoints }, Scout) end

---Call it when the take changes.
function Scout:forget()
  if self.bookmark then self.bookmark.snapshot:release() end
  self.bookmark, self.barrier = nil, nil
end

---@param tape editor.Tape
---@return integer tick
---@private
function Scout:limit(tape)
  return self.barrier and self.barrier > self.checkpoints.reached and self.barrier - 1 or tape.length
end

---@param take editor.Take
---@param tape editor.Tape
---@param key? editor.Key
---@param seconds number that it may spend on ticks
---@return boolean isDone
function Scout:explore(take, tape, key, seconds)
  local run, checkpoints, bookmark = self.run, self.checkpoints, self.bookmark
  local path = key and (take.paths[key] or Path.new())
  local known = math.min(checkpoints.reached, path and path.ticks or math.huge)
  if known >= self:limit(tape) then return true end
  if key then take.paths[key] = path end

  local present, checkpoint = run:save(), checkpoints:before(math.max(known, 0)) --[[@as editor.State]]
  if bookmark and bookmark.tick <= known and bookmark.tick >= checkpoint.tick then
    run:load(bookmark)
  else
    run:resume(checkpoint, take)
  end
  if path and key then path:extend(run, key) end
  local deadline = realTime() + seconds
  while run.tick < self:limit(tape) do
    local isNew = run.tick == checkpoints.reached
    if (run:step(take, tape) or run.world.hasQuit) and isNew then
      self.barrier = run.tick
      checkpoints:cutAt(run.tick - 1)
    elseif path and key then
      path:extend(run, key)
    end
    if realTime() > deadline then break end
  end
  if bookmark then bookmark.snapshot:release() end
  self.bookmark = run.tick < self:limit(tape) and run:save() or nil
  run:load(present)
  present.snapshot:release()
  return false
end

return Scout
