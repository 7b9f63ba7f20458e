-- Reads a saved game, as forged by someone who can work out its digest, and plays on from it.
local Game = require "tumble.game"
local textFile = require "tumble.ffi.text_file"

local fixtures = ...
io.stderr = assert(io.open("/dev/null", "w")) -- luacheck: ignore 122

local function always() return true end

return function(input)
  -- A forged game may loop for ever, as any script may, and a window would offer to stop it.
  local world = Game._open { path = fixtures .. "/saved_game", interrupted = always }
  local body = input:match("\n(.*)") or ""
  world:step()
  world.saves
    :_store()
    :write("a", (input:gsub('"digest":"%x*"', '"digest":"' .. textFile.digest(body) .. '"', 1)))
  local hash, script = world:hash(), world:find("crate").script
  local ok, fault = pcall(world.saves.read, world.saves, "a")
  if ok or not fault:find("saves:read", 1, true) then
    for _ = 1, 15 do
      pcall(world.step, world)
    end
    world.saves:write("b")
    world:restore(world:snapshot())
  else
    assert(world:hash() == hash and world:find("crate").script == script, "a refusal changed the game")
    world:step()
    assert(script.drawn == 1, "a refusal changed the scripts")
  end
  pcall(world.destroy, world)
end
