-- A camera that shows the whole map, in front of its background colour.

---@param map tumble.tiled.Map
---@param mapId string
---@param window { width?: number, height?: number }
---@return tumble.tiled.Part
return function(map, mapId, window)
  local column, row, columns, rows = unpack(map.extent)
  local width, height = math.max(1, columns) * map.tileWidth, math.max(1, rows) * map.tileHeight
  local zoom = math.max(1e-3, math.min((window.width or 960) / width, (window.height or 540) / height))
  local reach = math.min(1e7, 1e4 + 4 * math.max(width, height))
  local backdrop = { shape = "box", halfW = reach, halfH = reach, color = map.background, order = -1e9 }
  local definition = {
    id = mapId .. "/(preview)",
    Transform = { x = column * map.tileWidth + width / 2, y = row * map.tileHeight + height / 2 },
    MapObject = {},
    Camera2D = { zoom = zoom > 1 and math.min(math.floor(zoom), 4) or zoom },
    Renderable2D = map.background and backdrop,
  }
  return { definition = definition, tags = {}, place = map.path .. ":1" }
end
