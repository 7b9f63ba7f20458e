-- The sprites, and the far wall of the cave.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"
local noise = require "art.kit.noise"

local PALETTE = {
  k = "#1c1626",
  h = "#f2b632",
  l = "#fffbe0",
  s = "#f0c09a",
  c = "#dfe6f0",
  b = "#4a3a30",
  v = "#8a68b8",
  r = "#ff5a5a",
  a = "#6ff0e8",
  d = "#2aa0c0",
  w = "#b9854e",
  g = "#454a5c",
}

---@param ... string[] the rows of each frame
---@return art.Picture
local function frames(...)
  local pictures = {}
  for i, rows in ipairs { ... } do
    pictures[i] = Picture.fromRows(rows, PALETTE)
  end
  return Picture.sheet(pictures, #pictures)
end

---@param ... string the rows of the legs
---@return string[]
local function miner(...)
  return {
    "...hhhh.....",
    "..hhhhhhl...",
    ".hhhhhhhll..",
    "..bsssks....",
    "..bssssss...",
    "...bbbbb....",
    "..cccccc....",
    ".scccccccs..",
    ".s.cbbcc.s..",
    "...ccccc....",
    ...,
  }
end

return {
  miner = frames(
    miner("...gg.gg....", "...gg.gg....", "...bb.bbb..."),
    miner("..gg...gg...", ".gg.....gg..", ".bb.....bbb."),
    miner("....ggg.....", "....ggg.....", "....bbbb....")
  ),
  bat = frames({
    "v..........v",
    "vv..v..v..vv",
    "vvv.vvvv.vvv",
    ".vvvrvvrvvv.",
    "...vvvvvv...",
    ".....vv.....",
    "............",
  }, {
    "............",
    "....v..v....",
    "....vvvv....",
    "..vvrvvrvv..",
    ".vvvvvvvvvv.",
    "vvv..vv..vvv",
    "v..........v",
  }),
  crystal = frames {
    "....la....",
    "...llad...",
    "..llaadd..",
    ".llaaaddd.",
    "llaaaadddd",
    "laaaaadddd",
    ".aaaadddd.",
    "..aaaddd..",
    "...aadd...",
    "....ad....",
  },
  bomb = frames {
    ".....hl.",
    "....b...",
    "..gggg..",
    ".gcgggk.",
    ".ggggkk.",
    ".ggggkk.",
    ".gggkkk.",
    "..kkkk..",
  },
  crate = Picture.new(12, 12, function(x, y)
    local isFrame = x < 2 or x > 10 or y < 2 or y > 10 or math.abs(x - y) < 1.2
    return color.lit(PALETTE.w, isFrame and 1.1 or x % 3 < 1 and 0.55 or 0.8)
  end),
  lift = Picture.new(32, 36, function(x, y)
    if x < 3 or x > 29 or y < 4 or y > 33 then
      return color.lit(PALETTE.w, 0.8 + 0.3 * noise.hash(2, 0, math.floor(y)))
    end
    return (x % 6 < 1 or y % 14 < 1) and "#9aa3b8" or "#1c162660"
  end),
  wall = Picture.new(128, 128, function(x, y)
    local shade = noise.fractal(11, math.floor(x / 2) / 64, math.floor(y / 2) / 64, 6, 3)
    return color.mix("#2b2433", "#574655", math.floor(shade * 7) / 6)
  end),
}
