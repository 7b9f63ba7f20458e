-- The viewport's camera, its tools and what it shows.
local picking = require "editor.view.picking"
local vector = require "editor.model.vector"

---@type table<string, editor.Command>
local commands = {}

local NEXT_COLLIDERS = { off = "over", over = "only", only = "off" }

for tool, key in pairs { move = "w", rotate = "e", scale = "r", shape = "t" } do
  commands["tool." .. tool] = {
    title = tool:gsub("^.", string.upper),
    keys = { key },
    isOn = function(editor) return editor.view.tool == tool end,
    run = function(editor) editor.view.tool = tool end,
  }
end

for dimensions = 2, 3 do
  commands[("view.%dd"):format(dimensions)] = {
    title = dimensions .. "D",
    keys = { tostring(dimensions) },
    isOn = function(editor) return editor.view.dimensions == dimensions end,
    run = function(editor) editor.view.dimensions = dimensions end,
  }
end

for name, switch in pairs {
  grid = { "showsGrid", "Grid", "g" },
  snap = { "snaps", "Snap", "s" },
  gameCamera = { "usesGameCamera", "Game's camera in play", "f8" },
} do
  commands["view." .. name] = {
    title = switch[2],
    keys = { switch[3] },
    isOn = function(editor) return editor.view[switch[1]] end,
    run = function(editor) editor.view[switch[1]] = not editor.view[switch[1]] end,
  }
end

commands["view.palette"] = {
  title = "Find a command…",
  keys = { "ctrl+p" },
  run = function(editor) editor.view.showsPalette = true end,
}

commands["view.snapStep"] =
  { run = function(editor, given) editor.view.snapStep = math.max(given.step, 0) end }

commands["view.colliders"] = {
  title = "Colliders",
  keys = { "f1" },
  isOn = function(editor) return editor.view.colliders ~= "off" end,
  run = function(editor) editor.view.colliders = NEXT_COLLIDERS[editor.view.colliders] end,
}

---To move the view is to leave the game's camera, from where that was.
---@param editor editor.Editor
---@return editor.Standpoint
local function takeCamera(editor)
  local view = editor.view
  local lens, standpoint = view.gameLens, view.standpoints[view.dimensions]
  if lens and lens.dimensions == 2 then
    standpoint.center, standpoint.span = lens.eye, lens.height / lens.scale
  elseif lens then
    local distance = 8 * picking.meter(editor:world(), 3)
    standpoint.center, standpoint.span = lens.eye - lens.back * distance, lens.height * distance / lens.scale
    view.yaw, view.pitch = math.atan2(lens.back.x, lens.back.z), -math.asin(lens.back.y)
  end
  view.usesGameCamera, view.gameLens = view.usesGameCamera and not lens, nil
  return standpoint
end

commands["view.pan"] = {
  run = function(editor, given)
    local standpoint, lens = takeCamera(editor), editor.view:lens()
    standpoint.center = standpoint.center
      + (lens.up * given.y - lens.right * given.x) * (standpoint.span / lens.height)
  end,
}

-- What is under the pointer stays there.
commands["view.zoom"] = {
  run = function(editor, given)
    local standpoint, lens = takeCamera(editor), editor.view:lens()
    local fixed = given.x and lens:onPlane(given.x, given.y, standpoint.center) or standpoint.center
    local span = math.max(1e-3, math.min(standpoint.span / given.factor, 1e7))
    standpoint.center, standpoint.span = fixed + (standpoint.center - fixed) * (span / standpoint.span), span
  end,
}

commands["view.orbit"] = {
  run = function(editor, given)
    local view = editor.view
    takeCamera(editor)
    view.yaw, view.pitch = view.yaw + given.yaw, math.max(-1.55, math.min(view.pitch + given.pitch, 1.55))
  end,
}

commands["view.frame"] = {
  title = "Frame the selection",
  keys = { "f" },
  run = function(editor)
    local view, entities = editor.view, {}
    takeCamera(editor)
    for _, key in ipairs(editor.selection) do
      entities[#entities + 1] = editor:entityOf(key)
    end
    local low, high =
      picking.extent(entities[1] and entities or picking.everything(editor:world()), view.dimensions)
    if not low and entities[1] then
      low = vector.new(entities[1]:worldPosition())
      high = low
    end
    local margin = low and entities[1] and (high - low) * 0.5 or vector.new(0, 0, 0)
    if low then view:frame(view.dimensions, low - margin, high + margin) end
  end,
}

return commands
