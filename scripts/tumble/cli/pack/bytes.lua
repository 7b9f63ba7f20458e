-- Numbers and text as Windows' programs and zip files store them.
local bytes = {}

---@param size integer in bytes
---@return fun(...: integer): string spell gives each number with its least byte first
local function littleEndian(size)
  return function(...)
    local digits = {}
    for _, number in ipairs { ... } do
      for place = 0, size - 1 do
        digits[#digits + 1] = math.floor(number / 256 ^ place) % 256
      end
    end
    return string.char(unpack(digits))
  end
end

bytes.u8, bytes.u16, bytes.u32 = littleEndian(1), littleEndian(2), littleEndian(4)

---@param data string
---@param offset integer from 0
---@param size integer
---@return integer
function bytes.read(data, offset, size)
  local number = 0
  for i = size, 1, -1 do
    number = 256 * number + data:byte(offset + i)
  end
  return number
end

---@param data string
---@param offset integer from 0
---@param part string
---@return string data with that part in place of what was there
function bytes.overwrite(data, offset, part)
  return data:sub(1, offset) .. part .. data:sub(offset + #part + 1)
end

---@param data string
---@param multiple integer
---@return string data with zeros after it
function bytes.pad(data, multiple) return data .. ("\0"):rep(-#data % multiple) end

---@param text string in UTF-8
---@return string
function bytes.utf16(text)
  return (
    text:gsub("(.)([\128-\191]*)", function(first, rest)
      local code = first:byte() % 2 ^ (#rest == 0 and 7 or 6 - #rest)
      for i = 1, #rest do
        code = 64 * code + rest:byte(i) % 64
      end
      if code < 0x10000 then return bytes.u16(code) end
      return bytes.u16(0xd800 + math.floor((code - 0x10000) / 0x400), 0xdc00 + code % 0x400)
    end)
  )
end

return bytes
