-- The editor's whole window, offscreen, worked by made-up mouse and key events.
local App = require "editor.app"
local ui = require "tumble.ffi.ui"

local Desk = {}
Desk.__index = Desk

local shim = ui.shim

function Desk.new(bench, finally)
  local self = setmetatable({ bench = bench, app = assert(App.open(bench.editor, true)) }, Desk)
  finally(function() self.app:close() end)
  ui.places = {}
  return self:settle()
end

function Desk:settle()
  local quiet = 0
  while quiet < 2 do
    quiet = shim.tb_ui_has_events() and 0 or quiet + 1
    self.app:draw()
    assert(not self.app.lastFault, self.app.lastFault)
  end
  return self
end

function Desk:has(label) return ui.places[label] ~= nil end

-- A widget by its label, at a part of its width and height; or a point of the viewport.
function Desk:point(target, across, down)
  if type(target) == "table" then
    local origin = self.app.panels.viewport.origin
    shim.tb_ui_feed_pointer(origin.x + target.x + 0.5, origin.y + target.y + 0.5)
    return self
  end
  local place = ui.places[target] or error("nothing on show is labelled " .. target, 3)
  shim.tb_ui_feed_pointer(
    place[1] + (place[3] - place[1]) * (across or 0.5),
    place[2] + (place[4] - place[2]) * (down or 0.5)
  )
  return self
end

function Desk:button(isDown, button, clicks)
  shim.tb_ui_feed_button(button or 0, isDown, clicks or 1)
  return self
end

function Desk:wheel(notches)
  shim.tb_ui_feed_wheel(notches)
  return self:settle()
end

function Desk:click(target, button, clicks)
  return self:point(target):button(true, button, clicks):button(false, button):settle()
end

function Desk:drag(from, to, across, down)
  return self:point(from):button(true):point(to, across, down):settle():button(false):settle()
end

-- Such as "left ctrl+z".
function Desk:keys(chord)
  for _, isDown in ipairs { true, false } do
    for key in chord:gmatch("[^+]+") do
      shim.tb_ui_feed_key(key, isDown)
    end
  end
  return self:settle()
end

function Desk:type(text)
  shim.tb_ui_feed_text(text)
  return self:settle()
end

function Desk:fill(target, text) return self:click(target):type(text):keys("return") end

return Desk
