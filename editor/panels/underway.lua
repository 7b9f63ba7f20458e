-- The end of the inspector in play: the tweens and the looping sounds that an entity has going.
local tumble = require "tumble"
local ui = require "tumble.ffi.ui"
local view = require "tumble.ffi.world.view"

local underway = {}

local MOST_LINES = 20

---@param tween tumble.Tween
---@param trait? string of its target
---@param dt number
---@return string
local function describeTween(tween, trait, dt)
  local goals = {}
  for key, goal in tumble.sortedPairs(tween.goals) do
    local shown = type(goal) == "table" and table.concat(goal, " ") or goal
    goals[#goals + 1] = ("%s%s to %s"):format(trait and trait .. "." or "", tostring(key), shown)
  end
  local left = (tween.length * tween.times * (tween.pingPong and 2 or 1) - tween.age) * dt
  local state = tween.isWaiting and "waiting"
    or left == math.huge and "for ever"
    or ("%.2f s left"):format(left)
  return ("%s: %s"):format(goals[1] and table.concat(goals, ", ") or "a wait", state)
end

---@param world tumble.World
---@param entity tumble.Entity
---@return string[]
function underway.lines(world, entity)
  local lines = {}
  for _, entry in ipairs(world:_scripting().tweens.roster.entries) do
    local tween = entry.item
    if tween and #lines < MOST_LINES then
      local moved, trait = view.identify(tween.target)
      if moved == entity or tween.owner and tween.owner.entity == entity then
        lines[#lines + 1] = describeTween(tween, trait, world.dt)
      end
    end
  end
  for _, loop in ipairs(world.sound._loops) do
    if loop._entity == entity and #lines < MOST_LINES then
      lines[#lines + 1] = ("%s: volume %.2f, pan %.2f"):format(loop.path, loop:heard())
    end
  end
  return lines
end

---@param world tumble.World
---@param entity tumble.Entity
function underway.draw(world, entity)
  local lines = underway.lines(world, entity)
  if lines[1] and ui.header("Tweens and sounds") then ui.text(table.concat(lines, "\n"), ui.DIM) end
end

return underway
