-- The events of the game that is being played. A click on one goes to its tick.
local excerpt = require "tumble.runtime.excerpt"
local ui = require "tumble.ffi.ui"

---@class editor.JournalPage
---@field app editor.App
---@field private search string
---@field private isOfSelection boolean
---@field private world? tumble.World that `rows` came from
---@field private filter? string and by what
---@field private count integer of the journal when it was last read
---@field private rows { text: string, tick: integer }[]
---@field private scrolling table
local Journal = {}
Journal.__index = Journal

-- How far back a new filter looks.
local MOST_READ = 20000

---@param app editor.App
---@return editor.JournalPage
function Journal.new(app)
  return setmetatable({ app = app, search = "", isOfSelection = false, rows = {}, scrolling = {} }, Journal)
end

---@param world tumble.World
---@private
function Journal:read(world)
  local editor, journal, ids = self.app.editor, world:_scripting().events.journal, {}
  local filter = self.search .. (self.isOfSelection and "\n" .. table.concat(editor.selection, "\n") or "")
  if world ~= self.world or filter ~= self.filter or #self.rows > 2 * MOST_READ then
    self.world, self.filter, self.rows, self.count = world, filter, {}, 0
  end
  for _, key in ipairs(self.isOfSelection and editor.selection or {}) do
    ids[editor:entityOf(key) and editor:entityOf(key).id or key] = true
  end
  for _, entry in ipairs(journal:list(nil, math.max(self.count, journal.count - MOST_READ))) do
    local text = (not self.isOfSelection or ids[entry.a] or ids[entry.b]) and excerpt.line(entry)
    if text and entry.type == "collisionEnter" then
      text = ("%s at a speed of %.4g"):format(text, entry.speed)
    end
    if text and ui.matches(text, self.search) then
      table.insert(self.rows, { text = text, tick = entry.tick })
    end
  end
  self.count = journal.count
end

function Journal:draw()
  local editor = self.app.editor
  self.search = ui.textBox("filter", self.search, "Filter by type or id", 260)
  ui.sameLine()
  if ui.button("Only the selection", self.isOfSelection) then self.isOfSelection = not self.isOfSelection end
  if not editor.play then return ui.text("Play the game to see its events.", ui.DIM) end
  if not editor.play.goal then self:read(editor.play.world) end
  ui.scroller("events", 0, function()
    ui.rows(#self.rows, function(index)
      local row = self.rows[index]
      if ui.row(row.text) then editor:run("timeline.seek", { tick = row.tick }) end
    end)
    ui.followEnd(self.scrolling)
  end)
end

return Journal
