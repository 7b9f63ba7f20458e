-- A map's tilesets, and the tiles that it uses from them.
local Budget = require "tumble.importers.tiled.format.budget"
local Files = require "tumble.importers.tiled.format.files"
local applyTemplate = require "tumble.importers.tiled.templates"
local coreTiles = require "tumble.ffi.tiles"
local outline = require "tumble.importers.tiled.outline"
local properties = require "tumble.importers.tiled.properties"

---@class tumble.tiled.Picture
---@field image string
---@field colorKey? string
---@field region number[] left, top, width and height
---@field isWhole? boolean it is all of its image, whatever size that takes
---@field isGone? boolean it lies beyond its image, which has shrunk

---@class tumble.tiled.TileShape
---@field outline tumble.tiled.Outline in the tile's pixels, from its top left
---@field properties table<string, any>

---@class tumble.tiled.Tile: tumble.tiled.Picture
---@field gid integer
---@field id integer
---@field set tumble.tiled.Tileset
---@field class string
---@field properties table<string, any>
---@field isUploaded? boolean the core can draw it
---@field shapes tumble.tiled.TileShape[]
---@field frames { picture: tumble.tiled.Picture, duration: number }[]

---@class tumble.tiled.Sheet
---@field image string
---@field columns integer
---@field count integer of the tiles that the image holds
---@field width integer of a tile
---@field height integer
---@field margin integer
---@field spacing integer

---@class tumble.tiled.Tileset
---@field node tumble.tiled.Node
---@field name string
---@field firstGid integer
---@field count integer ids are below this
---@field described table<integer, tumble.tiled.Node> by id
---@field sheet? tumble.tiled.Sheet
---@field offset number[]
---@field alignment number[] the point of a tile object that is its place, in parts of its size
---@field fitsGrid boolean
---@field keepsAspect boolean

---@class tumble.tiled.Tilesets
---@field used table<integer, tumble.tiled.Tile> by gid
---@field sets tumble.tiled.Tileset[] by first gid
---@field private files tumble.tiled.Files
local Tilesets = {}
Tilesets.__index = Tilesets

local GIDS = coreTiles.GIDS
local VALUES_A_TILE = 32
local EMBEDDED = "has no image file; Tumble does not read one that is embedded"
-- stylua: ignore
local ALIGNMENTS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
  unspecified = { 0, 1 },
}

---@param set tumble.tiled.Tileset
---@param files tumble.tiled.Files
local function readSheet(set, files)
  local node = set.node
  local image, imageWidth, imageHeight, isMissing = files:imageOf(node)
  if image == "" then return end
  local width, height = node:integer("tilewidth", nil, 1, 1e6), node:integer("tileheight", nil, 1, 1e6)
  local margin, spacing = node:integer("margin", 0, 0, 1e6), node:integer("spacing", 0, 0, 1e6)
  local function fit(whole, part)
    return math.max(1, math.floor((whole - margin + spacing) / (part + spacing)))
  end
  local columns, rows, oldColumns =
    fit(imageWidth, width), fit(imageHeight, height), node:integer("columns", 0, 0)
  local oldCount = node:integer("tilecount", 0, 0)
  if isMissing and oldColumns > 0 then columns = oldColumns end
  if oldColumns > 0 and columns ~= oldColumns and oldCount > oldColumns then
    local advice = "so its tiles have new numbers; open the map in Tiled, and let it adjust them"
    files:warn(node, '"%s" has %d columns of tiles, and had %d, %s', image, columns, oldColumns, advice)
  end
  set.count = math.max(oldCount, columns * rows)
  set.sheet = {
    image = image,
    columns = columns,
    count = isMissing and set.count or columns * rows,
    width = width,
    height = height,
    margin = margin,
    spacing = spacing,
  }
end

