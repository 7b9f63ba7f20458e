-- The colliders of a tile layer. Rectangles that are alike merge along rows, and then down columns.
local Budget = require "tumble.importers.tiled.budget"
local Tilesets = require "tumble.importers.tiled.tilesets"
local errors = require "tumble.ffi.errors"
local outline = require "tumble.importers.tiled.outline"
local properties = require "tumble.importers.tiled.properties"
local sortSettings = require "tumble.importers.tiled.settings"

---What the colliders that may merge have in common.
---@class tumble.tiled.Material
---@field traits table<string, table>
---@field tags string[]
---@field place string

---One shape of a tile, about the top left of its cell.
---@class tumble.tiled.Stamp
---@field material tumble.tiled.Material
---@field outline tumble.tiled.Outline
---@field box? number[] left, top, right and bottom, if it is just that
---@field run? table the boxes that are being joined along a row; stamps that can join share it

---@class tumble.tiled.Solids
---@field private layer tumble.tiled.Layer
---@field private map tumble.tiled.Map
---@field private ids table<integer, string>
---@field private budget tumble.tiled.Budget
---@field private shared table<string, table> materials and runs, by their description
---@field private boxes table[]
---@field private parts tumble.tiled.Part[]
local Solids = {}
Solids.__index = Solids

local SLACK = 1e-6

