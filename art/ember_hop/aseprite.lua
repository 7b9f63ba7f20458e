-- Packs animations as Aseprite's Export Sprite Sheet does, with trimmed cels and JSON in hash form.
local Picture = require "art.kit.picture"
local files = require "art.kit.files"
local paint = require "art.ember_hop.paint"

---@class art.Tag
---@field name string
---@field frames art.Picture[]
---@field milliseconds integer[] for each frame; the last serves the rest
---@field once? boolean

local FRAME = [[
  "%s %d.aseprite": {
   "frame": { "x": %d, "y": 0, "w": %d, "h": %d }, "rotated": false, "trimmed": true,
   "spriteSourceSize": { "x": %d, "y": %d, "w": %d, "h": %d }, "sourceSize": { "w": %d, "h": %d }, "duration": %d
  }]]
local TAG = '   { "name": "%s", "from": %d, "to": %d, "direction": "forward"%s }'
local SHEET = [[
{
 "frames": {
%s
 },
 "meta": {
  "image": "%s.png", "format": "RGBA8888", "size": { "w": %d, "h": %d }, "scale": "1",
  "frameTags": [
%s
  ]
 }
}
]]

---@param picture art.Picture
---@return art.Picture cel, integer left, integer top
local function trim(picture)
  local left, top, right, bottom = picture.width, picture.height, 0, 0
  picture:shade(function(x, y, old)
    if old[4] == 0 then return end
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
  end)
  return Picture.new(right - left + 1, bottom - top + 1):blit(picture, -left, -top), left, top
end

---@param name string
---@param tags art.Tag[]
return function(name, tags)
  local width, height = tags[1].frames[1].width, tags[1].frames[1].height
  local strip, x, frameTexts, tagTexts = Picture.new(2048, height), 0, {}, {}
  for i, tag in ipairs(tags) do
    local last = #frameTexts + #tag.frames - 1
    tagTexts[i] = TAG:format(tag.name, #frameTexts, last, tag.once and ', "repeat": "1"' or "")
    for j, frame in ipairs(tag.frames) do
      local cel, left, top = trim(frame)
      local w, h, duration = cel.width, cel.height, tag.milliseconds[math.min(j, #tag.milliseconds)]
      table.insert(
        frameTexts,
        FRAME:format(name, #frameTexts, x, w, h, left, top, w, h, width, height, duration)
      )
      strip:blit(cel, x, 0)
      x = x + w + 1
    end
  end
  paint.save(Picture.new(x, height):blit(strip, 0, 0), name)
  local text = SHEET:format(table.concat(frameTexts, ",\n"), name, x, height, table.concat(tagTexts, ",\n"))
  files.write(paint.FOLDER .. "art/" .. name .. ".json", text)
end
