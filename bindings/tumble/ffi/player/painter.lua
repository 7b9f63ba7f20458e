-- Draws over the world in the player. Its arguments have been checked. Requiring it loads SDL and OpenGL.
local P = require "tumble.ffi.player.player_library"
local color = require "tumble.ffi.color"
local ffi = require "ffi"
local typesetter = require "tumble.ffi.typesetter"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local BLENDS = { alpha = C.TB_BLEND_ALPHA, add = C.TB_BLEND_ADD, multiply = C.TB_BLEND_MULTIPLY }

local pen = ffi.new("TbPen") --[[@as any]]
local look = ffi.new("TbRenderable") --[[@as any]]
local slices = ffi.new("TbNineSlice") --[[@as any]]
local transform = ffi.new("TbTransform2D") --[[@as any]]
local isFatal = ffi.new("bool[1]") --[[@as any]]

---Each method takes whether it draws in the 2D world, then its options, then the arguments of its twin in `g`.
---@class tumble.Painter
---@field private handle ffi.cdata* TbPlayer *
local Painter = {}
Painter.__index = Painter

Painter.setColor = color.store

---@param inWorld boolean
---@param style tumble.Style
---@param stroke? number
---@return ffi.cdata* TbPen
local function penFor(inWorld, style, stroke)
  Painter.setColor(pen.color, style.color or "#ffffff")
  pen.opacity = math.max(0, math.min(style.opacity or 1, 1))
  pen.blend = BLENDS[style.blend or "alpha"]
  pen.stroke, pen.is_in_world = stroke or 0, inWorld
  return pen
end

---@param style tumble.ImageStyle
---@return ffi.cdata* TbNineSlice
local function slicesFor(style)
  local slice, before, after = style.slice, slices.before, slices.after
  if type(slice) == "table" then
    before[0], before[1], after[0], after[1] = slice[1], slice[2], slice[3], slice[4]
  else
    before[0], before[1], after[0], after[1] = slice, slice, slice, slice
  end
  slices.scale = style.sliceScale or 1
  return slices
end

---@param handle ffi.cdata* TbPlayer *
---@return tumble.Painter
function Painter.new(handle) return setmetatable({ handle = handle }, Painter) end

---@param scope tumble.Scope
function Painter:setTransform(scope)
  local origin, xAxis, yAxis = transform.origin, transform.x_axis, transform.y_axis
  origin.x, origin.y, xAxis.x, xAxis.y, yAxis.x, yAxis.y =
    scope.x, scope.y, scope.xx, scope.xy, scope.yx, scope.yy
  P.tb_player_set_transform(self.handle, transform)
end

---@param inWorld boolean
---@param x number
---@param y number
---@param width number
---@param height number
function Painter:addClip(inWorld, x, y, width, height)
  P.tb_player_add_clip(self.handle, inWorld, x, y, width, height)
end

---@param count integer
function Painter:keepClips(count) P.tb_player_keep_clips(self.handle, count) end

---@param depth integer how many shaders stay beneath it
---@param world tumble.World
---@param path? string
---@param uniforms? table
---@return string? fault
function Painter:setShader(depth, world, path, uniforms)
  local values = uniforms and value.encode(uniforms, "g:shader: uniforms")
  local isSet = P.tb_player_set_shader(self.handle, depth, world._handle, path, values)
  C.tb_value_free(values)
  return not isSet and self:takeShaderFault() or nil
end

---Compiles a shader as an Effect3D would.
---@param world tumble.World
---@param path string
---@param uniforms? table
---@return string? fault
function Painter:tryShader3D(world, path, uniforms)
  local values = uniforms and value.encode(uniforms, "uniforms")
  local isGood = P.tb_player_try_shader_3d(self.handle, world._handle, path, values)
  C.tb_value_free(values)
  return not isGood and self:takeShaderFault() or nil
end

---@param count integer
function Painter:keepShaders(count) P.tb_player_keep_shaders(self.handle, count) end

