-- Taking in an edit to one field of a scene, beside loading the scene.
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

for _, count in ipairs { 1000, 10000 } do
  local folder, radius = kit.gridGame(count), 10
  local world, text = tumble.load(folder), scratch.read(folder .. "/scene.json")
  local function reload()
    radius = radius + 1
    scratch.write(folder, "scene.json", (text:gsub('"radius": 10', '"radius": ' .. radius, 1)))
    local seconds = kit.time(function() world:reload() end)
    assert(world:find("e0").Collider2D.radius == radius, "the edit did not arrive")
    return 1e3 * seconds
  end
  local function loadAfresh()
    return 1e3 * kit.time(function() tumble.load(folder):destroy() end)
  end
  local firstMs = reload()
  local _, ms, loadMs = kit.ratio(9, reload, loadAfresh)
  kit.report("ms to reload, " .. count, ms, 200, "the first %.0f, and loading %.0f", firstMs, loadMs)
end
