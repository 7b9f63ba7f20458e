-- What the viewport draws over the world: a flat grid, markers, outlines, the selection, paths, handles and notices.
local Mouse = require "editor.view.mouse"
local authoring = require "tumble.ffi.authoring"
local grid = require "editor.view.grid"
local outlines = require "editor.view.outlines"
local picking = require "editor.view.picking"
local ui = require "tumble.ffi.ui"
local vector = require "editor.model.vector"

local overlay = {}

local MOST_MARKED, MOST_NAMED = 300, 40
local SELECTED, OLD_PATH, NEW_PATH, SHADE = 0xffd75ec0, 0xff7bd5ff, 0x6fe3d2ff, 0x000000a0
local MOST_PATH_POINTS = 4000

---@type editor.Lens
local lens
local left, top = 0, 0

---@param path number[] x and y of each point
---@param color integer
---@param width number
local function stroke(path, color, width)
  for i = 1, #path - 3, 2 do
    ui.drawLine(left + path[i], top + path[i + 1], left + path[i + 2], top + path[i + 3], color, width)
  end
end

---@param from editor.Vector
---@param to editor.Vector
---@param color integer
---@param width? number
local function line(from, to, color, width) stroke(lens:segment(from, to) or {}, color, width or 1) end

---@param color integer
---@param alpha integer
---@return integer
local function faded(color, alpha) return color - color % 256 + alpha end

---@param points editor.Vector[]
---@param color integer
---@param isSelected boolean
local function drawOutline(points, color, isSelected)
  -- A dark edge, since the sky is as pale as they are.
  for i = 2, #points do
    line(points[i - 1], points[i], 0x00000048, isSelected and 4 or 3)
  end
  for i = 2, #points do
    line(points[i - 1], points[i], color, isSelected and 2 or 1)
  end
end

---@param low any
---@param high any
---@param color integer
local function drawExtent(low, high, color)
  for number = 0, 2 ^ lens.dimensions - 1 do
    for axis = 0, lens.dimensions - 1 do
      if math.floor(number / 2 ^ axis) % 2 == 0 then
        line(picking.corner(low, high, number), picking.corner(low, high, number + 2 ^ axis), color)
      end
    end
  end
end

---On a dark plate, since the scene behind it may be any colour.
---@param x number
---@param y number
---@param color integer
---@param text string
local function drawLabel(x, y, color, text)
  ui.drawBox(x - 3, y, x + ui.textWidth(text) + 3, y + 15, SHADE, 0)
  ui.drawText(x, y, faded(color, 0xff), text)
end

---Entities with nothing to show get a ring and their name.
---@param editor editor.Editor
local function drawMarkers(editor)
  local count, names = 0, {}
  for _, entry in ipairs(editor.outline.entries) do
    local node = entry.node
    local mayBeBare = not (node.Renderable2D or node.Renderable3D or node.Collider2D or node.Collider3D)
    local entity = mayBeBare and count < MOST_MARKED and editor:entityOf(entry.uid)
    local x, y = nil, 0
    if entity and picking.isBare(entity) then
      count, x, y = count + 1, lens:project(vector.new(entity:worldPosition()))
    end
    if entity and x then
      local color = editor.stage.faults[entry.uid] and ui.ERROR
        or editor.isSelected[entry.uid] and SELECTED
        or 0xdfe3eca0
      ui.drawCircle(left + x, top + y, 5, SHADE, 3.5)
      ui.drawCircle(left + x, top + y, 5, color, 1.5)
      if count < MOST_NAMED and type(node.id) == "string" then
        -- Many sit at the origin, so their names are stacked.
        local spot = math.floor(x) .. " " .. math.floor(y)
        names[spot] = (names[spot] or 0) + 1
        drawLabel(left + x + 11, top + y - 2 - 15 * names[spot], color, node.id)
      end
    end
  end
end

