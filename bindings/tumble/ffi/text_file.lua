-- Text files, in whichever encoding they were saved.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local textFile = {}

local MEGABYTE = 2 ^ 20

---@param bytes string
---@return string text in UTF-8 with no byte-order mark, each line ending in "\n"
function textFile.decode(bytes)
  local text = ffi.new("char[?]", #bytes * 1.5 + 1)
  return ffi.string(text, C.tb_text_decode(bytes, #bytes, text))
end

---UTF-16 becomes UTF-8. Line ends stay as they are, and so does the mark of UTF-8.
---@param bytes string
---@return string text
function textFile.transcode(bytes)
  local text = ffi.new("char[?]", #bytes * 1.5 + 1)
  return ffi.string(text, C.tb_text_transcode(bytes, #bytes, text))
end

---@param path string
---@param mostMegabytes? integer in place of the usual limit
---@return string? bytes
---@return string? fault that begins with the path
---@return integer? errno
function textFile.readBytes(path, mostMegabytes)
  local file, fault, errno = io.open(path, "rb")
  if not file then return nil, fault, errno end
  local most, blocks = mostMegabytes or C.TB_MAX_FILE_MEGABYTES, {}
  -- A pipe has no size, so the blocks are counted too.
  local isOver = (file:seek("end") or 0) > most * MEGABYTE and file:seek("set") and file:read(1) ~= nil
  file:seek("set")
  while not isOver do
    local block
    block, fault, errno = file:read(MEGABYTE)
    if not block then break end
    blocks[#blocks + 1], isOver = block, #blocks == most
  end
  file:close()
  if isOver then return nil, ("%s: is over the limit of %d MB"):format(path, most) end
  if fault then return nil, ("%s: %s"):format(path, fault), errno end
  return table.concat(blocks)
end

---The same, decoded.
---@param path string
---@param mostMegabytes? integer
---@return string? text
---@return string? fault
---@return integer? errno
function textFile.read(path, mostMegabytes)
  local bytes, fault, errno = textFile.readBytes(path, mostMegabytes)
  return bytes and textFile.decode(bytes), fault, errno
end

---Writes and flushes. When Lua's own flush fails in compiled code, LuaJIT runs it again, and that succeeds.
---@param file file*
---@param text string|string.buffer
---@return string? reason why it could not
function textFile.send(file, text)
  local reason = C.tb_stream_send(file, text, #text)
  return reason ~= nil and ffi.string(reason) or nil
end

---As `loadfile`, in any encoding.
---@param path string
---@return function? chunk
---@return string? fault
function textFile.load(path)
  local text, fault = textFile.read(path)
  if not text then return nil, fault end
  return load(text, "@" .. path)
end

---A path as a file spelt it, with "/" between its names.
---@param path string
---@return string
function textFile.tidyPath(path)
  local tidy = ffi.new("char[?]", 2 * #path + 1)
  C.tb_path_tidy_into(path, tidy)
  return ffi.string(tidy)
end

---@param text string
---@return string digest 16 digits, the same on every machine
function textFile.digest(text) return bit.tohex(C.tb_text_digest(text, #text), 16) end

return textFile
