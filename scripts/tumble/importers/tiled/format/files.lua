-- The files of one map. Each is read once.
local Budget = require "tumble.importers.tiled.format.budget"
local Node = require "tumble.importers.tiled.format.node"
local assets = require "tumble.ffi.assets"
local fromXml = require "tumble.importers.tiled.format.tmx"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"

---@class tumble.tiled.Files
---@field world tumble.CoreWorld
---@field budget tumble.tiled.Budget for reading them
---@field read table<string, table> what each path held; a change to any of them outdates the map
---@field properties tumble.tiled.Node[] of their layers, tiles and objects
---@field imageSizes table<string, string> as they were read, by path
---@field doubts tumble.tiled.Doubt[] of what they hold that Tumble cannot show
---@field private warned table<string, boolean> by the message
local Files = {}
Files.__index = Files

---@param world tumble.CoreWorld
---@return tumble.tiled.Files
function Files.new(world)
  local self = { world = world, read = {}, properties = {}, imageSizes = {}, doubts = {}, warned = {} }
  self.budget = Budget.new()
  return setmetatable(self, Files)
end

---Only the first place that has the same thing is named.
---@param node tumble.tiled.Node
---@param format string
---@param ... any
function Files:warn(node, format, ...)
  local message = format:format(...)
  if self.warned[message] then return end
  self.warned[message] = true
  table.insert(self.doubts, { text = node:place() .. ": " .. message, isHarmless = true })
end

---A file that is not there is the fault of what names it.
---@param path string
---@param fault string
---@param user? tumble.tiled.Node
local function refuse(path, fault, user)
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
    local decoded, fault = sources.readDocument(self.world, path, Node.lines)
    if fault then refuse(path, fault, user) end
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
---@return boolean
function Files.embedsImage(node) return node:text("image", ""):find("^data:") ~= nil end

---@param image any TbImage *
---@return string
local function sizeOf(image) return image.file == nil and "missing" or image.width .. "x" .. image.height end

---@param path string
---@return boolean
function Files:isResized(path)
  return self.imageSizes[path] ~= nil and self.imageSizes[path] ~= sizeOf((assets.image(self.world, path)))
end

---The size that the node remembers counts only while the image is missing, as in Tiled.
---@param node tumble.tiled.Node
---@return string path of its image, or "" if it names no file
---@return integer width
---@return integer height
---@return boolean? isMissing
function Files:imageOf(node)
  local path = Files.embedsImage(node) and "" or node:path("image")
  if path == "" then return path, 0, 0 end
  local image, fault = assets.image(self.world, path)
  if fault then node:fail("%s", fault) end
  self.imageSizes[path] = sizeOf(image)
  -- Some exports give 0 for a size that they do not know.
  local width, height = node:integer("imagewidth", 0, 0, 1e6), node:integer("imageheight", 0, 0, 1e6)
  if image.file ~= nil then return path, image.width, image.height end
  return path, width > 0 and width or image.width, height > 0 and height or image.height, true
end

return Files
