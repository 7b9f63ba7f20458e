-- The keys of Tiled's formats. Newer versions add more, so only one that is a slip away from these is refused.
local errors = require "tumble.ffi.errors"

-- Those that Tumble reads and that are long enough for a slip to be told from another word.
local READ =
  [[animation backgroundcolor capsule chunks columns compression draworder duration ellipse encoding fillmode
  firstgid halign height image imageheight imagewidth infinite layers margin objectalignment objectgroup objects
  offsetx offsety opacity orientation parallaxoriginx parallaxoriginy parallaxx parallaxy pixelsize point polygon
  polyline properties renderorder repeatx repeaty rotation source spacing template tilecount tileheight tileid
  tileoffset tilerendersize tiles tilesets tilewidth tintcolor transparentcolor valign value visible width class]]
-- Some that are near those, and the commonest of the rest.
local OTHERS = "object tileset tile points id x y name type gid data text mode"

local names, known = {}, {}
for name in READ:gmatch("%S+") do
  names[#names + 1] = name
end
for name in (READ .. " " .. OTHERS):gmatch("%S+") do
  known[name] = true
end

---@param key string
---@param data table
---@return string?
local function meantBy(key, data)
  local name = #key >= 4 and errors.nearest(key, names)
  return name and data[name] == nil and errors.distance(key, name) <= 1 and name or nil
end

---@param data table
---@return string? key the first that is misspelt
---@return string? meant
return function(data)
  local first, meant
  for key in pairs(data) do
    local name = not known[key]
      and type(key) == "string"
      and (not first or key < first)
      and meantBy(key, data)
    if name then
      first, meant = key, name
    end
  end
  return first, meant
end
