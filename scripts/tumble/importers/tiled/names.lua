-- The ids of a map's entities. Objects pick first, as it is they that scripts look for.

---@param map tumble.tiled.Map
---@param mapId string
---@return table<integer, string> ids by the number of the object
---@return table<tumble.tiled.Object|tumble.tiled.Layer, string> idOf
return function(map, mapId)
  local objects, layers, ids, idOf, taken = {}, {}, {}, {}, {}
  for _, layer in ipairs(map.layers) do
    if not layer.objects then table.insert(layers, layer) end
    table.move(layer.objects or {}, 1, #(layer.objects or {}), #objects + 1, objects)
  end
  for _, items in ipairs { objects, layers } do
    local uses = {}
    for _, item in ipairs(items) do
      uses[item.name] = (uses[item.name] or 0) + 1
    end
    for _, item in ipairs(items) do
      local isOwn = uses[item.name] == 1 and not taken[item.name] and item.name:find("%D")
      local name = isOwn and item.name
        or item.id and tostring(item.id)
        or "layer" .. item.node:integer("id", 0)
      taken[name] = (taken[name] or 0) + 1
      idOf[item] = ("%s/%s%s"):format(mapId, name, taken[name] > 1 and "#" .. taken[name] or "")
      if item.id and item.id > 0 then ids[item.id] = idOf[item] end
    end
  end
  return ids, idOf
end
