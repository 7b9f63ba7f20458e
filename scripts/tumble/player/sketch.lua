-- Stands in for the player and its painter where there is no window, and lists what would have been drawn.
local copy = require "tumble.util.shallow_copy"
local ffi = require "ffi"
local value = require "tumble.ffi.value"

local ARGUMENTS = {
  rectangle = { "x", "y", "width", "height" },
  circle = { "x", "y", "radius" },
  line = { "x1", "y1", "x2", "y2" },
  polygon = { "points" },
  image = { "path", "x", "y" },
  text = { "text", "x", "y" },
}

---@class tumble.Sketch
---@field drawn table[]
---@field world tumble.World
---@field alpha number
---@field width integer
---@field height integer
---@field painter tumble.Sketch
---@field private transform? number[]
---@field private shaders { path?: string, uniforms?: table }[]
---@field private canvas? string
---@field private order? number
---@field private outerClips? integer
---@field private clips number[][]
local Sketch = {}
Sketch.__index = Sketch

---@param world tumble.World
---@return tumble.Sketch
function Sketch.new(world)
  local width, height = world:_screenSize()
  local sketch =
    setmetatable({ drawn = {}, world = world, alpha = 1, width = width, height = height }, Sketch)
  sketch.painter, sketch.clips, sketch.shaders = sketch, {}, {}
  return sketch
end

for kind, names in pairs(ARGUMENTS) do
  Sketch[kind] = function(self, inWorld, style, ...)
    local call = copy(style)
    call.kind, call.space = kind, inWorld and "world" or "screen"
    for i, name in ipairs(names) do
      call[name] = select(i, ...)
    end
    if kind == "image" then call.path = ffi.string(select(1, ...).path) end
    self:add(call)
  end
end

---Lists a call, with all that is in force.
---@param call table
function Sketch:add(call)
  local shader = self.shaders[#self.shaders] or {}
  call.transform, call.clip =
    self.transform, #self.clips > (self.outerClips or 0) and self.clips[#self.clips] or nil
  call.shader, call.uniforms = shader.path, shader.uniforms
  call.canvas, call.order = self.canvas, not self.canvas and self.order or nil
  table.insert(self.drawn, call)
end

---@param scope tumble.Scope
function Sketch:setTransform(scope)
  local isPlain = scope.x == 0
    and scope.y == 0
    and scope.xx == 1
    and scope.xy == 0
    and scope.yx == 0
    and scope.yy == 1
  self.transform = not isPlain and { scope.xx, scope.xy, scope.yx, scope.yy, scope.x, scope.y } or nil
end

---@param x number
---@param y number
---@param width number
---@param height number
function Sketch:addClip(_, x, y, width, height) table.insert(self.clips, { x, y, width, height }) end

---@param depth integer
---@param path? string
---@param uniforms? table
function Sketch:setShader(depth, _, path, uniforms)
  self.shaders[depth + 1] =
    { path = path, uniforms = uniforms and value.take(value.encode(uniforms, "g:shader: uniforms")) }
end

---@param count integer
function Sketch:keepShaders(count)
  for i = #self.shaders, count + 1, -1 do
    self.shaders[i] = nil
  end
end

---@param order? number
function Sketch:setOrder(order) self.order = order end

---@param canvas? tumble.Canvas
---@param outerClips integer
---@return boolean
function Sketch:setCanvas(canvas, outerClips)
  self.canvas, self.outerClips = canvas and canvas.path:match(":(.*)"), outerClips
  return true
end

---@param fill tumble.Color
function Sketch:clear(fill) table.insert(self.drawn, { kind = "clear", color = fill, canvas = self.canvas }) end

function Sketch.dropCanvases() end

---@param count integer
function Sketch:keepClips(count)
  for i = #self.clips, count + 1, -1 do
    self.clips[i] = nil
  end
end

---@param x number
---@param y number
---@param z? number
---@param camera? tumble.Entity
---@return number? x
---@return number? y
function Sketch:project(x, y, z, camera)
  local isShown = camera == nil
  for _, shown in ipairs(camera and self.world:cameras(z and 3 or 2) or {}) do
    isShown = isShown or shown == camera
  end
  if isShown then return self.world:toScreen(x, y, z, camera) end
end

return Sketch
