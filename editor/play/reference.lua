-- How Lua that is run again in another world names an entity.
local literal = require "editor.play.literal"

local reference = {}

---An entity that was given no id has one such as "#12", but `find` knows that only once something has read it.
reference.FINDER = [[
local function unnamed(id)
  if id:sub(1, 1) ~= "#" or world:find(id) then return world:find(id) end
  for entity in world:each("Transform") do
    if entity.id == id then return entity end
  end
end]]

---@param world tumble.World
---@return fun(id: string): tumble.Entity? unnamed
function reference.finder(world)
  return assert(load(reference.FINDER .. " return unnamed", "=finder", "t", { world = world }))()
end

---@param id string
---@return string code an expression, with `world` and `unnamed` in scope
function reference.code(id)
  return (id:sub(1, 1) == "#" and "unnamed(%s)" or "world:find(%s)"):format(literal(id))
end

return reference
