-- What a prefab has already, so that an object adds to it and does not replace it.
local properties = require "tumble.importers.tiled.properties"

local MAX_DEPTH = 32

local prefab = {}

---Faults in the definition are left for the core to find.
---@param path? string
---@param files tumble.tiled.Files
---@param user tumble.tiled.Node
---@return table<string, table> definition with the prefabs that it starts from applied
function prefab.read(path, files, user)
  local definition = {}
  for _ = 1, MAX_DEPTH do
    if type(path) ~= "string" then break end
    local own = files:open(path, nil, user).data
    definition, path = properties.merge(own, definition), own.prefab
  end
  for key, item in pairs(definition) do
    if type(item) ~= "table" then definition[key] = nil end
  end
  return definition
end

---Whether it, or anything below it, has a trait.
---@param definition table<string, table>
---@param trait string
---@param files tumble.tiled.Files
---@param user tumble.tiled.Node
---@return boolean
function prefab.has(definition, trait, files, user)
  local waiting, seen = { definition }, {}
  while waiting[1] do
    local item = table.remove(waiting)
    if type(item) == "table" and not seen[item] then
      if item[trait] then return true end
      seen[item] = true
      if type(item.prefab) == "string" then table.insert(waiting, files:open(item.prefab, nil, user).data) end
      for _, child in ipairs(type(item.children) == "table" and item.children or {}) do
        table.insert(waiting, child)
      end
    end
  end
  return false
end

return prefab
