-- The lie of the land: a level yard, a track that loops over the mill's hill, a pond, and a rim of hills.
local Mesh = require "art.kit.mesh"

local land = { HILL = { x = 38, y = 5, z = -24 }, POND = { x = 6, z = 33 }, EDGE = 62 }
local HILL, POND = land.HILL, land.POND

-- stylua: ignore
local TRACK = {
  { 0, 2 }, { 12, 4 }, { 24, 4 }, { 33, 0 }, { 38, -9 }, { 38, -30 }, { 33, -39 }, { 22, -43 }, { 0, -40 },
  { -20, -36 }, { -32, -26 }, { -35, -12 }, { -32, -1 }, { -24, 3 }, { -12, 3 }, { 0, 2 }, { 0, -12 },
}

---@param x number
---@param z number
---@return number
local function length(x, z) return math.sqrt(x * x + z * z) end

---@param from number
---@param to number
---@param value number
---@return number share 0 at `from`, easing to 1 at `to`
local function ramp(from, to, value)
  local t = math.max(0, math.min(1, (value - from) / (to - from)))
  return t * t * (3 - 2 * t)
end

---@param x number
---@param z number
---@return number metres from the edge of bare ground; below 0 on it
function land.fromDirt(x, z)
  local nearest = math.min(length(x, z + 1) - 7.5, length(x - HILL.x, z - HILL.z) - 6)
  for i = 2, #TRACK do
    local ax, az = TRACK[i - 1][1], TRACK[i - 1][2]
    local dx, dz = TRACK[i][1] - ax, TRACK[i][2] - az
    local t = math.max(0, math.min(1, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)))
    nearest = math.min(nearest, length(x - ax - t * dx, z - az - t * dz) - 2.6)
  end
  return math.min(nearest, length(x - POND.x, z - POND.z) - 8.5)
end

---@param x number
---@param z number
---@return number share of the skyline's height. It dips in the west, where the sun goes down
local function skyline(x, z) return 0.3 + 0.7 * ramp(0.1, 0.6, math.abs(math.atan2(z, -x) - 0.28)) end

---@param x number
---@param z number
---@return number
function land.height(x, z)
  local out = length(x, z)
  local swell = math.sin(x * 0.11 + 1) * math.cos(z * 0.13) + 0.5 * math.sin(x * 0.23 - z * 0.19)
  local y = (1 + swell) * (0.6 + 0.7 * ramp(0, 8, land.fromDirt(x, z)))
    + ramp(48, 85, out) * (10 + 4 * swell) * skyline(x, z)
  y = y + (HILL.y - y) * ramp(28, 10, length(x - HILL.x, z - HILL.z))
  local shore = length(x - POND.x, z - POND.z)
  return math.max(y, 0) * ramp(24, 33, out) * ramp(8, 16, shore) - 0.9 * ramp(9, 3, shore)
end

---Adds a triangle, cut in two where the grass ends.
---@param mesh art.Mesh
---@param corners art.Point[]
local function addGround(mesh, corners)
  local green, bare = {}, {}
  for i, a in ipairs(corners) do
    local b = corners[i % 3 + 1]
    local here, there = land.fromDirt(a[1], a[3]), land.fromDirt(b[1], b[3])
    table.insert(here < 0 and bare or green, a)
    if (here < 0) ~= (there < 0) then
      local t = math.max(0.1, math.min(0.9, here / (here - there)))
      local cut = { a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t }
      table.insert(green, cut)
      table.insert(bare, cut)
    end
  end
  local greens = { "grassDeep", "grass", "grassPale", "meadow" }
  local shade = math.random(3) + (corners[1][2] > 3 + 3 * math.random() and 1 or 0)
  if #green > 0 then mesh:face(greens[shade], green) end
  if #bare > 0 then mesh:face(shade == 1 and "dirtDeep" or "dirt", bare) end
end

---@return art.Mesh
function land.terrain()
  local CELLS = 25 -- each way from the middle; they grow toward the rim
  local function spread(i) return 2.4 * i + 28 * (i / CELLS) ^ 5 + math.random() - 0.5 end
  local mesh, grid = Mesh.new(), {}
  for row = -CELLS, CELLS do
    grid[row] = {}
    for column = -CELLS, CELLS do
      local x, z = spread(column), spread(row)
      grid[row][column] = { x, land.height(x, z), z }
    end
  end
  for row = -CELLS, CELLS - 1 do
    for column = -CELLS, CELLS - 1 do
      local a, b, c, d =
        grid[row][column], grid[row + 1][column], grid[row + 1][column + 1], grid[row][column + 1]
      if (row + column) % 2 == 0 then
        a, b, c, d = b, c, d, a
      end
      addGround(mesh, { a, b, c })
      addGround(mesh, { a, c, d })
    end
  end
  return mesh
end

---@return art.Mesh
function land.mountains()
  local SIDES, mesh, rings = 64, Mesh.new(), { {}, {}, {} }
  for side = 1, SIDES do
    local crest = 36 + 9 * math.sin(side * 0.69) + 6 * math.sin(side * 1.67) + 6 * math.random()
    for ring, share in ipairs { 0, 0.45 + 0.25 * math.random(), 1 } do
      local angle, far =
        (side + 0.7 * math.random()) * 2 * math.pi / SIDES, 75 + 28 * ring + 14 * math.random()
      local x, z = far * math.sin(angle), far * math.cos(angle)
      rings[ring][side] = { x, crest * share * skyline(x, z), z }
    end
  end
  for ring = 1, 2 do
    for side = 1, SIDES do
      local low, high, next = rings[ring], rings[ring + 1], side % SIDES + 1
      mesh:face("peak", { low[side], high[side], high[next] })
      mesh:face("peak", { low[side], high[next], low[next] })
    end
  end
  return mesh
end

---@return art.Mesh
function land.clouds()
  local mesh = Mesh.new()
  for i = 1, 9 do
    local cloud, angle = Mesh.new(), i * 0.7 + 0.3 * math.random()
    for puff = -1, 1 do
      cloud:ball(
        "cloud",
        8,
        9 - 3 * math.abs(puff) + math.random(),
        { puff * 9, -math.abs(puff), 0, sy = 0.5, sx = 1.2 }
      )
    end
    mesh:add(cloud, { 170 * math.sin(angle), 56 + 22 * math.random(), 170 * math.cos(angle), ry = angle })
  end
  return mesh
end

return land
