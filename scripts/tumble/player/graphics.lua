local Canvases = require "tumble.player.canvases"
local Scopes = require "tumble.player.scopes"
local Sketch = require "tumble.player.sketch"
local assets = require "tumble.ffi.assets"
local color = require "tumble.ffi.color"
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local styles = require "tumble.player.styles"
local text = require "tumble.player.text"

local isFinite = styles.isFinite

---What a behaviour's `draw(g)` draws with. The last argument of each drawing call is its options, or a colour.
---@class tumble.Graphics
---@field width integer of screen space
---@field height integer
---@field alpha number how far this frame is from the tick before to the latest
---@field package player tumble.Player|tumble.Sketch
---@field package painter tumble.Painter
---@field package scopes tumble.Scopes
---@field package canvases tumble.Canvases
---@field package inWorld boolean
local Graphics = {}
Graphics.__index = heap.exemptKind(Graphics)

---@param self any
---@param call string
---@param names string of the numbers, for the message
---@param a any
---@param b any
---@param c any
---@param d any
local function check(self, call, names, a, b, c, d)
  if getmetatable(self) ~= Graphics then errors.fail("write :%s(...) with a colon, not a dot", call) end
  if not (isFinite(a) and isFinite(b) and isFinite(c) and isFinite(d)) then
    errors.fail("g:%s: %s must be finite numbers", call, names)
  end
end

---@param self any
---@param call string
local function checkSelf(self, call) check(self, call, "", 0, 0, 0, 0) end

---@param self tumble.Graphics
---@param call string
---@param path any
---@param find fun(world: tumble.CoreWorld, path: string): any, string?
---@return any asset such as a TbImage *
local function asset(self, call, path, find)
  if type(path) ~= "string" or path == "" then
    errors.fail("g:%s: the path must name a file in the game's folder", call)
  end
  local found, fault = find(self.player.world, path)
  if fault then errors.fail("g:%s: %s", call, fault) end
  return found
end

---@param points any
---@return number[] coordinates a flat copy
local function checkPoints(points)
  local flat = {}
  local isNested = type(points) == "table" and type(points[1]) == "table"
  for i = 1, type(points) == "table" and #points * (isNested and 2 or 1) or 0 do
    local point = points[isNested and math.ceil(i / 2) or i]
    if isNested then point = type(point) == "table" and point[2 - i % 2] end
    if not isFinite(point) then
      errors.fail("g:polygon: point %d must be two finite numbers", math.ceil(i / 2))
    end
    flat[i] = point
  end
  if #flat < 6 or #flat % 2 == 1 then
    errors.fail("g:polygon: it takes three or more points, as { x1, y1, x2, y2, ... } or { { x, y }, ... }")
  end
  return flat
end

---Whether all the points lie on one line, as when a polygon has been squeezed to nothing.
---@param coordinates number[]
---@return boolean
local function isFlat(coordinates)
  local alongX, alongY = 0, 0
  for i = 3, #coordinates, 2 do
    local x, y = coordinates[i] - coordinates[1], coordinates[i + 1] - coordinates[2]
    if math.abs(alongX * y - alongY * x) > 1e-9 * math.abs(alongX * x + alongY * y) then return false end
    if x ~= 0 or y ~= 0 then
      alongX, alongY = x, y
    end
  end
  return true
end

---@param player tumble.Player|tumble.Sketch
---@return tumble.Graphics
function Graphics.new(player)
  local g = { player = player, painter = player.painter, width = player.width, height = player.height }
  g.alpha, g.inWorld, g.scopes = 1, false, Scopes.new(player.painter --[[@as tumble.Painter]])
  g.canvases = Canvases.new()
  return setmetatable(g, Graphics)
end

---One that needs no window.
---@param world tumble.World
---@return tumble.Graphics g
---@return table[] drawn to which each drawing call is added
function Graphics.headless(world)
  local sketch = Sketch.new(world)
  return Graphics.new(sketch), sketch.drawn
end

---Readies it for the next behaviour. A test may draw with a table of its own, which is left alone.
---@param g tumble.Graphics
function Graphics.reset(g)
  if getmetatable(g) ~= Graphics then return end
  g.inWorld, g.alpha = false, g.player.alpha
  g.scopes:reset()
end

---@param g any
---@return boolean isOwn false for a test's own table
function Graphics.is(g) return getmetatable(g) == Graphics end

---Readies it for a frame of a world.
---@param g tumble.Graphics
---@param world tumble.Game
---@return boolean hasWindow
function Graphics.begin(g, world)
  if getmetatable(g) ~= Graphics then return false end
  g.canvases:follow(world, g.painter)
  return getmetatable(g.player) ~= Sketch
