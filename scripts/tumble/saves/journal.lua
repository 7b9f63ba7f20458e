-- The journal in a saved game: all of the game's own events, and the latest from physics, each of those as a row.
local contact = require "tumble.ffi.contact"
local damage = require "tumble.saves.damage"

local journal = {}

local MOST_CONTACTS = 8192
local COLUMNS = {}
for name in ("tick type a b joint removed x y z nx ny nz speed rvx rvy rvz impulse depth"):gmatch("%S+") do
  table.insert(COLUMNS, name)
end
local IS_CONTACT = {}
for _, name in ipairs(contact.names) do
  IS_CONTACT[name] = true
end

---@param writer tumble.SaveWriter
---@param events tumble.Journal
---@return table[]
function journal.describe(writer, events)
  local list = {}
  for i, entry in ipairs(events:list(nil, nil, MOST_CONTACTS)) do
    if IS_CONTACT[entry.type] then
      list[i] = {}
      for column, name in ipairs(COLUMNS) do
        list[i][column] = writer:value(entry[name])
      end
    else
      list[i] = { entry = writer:value(entry) }
    end
  end
  return list
end

---@param reader tumble.SaveReader
---@param saved any
---@return fun(events: tumble.Journal) add to call once the reader has finished
function journal.read(reader, saved)
  local entries = {}
  for i, row in ipairs(damage.list(saved, "the journal")) do
    entries[i] = damage.list(row, "an event").entry
        and damage.expect(reader:value(row.entry), "table", "an event")
      or {}
    for column, name in ipairs(row.entry and {} or COLUMNS) do
      entries[i][name] = reader:value(row[column])
    end
  end
  return function(events)
    for _, entry in ipairs(entries) do
      if getmetatable(entry) then damage.raise("an event must be a plain table") end
      damage.count(entry.tick, "an event's tick")
      damage.expect(entry.type, "string", "its type")
      events:addEntry(entry, IS_CONTACT[entry.type])
    end
  end
end

return journal
