-- Opens the window that a game's game.json asks for.
local Player = require "tumble.ffi.player"
local assets = require "tumble.ffi.assets"

local window = {}

---@param world tumble.World
---@param offscreen boolean
---@return tumble.Player? player
---@return string? reason
function window.open(world, offscreen)
  local wanted = world.game.window or {}
  return Player.open {
    title = world.game.title or "Tumble",
    icon = world.game.icon and assets.image(world, world.game.icon),
    width = wanted.width or 960,
    height = wanted.height or 540,
    resizable = wanted.resizable ~= false,
    background = wanted.background,
    offscreen = offscreen,
  }
end

return window
