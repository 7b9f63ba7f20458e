-- Calls each behaviour's `draw`: first those with a `drawOrder`, which go among the sprites, and then the rest.
local Graphics = require "tumble.player.graphics"
local isFinite = require("tumble.player.styles").isFinite

local passes = {}

---@param g tumble.Graphics
---@param instance table
---@return boolean isSkipped
local function prepareOrdered(g, instance)
  local order = instance.drawOrder
  if not isFinite(order) then return true end
  Graphics.resetAt(g, order)
  return false
end

---@param g tumble.Graphics
---@param instance table
---@return boolean isSkipped
local function prepareOver(g, instance)
  if instance.drawOrder then return true end
  Graphics.reset(g)
  return false
end

---@param world tumble.World
---@param g tumble.Graphics
---@param prepare fun(g: tumble.Graphics, instance: table): boolean
---@param drawLast? fun(owner: any, g: tumble.Graphics)
---@param owner? any
local function run(world, g, prepare, drawLast, owner)
  local scripting = world:_scripting()
  world:_tell("drawBegan")
  local ok, fault = pcall(scripting.callAside, scripting, "draw", g, prepare)
  Graphics.reset(g)
  if ok and drawLast and Graphics.is(g) then
    ok, fault = pcall(scripting.runAside, scripting, drawLast, owner, g)
    Graphics.reset(g)
  end
  world:_tell("drawEnded")
  if not ok then error(fault, 0) end
end

---@param world tumble.World
---@return boolean
local function hasOrdered(world)
  local isFound = false
  for _, actor in ipairs(world:_scripting().behaviours.actors) do
    local order = not actor.ended and actor.instance.drawOrder
    if order and not isFinite(order) then
      error(("%s: drawOrder must be a finite number, not %s"):format(actor.path, tostring(order)), 0)
    end
    isFound = isFound or order and true
  end
  return isFound or false
end

---With a window, call it between the player's `beginFrame` and its `drawWorld`.
---@param world tumble.Game
---@param g tumble.Graphics
function passes.amongSprites(world, g)
  Graphics.begin(g, world)
  if hasOrdered(world) then run(world, g, prepareOrdered) end
end

---With no window, it does `amongSprites` first.
---@param world tumble.Game
---@param g tumble.Graphics
---@param drawLast fun(owner: any, g: tumble.Graphics) what lies over the behaviours
---@param owner any
function passes.overWorld(world, g, drawLast, owner)
  if not Graphics.begin(g, world) then passes.amongSprites(world, g) end
  run(world, g, prepareOver, drawLast, owner)
end

return passes
