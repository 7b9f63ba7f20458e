-- The files of one map. Each is read once.
local Node = require "tumble.tiled.node"
local ffi = require "ffi"
local fromXml = require "tumble.tiled.tmx"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.tiled.Files
---@field core ffi.cdata* TbWorld *
---@field read table<string, table> what each path held; a change to any of them outdates the map
local Files = {}
Files.__index = Files

---@param core ffi.cdata*
---@return tumble.tiled.Files
function Files.new(core) return setmetatable({ core = core, read = {} }, Files) end

---@return string
function Files:lastError() return ffi.string(C.tb_world_error(self.core)) end

---@param path string
---@param kind? "map"|"tileset"|"template"
---@param user? tumble.tiled.Node what names the file
---@return tumble.tiled.Node
function Files:open(path, kind, user)
  if not self.read[path] then
    local document = C.tb_world_read_document(self.core, path)
    if document == nil and user then user:fail("%s", self:lastError()) end
    if document == nil then error(self:lastError(), 0) end
    local data = Node.new(value.decode(document, nil, Node.lines), path).data
    C.tb_value_free(document)
    local isXml = type(data.tag) == "string" and data.line and data.attributes and data.children
    self.read[path] = isXml and fromXml(data) or data
  end
  local node = Node.new(self.read[path], path)
  if kind and node:text("type", kind) ~= kind then
    node:fail("must be a Tiled %s, not a %s", kind, Node.show(node.data.type))
  end
  return node
end

---@param node tumble.tiled.Node
---@return string path of its image, or "" if it has none
---@return integer width
---@return integer height
function Files:imageOf(node)
  local path = node:path("image")
  if path == "" then return path, 0, 0 end
  local image = C.tb_world_image(self.core, path)
  if image == nil then node:fail("%s", self:lastError()) end
  ---@cast image -nil
  -- Some exports give 0 for a size that they do not know.
  local width, height = node:integer("imagewidth", 0, 0, 1e6), node:integer("imageheight", 0, 0, 1e6)
  return path, width > 0 and width or image.width, height > 0 and height or image.height
end

return Files
