-- The editor's window: its frame loop, its keys, and where each panel goes.
local GameLink = require "editor.window.game_link"
local Player = require "tumble.ffi.player"
local Tiling = require "editor.window.tiling"
local ffi = require "ffi"
local realTime = require "tumble.ffi.real_time"
local registry = require "editor.commands.registry"
local ui = require "tumble.ffi.ui"

---What is being dragged from one panel to another: a file, or else the selection.
---@alias editor.Carried { text: string, path?: string }

---@class editor.App
---@field editor editor.Editor
---@field player tumble.Player
---@field game editor.GameLink
---@field panels table<string, any>
---@field carried? editor.Carried
---@field seconds number since the last frame
---@field frameSeconds number that the last frame took
---@field isBusy boolean the next frame is due whether anything happens or not
---@field private tiling editor.Tiling
---@field private editing? string the widget whose edits are one gesture
---@field private framesOwed integer
---@field private seen any[] what the last frame showed
---@field private times { frame: number, poll: number, scan: number }
---@field private lastFault? string
---@field private moment? string of the preview, in the last frame
---@field private title? string
---@field private background? string
local App = {}
App.__index = App

local POLL_SECONDS, SCAN_SECONDS, LONGEST_STEP = 0.1, 2, 0.25
-- ImGui needs a few frames to settle after an event, as when a popup finds its size.
local SETTLING_FRAMES = 3
local FONT = require("tumble.build").dejavu .. "/DejaVuSans.ttf"
-- The inspector is first, so that what is typed in it lands before a click elsewhere changes the selection.
local PANELS = { "inspector", "toolbar", "hierarchy", "assets", "drawer", "timeline", "viewport", "status" }

---@param editor editor.Editor
---@param offscreen? boolean
---@return editor.App? app
---@return string? reason
function App.open(editor, offscreen)
  local player, reason = Player.open {
    title = "Tumble",
    width = 1400,
    height = 860,
    resizable = true,
    isTool = true,
    offscreen = offscreen == true,
  }
  if not player then return nil, reason end
  ui.shim.tb_ui_open(os.getenv("TUMBLE_FONT") or FONT)
  editor.clipboard = ui.clipboard
  local self =
    setmetatable({ editor = editor, player = player, tiling = Tiling.new(), panels = {}, seen = {} }, App)
  self.framesOwed, self.isBusy, self.seconds, self.frameSeconds = SETTLING_FRAMES, false, 0, 0
  self.times, self.game = { frame = realTime(), poll = 0, scan = realTime() }, GameLink.new(self)
  for _, name in ipairs { "menus", "dialogs", unpack(PANELS) } do
    self.panels[name] = require("editor.panels." .. name).new(self)
  end
  return self
end

function App:close()
  self.game:close()
  ui.shim.tb_ui_close()
  self.player:close()
end

---Runs a command for a widget. All that one widget does while it is held is one step of undo.
---@param widget string
---@param name string
---@param given table
---@return boolean ran
function App:edit(widget, name, given)
  if self.editing ~= widget then self.editor:run("edit.endGesture") end
  self.editing = widget
  self.editor:run("edit.beginGesture")
  return (self.editor:run(name, given))
end

---Starts to carry something if the last widget is being dragged.
---@param carried fun(): editor.Carried
function App:offer(carried)
  local item, frame = ui.item(), ui.frame
  local isOutside = frame.y < item.top or frame.y > item.bottom or frame.x < item.left or frame.x > item.right
  if item.is_active and isOutside and not self.carried then self.carried = carried() end
end

---What is being let go over the last widget, if anything.
---@return editor.Carried?
function App:dropped() return ui.frame.released[0] and ui.item().is_under_pointer and self.carried or nil end

---@private
function App:takeKey()
  local frame, editor = ui.frame, self.editor
  local key = ffi.string(frame.key)
  if key == "" or frame.has_popup then return end
  if key == "escape" and (self.panels.viewport:cancel() or self.carried) then
    self.carried = nil
    return
  end
  local isCommandKey = key:find("^f%d") or (frame.ctrl and not (frame.is_typing and key:find("^[acvxyz]$")))
  if self.panels.viewport:hasKeys() or (not isCommandKey and (frame.is_typing or self.game:hasKeys())) then
    return
  end
  local command = registry.byKey[(frame.ctrl and "ctrl+" or "") .. (frame.shift and "shift+" or "") .. key]
  if command and not frame.alt then editor:run(command.name) end
