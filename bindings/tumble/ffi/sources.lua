-- The files that a world has used, and the texts that it takes them to hold.
local ffi = require "ffi"
local value = require "tumble.ffi.value"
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

local KINDS = {
  [C.TB_SOURCE_TEXT] = "text",
  [C.TB_SOURCE_IMAGE] = "image",
  [C.TB_SOURCE_MESH] = "mesh",
  [C.TB_SOURCE_FONT] = "font",
  [C.TB_SOURCE_SOUND] = "sound",
  [C.TB_SOURCE_SHADER] = "shader",
}

---@param source any TbSource *
---@return "text"|"image"|"mesh"|"font"|"sound"|"shader"
function sources.kindOf(source) return KINDS[tonumber(source.kind)] end

---@param source any TbSource *
---@return string
function sources.pathOf(source) return ffi.string(source.path) end

---@param source any TbSource *
---@return string path of the asset that it is, or is a part of
function sources.assetOf(source) return ffi.string(source.asset) end

---Each change on the disk is told once.
---@param world tumble.CoreWorld
---@param source any TbSource *
---@return boolean
function sources.takeChange(world, source) return C.tb_source_has_changed(world._handle, source, true) end

---Whether a file that it has used, or looked for, has changed on the disk.
---@param world tumble.CoreWorld
---@return boolean
function sources.isStale(world)
  for source in sources.each(world) do
    if C.tb_source_has_changed(world._handle, source, false) then return true end
  end
  return false
end

---@param world tumble.CoreWorld
---@return table<string, string> texts by path, as the world last read or applied them
function sources.texts(world)
  local texts = {}
  for source in sources.each(world) do
    if source.text ~= nil then texts[ffi.string(source.path)] = sources.textOf(source) end
  end
  return texts
end

---The core watches the other kinds as it opens them.
---@param world tumble.CoreWorld
---@param path string
function sources.watchSound(world, path) C.tb_world_watch(world._handle, C.TB_SOURCE_SOUND, path, path) end

---@param world tumble.CoreWorld
---@param path string of a JSON or XML file
---@param lines? table<table, integer> gets the line of each list and object
---@return any document
---@return string? fault
function sources.readDocument(world, path, lines)
  local document = C.tb_world_read_document(world._handle, path)
  if document == nil then return nil, world:_lastError() end
  return value.take(document, lines)
end

---Replaces a file, whole or not at all.
---@param world tumble.CoreWorld
---@param path string
---@param text string
---@return string? fault
function sources.write(world, path, text)
  return not C.tb_world_write_file(world._handle, path, text) and world:_lastError() or nil
end

---@param world tumble.CoreWorld
---@param path string
---@return string? path from the game's folder, if it is within that
function sources.relativePath(world, path)
  local relative = C.tb_world_relative_path(world._handle, path)
  return relative ~= nil and ffi.string(relative) or nil
end

return sources