---@param editor editor.Editor
local function drawSelection(editor)
  for i = math.max(1, #editor.selection - MOST_MARKED), #editor.selection do
    local entity = editor:entityOf(editor.selection[i])
    local extent = entity and authoring.extent(entity, lens.dimensions, true)
    if extent then drawExtent(extent.low, extent.high, SELECTED) end
  end
end

---@param path? editor.Path
---@param tick integer
---@param color integer
local function drawPath(path, tick, color)
  ---@param at integer
  local function pointAt(at)
    return path
      and at <= path.ticks
      and path.points[3 * at + 1]
      and vector.new(unpack(path.points, 3 * at + 1, 3 * at + 3))
  end
  local stride = path and math.ceil((path.ticks + 1) / MOST_PATH_POINTS) or 1
  for at = stride, path and path.ticks or 0, math.max(stride, 1) do
    local from, to = pointAt(at - stride), pointAt(at)
    if from and to then line(from, to, color, 2) end
  end
  local x, y = nil, 0
  if pointAt(tick) then
    x, y = lens:project(pointAt(tick) --[[@as editor.Vector]])
  end
  if x then ui.drawCircle(left + x, top + y, 4, color, 0) end
end

---@param editor editor.Editor
---@param play editor.Play
local function drawPaths(editor, play)
  local key = editor:primary()
  local old = key and play.previous and play.previous.paths[key]
  drawPath(old or nil, play.run.tick, OLD_PATH)
  drawPath(key and play.take.paths[key], play.run.tick, NEW_PATH)
  if not old then return end
  ui.drawBox(left + 4, top + lens.height - 26, left + 250, top + lens.height - 4, SHADE, 0)
  ui.drawText(left + 10, top + lens.height - 23, OLD_PATH, "before the change")
  ui.drawText(left + 140, top + lens.height - 23, NEW_PATH, "after it")
end

---@param handle editor.Handle
---@param isLit boolean
local function drawHandle(handle, isLit)
  local path, look, color = handle.path, handle.look, isLit and 0xffffffff or handle.color
  local x, y = left + (path[#path - 1] or 0), top + (path[#path] or 0)
  stroke(path, color, (look == "tie" or look == "edge" or look == "plane") and not isLit and 1.2 or 2.5)
  if look == "plane" then
    for _, corner in ipairs { 3, 7 } do
      local x0, y0, x1, y1 = left + path[corner], top + path[corner + 1], left + path[5], top + path[6]
      ui.drawTriangle(x, y, x0, y0, x1, y1, faded(color, 0x70))
    end
  elseif look == "arrow" then
    local tip = vector.unit(vector.new(path[3] - path[1], path[4] - path[2])) * 6
    ui.drawTriangle(x + 2 * tip.x, y + 2 * tip.y, x - tip.y, y + tip.x, x + tip.y, y - tip.x, color)
  elseif look == "dot" then
    ui.drawCircle(x, y, 6.5, SHADE, 0)
    ui.drawCircle(x, y, 5, color, 0)
  elseif look == "square" or look == "knob" then
    ui.drawBox(x - 6, y - 6, x + 6, y + 6, SHADE, 0)
    ui.drawBox(x - 4.5, y - 4.5, x + 4.5, y + 4.5, color, 0)
  end
end

---@param editor editor.Editor
---@param box editor.Box
local function drawNotice(editor, box)
  local play = editor.play
  local fault = play
      and (not play.goal and play.fault and "The game is paused until a save mends this:\n" .. play.fault or play.reloadFaults[1] and "The old version runs on until a save mends this:\n" .. table.concat(
        play.reloadFaults,
        "\n"
      ))
    or editor.diskFault
  if fault then
    fault = fault:sub(1, 1500):gsub("\t", "    ")
    local _, breaks = fault:gsub("\n", "")
    local lines = breaks + 1 + math.floor(ui.textWidth(fault) / box.width)
    ui.drawBox(box.x, box.y, box.x + box.width, box.y + 20 + 15 * lines, 0x5a1822f0, 0)
    ui.moveTo(box.x + 10, box.y + 10)
    ui.text(fault)
  elseif not editor.outline.entries[1] and not editor.view.hand.preview then
    local advice = "Right-click here to create something, or drag a file in from the list."
    drawLabel(box.x + (box.width - ui.textWidth(advice)) / 2, box.y + box.height / 2, ui.TEXT, advice)
  end
end

---@param viewport editor.Viewport
---@param box editor.Box
---@param pointer editor.Pointer
function overlay.draw(viewport, box, pointer)
  local editor, mouse = viewport.app.editor, viewport.mouse
  local view, play = editor.view, editor.play
  lens, left, top = view:lens(), viewport.origin.x, viewport.origin.y
  for _, each in ipairs(view.showsGrid and lens.across and not view.gameLens and grid.flat(view) or {}) do
    line(each.from, each.to, each.fromColor)
  end
  if not play then
    outlines.each(editor, MOST_MARKED, drawOutline)
    drawMarkers(editor)
  end
  if view.side and not view.gameLens then drawLabel(left + 11, top + 8, ui.TEXT, "From the " .. view.side) end
  local inHand = view.hand.preview and authoring.extent(view.hand.preview, lens.dimensions, true)
  if inHand then drawExtent(inHand.low, inHand.high, NEW_PATH) end
  if play and not play:isLive() then drawPaths(editor, play) end
  if not (play and play.goal) then
    drawSelection(editor)
    local handles = mouse:handles()
    local lit = mouse.held
      or not mouse:isDown()
        and viewport.app.game.isPointedAt
        and Mouse.handleAt(handles, pointer.x, pointer.y)
    for _, handle in ipairs(handles) do
      drawHandle(handle, lit and lit.name == handle.name or false)
    end
  end
  if mouse.box then
    local x0, y0, x1, y1 = unpack(mouse.box)
    ui.drawBox(left + x0, top + y0, left + x1, top + y1, faded(ui.ACCENT, 0x28), 0)
    ui.drawBox(left + x0, top + y0, left + x1, top + y1, ui.ACCENT, 1)
  end
  drawNotice(editor, box)
end

return overlay
