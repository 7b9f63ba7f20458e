-- Where a tick's time goes, and how much the world holds.
local PHASES = require("tumble.ffi.world")._PHASES
local ui = require "tumble.ffi.ui"

---@class editor.TimePage
---@field app editor.App
---@field private means table<string, number> seconds, smoothed so that they can be read
local Time = {}
Time.__index = Time

local SMOOTHING, COLUMN = 0.05, 300
local LINES = { "scripts and the rest", unpack(PHASES) }

---@param app editor.App
---@return editor.TimePage
function Time.new(app) return setmetatable({ app = app, means = {} }, Time) end

function Time:draw()
  local editor, total = self.app.editor, 0
  local stats = editor:world():stats()
  local counts =
    "%d entities, %d bodies (%d awake), %d colliders, %d joints, %d contacts. The editor's frame: %.1f ms."
  ui.text(
    counts:format(
      stats.entities,
      stats.bodies,
      stats.awakeBodies,
      stats.colliders,
      stats.joints,
      stats.contacts,
      1e3 * self.app.frameSeconds
    )
  )
  if not editor.play then return ui.text("Play the game to see a tick's time by phase.", ui.DIM) end
  stats.times[LINES[1]] = math.max(0, editor.play.tickSeconds - stats.times.total)
  for _, name in ipairs(LINES) do
    local now = stats.times[name]
    self.means[name] = editor.play.isRunning
        and self.means[name]
        and self.means[name] + SMOOTHING * (now - self.means[name])
      or now
    total = total + self.means[name]
  end
  for i, name in ipairs(LINES) do
    if i % 2 == 0 then ui.sameLine(COLUMN + 20) end
    local room = ui.room()
    ui.drawBox(
      room.x,
      room.y,
      room.x + COLUMN * self.means[name] / math.max(total, 1e-9),
      room.y + 16,
      0x3f6fb5ff,
      0
    )
    ui.text(("%s  %.0f µs"):format(name, 1e6 * self.means[name]))
  end
end

return Time
