-- Writes the kit's results.
local files = {}

---@param text string
---@return string # one word for the shell
function files.quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

---Writes a file, and the folders above it.
---@param path string
---@param bytes string
function files.write(path, bytes)
  local folder = path:match("^(.+)/")
  if folder then os.execute("mkdir -p " .. files.quote(folder)) end
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

---@param value integer
---@param size integer in bytes
---@return string
function files.littleEndian(value, size)
  local bytes = {}
  for i = 1, size do
    bytes[i] = bit.band(bit.rshift(value, 8 * (i - 1)), 255)
  end
  return string.char(unpack(bytes))
end

return files
