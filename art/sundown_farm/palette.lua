-- Every material of the farm. A texture is grey, and takes the material's colour.

---@class farm.Material
---@field [1] string its colour
---@field texture? string
---@field size? number metres that the texture covers

---@type table<string, farm.Material>
return {
  grass = { "#8db04c" },
  grassPale = { "#96b650" },
  grassDeep = { "#84a949" },
  meadow = { "#a9b854" },
  dirt = { "#d9b278" },
  dirtDeep = { "#d4ab72" },
  soil = { "#8a5c3c" },
  water = { "#6fb7c4" },
  stone = { "#a89c94" },
  peak = { "#6f6cae" },
  cloud = { "#ffe9d2" },
  leaf = { "#6b9c42" },
  pine = { "#3f7a52" },
  amber = { "#eba53a" },
  rust = { "#d9683a" },
  bark = { "#74503a" },
  wood = { "#b98552" },
  boards = { "#e0ac6c", texture = "planks", size = 1 },
  barnRed = { "#d2503c", texture = "planks", size = 2 },
  coopBlue = { "#7fb5b0", texture = "planks", size = 1.4 },
  roof = { "#7d6670", texture = "shingles", size = 2 },
  tiles = { "#cf7048", texture = "shingles", size = 1.6 },
  masonry = { "#e6d5bb", texture = "shingles", size = 3 },
  hay = { "#f5cd62", texture = "straw", size = 1 },
  straw = { "#efc55c" },
  cream = { "#fbf0dc" },
  white = { "#ffffff" },
  iron = { "#4a4650" },
  tyre = { "#332f38" },
  steel = { "#c9ced2" },
  teal = { "#2f9c9a" },
  red = { "#d8433a" },
  pumpkin = { "#f28a26" },
  pumpkinRib = { "#e0741e" },
  lamp = { "#ffe08a" },
  skin = { "#f2bf96" },
  denim = { "#40679e" },
  sack = { "#dcbc88" },
  plum = { "#8a4f7d" },
}
