-- What the left button does in the viewport. It turns presses, moves and releases into commands.
local gizmo = require "editor.view.gizmo"
local picking = require "editor.view.picking"
local shapeHandles = require "editor.view.shape_handles"

---@class editor.Press: editor.Pointer
---@field shift? boolean
---@field isDouble? boolean

---@class editor.Mouse
---@field box? number[] that is being dragged out
---@field held? editor.Handle
---@field private editor editor.Editor
---@field private from? editor.Press
---@field private beginDrag? fun(from: editor.Pointer): fun(to: editor.Pointer)
---@field private drag? fun(to: editor.Pointer)
---@field private click? fun() if it is let go without a drag
---@field private dugOut? editor.Key what clicks have reached behind something else, and a drag should take
local Mouse = {}
Mouse.__index = Mouse

local REACH, DRAG_THRESHOLD = 8, 3

---@param editor editor.Editor
---@return editor.Mouse
function Mouse.new(editor) return setmetatable({ editor = editor }, Mouse) end

---@return editor.Handle[]
function Mouse:handles()
  local editor = self.editor
  if editor.play and editor.play.isRunning or editor.view.hand.path then return {} end
  return editor.view.tool == "shape" and shapeHandles(editor) or gizmo.handles(editor)
end

---@param path number[]
---@param x number
---@param y number
---@return number
local function distanceTo(path, x, y)
  local least = math.huge
  for i = 1, #path, 2 do
    local ax, ay = x - path[i], y - path[i + 1]
    local dx, dy = (path[i + 2] or path[i]) - path[i], (path[i + 3] or path[i + 1]) - path[i + 1]
    local along = math.max(0, math.min((ax * dx + ay * dy) / math.max(dx * dx + dy * dy, 1e-9), 1))
    least = math.min(least, math.sqrt((ax - along * dx) ^ 2 + (ay - along * dy) ^ 2))
  end
  return least
end

---@param path number[] of a convex outline, whose last point is its first
---@param x number
---@param y number
---@return boolean
local function encloses(path, x, y)
  local turns = 0
  for i = 1, #path - 2, 2 do
    local turn = (path[i + 2] - path[i]) * (y - path[i + 1]) - (path[i + 3] - path[i + 1]) * (x - path[i])
    turns = turns + (turn < 0 and -1 or 1)
  end
  return math.abs(turns) == #path / 2 - 1
end

---A point wins over the lines that meet at it.
---@param handles editor.Handle[]
---@param x number
---@param y number
---@return editor.Handle?
function Mouse.handleAt(handles, x, y)
  local best, bestScore = nil, math.huge
  for _, handle in ipairs(handles) do
    local distance = handle.look ~= "tie" and distanceTo(handle.path, x, y) or math.huge
    if handle.look == "plane" then distance = encloses(handle.path, x, y) and REACH / 2 or math.huge end
    local score = distance + (handle.path[3] and REACH or 0)
    if distance <= REACH and score < bestScore then
      best, bestScore = handle, score
    end
  end
  return best
end

---@param at editor.Press
---@private
function Mouse:pressOnScene(at)
  local editor, mode = self.editor, at.shift and "toggle" or nil
  local under = picking.at(editor, at.x, at.y)
  local isOnSelected = editor.isSelected[under[1]]
  for _, key in ipairs(under) do
    isOnSelected = isOnSelected or (key == self.dugOut and key == editor:primary())
  end
  ---@param deeper? boolean
  local function pick(deeper)
    editor:run("select.at", { x = at.x, y = at.y, mode = mode, deeper = deeper })
    self.dugOut = deeper and editor:primary() or nil
  end
  if not under[1] or mode then
    self.click, self.beginDrag =
      pick, function()
        return function(to) self.box = { at.x, at.y, to.x, to.y } end
      end
    return
  end
  if isOnSelected then
    self.click = function() pick(not editor.selection[2]) end
  else
    pick()
  end
  self.beginDrag = function()
    if not (editor.play and editor.play.isRunning) then
      return gizmo.dragToMove(editor, at, nil, (picking.ground(editor, at.x, at.y)))
    end
    local isHeld = editor:run("play.grab", at)
    return function(to)
      if isHeld then editor:run("play.pull", to) end
    end
  end
end

---@param at editor.Press
function Mouse:press(at)
  local handle = Mouse.handleAt(self:handles(), at.x, at.y)
  self.from = at
  self.editor:run("edit.beginGesture")
  if not handle then
    self:pressOnScene(at)
  elseif at.alt and handle.altClick then
    handle.altClick()
  elseif at.isDouble and handle.doubleClick then
    handle.doubleClick(at)
  else
    self.held, self.beginDrag = handle, handle.drag
  end
end

---@param to editor.Pointer
function Mouse:move(to)
  local from = self.from
  if from and self.beginDrag and math.abs(to.x - from.x) + math.abs(to.y - from.y) > DRAG_THRESHOLD then
    self.drag, self.beginDrag, self.click = self.beginDrag(from), nil, nil
  end
  if self.drag then self.drag(to) end
end

---@return boolean
function Mouse:isDown() return self.from ~= nil end

---@param cancel? boolean to undo the drag
function Mouse:release(cancel)
  local editor = self.editor
  if not self.from then return end
  if self.click and not cancel then self.click() end
  if self.box and not cancel then
    editor:run("select.box", { box = self.box, mode = self.from.shift and "add" or nil })
  end
  if editor.play and editor.play.grip then editor:run("play.release") end
  editor:run("edit.endGesture", { cancel = cancel })
  self.from, self.beginDrag, self.drag, self.click, self.box, self.held = nil, nil, nil, nil, nil, nil
end

return Mouse
