-- What Tumble and LÖVE both draw in the sprite benchmarks: 16-pixel cells of one sheet, each on its own circle.
local scene =
  { WIDTH = 960, HEIGHT = 540, CELL = 16, COLUMNS = 8, SPRITES = 10000, WARM_UP = 20, FRAMES = 120 }

---@param i integer
---@return number x of its cell on the sheet
---@return number y
function scene.cell(i)
  return i % scene.COLUMNS * scene.CELL, math.floor(i / scene.COLUMNS) % scene.COLUMNS * scene.CELL
end

---@param i integer
---@param frame integer
---@return number x
---@return number y
function scene.place(i, frame)
  local angle = i + frame * 0.05
  return 30 + i * 0.618034 % 1 * 900 + 20 * math.cos(angle),
    30 + i / scene.SPRITES * 480 + 20 * math.sin(angle)
end

local ffi = require "ffi"
ffi.cdef "void glFinish(void);"

---The processor's time so far. A driver may queue dozens of frames, so it first has those drawn.
---@return number seconds
local function clock()
  ffi.load("libGL.so.1").glFinish()
  return os.clock()
end

---The mean CPU time of a frame, over all of the renderer's threads.
---@param drawFrame fun(frame: integer)
---@return number milliseconds
function scene.time(drawFrame)
  local start
  for frame = 1, scene.WARM_UP + scene.FRAMES do
    if frame == scene.WARM_UP + 1 then start = clock() end
    drawFrame(frame)
  end
  return (clock() - start) * 1000 / scene.FRAMES
end

return scene