end

---Plays the preview on, and has the viewport draw afresh whenever that has changed the stage.
---@private
function App:followPreview()
  local preview = self.editor.preview
  if preview and preview.isPlaying then preview:advance(math.min(self.seconds, LONGEST_STEP)) end
  local moment = preview and ("%s %s %s"):format(preview.uid, preview.time, preview.clip)
  if moment ~= self.moment then self.panels.viewport.shown = nil end
  self.moment = moment
end

---@private
function App:drawPanels()
  local editor = self.editor
  self:followPreview()
  self.panels.menus:draw()
  local boxes = self.tiling:arrange(editor.play ~= nil)
  for _, name in ipairs(PANELS) do
    if boxes[name] then
      ui.panel(name, boxes[name], function() self.panels[name]:draw(boxes[name]) end, name == "viewport")
    end
  end
  self.panels.dialogs:draw()
  if self.carried and not editor.view.hand.preview then ui.tooltip(self.carried.text) end
  if not ui.frame.down[0] then self.carried = nil end
  if self.editing and not ui.frame.is_any_active then
    self.editing = nil
    editor:run("edit.endGesture")
  end
  self.isBusy = self.isBusy or editor.preview ~= nil and editor.preview.isPlaying
  -- Last, so that Ctrl+S saves what has just been typed.
  self:takeKey()
end

---@private
function App:restyle()
  local editor = self.editor
  local title = ("%s%s - Tumble"):format(editor.files.scene.path, editor:isEdited() and " *" or "")
  local background = (editor.stage.world.game.window or {}).background
  if title == self.title and background == self.background then return end
  self.player:restyle(title, background)
  self.title, self.background, self.panels.viewport.shown = title, background, nil
end

---Draws a frame and takes its input. A fault in the editor itself is reported, and costs no work.
function App:draw()
  local editor, began = self.editor, realTime()
  self.seconds, self.times.frame, self.isBusy = began - self.times.frame, began, false
  self:restyle()
  ui.places = ui.places and {}
  ui.shim.tb_ui_begin_frame(ui.frame)
  local ok, fault = xpcall(self.drawPanels, debug.traceback, self)
  if not ok and fault ~= self.lastFault then
    io.stderr:write(fault, "\n")
    editor:say(
      "The editor has a fault. Your work is safe; save it. " .. tostring(fault):match("[^\n]*"),
      true
    )
  end
  self.lastFault = fault
  self.panels.viewport:place()
  ui.shim.tb_ui_end_frame()
  self.frameSeconds = realTime() - began
  self.player:swap()
end

---Whether anything has changed that was no answer to input, such as a file.
---@return boolean
---@private
function App:hasNews()
  local editor, hasNews = self.editor, false
  local state =
    { editor.log[#editor.log] or false, editor.stage.world, editor.question or false, #editor.assets.list }
  for i, part in ipairs(state) do
    hasNews = hasNews or part ~= self.seen[i]
  end
  self.seen = state
  return hasNews
end

---Takes events, follows the disk, and draws a frame if there is any call for one.
---@return boolean didDraw
function App:update()
  local editor, times, now = self.editor, self.times, realTime()
  self.game:takeEvents()
  if now - times.poll >= POLL_SECONDS then
    local scans = now - times.scan >= SCAN_SECONDS
    times.poll, times.scan = now, scans and now or times.scan
    local ok, fault = pcall(editor.poll, editor, scans)
    if not ok then editor:say(tostring(fault), true) end
  end
  if self:hasNews() or self.isBusy or ui.shim.tb_ui_has_events() then self.framesOwed = SETTLING_FRAMES end
  if self.framesOwed == 0 then return false end
  self.framesOwed = self.framesOwed - 1
  self:draw()
  return true
end

function App:run()
  while not self.editor.hasQuit do
    if not self:update() then ui.shim.tb_ui_wait(POLL_SECONDS) end
  end
  self:close()
end

return App
