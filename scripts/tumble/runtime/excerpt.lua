-- The part of the journal that bears on a failed spec, as text.
local errors = require "tumble.ffi.errors"
local value = require "tumble.ffi.value"

local excerpt = {}

local MOST_LINES = 12

---@param item any
---@return string
local function show(item)
  if type(item) == "number" then return ("%.6g"):format(item) end
  if value.isEntity(item) then return item.id end
  return type(item) == "table" and "{...}" or tostring(item)
end

---@param fields table
---@param leftOut? table<string, boolean>
---@return string
function excerpt.fields(fields, leftOut)
  local parts = {}
  for _, name in ipairs(errors.namesIn(fields)) do
    if not (leftOut and leftOut[name]) then parts[#parts + 1] = name .. "=" .. show(fields[name]) end
  end
  return table.concat(parts, " ")
end

---@param entry tumble.JournalEntry
---@return string
function excerpt.line(entry)
  local details
  if entry.impulse and entry.a then
    details = ("%s, %s"):format(entry.a, entry.b or "the world") .. (entry.removed and " (removed)" or "")
  else
    local hasFields = type(entry.data) == "table" and not value.isEntity(entry.data)
    details = excerpt.fields(entry, { tick = true, type = true, data = hasFields })
  end
  return ("tick %d: %s %s"):format(entry.tick, entry.type, details)
end

---The latest entries that are relevant, under a heading.
---@param world tumble.World
---@param subject string completes "The journal ..."
---@param isRelevant fun(entry: tumble.JournalEntry): boolean
---@return string
function excerpt.of(world, subject, isRelevant)
  local entries = {}
  for _, entry in ipairs(world:events()) do
    if isRelevant(entry) then entries[#entries + 1] = entry end
  end
  local lines = { ("The journal %s, at tick %d:"):format(subject, world.tick) }
  if #entries == 0 then lines[2] = "  (nothing)" end
  if #entries > MOST_LINES then lines[2] = ("  (%d earlier)"):format(#entries - MOST_LINES) end
  for i = math.max(#entries - MOST_LINES + 1, 1), #entries do
    lines[#lines + 1] = "  " .. excerpt.line(entries[i])
  end
  return table.concat(lines, "\n")
end

---@param world tumble.World
---@return string
function excerpt.latest(world)
  return excerpt.of(world, "so far", function(entry) return entry.type ~= "collisionStay" end)
end

return excerpt
