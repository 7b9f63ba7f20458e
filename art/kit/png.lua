-- Encodes 8-bit RGBA pixels as a PNG, through zlib.
local ffi = require "ffi"
local files = require "art.kit.files"

ffi.cdef [[
unsigned long compressBound(unsigned long size);
int compress2(uint8_t *to, unsigned long *toSize, const uint8_t *from, unsigned long size, int level);
unsigned long crc32(unsigned long crc, const char *bytes, unsigned size);
]]
local zlib = ffi.load("libz.so.1")

local UNFILTERED, MINUS_LEFT, MINUS_ABOVE = 0, 1, 2

---@param value integer
---@return string
local function bigEndian(value) return files.littleEndian(value, 4):reverse() end

---@param name string
---@param data string
---@return string
local function chunk(name, data)
  local checksum = tonumber(zlib.crc32(0, name .. data, #data + 4)) --[[@as integer]]
  return bigEndian(#data) .. name .. data .. bigEndian(checksum)
end

---@param pixels ffi.cdata*
---@param stride integer bytes in a row
---@param height integer
---@param filter integer
---@return string
local function compress(pixels, stride, height, filter)
  local size = (stride + 1) * height
  local rows = ffi.new("uint8_t[?]", size)
  for y = 0, height - 1 do
    rows[y * (stride + 1)] = filter
    for x = 0, stride - 1 do
      local at = y * stride + x
      local guess = filter == MINUS_LEFT and x >= 4 and pixels[at - 4]
        or filter == MINUS_ABOVE and y > 0 and pixels[at - stride]
        or 0
      rows[at + y + 1] = (pixels[at] - guess) % 256
    end
  end
  local packedSize = ffi.new("unsigned long[1]", zlib.compressBound(size))
  local packed = ffi.new("uint8_t[?]", packedSize[0])
  assert(zlib.compress2(packed, packedSize, rows, size, 9) == 0, "zlib could not compress the picture")
  return ffi.string(packed, packedSize[0])
end

---@param pixels ffi.cdata* four bytes a pixel, row by row
---@param width integer
---@param height integer
---@return string
return function(pixels, width, height)
  local smallest = compress(pixels, 4 * width, height, UNFILTERED)
  for _, filter in ipairs { MINUS_LEFT, MINUS_ABOVE } do
    local packed = compress(pixels, 4 * width, height, filter)
    if #packed < #smallest then smallest = packed end
  end
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", bigEndian(width) .. bigEndian(height) .. "\8\6\0\0\0")
    .. chunk("IDAT", smallest)
    .. chunk("IEND", "")
end
