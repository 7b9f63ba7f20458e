-- The clips of the selected entity's sprite or model, to watch in the view.
local Ruler = require "editor.panels.ruler"
local actions = require "editor.window.actions"
local clips = require "editor.model.clips"
local ui = require "tumble.ffi.ui"

---@class editor.ClipsPage
---@field app editor.App
---@field private search string
local Clips = {}
Clips.__index = Clips

local SEARCH_WIDTH = 164

---@param app editor.App
---@return editor.ClipsPage
function Clips.new(app) return setmetatable({ app = app, search = "" }, Clips) end

---@param trait string
---@param clip string
---@private
function Clips:drawControls(trait, clip)
  local editor = self.app.editor
  Ruler.drawControls(editor, clip)
  ui.sameLine()
  if ui.button("Start with this clip") then editor:run("clip.use", { clip = clip }) end
  ui.help(("Sets %s.clip in the scene."):format(trait))
end

---@private
function Clips:drawRuler()
  local editor, room = self.app.editor, ui.room()
  local preview = editor.preview
  if not (preview and preview.clip and preview.duration > 0) then return ui.space(0, Ruler.HEIGHT) end
  local time = Ruler.new(room.x, room.x + room.width, preview.duration):draw(preview.time)
  if time and time ~= preview.time then editor:run("preview.seek", { clip = preview.clip, time = time }) end
end

---As many to a line as fit.
---@param names string[]
---@param shown? string
---@private
function Clips:drawNames(names, shown)
  local right, last = ui.room().x + ui.room().width, nil
  for _, name in ipairs(names) do
    if ui.matches(name, self.search) then
      local label = name == "" and "(every frame)" or name
      if last and last + ui.textWidth(label) + 20 < right then ui.sameLine() end
      if ui.button(label, name == shown) then self.app.editor:run("preview.play", { clip = name }) end
      last = ui.item().right
    end
  end
end

function Clips:draw()
  local editor = self.app.editor
  local obstacle = actions.obstacle(editor, "preview.play")
  if obstacle then return ui.text(obstacle, ui.DIM) end
  local found = clips.of(editor.stage, (assert(select(2, editor:primary()))))
  if not found then return ui.text("It has no SpriteAnimator, and no model with clips.", ui.DIM) end
  local trait, names = found.trait, found.names
  if trait == "SpriteAnimator" then table.insert(names, "") end
  local shown = editor.preview and editor.preview.clip
  self.search = ui.textBox("search clips", self.search, "Search the clips", SEARCH_WIDTH)
  ui.sameLine()
  if shown then
    self:drawControls(trait, shown)
  else
    ui.label("Click a clip to watch it.", ui.DIM)
  end
  self:drawRuler()
  ui.scroller("clips", 0, function() self:drawNames(names, shown) end)
end

return Clips
