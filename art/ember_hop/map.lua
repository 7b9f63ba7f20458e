-- Writes the Tiled map, and the tileset from which its objects are stamped.
local files, grid = require "art.kit.files", require "art.ember_hop.grid"
local paint, terrain, tmx =
  require "art.ember_hop.paint", require "art.ember_hop.terrain", require "art.ember_hop.tmx"
local creatures, props = require "art.ember_hop.creatures", require "art.ember_hop.props"

local element = tmx.element
local SCENERY = { T = "tree", Y = "maple", u = "bush", P = "pillar", ["!"] = "sign" }
local ACTORS = {
  H = "hero",
  e = "drip",
  q = "squall",
  o = "coin",
  C = "crate",
  S = "mushroom",
  L = "brazier",
  G = "beacon",
}
local PREFABS = "hero drip squall coin crate mushroom brazier beacon platform plank"

local gids, stamps = {}, {}
for name in (PREFABS .. " tree maple bush pillar sign post"):gmatch("%S+") do
  local picture = creatures[name] or props[name]
  paint.save(picture, "things/" .. name)
  local details = {
    element(
      "image",
      { source = "../art/things/" .. name .. ".png", width = picture.width, height = picture.height }
    ),
  }
  if PREFABS:find(name) then
    table.insert(details, 1, tmx.properties { prefab = "prefabs/" .. name .. ".json" })
  end
  gids[name] = terrain.tileCount + 1 + #stamps
  table.insert(stamps, element("tile", { id = #stamps, type = name }, details))
end
local heading =
  { version = "1.8", name = "things", tilewidth = 60, tileheight = 76, tilecount = #stamps, columns = 0 }
files.write(paint.FOLDER .. "maps/things.tsx", tmx.file(element("tileset", heading, stamps)))

local objects, lastId = { trees = {}, bridge = {}, actors = {}, bounds = {} }, 0

---@param layer string
---@param attributes table<string, string|number>
---@param children? string[]
---@return integer id
local function addObject(layer, attributes, children)
  lastId = lastId + 1
  attributes.id = lastId
  table.insert(objects[layer], element("object", attributes, children))
  return lastId
end

---@param layer string
---@param name string
---@param x number its middle
---@param bottom number
---@param properties? table<string, number>
---@return integer id
local function stamp(layer, name, x, bottom, properties)
  local picture = creatures[name] or props[name]
  local at = {
    gid = gids[name],
    x = x - picture.width / 2,
    y = bottom,
    width = picture.width,
    height = picture.height,
  }
  if name == "hero" or name == "beacon" then at.name = name end
  return addObject(layer, at, { properties and tmx.properties(properties) })
end

---Planks that sag a little, with a hinge at each end of each.
---@param left number
---@param top number
---@param span number
local function addBridge(left, top, span)
  local count = math.floor(span / 12)
  local function sag(t) return top + 2 + math.floor(32 * t * (1 - t) + 0.5) end
  local planks = {}
  for i = 1, count do
    planks[i] =
      stamp("bridge", "plank", left + math.floor((i - 0.5) / count * span + 0.5), sag((i - 0.5) / count) + 2)
  end
  for i = 0, count do
    local hinge = { ["Joint2D.type"] = "revolute", ["Joint2D.entityA"] = { object = planks[math.max(i, 1)] } }
    if i > 0 and i < count then hinge["Joint2D.entityB"] = { object = planks[i + 1] } end
    local at = { type = "hinge", x = left + math.floor(i / count * span + 0.5), y = sag(i / count) }
    addObject("bridge", at, { tmx.properties(hinge), element("point", {}) })
  end
  stamp("bridge", "post", left - 2, top)
  stamp("bridge", "post", left + span + 2, top)
end

for column = 0, grid.width - 1 do
  for row = 0, grid.height - 1 do
    local mark, x, top = grid.at(column, row), 16 * column + 8, 16 * row
    if SCENERY[mark] then
      stamp("trees", SCENERY[mark], x, top + 16)
    elseif ACTORS[mark] then
      stamp("actors", ACTORS[mark], x, top + (mark == "o" and 14 or 16))
    elseif mark == "M" then
      stamp("actors", "platform", x, top + 10, { dx = 16 * grid.run(column, row, 1, 0) + 32, seconds = 6 })
    elseif mark == "V" then
      stamp(
        "actors",
        "platform",
        x + 8,
        top + 10,
        { dy = -16 * grid.run(column, row, 0, -1) + 16, seconds = 4.5 }
      )
    elseif mark == "-" and grid.at(column - 1, row) ~= "-" then
      addBridge(x - 8, top, 16 * (grid.run(column, row, 1, 0) + 1))
    end
  end
end
for _, x in ipairs { -16, 16 * grid.width } do
  addObject(
    "bounds",
    { x = x, y = -160, width = 16, height = 16 * grid.height + 160 },
    { tmx.properties { collides = true } }
  )
end

local children = {
  tmx.properties { filter = "pixel" },
  element("tileset", { firstgid = 1, source = "terrain.tsx" }),
  element("tileset", { firstgid = terrain.tileCount + 1, source = "things.tsx" }),
}
local lastLayer = 0

---@param kind string
---@param attributes table<string, string|number>
---@param contents string[]
local function addLayer(kind, attributes, contents)
  lastLayer = lastLayer + 1
  attributes.id = lastLayer
  table.insert(children, element(kind, attributes, contents))
end

---@param name string
---@param properties? table<string, number|boolean>
local function addTiles(name, properties)
  local contents = { element("data", { encoding = "csv" }, { terrain.layers[name] }) }
  if properties then table.insert(contents, 1, tmx.properties(properties)) end
  addLayer("layer", { name = name, width = grid.width, height = grid.height }, contents)
end

-- The name, the parallax, and the top as the screen shows it while the camera is at its lowest.
for _, backdrop in ipairs {
  { "sky", 0, -8 },
  { "clouds", 0.04, 2 },
  { "peaks", 0.1, 64 },
  { "hills", 0.22, 86 },
  { "forest", 0.45, 72 },
} do
  local name, parallax, top = unpack(backdrop)
  local offset = math.floor(top - 90 + parallax / 2 * (16 * grid.height - 90))
  local at = {
    name = name,
    parallaxx = parallax,
    parallaxy = parallax / 2,
    offsetx = -168,
    offsety = offset,
    repeatx = 1,
  }
  addLayer("imagelayer", at, { element("image", { source = "../art/" .. name .. ".png" }) })
end
addTiles("backing")
addLayer("objectgroup", { name = "trees" }, objects.trees)
addTiles("scenery")
addTiles("ground", { collides = true })
addLayer("objectgroup", { name = "bridge" }, objects.bridge)
addLayer("objectgroup", { name = "actors" }, objects.actors)
addLayer("objectgroup", { name = "bounds", visible = 0 }, objects.bounds)
addTiles("hazards", { order = 10 })

local map = element("map", {
  version = "1.8",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = grid.width,
  height = grid.height,
  tilewidth = 16,
  tileheight = 16,
  backgroundcolor = paint.SKY[1],
  nextlayerid = lastLayer + 1,
  nextobjectid = lastId + 1,
}, children)
files.write(paint.FOLDER .. "maps/dusk.tmx", tmx.file(map))
