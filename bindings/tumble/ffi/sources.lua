-- The files that a world has used, and the texts that it takes them to hold.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local sources = {}

---@param world tumble.CoreWorld
---@return fun(): any next gives a TbSource *
function sources.each(world)
  local index = -1
  return function()
    index = index + 1
    local source = C.tb_world_source(world._handle, index)
    return source ~= nil and source or nil
  end
end

---@param source any TbSource *
---@return string?
function sources.textOf(source)
  return source ~= nil and source.text ~= nil and ffi.string(source.text, source.length) or nil
end

---@param world tumble.CoreWorld
---@param path string
---@return string? text from the disk, the first time
function sources.read(world, path) return sources.textOf(C.tb_world_text(world._handle, path)) end

---@param world tumble.CoreWorld
---@param path string
---@param text? string nil has the disk read again
function sources.set(world, path, text) C.tb_world_set_text(world._handle, path, text, text and #text or 0) end

---Drops the text of a file that has changed with no reload, as a scene does when the game itself writes it.
---@param world tumble.CoreWorld
---@param path string
---@return string? dropped
function sources.renew(world, path)
  for source in sources.each(world) do
    local isNamed = source.kind == C.TB_SOURCE_TEXT and ffi.string(source.path) == path
    if isNamed and C.tb_source_has_changed(world._handle, source, false) then
      local dropped = sources.textOf(source)
      sources.set(world, path, nil)
      return dropped
    end
  end
end

return sources
