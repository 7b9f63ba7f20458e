-- `world:predict`: runs a function, in which a step is physics alone, and then undoes all that it did.
local coreTick = require "tumble.ffi.tick"
local errors = require "tumble.ffi.errors"
local order = require "tumble.runtime.order"

local prediction = {}

---@param world tumble.World
function prediction.step(world)
  coreTick.begin(world)
  world:_scripting().events:record(world:_stepPhysics(1))
  coreTick.finish(world)
  -- If it comes to pass, they will be given then.
  repeat
  until not world:_nextWarning()
  coreTick.checkRoom(world)
end

---@param ... any
---@return { n: integer }
local function pack(...) return { n = select("#", ...), ... } end

---@param world tumble.World
---@param snapshots tumble.Snapshots
---@param fn fun(world: tumble.World): ...
---@return any ...
function prediction.run(world, snapshots, fn)
  local scripting, snapshot = world:_scripting(), snapshots:take()
  -- In a coroutine of its own, it cannot wait and leave the world in the future.
  local guard, thread = scripting.guard, coroutine.create(fn)
  local depth, resumeTraversals = guard.depth, order.suspend()
  scripting.isPredicting, guard.depth = true, depth + 1
  local results = pack(coroutine.resume(thread, world))
  guard.depth = depth
  snapshots:restore(snapshot)
  snapshot:release()
  resumeTraversals()
  if not results[1] then error(results[2], 0) end
  if coroutine.status(thread) ~= "dead" then
    errors.fail("predict: its function cannot yield; call world:step")
  end
  guard:settle()
  return unpack(results, 2, results.n)
end

return prediction
