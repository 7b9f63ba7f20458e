-- An RGBA picture. Pixels count from 0, 0 at the top left.
local color = require "art.kit.color"
local encodePng = require "art.kit.png"
local ffi = require "ffi"
local files = require "art.kit.files"

---A colour, or a function that gives one for each point. For nil, the pixel stays as it is.
---@alias art.Paint art.Color|fun(x: number, y: number, distance: number): art.Color?

---@class art.Picture
---@field width integer
---@field height integer
---@field private channels ffi.cdata*
local Picture = {}
Picture.__index = Picture

---@param width integer
---@param height integer
---@param background? art.Paint transparent without it
---@return art.Picture
function Picture.new(width, height, background)
  local channels = ffi.new("float[?]", 4 * width * height)
  local self = setmetatable({ width = width, height = height, channels = channels }, Picture)
  return background and self:rect(0, 0, width, height, background) or self
end

---Pixel art. Spaces and dots are transparent.
---@param rows string[]|string a list of rows, or lines of text, whose indentation is dropped
---@param palette table<string, art.Color> by character
---@return art.Picture
function Picture.fromRows(rows, palette)
  if type(rows) == "string" then
    local text = rows
    rows = {}
    for row in text:gmatch("%S[^\n]*") do
      rows[#rows + 1] = row
    end
  end
  local width = 0
  for _, row in ipairs(rows) do
    width = math.max(width, #row)
  end
  local self = Picture.new(width, #rows)
  for y, row in ipairs(rows) do
    for x, key in row:gmatch("()([^ .])") do
      if not palette[key] then error(('row %d: the palette has no "%s"'):format(y, key), 2) end
      self:set(x - 1, y - 1, palette[key])
    end
  end
  return self
end

---Lays pictures out in cells of the first one's size.
---@param frames art.Picture[]
---@param columns? integer all in one row without it
---@return art.Picture
function Picture.sheet(frames, columns)
  columns = columns or #frames
  local width, height = frames[1].width, frames[1].height
  local self = Picture.new(width * columns, height * math.ceil(#frames / columns))
  for i, frame in ipairs(frames) do
    self:blit(frame, (i - 1) % columns * width, math.floor((i - 1) / columns) * height)
  end
  return self
end

---@param x number
---@param y number
---@return integer? # where the pixel's channels begin, if it is in the picture
---@private
function Picture:index(x, y)
  if x < 0 or y < 0 or x >= self.width or y >= self.height then return nil end
  return 4 * (math.floor(y) * self.width + math.floor(x))
end

---@param x number
---@param y number
---@return art.Rgba # transparent outside the picture
function Picture:get(x, y)
  local at, channels = self:index(x, y), self.channels
  return at and { channels[at], channels[at + 1], channels[at + 2], channels[at + 3] } or { 0, 0, 0, 0 }
end

---Replaces a pixel.
---@param x number
---@param y number
---@param value art.Color
function Picture:set(x, y, value)
  local at, channels = self:index(x, y), self.channels
  if not at then return end
  channels[at], channels[at + 1], channels[at + 2], channels[at + 3] = color.unpack(value)
end

---Lays a colour over a pixel.
---@param x number
---@param y number
---@param value art.Color
---@param opacity? number
function Picture:blend(x, y, value, opacity)
  local at, channels = self:index(x, y), self.channels
  local r, g, b, over = color.unpack(value)
  over = color.clamp(over * (opacity or 1))
  if not at or over == 0 then return end
  local under = channels[at + 3] * (1 - over)
  local alpha = over + under
  channels[at] = (r * over + channels[at] * under) / alpha
  channels[at + 1] = (g * over + channels[at + 1] * under) / alpha
  channels[at + 2] = (b * over + channels[at + 2] * under) / alpha
  channels[at + 3] = alpha
end

---Paints whole pixels. A function gets each one's x and y.
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@param paint art.Paint
---@return art.Picture self
function Picture:rect(left, top, width, height, paint)
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      local value = paint
      if type(value) == "function" then value = value(x, y, 0) end
      if value then self:blend(x, y, value) end
    end
  end
  return self
end

---Paints a shape. A function gets each pixel's centre, and its distance from the edge, negative inside.
---@param shape art.Shape
---@param paint art.Paint
---@param softness? number the width of the edge in pixels: 1 anti-aliases, 0 is for pixel art, more glows
---@return art.Picture self
function Picture:fill(shape, paint, softness)
  local edge = math.max(softness or 1, 1e-6) / 2
  return self:rect(0, 0, self.width, self.height, function(x, y)
    local distance = shape(x + 0.5, y + 0.5)
    if distance >= edge then return nil end
    local value = paint
    if type(value) == "function" then value = value(x + 0.5, y + 0.5, distance) end
    return value and color.fade(value, color.smoothstep(edge, -edge, distance))
  end)
end

---Replaces each pixel for which `shader` gives a colour.
---@param shader fun(x: integer, y: integer, old: art.Rgba): art.Color?
---@return art.Picture self
function Picture:shade(shader)
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local value = shader(x, y, self:get(x, y))
      if value then self:set(x, y, value) end
    end
  end
  return self
end

---Lays another picture over this one.
---@param source art.Picture
---@param left integer
---@param top integer
---@return art.Picture self
function Picture:blit(source, left, top)
  return self:rect(
    left,
    top,
    source.width,
    source.height,
    function(x, y) return source:get(x - left, y - top) end
  )
end

---@return art.Picture # a copy, mirrored left to right
function Picture:flipped()
  return Picture.new(self.width, self.height, function(x, y) return self:get(self.width - 1 - x, y) end)
end

---Writes a PNG.
---@param path string
function Picture:save(path)
  local count = 4 * self.width * self.height
  local bytes = ffi.new("uint8_t[?]", count)
  for i = 0, count - 1 do
    bytes[i] = math.floor(color.clamp(self.channels[i]) * 255 + 0.5)
  end
  files.write(path, encodePng(bytes, self.width, self.height))
end

return Picture
