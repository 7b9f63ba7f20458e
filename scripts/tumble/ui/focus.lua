-- Which element is under the pointer, and where the focus goes next.
local Layout = require "tumble.ui.layout"
local fields = require "tumble.ui.fields"

local focus = {}

---A list with no controls takes the focus itself, so that keys can scroll it.
---@param box tumble.Box
---@return boolean
function focus.accepts(box)
  return fields.KINDS[box.element._type].isControl or box.overflow > 0 and not box.hasControls
end

---@param box tumble.Box
---@param list tumble.Box[]
---@param most number
---@return tumble.Box[] list with those added that can take the focus, in the order that they were written
local function gather(box, list, most)
  if box.element._fields.enabled == false then return list end
  if focus.accepts(box) then
    list[#list + 1] = box
    return list
  end
  for _, child in ipairs(box.children) do
    if #list < most then gather(child, list, most) end
  end
  return list
end

---@param box tumble.Box
---@return tumble.Box?
function focus.first(box) return gather(box, {}, 1)[1] end

---@param root tumble.Box
---@param from tumble.Box
---@param step 1|-1
---@return tumble.Box
function focus.following(root, from, step)
  local all = gather(root, {}, math.huge)
  for i, box in ipairs(all) do
    if box == from then return all[(i - 1 + step) % #all + 1] end
  end
  return from
end

---@param box tumble.Box
---@param dx integer this and `dy` are a direction
---@param dy integer
---@return number near its edges along that
---@return number far
---@return number low and across it
---@return number high
local function edgesOf(box, dx, dy)
  local start, length, low, breadth = box.y, box.height, box.x, box.width
  if dx ~= 0 then
    start, length, low, breadth = box.x, box.width, Layout.topOf(box), box.height
  end
  local near = dx + dy > 0 and start or -start - length
  return near, near + length, low, low + breadth
end

---The child that a move from `from` meets first, beyond a place.
---@param holder tumble.Box
---@param from tumble.Box
---@param dx integer
---@param dy integer
---@param beyond number
---@return tumble.Box?
local function nearestChild(holder, from, dx, dy, beyond)
  local _, _, fromLow, fromHigh = edgesOf(from, dx, dy)
  local best, least = nil, math.huge
  for _, child in ipairs(holder.children) do
    local near, far, low, high = edgesOf(child, dx, dy)
    local apart = math.max(0, low - fromHigh, fromLow - high)
    -- Of those that are level, the best lined up. Within a stack, what is next always wins.
    local cost = near
      + 2 * apart * (holder.element._type == "box" and 1 or 1e-3)
      + math.abs(low - fromLow) * 1e-3
    if fields.KINDS[holder.element._type].flow == (dx == 0 and "across" or "down") then
      cost = apart + math.abs(low - fromLow) * 1e-3
    end
    if (near + far) / 2 > beyond and cost < least and focus.first(child) then
      best, least = child, cost
    end
  end
  return best
end

---@param box tumble.Box?
---@param from tumble.Box
---@param dx integer
---@param dy integer
---@return tumble.Box?
local function enter(box, from, dx, dy)
  if not box or focus.accepts(box) then return box end
  return enter(nearestChild(box, from, dx, dy, -math.huge), from, dx, dy)
end

---It looks among the nearest relatives first. Up and down go round at the ends.
---@param from tumble.Box
---@param dx integer
---@param dy integer
---@return tumble.Box?
function focus.toward(from, dx, dy)
  local box, holder = from, from.parent
  while holder do
    local _, far = edgesOf(box, dx, dy)
    local sibling = nearestChild(holder, from, dx, dy, far)
    if sibling then return enter(sibling, from, dx, dy) end
    box, holder = holder, holder.parent
  end
  return dy ~= 0 and enter(box, from, dx, dy) or nil
end

---The innermost box at a point that is a control, a list or a surface. The pointer passes through the rest.
---@param box tumble.Box
---@param x number
---@param y number
---@return tumble.Box?
function focus.hit(box, x, y)
  local isInside = x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height
  local isList = box.element._type == "list"
  if fields.KINDS[box.element._type].isControl then return isInside and box or nil end
  local isInWindow = isInside and y >= box.y + box.top and y < box.y + box.height - box.bottom
  for i = (isInWindow or not isList) and #box.children or 0, 1, -1 do
    local found = focus.hit(box.children[i], x, y + Layout.scrollOf(box))
    if found then return found end
  end
  return isInside and (isList or box.look.background or box.look.skin) and box or nil
end

---Scrolls each list that it lies in, by no more than it must.
---@param box tumble.Box
function focus.reveal(box)
  local holder, top = box.parent, box.y
  while holder do
    if holder.overflow > 0 then
      local most = top - holder.y - holder.top
      local least = top + box.height - (holder.y + holder.height - holder.bottom)
      -- A heading above the first control must not stay out of reach.
      local scroll = box == focus.first(holder) and 0 or Layout.scrollOf(holder)
      holder.element._fields.scroll = math.min(most, math.max(scroll, least))
      top = top - Layout.scrollOf(holder)
    end
    holder = holder.parent
  end
end

return focus
