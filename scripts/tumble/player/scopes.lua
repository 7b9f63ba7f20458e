-- The stack of what `g:push` keeps and `g:pop` puts back.
local errors = require "tumble.ffi.errors"

local DEEPEST, LARGEST = 256, 1e15

---Its transform maps (u, v) to (x + u * xx + v * yx, y + u * xy + v * yy).
---@class tumble.Scope
---@field x number
---@field y number
---@field xx number
---@field xy number
---@field yx number
---@field yy number
---@field clips integer how many are in force
---@field shaders integer how many it and those beneath it have set
---@field canvas? tumble.Canvas that is drawn to
---@field outerClips integer those that came before the canvas, and do not count on it
---@field order? number among the sprites
---@field inWorld boolean what the space was when it began

---@class tumble.Scopes
---@field top tumble.Scope
---@field private all tumble.Scope[] those past `depth` wait to be used again
---@field private depth integer
---@field private painter tumble.Painter
local Scopes = {}
Scopes.__index = Scopes

local PLAIN =
  { x = 0, y = 0, xx = 1, xy = 0, yx = 0, yy = 1, clips = 0, shaders = 0, outerClips = 0, inWorld = false }

---@param scope table
---@param from tumble.Scope
---@return tumble.Scope
local function inherit(scope, from)
  scope.x, scope.y, scope.xx, scope.xy, scope.yx, scope.yy =
    from.x, from.y, from.xx, from.xy, from.yx, from.yy
  scope.clips, scope.shaders, scope.order = from.clips, from.shaders, from.order
  scope.canvas, scope.outerClips = from.canvas, from.outerClips
  return scope
end

---@param painter tumble.Painter
---@return tumble.Scopes
function Scopes.new(painter)
  local top = inherit({}, PLAIN)
  return setmetatable({ top = top, all = { top }, depth = 1, painter = painter }, Scopes)
end

---@param inWorld boolean
function Scopes:push(inWorld)
  if self.depth == DEEPEST then errors.fail("g:push: over %d deep; is a g:pop missing?", DEEPEST - 1) end
  self.depth = self.depth + 1
  self.top = inherit(self.all[self.depth] or {}, self.top)
  self.all[self.depth], self.top.inWorld = self.top, inWorld
end

---Has the painter go from one scope back to another.
---@param left tumble.Scope
---@param scope tumble.Scope
---@private
function Scopes:undo(left, scope)
  if left.clips ~= scope.clips then self.painter:keepClips(scope.clips) end
  if left.shaders ~= scope.shaders then self.painter:keepShaders(scope.shaders) end
  if left.order ~= scope.order then self.painter:setOrder(scope.order) end
  if left.canvas ~= scope.canvas or left.outerClips ~= scope.outerClips then
    self.painter:setCanvas(scope.canvas, scope.outerClips)
  end
  self.painter:setTransform(scope)
end

---@return boolean inWorld as it was at the push
function Scopes:pop()
  if self.depth == 1 then errors.fail("g:pop: there is no g:push to undo") end
  local left = self.top
  self.depth = self.depth - 1
  self.top = self.all[self.depth]
  self:undo(left, self.top)
  return left.inWorld
end

function Scopes:reset()
  while self.depth > 1 do
    self:pop()
  end
  self:undo(self.top, PLAIN)
  inherit(self.top, PLAIN)
end

---Moves the origin, and then takes new axes, all in terms of the present ones.
---@param call string
---@param x number
---@param y number
---@param xx number
---@param xy number
---@param yx number
---@param yy number
function Scopes:transform(call, x, y, xx, xy, yx, yy)
  local top, abs = self.top, math.abs
  x, y = top.x + x * top.xx + y * top.yx, top.y + x * top.xy + y * top.yy
  xx, xy = xx * top.xx + xy * top.yx, xx * top.xy + xy * top.yy
  yx, yy = yx * top.xx + yy * top.yx, yx * top.xy + yy * top.yy
  local size = abs(x) + abs(y) + abs(xx) + abs(xy) + abs(yx) + abs(yy)
  if size > LARGEST or size ~= size then
    errors.fail("g:%s: the transform has grown past %s; is a g:pop missing?", call, "1e15")
  end
  top.x, top.y, top.xx, top.xy, top.yx, top.yy = x, y, xx, xy, yx, yy
  self.painter:setTransform(top)
end

---@param inWorld boolean
---@param x number
---@param y number
---@param width number
---@param height number
function Scopes:clip(inWorld, x, y, width, height)
  if self.top.clips == DEEPEST then errors.fail("g:clip: over %d at once; is a g:pop missing?", DEEPEST) end
  self.top.clips = self.top.clips + 1
  self.painter:addClip(inWorld, x, y, width, height)
end

---@param world tumble.World
---@param path? string
---@param uniforms? table
function Scopes:shade(world, path, uniforms)
  local beneath = (self.all[self.depth - 1] or PLAIN).shaders
  self.top.shaders = beneath + 1
  local fault = self.painter:setShader(beneath, world, path, uniforms)
  if fault then errors.fail("g:shader: %s", fault) end
end

---@param order? number
function Scopes:setOrder(order)
  self.top.order = order
  self.painter:setOrder(order)
end

---A canvas, or with none the picture, starts with no transform, clip or shader.
---@param world tumble.World
---@param canvas? tumble.Canvas
function Scopes:target(world, canvas)
  local top = self.top
  top.x, top.y, top.xx, top.xy, top.yx, top.yy = 0, 0, 1, 0, 0, 1
  top.canvas, top.outerClips = canvas, top.clips
  self.painter:setTransform(top)
  self:shade(world)
  if not self.painter:setCanvas(canvas, top.clips) and canvas then
    errors.fail("g:canvas: the graphics driver cannot make one of %d by %d", canvas.width, canvas.height)
  end
end

return Scopes
