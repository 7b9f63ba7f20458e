-- Writes the terrain's tileset, and returns the map's tile layers as CSV.
local Picture, files, noise = require "art.kit.picture", require "art.kit.files", require "art.kit.noise"
local grid, paint = require "art.ember_hop.grid", require "art.ember_hop.paint"
local tiles, tmx = require "art.ember_hop.tiles", require "art.ember_hop.tmx"

local COLUMNS = 16

---@type art.Picture[], string[], table<string, integer>
local pictures, elements, gidByLook = {}, {}, {}

---@param points string
---@return string
local function outline(points)
  local polygon = tmx.element("polygon", { points = points })
  return tmx.element("objectgroup", {}, { tmx.element("object", { id = 1, x = 0, y = 0 }, { polygon }) })
end

---@param top integer
---@param height integer
---@return string
local function band(top, height)
  return tmx.element(
    "objectgroup",
    {},
    { tmx.element("object", { id = 1, x = 0, y = top, width = 16, height = height }) }
  )
end

---Adds a tile, unless one looks the same.
---@param frames art.Picture[]
---@param details? string[] its properties and shapes
---@param class? string
---@param milliseconds? integer
---@return integer gid
local function add(frames, details, class, milliseconds)
  local pixels = {}
  frames[1]:shade(
    function(_, _, old) table.insert(pixels, ("%x"):format(255 * (old[1] * 65536 + old[2] * 256 + old[3]))) end
  )
  local look = table.concat(pixels, " ")
  if gidByLook[look] then return gidByLook[look] end
  local id, steps = #pictures, {}
  details = details or {}
  for i, frame in ipairs(frames) do
    steps[i] = tmx.element("frame", { tileid = #pictures, duration = milliseconds })
    table.insert(pictures, frame)
  end
  if #frames > 1 then table.insert(details, tmx.element("animation", {}, steps)) end
  if details[1] then table.insert(elements, tmx.element("tile", { id = id, type = class }, details)) end
  gidByLook[look] = id + 1
  return id + 1
end

---@alias art.Tiler fun(mark: string, around: art.Around, left: integer, top: integer, luck: number): integer?

---@type art.Tiler
local function ground(mark, around, left, top)
  local slope = tiles.SLOPES[mark]
  if slope then
    local points = (slope[1] < 16 and "0,%d " or ""):format(slope[1])
      .. (slope[2] < 16 and "16,%d " or ""):format(slope[2])
    return add({ tiles.earth(around, left, top) }, { outline(points .. "16,16 0,16") })
  elseif mark == "s" then
    return add(
      { tiles.masonry(around, left, top) },
      { outline("0,12 4,12 4,8 8,8 8,4 12,4 12,0 16,0 16,16 0,16") },
      "stair"
    )
  elseif mark == "=" then
    return add({ tiles.ledge(around) }, { tmx.properties { oneWay = true }, band(0, 4) }, "ledge")
  elseif mark == "#" or mark == "B" then
    return add { (mark == "#" and tiles.earth or tiles.masonry)(around, left, top) }
  end
end

---@type art.Tiler
local function hazards(mark, around)
  local sensor = tmx.properties { isSensor = true }
  if mark == "^" then return add({ tiles.spikes() }, { sensor, band(9, 7) }, "spikes") end
  if mark ~= "~" then return nil end
  if around(0, -1) == "~" then return add { tiles.water(0, false) } end
  return add(
    paint.cycle(8, function(t) return tiles.water(t, true) end),
    { sensor, band(7, 9) },
    "water",
    130
  )
end

---@type art.Tiler
local function scenery(mark, around, _, _, luck)
  if mark == "|" then
    return add(paint.cycle(4, function(t) return tiles.waterfall(t, around) end), {}, nil, 70)
  end
  if around(0, 1) ~= "#" or mark:find("[#/\\a-dBs~]") or luck > 0.7 then return nil end
  return add(paint.cycle(4, function(t) return tiles.tuft(1 + math.floor(luck * 10), t) end), {}, nil, 260)
end

---@type art.Tiler
local function backing(mark, around, left, top)
  local isInWall = mark:find("[o=]")
    and (around(0, 1) == ":" or around(0, -1):find("[:w]") or around(-1, 0) == ":")
  if mark:find("[:w]") or isInWall then return add { tiles.wall(around) } end
  if mark:find("[#B]") then return nil end
  for rows = 2, 8 do
    for columns = -1, 1 do
      local function above(_, dy) return rows + dy < 2 and "." or "#" end
      if around(columns, -rows) == "-" then return add { tiles.cliff(above, left, top) } end
    end
  end
end

local layers = {}
for _, layer in ipairs {
  { "ground", ground },
  { "hazards", hazards },
  { "scenery", scenery },
  { "backing", backing },
} do
  local lines = {}
  for row = 0, grid.height - 1 do
    local gids = {}
    for column = 0, grid.width - 1 do
      local function around(dx, dy) return grid.at(column + dx, row + dy) end
      gids[column + 1] = layer[2](
        around(0, 0),
        around,
        column % 2 * 16,
        row % 2 * 16,
        noise.hash(1, column, row)
      ) or 0
    end
    lines[row + 1] = table.concat(gids, ",")
  end
  layers[layer[1]] = table.concat(lines, ",\n")
end

local sheet = Picture.sheet(pictures, COLUMNS)
paint.save(sheet, "terrain")
table.insert(
  elements,
  1,
  tmx.element("image", { source = "../art/terrain.png", width = sheet.width, height = sheet.height })
)
local count = sheet.height / 16 * COLUMNS
local heading =
  { version = "1.8", name = "terrain", tilewidth = 16, tileheight = 16, columns = COLUMNS, tilecount = count }
files.write(paint.FOLDER .. "maps/terrain.tsx", tmx.file(tmx.element("tileset", heading, elements)))

return { layers = layers, tileCount = count }
