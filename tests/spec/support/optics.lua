-- Closed forms for the specs of 3D light, on a wall at z = 0 that `Studio.front` sees.
local assert = require "luassert"
local merge = require("pl.tablex").union

local optics = {}

function optics.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end

-- Also returns the length.
function optics.unit(v)
  local length = math.sqrt(optics.dot(v, v))
  return { v[1] / length, v[2] / length, v[3] / length }, length
end

function optics.toward(from, to) return optics.unit { to[1] - from[1], to[2] - from[2], to[3] - from[3] } end

-- The point of the wall in the middle of a pixel.
function optics.point(x, y) return { (x - 99.5) / 10, (99.5 - y) / 10, 0 } end

function optics.level(linear) return 255 * math.sqrt(math.min(linear, 1)) end

-- Checks pixels all over the picture against `linear(point)`, which gives the red, or nil to pass one over.
function optics.assertEverywhere(picture, linear, tolerance)
  local checked = 0
  for y = 13, 187, 6 do
    for x = 13, 187, 6 do
      local wanted = linear(optics.point(x, y))
      if wanted then
        checked = checked + 1
        assert.near(optics.level(wanted), picture:rgb(x, y), tolerance or 1.5, ("at %d, %d"):format(x, y))
      end
    end
  end
  assert.is_true(checked > 100)
end

-- No light at all but what `fields` add. The sun is white and behind the camera.
function optics.night(fields)
  local BLACK = "#000000"
  local sun = { sunX = 0, sunY = 0, sunZ = 1, sunColor = "#ffffff", sunIntensity = 0, shadows = false }
  local sky = { ambient = 0, skyColor = BLACK, horizonColor = BLACK, groundColor = BLACK }
  return { Light = merge(merge(sun, sky), fields or {}) }
end

function optics.wall(look)
  local plain = { halfW = 12, halfH = 12, halfD = 0.5, color = "#ffffff" }
  return { Transform = { z = -0.5 }, Renderable3D = merge(plain, look or {}) }
end

return optics
