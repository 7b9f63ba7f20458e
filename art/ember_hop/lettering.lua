-- A font of 5 by 7 pixels, and the title that is set in it.
local Picture = require "art.kit.picture"
local files = require "tumble.util.files"
local paint = require "art.ember_hop.paint"

-- Each digit is a row in base 32, so it has a bit for each of the five columns.
local GLYPHS = [[
  A EHHVHHH  B UHHUHHU  C EHGGGHE  D UHHHHHU  E VGGUGGV  F VGGUGGG  G EHGNHHF  H HHHVHHH  I E44444E
  J 72222IC  K HIKOKIH  L GGGGGGV  M HRLLHHH  N HPLJHHH  O EHHHHHE  P UHHUGGG  Q EHHHLID  R UHHUKIH
  S FGGE11U  T V444444  U HHHHHHE  V HHHHAA4  W HHHLLRH  X HHA4AHH  Y HHA4444  Z V1248GV
  0 EHJLPHE  1 4C4444E  2 EH168GV  3 U11E11U  4 26AIV22  5 VGU11HE  6 EGGUHHE  7 V124888  8 EHHEHHE
  9 EHHF11E  ! 4444404  . 0000004  , 0000448  : 0040040  / 112488G  - 000E000
]]

local rowsOf = {}
for character, rows in GLYPHS:gmatch("(%S) (%S+)") do
  rowsOf[character] = rows
end

---@param character string
---@param x number
---@param y number
---@return boolean
local function isInked(character, x, y)
  if not rowsOf[character] or x < 0 or x >= 5 or y < 0 or y >= 7 then return false end
  local row = math.floor(y) + 1
  return bit.band(tonumber(rowsOf[character]:sub(row, row), 32), 2 ^ (4 - math.floor(x))) > 0
end

-- ASCII from the space to Z, in cells of 7 by 9.
local cells = {}
for code = 32, 90 do
  local glyph = Picture.new(
    7,
    9,
    function(x, y) return isInked(string.char(code), x - 1, y - 1) and "#ffffff" or nil end
  )
  table.insert(cells, paint.outlined(glyph))
end
paint.save(Picture.sheet(cells), "font")

-- As a BMFont, in which small letters are drawn as capitals.
local lines = { "info size=9", "common lineHeight=9 base=8", 'page id=0 file="font.png"' }
for code = 32, 122 do
  local capital = string.char(code):upper()
  if rowsOf[capital] or capital == " " then
    local line = "char id=%d x=%d y=0 width=7 height=9 xoffset=0 yoffset=0 xadvance=6 page=0"
    table.insert(lines, line:format(code, 7 * (capital:byte() - 32)))
  end
end
files.write(paint.FOLDER .. "art/font.fnt", table.concat(lines, "\n") .. "\n")

local TITLE, PITCH = "EMBER HOP", 20
local title = Picture.new(#TITLE * PITCH - 4, 36)
for depth = 3, 0, -1 do
  for i = 1, #TITLE do
    local letter, left = TITLE:sub(i, i), 2 + (i - 1) * PITCH - (i > 6 and 8 or 0)
    local top = 5 + depth + math.floor(2 * math.sin(i * 1.3) + 0.5)
    title:rect(left, top, 18, 23, function(x, y)
      local u, v = x - left, y - top
      local function at(dx, dy) return isInked(letter, (u - dx) / 3, (v - dy) / 3) end
      if not (at(0, 0) or at(2, 0) or at(0, 2) or at(2, 2) or at(1, 1)) then return nil end
      return depth > 0 and paint.FIRE[1] or paint.banded({ unpack(paint.FIRE, 2) }, 1 - v / 22, x, y)
    end)
  end
end
paint.save(paint.outlined(title), "title")
