-- Writes Deep Lantern's pictures and sounds.
local GAME = "demos/deep_lantern/"

require("art.deep_lantern.tiles"):save(GAME .. "art/tiles.png")
for name, picture in pairs(require "art.deep_lantern.figures") do
  picture:save(("%sart/%s.png"):format(GAME, name))
end
for name, sound in pairs(require "art.deep_lantern.sounds") do
  sound:save(GAME .. "sounds/" .. name)
end