---@return string? fault the worst of any shader since the last call
---@return boolean? isFatal false if an older version of the file still runs
function Painter:takeShaderFault()
  local fault = P.tb_player_take_shader_fault(self.handle, isFatal)
  if fault ~= nil then return ffi.string(fault), isFatal[0] end
end

---@param order? number with none, calls are drawn at once
function Painter:setOrder(order) P.tb_player_set_order(self.handle, order ~= nil, order or 0) end

---@param canvas? tumble.Canvas
---@param outerClips integer
---@return boolean isMade
function Painter:setCanvas(canvas, outerClips)
  if not canvas then return P.tb_player_set_canvas(self.handle, nil, 0, 0, outerClips) end
  return P.tb_player_set_canvas(self.handle, canvas.image, canvas.width, canvas.height, outerClips)
end

---@param fill tumble.Color
function Painter:clear(fill)
  color.store(pen.color, fill)
  P.tb_player_clear_canvas(self.handle, pen.color)
end

function Painter:dropCanvases() P.tb_player_drop_canvases(self.handle) end

---@param inWorld boolean
---@param style tumble.ShapeStyle
---@param x number
---@param y number
---@param width number
---@param height number
function Painter:rectangle(inWorld, style, x, y, width, height)
  P.tb_player_draw_rectangle(
    self.handle,
    penFor(inWorld, style, style.stroke),
    x,
    y,
    width,
    height,
    math.max(0, style.radius or 0)
  )
end

---@param inWorld boolean
---@param style tumble.ShapeStyle
---@param x number
---@param y number
---@param radius number
function Painter:circle(inWorld, style, x, y, radius)
  local side = 2 * radius
  P.tb_player_draw_rectangle(
    self.handle,
    penFor(inWorld, style, style.stroke),
    x - radius,
    y - radius,
    side,
    side,
    side
  )
end

---@param inWorld boolean
---@param style tumble.LineStyle
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function Painter:line(inWorld, style, x1, y1, x2, y2)
  P.tb_player_draw_line(self.handle, penFor(inWorld, style, style.width or 1), x1, y1, x2, y2)
end

---@param inWorld boolean
---@param style tumble.ShapeStyle
---@param points number[]
function Painter:polygon(inWorld, style, points)
  local coordinates = ffi.new("double[?]", #points) --[[@as any]]
  for i = 1, #points do
    coordinates[i - 1] = points[i]
  end
  P.tb_player_draw_polygon(self.handle, penFor(inWorld, style, style.stroke), coordinates, #points / 2)
end

---@param inWorld boolean
---@param style tumble.ImageStyle
---@param image ffi.cdata* TbImage *
---@param x number
---@param y number
function Painter:image(inWorld, style, image, x, y)
  local region, pivotX, pivotY = look.region, style.pivotX or 0, style.pivotY or 0
  region.x, region.y = style.regionX or 0, style.regionY or 0
  region.width, region.height = style.regionW or 0, style.regionH or 0
  look.size[0], look.size[1] = style.width or 0, style.height or 0
  look.flip[0], look.flip[1] = style.flipX or false, style.flipY or false
  look.pivot[0], look.pivot[1] = style.flipX and 1 - pivotX or pivotX, style.flipY and 1 - pivotY or pivotY
  look.filter = style.filter == "pixel" and C.TB_SAMPLING_PIXEL or C.TB_SAMPLING_SMOOTH
  P.tb_player_draw_image(
    self.handle,
    penFor(inWorld, style),
    image,
    look,
    style.slice and slicesFor(style) or nil,
    x,
    y,
    style.rotation or 0,
    style.scale or 1
  )
end

---@param inWorld boolean
---@param style tumble.TextStyle
---@param text string
---@param x number
---@param y number
---@param prepared? ffi.cdata* the TbTextStyle of `style`, which a font or spans need
function Painter:text(inWorld, style, text, x, y, prepared)
  P.tb_player_draw_text(
    self.handle,
    penFor(inWorld, style),
    text,
    x,
    y,
    prepared or typesetter.style(nil, style)
  )
end

return Painter
