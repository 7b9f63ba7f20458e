-- Items in the order that they were added. Adding and removing take constant time, and are safe during a pass.

---@class tumble.RosterEntry
---@field item any false once it has been removed

---@class tumble.Roster
---@field entries tumble.RosterEntry[] a pass reads the length first, so that it leaves out what it adds
---@field size integer
local Roster = {}
Roster.__index = Roster

---@return tumble.Roster
function Roster.new() return setmetatable({ entries = {}, size = 0 }, Roster) end

---@param item any
---@return tumble.RosterEntry
function Roster:add(item)
  local entry = { item = item }
  self.entries[#self.entries + 1], self.size = entry, self.size + 1
  return entry
end

---It may be called twice.
---@param entry tumble.RosterEntry
function Roster:remove(entry)
  if not entry.item then return end
  entry.item, self.size = false, self.size - 1
  if 2 * self.size >= #self.entries then return end
  -- A new list leaves the one that a pass is reading as it was.
  local kept = {}
  for _, other in ipairs(self.entries) do
    if other.item then kept[#kept + 1] = other end
  end
  self.entries = kept
end

function Roster:clear()
  for _, entry in ipairs(self.entries) do
    entry.item = false
  end
  self.entries, self.size = {}, 0
end

return Roster
