local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local ACROSS, DOWN = { 0, 1, 1, 1, 0, -1, -1, -1 }, { -1, -1, 0, 1, 1, 1, 0, -1 }

local function open(fields, files)
  local folder = tiled.folder(files or {})
  tiled.image(folder .. "/big.png", 80, 80, function() return 0 end)
  local world = tumble.world { root = folder }
  return world:spawn { TileLayer = fields }, world
end

-- A tileset in XML with one set. Each wangid is a string of digits, by the tile's id.
local function tsx(kind, names, wangIds, more)
  local lines = { '<tileset name="t" tilewidth="8" tileheight="8"><image source="big.png"/>', more or "" }
  table.insert(lines, ('<wangsets><wangset name="ground" type="%s" tile="-1">'):format(kind))
  for _, name in ipairs(names) do
    table.insert(lines, ('<wangcolor name="%s" color="#ff0000" tile="-1" probability="1"/>'):format(name))
  end
  for id, digits in tumble.sortedPairs(wangIds) do
    table.insert(lines, ('<wangtile tileid="%d" wangid="%s"/>'):format(id, digits:gsub(".", ",%0"):sub(2)))
  end
  return { ["t.tsx"] = table.concat(lines, "\n") .. "</wangset></wangsets></tileset>" }
end

describe("a terrain", function()
  after_each(scratch.clean)

  for layout, mask in pairs { edges = 0x55, corners = 0xaa, blob = 0xff } do
    it(("of the layout %s gives each cell the tile of its neighbours' sum"):format(layout), function()
      local function sumOf(isFilled)
        local sum = 0
        for i = 1, 8 do
          local goesOn = isFilled(i) and (i % 2 == 1 or isFilled(i - 1) and isFilled(i % 8 + 1))
          sum = sum + (goesOn and 2 ^ (i - 1) or 0)
        end
        return bit.band(sum, mask)
      end
      local occurs, idOf, count = {}, {}, 0
      for bits = 0, 255 do
        occurs[sumOf(function(i) return bit.band(bits, 2 ^ (i - 1)) > 0 end)] = true
      end
      for sum in tumble.sortedPairs(occurs) do
        idOf[sum], count = 3 + count, count + 1
      end
      assert.equal(layout == "blob" and 47 or 16, count)
      local layer, world =
        open { tileset = "big.png", tileWidth = 8, terrains = { rock = { layout = layout, first = 3 } } }
      local filled = {}
      for _ = 1, 1500 do
        local x, y, name = world:random(0, 19), world:random(0, 19), world:random() < 0.7 and "rock" or nil
        layer:setTerrain(x, y, name)
        filled[x .. " " .. y] = name
      end
      for y = -1, 20 do
        for x = -1, 20 do
          local sum = sumOf(function(i) return filled[x + ACROSS[i] .. " " .. y + DOWN[i]] end)
          assert.equal(filled[x .. " " .. y] and idOf[sum], layer:getTile(x, y))
          assert.equal(filled[x .. " " .. y], layer:getTerrain(x, y))
        end
      end
    end)
  end

  it("goes on through the tiles that join it, and leaves those alone", function()
    local layer =
      open { tileset = "big.png", tileWidth = 8, terrains = { rock = { layout = "edges", joins = { 50 } } } }
    layer:setTile(1, 0, 50)
    layer:setTerrain(0, 0, "rock")
    layer:fillTerrain(2, 0, 2, 1, "rock")
    assert.same({ "0,0: 2 50 10 8" }, layer.TileLayer.cells)
  end)

  it("from Tiled draws the border of the later within its own cells", function()
    local wangIds = {}
    for id = 0, 15 do
      local function corner(place) return "0" .. 1 + math.floor(id / place) % 2 end
      wangIds[id] = corner(1) .. corner(2) .. corner(4) .. corner(8)
    end
    local layer = open({ tileset = "t.tsx" }, tsx("corner", { "sand", "grass" }, wangIds))
    layer:fillTerrain(0, 0, 5, 5, "sand")
    layer:fillTerrain(1, 1, 3, 3, "grass")
    assert.same(
      { "0,0: 0*5", "0,1: 0 2 6 4 0", "0,2: 0 3 15 12 0", "0,3: 0 1 9 8 0", "0,4: 0*5" },
      layer.TileLayer.cells
    )
    layer:setTerrain(0, 4, "grass")
    assert.same({ "grass", "sand" }, { layer:getTerrain(0, 4), layer:getTerrain(1, 4) })
  end)

  it("from Tiled turns its tiles if it may, and has one for a cell that is alone", function()
    local more = [[<transformations hflip="0" vflip="0" rotate="1" preferuntransformed="1"/>
      <tile id="9"><properties><property name="terrainAlone" value="ground"/></properties></tile>]]
    local layer = open({ tileset = "t.tsx" }, tsx("edge", { "" }, { "00100000", "00101000" }, more))
    for _, cell in ipairs { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 3, 0 } } do
      layer:setTerrain(cell[1], cell[2], "ground")
    end
    -- In Tiled, xd is a quarter turn clockwise, and yd one the other way.
    assert.same({ "0,0: 1 2xd . 9", "1,1: 1yd" }, layer.TileLayer.cells)
  end)

  it("varies its tiles by their probabilities, and draws none of the world's random numbers", function()
    local files = tsx("corner", { "rock" }, { "01010101", "01010101" }, '<tile id="2" probability="0.25"/>')
    local layer, world = open({ tileset = "t.tsx" }, files)
    layer:fillTerrain(0, 0, 60, 60, "rock")
    local rare = 0
    for i = 0, 3599 do
      rare = rare + layer:getTile(i % 60, math.floor(i / 60)) - 1
    end
    assert.near(720, rare, 75)
    assert.equal(tumble.world():random(), world:random())
  end)

  it("says what is wrong with a name, a layout or a set", function()
    local function with(terrains) return (open { tileset = "big.png", tileWidth = 8, terrains = terrains }) end
    local function paint(layer) layer:setTerrain(0, 0, "rok") end
    assert.error_matches(function() paint(with { rock = { layout = "blob" } }) end, 'did you mean "rock"')
    assert.error_matches(
      function() with { rock = { layout = "edge" } } end,
      'terrains.rock: .*did you mean "edges"'
    )
    assert.error_matches(function() with { rock = { layout = "blob", first = 60 } } end, "has no tile 100")
    local layer = open({ tileset = "t.tsx" }, tsx("edge", { "a" }, { "00200000" }))
    assert.matches("t.tsx:5: .*wangid must be 8 numbers from 0 to 1", select(2, pcall(paint, layer)))
  end)
end)
