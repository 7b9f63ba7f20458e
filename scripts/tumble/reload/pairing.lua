-- Works out which entity of an old list of definitions each one of a new list is: by id, or else by likeness.
local errors = require "tumble.ffi.errors"

---@class tumble.Node
---@field definition table
---@field children tumble.Node[]
---@field parent? tumble.Node
---@field twin? tumble.Node the same entity in the other list
---@field handle? number TbEntity
---@field traces? table<string, string>

local pairing = {}

---How an id starts if a draft generated it, or the id of its prefab's instance.
pairing.GENERATED = "^#%?%d+"

local LEAST_LIKENESS, MOST_COMPARISONS = 0.4, 10000

---Generated ids shift when an entity is added, so they all count as equal.
---@param a any
---@param b any
---@return boolean
function pairing.isEqual(a, b)
  if a == b then return true end
  if type(a) == "string" and type(b) == "string" then
    return (a:gsub(pairing.GENERATED, "#?")) == (b:gsub(pairing.GENERATED, "#?"))
  end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  for key, member in pairs(a) do
    if not pairing.isEqual(member, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---@param item any
---@return string text that is equal if the items are
local function spell(item)
  if type(item) == "number" then return ("%.17g"):format(item) end
  if type(item) ~= "table" then return (tostring(item):gsub(pairing.GENERATED, "#?")) end
  local parts = {}
  for i, member in ipairs(item) do
    parts[i] = spell(member)
  end
  for _, key in ipairs(errors.namesIn(item)) do
    parts[#parts + 1] = key .. "=" .. spell(item[key])
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---@param node tumble.Node
---@return string? id if it was written in a file
local function ownId(node)
  local id = node.definition.id
  return id and not id:find(pairing.GENERATED) and id or nil
end

---@param node tumble.Node
---@return string "/lid" for such a part of an instance with no id, else ""
local function partName(node) return ((node.definition.id or ""):gsub(pairing.GENERATED, "")) end

---@param node tumble.Node
---@return table<string, string> traces one for each trait, field, tag and child
local function tracesOf(node)
  if node.traces then return node.traces end
  node.traces = { Transform = "" }
  for name, members in pairs(node.definition) do
    if name ~= "id" then node.traces[name] = "" end
    for key, member in pairs(type(members) == "table" and members or {}) do
      node.traces[name .. "." .. key] = spell(member)
    end
  end
  return node.traces
end

---@param old tumble.Node
---@param new tumble.Node
---@return number likeness from 0 to 1
local function likenessOf(old, new)
  if partName(old) ~= partName(new) then return 0 end
  if partName(old) ~= "" then return 1 end
  local before, after, shared, count = tracesOf(old), tracesOf(new), 0, 0
  for key, trace in pairs(before) do
    shared, count = shared + (after[key] == trace and 1 or after[key] and 0.5 or 0), count + 1
  end
  for key in pairs(after) do
    if not before[key] then count = count + 1 end
  end
  return shared / count
end

---@param old tumble.Node
---@param new tumble.Node
local function join(old, new)
  old.twin, new.twin = new, old
end

---@param nodes tumble.Node[]
---@return tumble.Node[]
local function unpaired(nodes)
  local left = {}
  for _, node in ipairs(nodes) do
    if not node.twin and not ownId(node) then left[#left + 1] = node end
  end
  return left
end

---@param olds tumble.Node[]
---@param news tumble.Node[]
local function pairEnds(olds, news)
  local function tryJoin(old, new)
    if not old or not new or old.twin or new.twin or not pairing.isEqual(old.definition, new.definition) then
      return false
    end
    join(old, new)
    return true
  end
  local first, last = 1, 0
  while tryJoin(olds[first], news[first]) do
    first = first + 1
  end
  while tryJoin(olds[#olds - last], news[#news - last]) do
    last = last + 1
  end
end

---@param olds tumble.Node[]
---@param news tumble.Node[]
local function pairEquals(olds, news)
  local alike = {}
  for i = #olds, 1, -1 do
    local text = spell(olds[i].definition)
    alike[text] = alike[text] or {}
    table.insert(alike[text], olds[i])
  end
  for _, new in ipairs(news) do
    local old = table.remove(alike[spell(new.definition)] or {})
    if old then join(old, new) end
  end
end

---So many differ only when all have had the same edit, as from their prefab. They are then taken in order.
---@param olds tumble.Node[]
---@param news tumble.Node[]
local function pairLikes(olds, news)
  local candidates, isMany = {}, #olds * #news > MOST_COMPARISONS
  for i, old in ipairs(olds) do
    for j = isMany and i or 1, isMany and math.min(i, #news) or #news do
      local likeness = likenessOf(old, news[j])
      if likeness >= LEAST_LIKENESS then table.insert(candidates, { i = i, j = j, likeness = likeness }) end
    end
  end
  table.sort(candidates, function(a, b)
    if a.likeness ~= b.likeness then return a.likeness > b.likeness end
    return a.i < b.i or (a.i == b.i and a.j < b.j)
  end)
  for _, candidate in ipairs(candidates) do
    local old, new = olds[candidate.i], news[candidate.j]
    if not old.twin and not new.twin then join(old, new) end
  end
end

---@param olds tumble.Node[]
---@param news tumble.Node[]
local function pairSiblings(olds, news)
  for _, pass in ipairs { pairEnds, pairEquals, pairLikes } do
    olds, news = unpaired(olds), unpaired(news)
    if not olds[1] or not news[1] then return end
    pass(olds, news)
  end
end

---@param definitions table[]
---@param parent? tumble.Node
---@param all tumble.Node[] gets each parent before its children
---@return tumble.Node[] siblings
local function index(definitions, parent, all)
  local siblings = {}
  for i, definition in ipairs(definitions) do
    local node = { definition = definition, parent = parent }
    siblings[i], all[#all + 1] = node, node
    node.children = index(definition.children or {}, node, all)
  end
  return siblings
end

---@param before table[] definitions
---@param after table[]
---@param isOneEntity? boolean the first of each are the same, however unlike
---@return tumble.Node[] olds each parent before its children
---@return tumble.Node[] news
function pairing.pair(before, after, isOneEntity)
  local olds, news, byId = {}, {}, {}
  local oldRoots, newRoots = index(before, nil, olds), index(after, nil, news)
  if isOneEntity then join(olds[1], news[1]) end
  for _, old in ipairs(olds) do
    if ownId(old) and not old.twin then byId[ownId(old)] = old end
  end
  for _, new in ipairs(news) do
    if byId[ownId(new)] and not new.twin then join(byId[ownId(new)], new) end
  end
  pairSiblings(oldRoots, newRoots)
  for _, new in ipairs(news) do
    if new.twin and new.children[1] then pairSiblings(new.twin.children, new.children) end
  end
  return olds, news
end

return pairing
