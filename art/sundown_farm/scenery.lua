-- Scatters trees, rocks, flowers and fences over the land, as the text of one prefab.
local land = require "art.sundown_farm.land"

local lines = {}

---@param prefab string
---@param x number
---@param z number
---@param turn number
---@param scale number
local function place(prefab, x, z, turn, scale)
  local size = scale == 1 and "" or (', "sx": %.1f, "sy": %.1f, "sz": %.1f'):format(scale, scale, scale)
  local at = ('"x": %.1f, "y": %.2f, "z": %.1f, "ry": %.3f%s'):format(x, land.height(x, z), z, turn, size)
  table.insert(lines, ('    { "prefab": "prefabs/scenery/%s.json", "Transform": { %s } }'):format(prefab, at))
end

---@param kinds string[]
---@param count integer
---@param near number the least distance from the middle of the farm
---@param far number
---@param margin number the least distance from bare ground
local function scatter(kinds, count, near, far, margin)
  while count > 0 do
    local angle, out = 2 * math.pi * math.random(), near + (far - near) * math.random()
    local x, z = out * math.sin(angle), out * math.cos(angle)
    local isByMill = math.abs(x - land.HILL.x - 4) < 11 and math.abs(z - land.HILL.z) < 10
    local isBuiltOn = math.abs(x - 2) < 9 and z < -7 and z > -21
      or math.abs(x + 11) < 4.5 and math.abs(z - 2) < 12
    if land.fromDirt(x, z) > margin and not isByMill and not isBuiltOn then
      place(kinds[count % #kinds + 1], x, z, 6 * math.random(), 0.8 + 0.6 * math.random())
      count = count - 1
    end
  end
end

local function fenceYard()
  for x = -16.5, 16.5, 3 do
    place("fence", x, -21, 0, 1)
    if x < 0 or x > 6 then place("fence", x, 15, 0, 1) end
  end
  for z = -19.5, 13.5, 3 do
    if z < 0 or z > 9 then place("fence", 18, z, math.pi / 2, 1) end
    if z < 0 or z > 6 then place("fence", -18, z, math.pi / 2, 1) end
  end
end

---@return string
return function()
  fenceYard()
  for side = 1, 12 do
    local angle = side * math.pi / 6
    place("boundary", land.EDGE * math.sin(angle), land.EDGE * math.cos(angle), angle, 1)
  end
  scatter({ "oak", "beech", "maple", "oak", "pine" }, 42, 32, 53, 4.5)
  scatter({ "pine", "pine", "beech", "pine", "maple" }, 80, 54, 70, 4)
  scatter({ "bush", "rock", "bush" }, 40, 25, 55, 2.5)
  scatter({ "tuft", "daisy", "tuft", "poppy", "tuft" }, 260, 6, 45, 0.3)
  return '{\n  "children": [\n' .. table.concat(lines, ",\n") .. "\n  ]\n}\n"
end