---@param entry tumble.tiled.Node a tileset, or the name of its file
---@param firstGid integer
---@return tumble.tiled.Tileset
---@private
function Tilesets:add(entry, firstGid)
  local node = entry.data.source and self.files:open(entry:path("source"), "tileset", entry) or entry
  local offset = node:child("tileoffset")
  ---@type tumble.tiled.Tileset
  local set = {
    node = node,
    name = node:text("name", ""),
    firstGid = firstGid,
    count = 0,
    described = {},
    offset = { offset:number("x", 0), offset:number("y", 0) },
    alignment = node:choice("objectalignment", ALIGNMENTS, "unspecified"),
    fitsGrid = node:choice("tilerendersize", { tile = false, grid = true }, "tile"),
    keepsAspect = node:choice("fillmode", { stretch = false, ["preserve-aspect-fit"] = true }, "stretch"),
  }
  self.files.budget:spend(Budget.sizeOf(node.data), entry)
  readSheet(set, self.files)
  if node.data.tileproperties then
    self.files:warn(
      node,
      "Tumble cannot read the tileproperties of Tiled 1.1; save the file in a newer Tiled"
    )
  end
  for _, tile in ipairs(node:list("tiles", "tile", "id")) do
    local id = tile:integer("id", nil, 0, GIDS - 1)
    set.described[id] = tile
    if not set.sheet then set.count = math.max(set.count, id + 1) end
  end
  table.insert(self.sets, set)
  return set
end

---@param map tumble.tiled.Node
---@param files tumble.tiled.Files
---@return tumble.tiled.Tilesets
function Tilesets.read(map, files)
  local self = setmetatable({ used = {}, sets = {}, files = files }, Tilesets)
  for _, entry in ipairs(map:list("tilesets", "tileset", "name")) do
    self:add(entry, entry:integer("firstgid", nil, 1, GIDS - 1))
  end
  table.sort(self.sets, function(a, b) return a.firstGid < b.firstGid end)
  return self
end

---@param set tumble.tiled.Tileset
---@param id integer
---@return tumble.tiled.Picture?
---@private
function Tilesets:picture(set, id)
  local sheet, node, colorKey = set.sheet, set.described[id], set.node:color("transparentcolor")
  if sheet and id < set.count then
    local x = sheet.margin + id % sheet.columns * (sheet.width + sheet.spacing)
    local y = sheet.margin + math.floor(id / sheet.columns) * (sheet.height + sheet.spacing)
    local region, isGone = { x, y, sheet.width, sheet.height }, id >= sheet.count
    if isGone then
      self.files:warn(
        set.node,
        '"%s" is too small for a tile that is in use, which is not drawn',
        sheet.image
      )
    end
    return { image = sheet.image, colorKey = colorKey, region = region, isGone = isGone }
  end
  if Files.embedsImage(set.node) then set.node:fail(EMBEDDED) end
  if sheet or not node then return nil end
  local image, width, height, isMissing = self.files:imageOf(node)
  if image == "" then node:fail(EMBEDDED) end
  local x, y = node:integer("x", 0, 0, 1e6), node:integer("y", 0, 0, 1e6)
  width, height = node:integer("width", width, 1, 1e6), node:integer("height", height, 1, 1e6)
  return {
    image = image,
    colorKey = node:color("transparentcolor") or colorKey,
    region = { x, y, width, height },
    isWhole = not (isMissing or node.data.width or node.data.height) and x == 0 and y == 0,
  }
end

