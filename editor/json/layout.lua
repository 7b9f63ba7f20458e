-- JSON values that remember how their file spelt them, so that a save changes only what was edited.
--
-- A list or an object is a plain table whose metatable is its layout. They are never changed in place: an edit
-- makes a copy, so an older version of a document costs only what differs from it.

---@class editor.Layout
---@field isList boolean
---@field keys? string[] an object's, in order
---@field leads? string[] the space and comments before each member; nil if it has not been laid out
---@field tail? string and before the closing bracket
---@field notes? table<string|integer, string> the comments that end a member's line
---@field hasLastComma? boolean
---@field colon? string
---@field indent? string of the line that it began on
---@field width? integer between its brackets, if it was on one line
---@field spellings? table<string|integer, { value: any, text: string }> where that is not the usual one
---@field source? string holds its text from `from` to `to`, until it is edited
---@field from? integer
---@field to? integer
---@field uid? integer stays the same through edits; the document gives one to each entity

local layout = { null = setmetatable({}, { __tostring = function() return "null" end }) }

---Where a new key goes among the others: by rank, and those with none last.
---@type table<string, integer>
layout.ranks = {}

---@param a string
---@param b string
---@return boolean
local function precedes(a, b)
  local first, second = layout.ranks[a] or math.huge, layout.ranks[b] or math.huge
  return first < second or (first == second and a < b)
end

---@param item any
---@return editor.Layout?
function layout.of(item)
  return type(item) == "table" and item ~= layout.null and getmetatable(item) --[[@as any]] or nil
end

---@param item any
---@return boolean
function layout.isObject(item) return layout.of(item) ~= nil and not layout.of(item).isList end

---@param item any
---@return boolean
function layout.isList(item) return layout.of(item) ~= nil and layout.of(item).isList end

---@param items? any[]
---@return table
function layout.list(items) return setmetatable(items or {}, { isList = true }) end

---A plain Lua value as JSON. An empty table is an object.
---@param item any
---@return any
function layout.from(item)
  if type(item) ~= "table" or getmetatable(item) then return item end
  local copy, keys = {}, {}
  for key, member in pairs(item) do
    copy[key], keys[#keys + 1] = layout.from(member), key
  end
  if item[1] ~= nil then return layout.list(copy) end
  table.sort(keys, precedes)
  return setmetatable(copy, { isList = false, keys = keys })
end

---JSON as a plain Lua value, without its nulls. In a list, false keeps the place of one.
---@param item any
---@return any
function layout.plain(item)
  if type(item) ~= "table" then return item end
  if item == layout.null then return nil end
  local copy = {}
  for key, member in pairs(item) do
    copy[key] = layout.plain(member)
    if copy[key] == nil and type(key) == "number" then copy[key] = false end
  end
  return copy
end

---@param items any[]
---@return any[]
local function copied(items) return table.move(items, 1, #items, 1, {}) end

---@param old editor.Layout
---@return editor.Layout
local function edited(old)
  return {
    isList = old.isList,
    keys = old.keys,
    leads = old.leads,
    tail = old.tail,
    notes = old.notes,
    hasLastComma = old.hasLastComma,
    colon = old.colon,
    indent = old.indent,
    width = old.width,
    spellings = old.spellings,
    uid = old.uid,
  }
end

---The space that a member at `index` should have before it, going by the others.
---@param leads string[]
---@param index integer
---@return string
local function usualLead(leads, index)
  local model = index == 1 and leads[1] or leads[math.min(index, #leads)]
  return model:match("\n[ \t]*$") or (index > 1 and #leads == 1 and " ") or model:match("[ \t]*$")
end

---A copy of an object with one member set, or removed if `value` is nil.
---@param object table
---@param key string
---@param value any
---@return table
function layout.with(object, key, value)
  if rawequal(object[key], value) then return object end
  local shape, copy = edited(getmetatable(object)), {}
  for name, member in pairs(object) do
    copy[name] = member
  end
  copy[key] = layout.from(value)
  if object[key] ~= nil and value ~= nil then return setmetatable(copy, shape) end

  local keys, leads, place = copied(shape.keys), shape.leads and shape.leads[1] and copied(shape.leads), 1
  for i, name in ipairs(keys) do
    if name == key or (value ~= nil and precedes(name, key)) then place = name == key and i or i + 1 end
  end
  if value == nil then
    table.remove(keys, place)
    if leads then
      table.remove(leads, place == 1 and leads[2] and not (leads[1] .. leads[2]):find("[\n/]") and 2 or place)
    end
  else
    table.insert(keys, place, key)
    local index = leads and leads[1]:find("/") and place or math.max(place, 2)
    if leads then table.insert(leads, index, usualLead(leads, index)) end
  end
  shape.keys, shape.leads = keys, leads or nil
  return setmetatable(copy, shape)
end

---Where each item was in the old list, or false. One that was edited counts as the one in its place.
---@param old any[]
---@param items any[]
---@return (integer|false)[]
local function formerPlaces(old, items)
  ---@param item any
  local function identity(item) return layout.of(item) and (layout.of(item).uid or item) or false end
  local placeOf, places, isTaken = {}, {}, {}
  for i, item in ipairs(old) do
    placeOf[identity(item)] = i
  end
  placeOf[false] = false
  for i, item in ipairs(items) do
    places[i] = placeOf[identity(item)] or false
    isTaken[places[i]] = true
  end
  for i = 1, #items == #old and #items or 0 do
    places[i] = places[i] or not isTaken[i] and i
  end
  return places
end

---A list of `items`, laid out as `old` was. An item that was in it keeps the space and comments before it.
---@param old any
---@param items any[] it becomes the list
---@return table
function layout.relist(old, items)
  if not layout.isList(old) then return layout.list(items) end
  local shape = edited(getmetatable(old))
  local before, notes = shape.leads, shape.notes
  shape.leads, shape.notes, shape.spellings = nil, nil, nil
  if not (before and before[1]) then return setmetatable(items, shape) end
  shape.leads, shape.notes = {}, notes and {}
  for i, place in ipairs(formerPlaces(old, items)) do
    local lead = before[place] or ""
    shape.leads[i] = (lead:find("\n.*\n") or lead:find("%S")) and lead or usualLead(before, i)
    if notes then shape.notes[i] = notes[place] end
  end
  return setmetatable(items, shape)
end

---@param a any
---@param b any
---@return boolean
function layout.equal(a, b)
  if rawequal(a, b) then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  for key, member in pairs(a) do
    if not layout.equal(member, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---`new` in as much of the layout of `old` as still fits.
---@param old any
---@param new any
---@return any
function layout.revise(old, new)
  if layout.equal(old, new) then return old end
  new = layout.from(new)
  if not (layout.of(old) and layout.of(new)) or layout.isList(old) ~= layout.isList(new) then return new end
  if layout.isList(old) then
    local items = {}
    for i, item in ipairs(new) do
      items[i] = layout.revise(old[i], item)
    end
    return layout.relist(old, items)
  end
  for _, key in ipairs(getmetatable(old).keys) do
    if new[key] == nil then old = layout.with(old, key, nil) end
  end
  for _, key in ipairs(getmetatable(new).keys) do
    old = layout.with(old, key, layout.revise(old[key], new[key]))
  end
  return old
end

return layout
