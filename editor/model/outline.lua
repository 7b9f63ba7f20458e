-- The entities of one version of a scene's file, and the way to make the next version from it.
local layout = require "editor.json.layout"

---@class editor.Entry
---@field uid integer the same in every version
---@field node table its JSON
---@field parent? editor.Entry
---@field depth integer from 0
---@field index integer in `entries`
---@field last integer the index of its last descendant, or its own

---@class editor.Outline
---@field scene table
---@field entries editor.Entry[] each parent before its children
---@field byUid table<integer, editor.Entry>
---@field byId table<string, editor.Entry>
local Outline = {}
Outline.__index = Outline

local lastUid = 0

---@param node table
---@return integer
function Outline.uidOf(node)
  local shape = getmetatable(node)
  if not shape.uid then
    lastUid = lastUid + 1
    shape.uid = lastUid
  end
  return shape.uid
end

---@param self editor.Outline
---@param nodes any
---@param parent? editor.Entry
local function add(self, nodes, parent)
  local entries = self.entries
  for _, node in ipairs(layout.isList(nodes) and nodes or {}) do
    if layout.isObject(node) then
      local index = #entries + 1
      local entry =
        { uid = Outline.uidOf(node), node = node, parent = parent, depth = parent and parent.depth + 1 or 0 }
      entries[index], self.byUid[entry.uid], entry.index = entry, entry, index
      if type(node.id) == "string" then self.byId[node.id] = entry end
      if node.children then add(self, node.children, entry) end
      entry.last = #entries
    end
  end
end

---@param scene table
---@return editor.Outline
function Outline.new(scene)
  local self = setmetatable({ scene = scene, entries = {}, byUid = {}, byId = {} }, Outline)
  add(self, scene.entities)
  return self
end

---@param owner table
---@param key "entities"|"children"
---@param nodes table[]
---@return table owner
function Outline.withNodes(owner, key, nodes)
  -- An empty list of children is not the same as none, if there is a prefab whose children it hides.
  if not nodes[1] and key == "children" and not owner.prefab then return layout.with(owner, key, nil) end
  return layout.with(owner, key, layout.relist(owner[key], nodes))
end

---The scene with some entities replaced. Each edit gets the entity, with the edits below it made already, and
---returns what takes its place: any number of entities.
---@param edits table<integer, fun(node: table): table?, ...> by uid
---@return table scene
function Outline:rewrite(edits)
  local isAbove = {}
  for uid in pairs(edits) do
    local entry = self.byUid[uid].parent
    while entry and not isAbove[entry.uid] do
      isAbove[entry.uid], entry = true, entry.parent
    end
  end
  ---@param owner table
  ---@param key "entities"|"children"
  ---@return table
  local function visit(owner, key)
    local nodes, isChanged = {}, false
    for _, old in ipairs(owner[key]) do
      local uid = layout.isObject(old) and getmetatable(old).uid
      local node = isAbove[uid] and visit(old, "children") or old
      if edits[uid] then
        local made = { edits[uid](node) }
        isChanged = isChanged or made[1] ~= old or made[2] ~= nil
        table.move(made, 1, #made, #nodes + 1, nodes)
      else
        nodes[#nodes + 1], isChanged = node, isChanged or node ~= old
      end
    end
    return isChanged and Outline.withNodes(owner, key, nodes) or owner
  end
  return visit(self.scene, "entities")
end

---The scene with entities added.
---@param nodes table[]
---@param parent? integer the top level if nil
---@param before? integer a sibling; they go last if it is nil
---@return table scene
function Outline:insert(nodes, parent, before)
  ---@param owner table
  ---@param key "entities"|"children"
  local function into(owner, key)
    local siblings, place = table.move(owner[key] or {}, 1, #(owner[key] or {}), 1, {}), nil
    for i, sibling in ipairs(siblings) do
      if before and layout.isObject(sibling) and getmetatable(sibling).uid == before then place = i end
    end
    place = place or #siblings + 1
    table.move(siblings, place, #siblings, place + #nodes)
    return Outline.withNodes(owner, key, table.move(nodes, 1, #nodes, place, siblings))
  end
  if not parent then return into(self.scene, "entities") end
  return self:rewrite { [parent] = function(node) return into(node, "children") end }
end

---Those of the entities that are not below another of them, in the scene's order.
---@param uids any[]
---@return editor.Entry[]
function Outline:topmost(uids)
  local entries, topmost = {}, {}
  for _, uid in ipairs(uids) do
    entries[#entries + 1] = self.byUid[uid]
  end
  table.sort(entries, function(a, b) return a.index < b.index end)
  for _, entry in ipairs(entries) do
    if not topmost[1] or entry.index > topmost[#topmost].last then topmost[#topmost + 1] = entry end
  end
  return topmost
end

---`wanted`, or else the first of `wanted-2`, `wanted-3` and so on that no entity has.
---@param wanted string
---@param taken? table<string, any> more ids to avoid; it gains this one
---@return string
function Outline:freeId(wanted, taken)
  taken = taken or {}
  local id, stem, number = wanted, wanted:gsub("%-%d+$", ""), tonumber(wanted:match("%-(%d+)$")) or 1
  while self.byId[id] or taken[id] do
    number = number + 1
    id = ("%s-%d"):format(stem, number)
  end
  taken[id] = true
  return id
end

return Outline