---@param tile tumble.tiled.Node
---@param files tumble.tiled.Files
---@return tumble.tiled.TileShape[]
local function readShapes(tile, files)
  local shapes = {}
  for _, own in ipairs(tile:child("objectgroup"):list("objects", "shape", "id")) do
    local node, given = applyTemplate(own, files)
    if node ~= own then files.budget:spend(Budget.sizeOf(node.data), own) end
    local shape = outline.read(node)
    local x, y, angle = own:number("x", 0), own:number("y", 0), math.rad(node:number("rotation", 0))
    local function place(dx, dy)
      dx, dy = outline.turn(dx, dy, angle)
      return x + dx, y + dy
    end
    shapes[#shapes + 1] = shape and { outline = outline.map(shape, place), properties = given }
  end
  return shapes
end

---@param set tumble.tiled.Tileset
---@param id integer
---@return tumble.tiled.Tile?
---@private
function Tilesets:use(set, id)
  local gid = set.firstGid + id
  if self.used[gid] or gid >= GIDS then return self.used[gid] end
  local tile = self:picture(set, id) --[[@as tumble.tiled.Tile?]]
  if not tile then return nil end
  self.files.budget:spend(VALUES_A_TILE + #self.sets / VALUES_A_TILE, set.node)
  local node = set.described[id] or set.node:below({}, "tile " .. id)
  tile.gid, tile.id, tile.set, tile.frames = gid, id, set, {}
  tile.class, tile.shapes = node:class(), readShapes(node, self.files)
  -- Up to Tiled 1.0, the group of a tile's shapes could hold its properties.
  tile.properties = properties.merge(properties.read(node:child("objectgroup")), properties.read(node))
  for i, frame in ipairs(node:list("animation", "frame")) do
    local picture = self:picture(set, frame:integer("tileid", nil, 0))
    if not picture then frame:fail("the tileset has no tile %s", frame.data.tileid) end
    ---@cast picture -nil
    tile.frames[i] = { picture = picture, duration = frame:number("duration", nil, 0) }
  end
  self.used[gid] = tile
  return tile
end

---@param set tumble.tiled.Tileset
---@param id integer
---@return tumble.tiled.Tile? tile nil if that number is past the set's end
function Tilesets:tileIn(set, id)
  local tile = id >= 0 and id < set.count and self:tile(set.firstGid + id)
  return tile and tile.set == set and tile or nil
end

---@param gid integer with or without flips
---@return tumble.tiled.Tile?
function Tilesets:tile(gid)
  gid = gid % GIDS
  if self.used[gid] then return self.used[gid] end
  for i = #self.sets, 1, -1 do
    if self.sets[i].firstGid <= gid then return self:use(self.sets[i], gid - self.sets[i].firstGid) end
  end
end

---A template numbers tiles by its own tileset, which the map may lack.
---@param entry tumble.tiled.Node the template's tileset
---@param gid integer
---@return tumble.tiled.Tile?
function Tilesets:templateTile(entry, gid)
  local path, id, nextGid = entry:path("source"), gid % GIDS - entry:integer("firstgid", 1, 1), 1
  if id < 0 then return nil end
  for i, set in ipairs(self.sets) do
    -- A tileset may have grown since the map numbered it.
    local isNumbered = not self.sets[i + 1] or set.firstGid + id < self.sets[i + 1].firstGid
    if set.node.file == path and isNumbered then return self:use(set, id) end
    nextGid = math.max(nextGid, set.firstGid + set.count)
  end
  return self:use(self:add(entry, nextGid), id)
end

---@param gid integer
---@return boolean x, boolean y, boolean diagonal
function Tilesets.flips(gid)
  local function has(index) return math.floor(gid / 2 ^ index) % 2 == 1 end
  return has(coreTiles.FLIP_X_BIT), has(coreTiles.FLIP_Y_BIT), has(coreTiles.DIAGONAL_BIT)
end

---@param gid integer without flips
---@param x? boolean
---@param y? boolean
---@param diagonal? boolean
---@return integer
function Tilesets.flipped(gid, x, y, diagonal)
  return gid
    + (x and 2 ^ coreTiles.FLIP_X_BIT or 0)
    + (y and 2 ^ coreTiles.FLIP_Y_BIT or 0)
    + (diagonal and 2 ^ coreTiles.DIAGONAL_BIT or 0)
end

---How a picture is drawn in a box of some size.
---@param set tumble.tiled.Tileset
---@param picture tumble.tiled.Picture
---@param boxWidth number
---@param boxHeight number
---@return number width, number height
---@return number x, number y from the centre of the box to its own
function Tilesets.fit(set, picture, boxWidth, boxHeight)
  local width, height = picture.region[3], picture.region[4]
  local scaleX, scaleY = boxWidth / width, boxHeight / height
  if set.keepsAspect then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  return width * scaleX, height * scaleY, set.offset[1] * scaleX, set.offset[2] * scaleY
end

---How a tile is drawn in a cell. Each frame of its animation fills the same box.
---@param tile tumble.tiled.Tile
---@param picture tumble.tiled.Picture the tile, or one of its frames
---@param map tumble.tiled.Map
---@return number[] size
---@return number[] offset from the bottom left of the cell to that of the box
---@return number[] inset of the picture from each side of the box; it turns with a diagonal flip
function Tilesets.fitCell(tile, picture, map)
  local boxWidth, boxHeight = tile.region[3], tile.region[4]
  if tile.set.fitsGrid then
    boxWidth, boxHeight = map.tileWidth, map.tileHeight
  end
  local width, height, x, y = Tilesets.fit(tile.set, picture, boxWidth, boxHeight)
  return { width, height }, { x, y }, { (boxWidth - width) / 2, (boxHeight - height) / 2 }
end

return Tilesets