end

---Readies it for a behaviour that draws among the sprites.
---@param g tumble.Graphics
---@param order number
function Graphics.resetAt(g, order)
  if getmetatable(g) ~= Graphics then return end
  Graphics.reset(g)
  g.inWorld = true
  g.scopes:setOrder(order)
end

---Lets the host draw on the picture in the middle of a `draw`, until `pop`.
---@param g tumble.Graphics
---@param world tumble.World
function Graphics.interrupt(g, world)
  g:push()
  g.scopes:target(world, nil)
  g.scopes:setOrder(nil)
end

---Chooses the space of the calls that follow.
---@param name "screen"|"world"
function Graphics:space(name)
  checkSelf(self, "space")
  if name ~= "screen" and name ~= "world" then
    errors.fail('g:space: it is "screen" or "world", not %s', name)
  end
  self.inWorld = name == "world"
end

---Keeps the space, transform, clip, shader, canvas and order, for `pop` to put back.
function Graphics:push()
  checkSelf(self, "push")
  self.scopes:push(self.inWorld)
end

function Graphics:pop()
  checkSelf(self, "pop")
  self.inWorld = self.scopes:pop()
end

---Moves the origin of the calls that follow.
---@param x number
---@param y number
function Graphics:translate(x, y)
  check(self, "translate", "x and y", x, y, 0, 0)
  self.scopes:transform("translate", x, y, 1, 0, 0, 1)
end

---Turns the calls that follow about their origin.
---@param radians number clockwise
function Graphics:rotate(radians)
  check(self, "rotate", "its arguments", radians, 0, 0, 0)
  local cosine, sine = math.cos(radians), math.sin(radians)
  self.scopes:transform("rotate", 0, 0, cosine, sine, -sine, cosine)
end

---Enlarges the calls that follow about their origin.
---@param x number
---@param y? number the same
function Graphics:scale(x, y)
  if y == nil then y = x end
  check(self, "scale", "x and y", x, y, 0, 0)
  self.scopes:transform("scale", 0, 0, x, 0, 0, y)
end

---Cuts off the calls that follow at a rectangle, as well as at those before.
---@param x number
---@param y number
---@param width number
---@param height number
function Graphics:clip(x, y, width, height)
  check(self, "clip", "x, y, width and height", x, y, width, height)
  self.scopes:clip(self.inWorld, x, y, width, height)
end

---Draws the calls that follow through a shader, or with none as they are.
---@param path? string of a GLSL file in the game's folder
---@param uniforms? table<string, any> their values, which are read at once
function Graphics:shader(path, uniforms)
  checkSelf(self, "shader")
  if path ~= nil then asset(self, "shader", path, assets.shader) end
  if uniforms ~= nil and (type(uniforms) ~= "table" or uniforms[1] ~= nil) then
    errors.fail("g:shader: the uniforms must be a table with names as its keys, such as { amount = 0.5 }")
  end
  self.scopes:shade(self.player.world, path, uniforms)
end

---Draws the calls that follow on a canvas, until `pop`. It is then an image whose path is "canvas:" and its name.
---@param name string
---@param width integer in pixels
---@param height integer
---@return boolean isBlank it is new, or has been wiped, so what it should keep must be drawn again
function Graphics:canvas(name, width, height)
  checkSelf(self, "canvas")
  local canvas, isBlank = self.canvases:open(self.player.world, name, width, height)
  self.inWorld = false
  self.scopes:target(self.player.world, canvas)
  return isBlank
end

---Replaces all the pixels of the canvas.
---@param fill? tumble.Color clear
function Graphics:clear(fill)
  checkSelf(self, "clear")
  if not self.scopes.top.canvas then errors.fail("g:clear: it empties a canvas, so call g:canvas first") end
  if fill ~= nil and not color.isValid(fill) then errors.fail("g:clear: it takes %s", color.FORMS) end
  self.painter:clear(fill or "transparent")
end

---Puts the calls that follow at another order among the sprites.
---@param order number
function Graphics:order(order)
  check(self, "order", "its arguments", order, 0, 0, 0)
  if not self.scopes.top.order then
    errors.fail(
      "g:order: this draws over the world; give the behaviour a drawOrder to draw among the sprites"
    )
  end
  self.scopes:setOrder(order)
end

