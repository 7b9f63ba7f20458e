-- Shares the window out among the panels, along seams that can be dragged.
local ui = require "tumble.ffi.ui"

---@class editor.Tiling
---@field private sizes table<string, number>
local Tiling = {}
Tiling.__index = Tiling

local MENU_HEIGHT, TOOLBAR_HEIGHT, TIMELINE_HEIGHT, STATUS_HEIGHT = 21, 33, 62, 27
local SEAM, SMALLEST = 4, 60

---@return editor.Tiling
function Tiling.new()
  return setmetatable({ sizes = { left = 240, right = 330, drawer = 170, assets = 400 } }, Tiling)
end

---@param x number
---@param y number
---@param right number
---@param bottom number
---@return editor.Box
local function box(x, y, right, bottom)
  return { x = x, y = y, width = math.max(1, right - x), height = math.max(1, bottom - y) }
end

---@param name string
---@param place editor.Box
---@param dragged number the size that the pointer would give
---@private
function Tiling:seam(name, place, dragged)
  ui.panel(name .. " seam", place, function()
    local item = ui.surface(name .. " seam", place.width, place.height)
    if item.is_active then self.sizes[name] = math.max(SMALLEST, dragged - SEAM / 2) end
    local color = (item.is_active or item.is_hovered) and ui.ACCENT or 0x0f1117ff
    ui.drawBox(item.left, item.top, item.right, item.bottom, color, 0)
  end, true)
end

---@param hasTimeline boolean
---@return table<string, editor.Box>
function Tiling:arrange(hasTimeline)
  local frame, sizes = ui.frame, self.sizes
  local top, foot = MENU_HEIGHT + TOOLBAR_HEIGHT, frame.height - STATUS_HEIGHT
  ---@param name string
  ---@param most number
  local function size(name, most) return math.floor(math.min(sizes[name], most)) end
  local left, right = size("left", frame.width * 0.35), frame.width - size("right", frame.width * 0.4)
  local drawer, assets = foot - size("drawer", frame.height * 0.6), foot - size("assets", frame.height * 0.7)
  local viewBottom = drawer - SEAM - (hasTimeline and TIMELINE_HEIGHT or 0)
  self:seam("left", box(left, top, left + SEAM, foot), frame.x)
  self:seam("right", box(right - SEAM, top, right, foot), frame.width - frame.x)
  self:seam("drawer", box(left + SEAM, drawer - SEAM, right - SEAM, drawer), foot - frame.y)
  self:seam("assets", box(0, assets - SEAM, left, assets), foot - frame.y)
  return {
    toolbar = box(0, MENU_HEIGHT, frame.width, top),
    hierarchy = box(0, top, left, assets - SEAM),
    assets = box(0, assets, left, foot),
    viewport = box(left + SEAM, top, right - SEAM, viewBottom),
    timeline = hasTimeline and box(left + SEAM, viewBottom, right - SEAM, drawer - SEAM) or nil,
    drawer = box(left + SEAM, drawer, right - SEAM, foot),
    inspector = box(right, top, frame.width, foot),
    status = box(0, foot, frame.width, frame.height),
  }
end

return Tiling
