-- The events of the game that is being played. A click on one goes to its tick.
local excerpt = require "tumble.runtime.excerpt"
local ui = require "tumble.ffi.ui"

---@class editor.JournalPage
---@field app editor.App
---@field private search string
---@field private isOfSelection boolean
---@field private journal? tumble.Journal that `rows` came from
---@field private filter? string and by what
---@field private take? editor.Take
---@field private seeks? integer
---@field private first integer events before the first that was read
---@field private count integer of the journal when it was last read
---@field private rows { text: string, number: integer }[]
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

---Keeps the rows that still hold, after a seek or a change of filter.
---@param play editor.Play
---@private
function Journal:follow(play)
  local journal, selection = play.run:journal(), self.app.editor.selection
  local count = journal.count
  local filter = self.search .. (self.isOfSelection and "\n" .. table.concat(selection, "\n") or "")
  local isOther = journal ~= self.journal
    or filter ~= self.filter
    or (play.take ~= self.take and play.seeks ~= self.seeks)
  if
    isOther
    or #self.rows > 2 * MOST_READ
    or count > self.count + MOST_READ
    or (self.first > 0 and count < self.first + MOST_READ / 2)
  then
    self.first = math.max(count - MOST_READ, 0)
    self.rows, self.count = {}, self.first
  end
  self.journal, self.filter, self.take, self.seeks = journal, filter, play.take, play.seeks
  while self.rows[1] and self.rows[#self.rows].number > count do
    table.remove(self.rows)
  end
end

---@param play editor.Play
---@private
function Journal:read(play)
  self:follow(play)
  local editor, journal, ids = self.app.editor, play.run:journal(), {}
  for _, key in ipairs(self.isOfSelection and editor.selection or {}) do
    ids[editor:entityOf(key) and editor:entityOf(key).id or key] = true
  end
  for i, entry in ipairs(journal:list(nil, self.count)) do
    local text = (not self.isOfSelection or ids[entry.a] or ids[entry.b]) and excerpt.line(entry)
    if text and entry.type == "collisionEnter" then
      text = ("%s at a speed of %.4g"):format(text, entry.speed)
    end
    if text and ui.matches(text, self.search) then
      table.insert(self.rows, { text = text, number = self.count + i })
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
  if not editor.play.goal then self:read(editor.play) end
  ui.scroller("events", 0, function()
    ui.rows(#self.rows, function(index)
      local row = self.rows[index]
      if ui.row(row.text) and not editor.play.goal then
        editor:run("timeline.seek", { tick = editor.play.run:tickOfEvent(row.number) })
      end
    end)
    ui.followEnd(self.scrolling)
  end)
end

return Journal
