-- The files of one map. Each is read once.
local Budget = require "tumble.tiled.budget"
local Node = require "tumble.tiled.node"
local ffi = require "ffi"
local fromXml = require "tumble.tiled.tmx"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.tiled.Files
---@field core ffi.cdata* TbWorld *
---@field budget tumble.tiled.Budget for reading them
---@field read table<string, table> what each path held; a change to any of them outdates the map
---@field properties tumble.tiled.Node[] of their layers, tiles and objects
local Files = {}
Files.__index = Files

---@param core ffi.cdata*
---@return tumble.tiled.Files
function Files.new(core)
  return setmetatable({ core = core, read = {}, properties = {}, budget = Budget.new() }, Files)
end

---@return string
function Files:lastError() return ffi.string(C.tb_world_error(self.core)) end

---A file that is not there is the fault of what names it.
---@param path string
---@param user? tumble.tiled.Node
---@private
function Files:refuse(path, user)
  local fault = self:lastError()
  if user and fault:sub(1, #path + 1) ~= path .. ":" then user:fail("%s", fault) end
  error(user and ("%s; used by %s"):format(fault, user:place()) or fault, 0)
end

---@param path string
---@param kind? "map"|"tileset"|"template"
---@param user? tumble.tiled.Node what names the file
---@return tumble.tiled.Node
function Files:open(path, kind, user)
  path = textFile.tidyPath(path)
  if not self.read[path] then
    local document = C.tb_world_read_document(self.core, path)
    if document == nil then self:refuse(path, user) end
    ---@cast document -nil
    local decoded = value.decode(document, nil, Node.lines)
    C.tb_value_free(document)
    local data = Node.new(decoded, path).data
    -- What stands for an element of XML is on no line of the file.
    self.read[path] = Node.lines[data] == 0 and fromXml(data, path) or data
  end
  local node = Node.new(self.read[path], path)
  if not kind then return node end
  node.properties = self.properties
  local version = tostring(node.data.version)
  if (tonumber(version:match("^%d+")) or 1) > 1 then
    node:fail("has the format version %s, and this Tumble reads up to 1.x; use a newer Tumble", version)
  end
  if node:text("type", kind):lower() ~= kind then
    node:fail("must be a Tiled %s, not a %s", kind, Node.show(node.data.type))
  end
  return node:checkKeys()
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
