-- A snapshot brings back the code and the scene of its own time. This puts the files of that time back in force
-- with them, so that the edits since can be applied again.
local heap = require "tumble.ffi.heap"
local sources = require "tumble.ffi.sources"

---The files between two reloads.
---@class tumble.Revision
---@field texts? table<string, string> by path, once it is no longer in force

---@class tumble.Revisions
---@field private world tumble.World
---@field own tumble.Revision that the world's state belongs with. It goes back with a snapshot
---@field private files { revision: tumble.Revision } that is in force, which does not
local Revisions = {}
Revisions.__index = Revisions

---@param world tumble.World
---@return tumble.Revisions
function Revisions.new(world)
  local first = heap.exempt {}
  return setmetatable({ world = world, own = first, files = heap.exempt { revision = first } }, Revisions)
end

---@param before table<string, string> the texts that were in force until this reload
function Revisions:begin(before)
  self.own.texts, self.own = before, heap.exempt {}
  self.files.revision = self.own
end

---Call it after a restore.
---@return table<string, string> edits the texts that it has taken out of force
function Revisions:follow()
  local edits, files = {}, self.files
  if self.own == files.revision then return edits end
  local latest = sources.texts(self.world)
  files.revision.texts, files.revision = latest, self.own
  for path, text in pairs(self.own.texts) do
    if latest[path] ~= text then
      edits[path] = latest[path]
      sources.set(self.world, path, text)
    end
  end
  return edits
end

return Revisions