---@param item any
---@return string
local function describe(item)
  if type(item) ~= "table" then return tostring(item) end
  local words = {}
  for i, member in ipairs(item) do
    words[i] = describe(member)
  end
  for _, name in ipairs(errors.namesIn(item)) do
    words[#words + 1] = name .. "=" .. describe(item[name])
  end
  return "{" .. table.concat(words, "\0") .. "}"
end

---@generic T
---@param likeness any
---@param item T
---@return T first that had this likeness
---@private
function Solids:share(likeness, item)
  local key = describe(likeness)
  self.shared[key] = self.shared[key] or item
  return self.shared[key]
end

---@param tile tumble.tiled.Tile
---@param shape tumble.tiled.TileShape
---@return tumble.tiled.Material
---@private
function Solids:materialOf(tile, shape)
  local given = properties.merge(properties.merge(self.layer.properties, tile.properties), shape.properties)
  self.budget:spend(Budget.sizeOf(given) + Budget.sizeOf(shape.outline), self.layer.node)
  local settings = sortSettings(given, self.ids)
  local traits =
    { Collider2D = settings.traits.Collider2D or {}, OnCollision2D = settings.traits.OnCollision2D }
  local tags = table.move(settings.tags, 1, #settings.tags, 3, { self.layer.name, tile.class })
  local place = ('%s, tile %d of "%s"'):format(self.layer.node:place(), tile.id, tile.set.name)
  return self:share({ traits, tags }, { traits = traits, tags = tags, place = place })
end

---@param tile tumble.tiled.Tile
---@return tumble.tiled.TileShape[]
---@private
function Solids:shapesOf(tile)
  local inLayer = sortSettings({ collides = self.layer.properties.collides }, self.ids).collides
  local asTile = sortSettings({ collides = tile.properties.collides }, self.ids).collides
  if inLayer == false or asTile == false then return {} end
  if tile.shapes[1] or not (inLayer or asTile) then return tile.shapes end
  return { { outline = outline.rectangle(tile.region[3], tile.region[4]), properties = {} } }
end

---@param gid integer with its flips
---@return tumble.tiled.Stamp[]
---@private
function Solids:stampsOf(gid)
  local tile = self.map.tilesets:tile(gid) --[[@as tumble.tiled.Tile]]
  local stamps = {}
  local flipX, flipY, diagonal = Tilesets.flips(gid)
  local size, offset, inset = Tilesets.fitCell(tile, tile, self.map)
  local scaleX, scaleY = size[1] / tile.region[3], size[2] / tile.region[4]
  local across, down = diagonal and 2 or 1, diagonal and 1 or 2
  local width, height, left, bottom =
    size[across], size[down], offset[1] + inset[across], offset[2] - inset[down]
  local function place(x, y)
    x, y = x * scaleX, y * scaleY
    if diagonal then
      x, y = y, x
    end
    return left + (flipX and width - x or x), self.map.tileHeight + bottom - (flipY and y or height - y)
  end
  for i, shape in ipairs(self:shapesOf(tile)) do
    local stamp = { material = self:materialOf(tile, shape), outline = outline.map(shape.outline, place) }
    if outline.fillsBounds(stamp.outline) then
      stamp.box = { outline.bounds(stamp.outline) }
      stamp.run = self:share({ tostring(stamp.material), stamp.box[2], stamp.box[4] }, {})
    end
    stamps[i] = stamp
  end
  return stamps
end

---@param material tumble.tiled.Material
---@param fields table
---@param x number
---@param y number
---@private
function Solids:add(material, fields, x, y)
  for name, item in pairs(material.traits.Collider2D) do
    fields[name] = item
  end
  local definition =
    { Transform = { x = x, y = y }, Collider2D = fields, OnCollision2D = material.traits.OnCollision2D }
  self.budget:spend(Budget.sizeOf(definition), material.place)
  table.insert(self.parts, { definition = definition, tags = material.tags, place = material.place })
end

---Stretches the last box of the stamp's run if the two meet, or else begins another.
---@param stamp tumble.tiled.Stamp
---@param x number of the cell
---@param y number
---@private
function Solids:addBox(stamp, x, y)
  local box, last = stamp.box, stamp.run.last
  ---@cast box number[]
  local left, top, right = x + box[1], y + box[2], x + box[3]
  local meets = last and last[2] == top and left >= last[1] and left <= last[3] + SLACK
  if meets and left < right and last[1] < last[3] then
    last[3] = math.max(last[3], right)
    return
  end
  self.budget:spend(4, stamp.material.place)
  stamp.run.last = { left, top, right, y + box[4], material = stamp.material }
  table.insert(self.boxes, stamp.run.last)
end

---@private
function Solids:stampCells()
  local cells = self.layer.cells --[[@as tumble.Cells]]
  local byGid = {}
  for i = 0, cells.count - 1 do
    local cell = cells.items[i]
    local x, y = cell.column * self.map.tileWidth, cell.row * self.map.tileHeight
    byGid[cell.gid] = byGid[cell.gid] or self:stampsOf(cell.gid)
    -- One box to a cell takes no more work than the cell did.
    self.budget:spend(math.max(#byGid[cell.gid] - 1, 0) / 8, self.layer.node)
    for _, stamp in ipairs(byGid[cell.gid]) do
      if stamp.box then
        self:addBox(stamp, x, y)
      else
        local fields, dx, dy = outline.collider(stamp.outline)
        self:add(stamp.material, fields, x + dx, y + dy)
      end
    end
  end
end

---One-way platforms stay apart, as each can be stood on.
---@return table[] boxes
---@private
function Solids:stackBoxes()
  local kept, lastByLeft = {}, {}
  for _, box in ipairs(self.boxes) do
    local above = lastByLeft[box[1]]
    local fits = above and above.material == box.material and above[3] == box[3]
    local isStackable = box[4] > box[2] and not box.material.traits.Collider2D.oneWay
    if fits and isStackable and above[4] > above[2] and math.abs(above[4] - box[2]) <= SLACK then
      above[4] = box[4]
    else
      kept[#kept + 1], lastByLeft[box[1]] = box, box
    end
  end
  return kept
end

---@param layer tumble.tiled.Layer
---@param map tumble.tiled.Map
---@param ids table<integer, string>
---@param budget tumble.tiled.Budget
---@return tumble.tiled.Part[]
function Solids.of(layer, map, ids, budget)
  local self = setmetatable(
    { layer = layer, map = map, ids = ids, budget = budget, shared = {}, boxes = {}, parts = {} },
    Solids
  )
  self:stampCells()
  for _, box in ipairs(self:stackBoxes()) do
    local halfW, halfH = (box[3] - box[1]) / 2, (box[4] - box[2]) / 2
    local isLine = math.min(halfW, halfH) < SLACK
    local fields = isLine and { shape = "polyline", points = { -halfW, -halfH, halfW, halfH } }
      or { halfW = halfW, halfH = halfH }
    self:add(box.material, fields, box[1] + halfW, box[2] + halfH)
  end
  return self.parts
end

return Solids
