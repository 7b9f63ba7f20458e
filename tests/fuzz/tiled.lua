-- Loads a map, and plays a tick. A line `=== PATH` in an input begins another file.
local Game = require "tumble.game"

local game, firstFile = ...
io.stderr = assert(io.open("/dev/null", "w")) -- luacheck: ignore 122

return function(input)
  local sources, path, from = {}, firstFile, 1
  for mark, name, after in input:gmatch("()\n=== ([^\n%z]*)\n()") do
    sources[path], path, from = input:sub(from, mark), name, after
  end
  sources[path] = input:sub(from)
  local world = Game._open { root = game, game = { layers = { "Ghost" } }, sources = sources }
  local ok, fault =
    pcall(world.spawn, world, { id = "level", Tilemap = { path = firstFile, preview = true } })
  if ok then
    world:tileAt(40, 10)
    for layer in world:each("TileLayer") do
      pcall(layer.setTile, layer, 1, 0, 0)
      pcall(layer.setTerrain, layer, 0, 0, nil)
    end
    world:step()
  else
    assert(fault:find("spawn: .-:%d+: "), fault)
    assert(world:count("Transform") == 0, "a load that failed left entities behind")
  end
  world:destroy()
  return not ok and fault
end