---@param x number its left
---@param y number its top
---@param width number
---@param height number
---@param style? tumble.ShapeStyle|tumble.Color
function Graphics:rectangle(x, y, width, height, style)
  check(self, "rectangle", "x, y, width and height", x, y, width, height)
  local checked, hasSize = styles.check("rectangle", style)
  if hasSize and width > 0 and height > 0 then
    self.painter:rectangle(self.inWorld, checked, x, y, width, height)
  end
end

---@param x number
---@param y number
---@param radius number
---@param style? tumble.ShapeStyle|tumble.Color
function Graphics:circle(x, y, radius, style)
  check(self, "circle", "x, y and radius", x, y, radius, 0)
  local checked, hasSize = styles.check("circle", style)
  if hasSize and radius > 0 then self.painter:circle(self.inWorld, checked, x, y, radius) end
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style? tumble.LineStyle|tumble.Color
function Graphics:line(x1, y1, x2, y2, style)
  check(self, "line", "x1, y1, x2 and y2", x1, y1, x2, y2)
  local checked, hasSize = styles.check("line", style)
  if hasSize then self.painter:line(self.inWorld, checked, x1, y1, x2, y2) end
end

---@param points number[]|number[][]
---@param style? tumble.ShapeStyle|tumble.Color
function Graphics:polygon(points, style)
  checkSelf(self, "polygon")
  local checked, hasSize = styles.check("polygon", style)
  local coordinates = checkPoints(points)
  if hasSize and not isFlat(coordinates) then self.painter:polygon(self.inWorld, checked, coordinates) end
end

---@param path string of a PNG or JPEG in the game's folder, or "canvas:NAME"
---@param x number
---@param y number
---@param style? tumble.ImageStyle|tumble.Color
function Graphics:image(path, x, y, style)
  check(self, "image", "x and y", x, y, 0, 0)
  local checked, hasSize = styles.check("image", style)
  local image = asset(self, "image", path, assets.image)
  local target = self.scopes.top.canvas
  if target and target.path == path then
    errors.fail('g:image: "%s" cannot be drawn on itself; g:pop first', path)
  end
  if hasSize then self.painter:image(self.inWorld, checked, image, x, y) end
end

---@param path string
---@return integer width in pixels
---@return integer height
function Graphics:imageSize(path)
  checkSelf(self, "imageSize")
  local image = asset(self, "imageSize", path, assets.image)
  if image.is_canvas then image = self.canvases.byPath[path] or { width = 0, height = 0 } end
  return image.width, image.height
end

---Draws UTF-8 text with its top at y.
---@param content tumble.Text
---@param x number
---@param y number
---@param style? tumble.TextStyle|tumble.Color
function Graphics:text(content, x, y, style)
  check(self, "text", "x and y", x, y, 0, 0)
  local checked, hasSize = styles.check("text", style)
  local words, prepared, layout = text.set(self.player.world, "g:text", content, checked)
  if not hasSize then return end
  text.warnOfMissing(self.player.world, layout, checked.font)
  self.painter:text(self.inWorld, checked, words, x, y, prepared)
end

---What `g:text` would cover, before it is turned.
---@param content tumble.Text
---@param style? tumble.TextStyle
---@return number width
---@return number height
---@return integer characters for `reveal`
function Graphics:measure(content, style)
  checkSelf(self, "measure")
  local checked, hasSize = styles.check("measure", style)
  local width, height, count = text.measure(self.player.world, "g:measure", content, checked)
  return hasSize and width or 0, hasSize and height or 0, count
end

---Where a point of the world is in screen space. With `z` it is a point of the 3D world.
---@param x number
---@param y number
---@param z? number|tumble.Entity in 2D, the camera may stand here
---@param camera? tumble.Entity by default, the main one
---@return number? x nil if the point is behind the camera, or that is not shown
---@return number? y
function Graphics:project(x, y, z, camera)
  if type(z) == "table" then
    z, camera = nil, z --[[@as tumble.Entity]]
  end
  check(self, "project", "x, y and z", x, y, z == nil and 0 or z, 0)
  if camera ~= nil then self.player.world:_cameraHandle("g:project", z and 3 or 2, camera) end
  return self.player:project(x, y, z --[[@as number?]], camera)
end

---Where in the world this frame shows an entity, between two ticks.
---@param entity tumble.Entity
---@return number x
---@return number y
---@return number z
function Graphics:position(entity)
  checkSelf(self, "position")
  local world = self.player.world
  local frame = entities.frameOf(world, world:_handleOf(entity, "g:position: the argument"), self.alpha)
  return frame.position.x, frame.position.y, frame.position.z
end

return Graphics
