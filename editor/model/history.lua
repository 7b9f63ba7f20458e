-- Undo and redo, as a list of whole versions. Versions share all that they have in common.

---A file that an edit writes at once, as a prefab's is.
---@alias editor.Rewrite { path: string, old?: string, new: string }

---@class editor.Version
---@field scene table
---@field game table game.json
---@field label? string the edit that made it
---@field rewrite? editor.Rewrite what that edit did on the disk
---@field gesture? any edits with the same one are undone together
---@field selectedBefore? editor.Key[]
---@field selectedAfter? editor.Key[]

---@class editor.History
---@field current editor.Version
---@field private versions editor.Version[]
---@field private place integer
local History = {}
History.__index = History

---@param first editor.Version
---@return editor.History
function History.new(first) return setmetatable({ current = first, versions = { first }, place = 1 }, History) end

---@param version editor.Version
function History:push(version)
  if version.gesture and version.gesture == self.current.gesture then
    version.selectedBefore = self.current.selectedBefore
  else
    self.place = self.place + 1
  end
  self.current, self.versions[self.place] = version, version
  self:dropRedo()
end

function History:dropRedo()
  for i = #self.versions, self.place + 1, -1 do
    self.versions[i] = nil
  end
end

---Whether a version is the current one, or led to it.
---@param version editor.Version
---@return boolean
function History:hasDone(version)
  for i = self.place, 1, -1 do
    if self.versions[i] == version then return true end
  end
  return false
end

---@param step 1|-1
---@return editor.Version?
function History:peek(step) return self.versions[self.place + step] end

---@param step 1|-1
function History:move(step)
  self.place = self.place + step
  self.current = self.versions[self.place]
end

return History
