-- The editor's frames with 10,000 entities in sight, beside the player's frame of the same picture.
local App = require "editor.app"
local Editor = require "editor.editor"
local kit = require "tests.bench.runtime.kit"
local realTime = require "tumble.ffi.real_time"
local scratch = require "tests.spec.support.scratch"

local ffi = require "ffi"
ffi.cdef "void glFinish(void);"
local gl = ffi.load("libGL.so.1")

local folder = kit.gridGame(10000, ', "Renderable2D": {}')
local began = realTime()
local editor = Editor.open(folder, { recoveryFolder = scratch.folder() })
local app = assert(App.open(editor, true))
app:draw()
local opening = realTime() - began

-- In real time, since a software renderer has threads.
local function frame(work)
  local samples = {}
  for i = 1, 15 do
    began = realTime()
    work(i)
    gl.glFinish()
    samples[i] = 1e3 * (realTime() - began)
  end
  return kit.percentile(samples, 0.5)
end

local picture = frame(function() app.player:drawWorld(editor:world(), 1) end)
local function report(name, command, given)
  local ms = frame(function(i)
    if command then assert(editor:run(command, given and given(i))) end
    app:draw()
  end)
  kit.report("editor: " .. name, ms / picture, nil, "%.0f ms a frame, the picture alone %.0f ms", ms, picture)
end

print(("editor: opening takes %.0f ms"):format(1e3 * opening))
report("at rest")
report("panning", "view.pan", function() return { x = 1, y = 0 } end)
report("clicking", "select.at", function(i) return { x = 400 + i, y = 300 } end)
editor:run("select.set", { ids = { "e5000" } })
report("dragging one", "transform.move", function() return { x = 1 } end)
report("undoing", "edit.undo")
report("duplicating", "entity.duplicate")
report("saving", "file.save", function() editor:run("transform.move", { x = 1 }) end)
editor:run("select.all")
report("dragging all", "transform.move", function() return { x = 1 } end)
editor:run("select.none")
report("playing", "play.step")
app:close()
