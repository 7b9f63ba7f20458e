-- Small Tiled maps, with cells of 32 by 32.
local json = require "dkjson"
local png = require "art.kit.png"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local tiled = { FLIP_X = 2 ^ 31, FLIP_Y = 2 ^ 30, DIAGONAL = 2 ^ 29 }

local TYPES = { string = "string", number = "float", boolean = "bool" }

-- A value may be `{ type, value }`.
function tiled.properties(byName)
  local list = {}
  for name, item in tumble.sortedPairs(byName) do
    local typed = type(item) == "table" and item or { TYPES[type(item)], item }
    list[#list + 1] = { name = name, type = typed[1], value = typed[2] }
  end
  return list
end

function tiled.points(...)
  local numbers, points = { ... }, {}
  for i = 1, #numbers / 2 do
    points[i] = { x = numbers[2 * i - 1], y = numbers[2 * i] }
  end
  return points
end

local function with(base, fields)
  for name, item in pairs(fields or {}) do
    base[name] = item
  end
  return base
end

-- Each row is a string, in which a digit is a gid and `legend` gives the others.
function tiled.tiles(name, rows, fields, legend)
  local data = {}
  for letter in table.concat(rows):gmatch(".") do
    data[#data + 1] = tonumber(letter) or (legend or {})[letter] or 0
  end
  return with({ type = "tilelayer", name = name, width = #rows[1], height = #rows, data = data }, fields)
end

function tiled.objects(name, objects, fields)
  for i, object in ipairs(objects) do
    object.id = object.id or i
  end
  return with({ type = "objectgroup", name = name, objects = objects }, fields)
end

local function shaped(id, shape, fields)
  return with({ id = id, objectgroup = { objects = { shape } } }, fields)
end

-- By gid: 1 is plain, 2 a slope that rises to the right, 3 a one-way ledge, 4 ice, 5 a ball and a post.
function tiled.tileset(fields)
  local ball, post =
    { ellipse = true, x = 0, y = 0, width = 8, height = 8 }, { x = 24, width = 8, height = 32 }
  return with({
    firstgid = 1,
    name = "terrain",
    image = "tiles.png",
    tilewidth = 32,
    tileheight = 32,
    tiles = {
      shaped(1, { polygon = tiled.points(0, 32, 32, 0, 32, 32) }),
      shaped(2, { width = 32, height = 8, properties = tiled.properties { oneWay = true } }),
      { id = 3, type = "ice", properties = tiled.properties { friction = 0, chill = 3 } },
      { id = 4, objectgroup = { objects = { ball, post } } },
    },
  }, fields)
end

function tiled.map(layers, fields)
  local map =
    { type = "map", orientation = "orthogonal", width = 10, height = 10, tilewidth = 32, tileheight = 32 }
  map.tilesets, map.layers = { tiled.tileset() }, layers
  return with(map, fields)
end

-- `paint(x, y)` gives each pixel as 0xrrggbb.
function tiled.image(file, width, height, paint)
  local pixels = require("ffi").new("uint32_t[?]", width * height)
  for i = 0, width * height - 1 do
    pixels[i] = bit.bswap(paint(i % width, math.floor(i / width)) * 256 + 255) % 2 ^ 32
  end
  scratch.write(
    file:match("(.*)/"),
    file:match("[^/]*$"),
    png(require("ffi").cast("uint8_t *", pixels), width, height)
  )
end

-- A game's folder with tiles.png and these files. A table is written as JSON.
function tiled.folder(files)
  local folder = scratch.folder { ["game.json"] = '{ "layers": ["Ghost"] }' }
  for name, contents in pairs(files) do
    if type(contents) == "table" then contents = json.encode(contents):gsub('("%u%w+":)%[%]', "%1{}") end
    scratch.write(folder, name, contents)
  end
  tiled.image(folder .. "/tiles.png", 160, 32, function() return 0x808080 end)
  return folder
end

-- A world, and its entity "level" that has the map.
function tiled.load(map, files)
  local world = tumble.world { root = tiled.folder(with({ ["map.tmj"] = map }, files)), layers = { "Ghost" } }
  return world, world:spawn { id = "level", Tilemap = { path = "map.tmj" } }
end

return tiled
