-- The viewport's camera, its tools and what it shows.
local View = require "editor.view.view"
local gridMemory = require "editor.view.grid_memory"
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
    isOn = function(editor) return editor.view.dimensions == dimensions and not editor.view.side end,
    run = function(editor)
      editor.view.hand:hide()
      editor.view.dimensions, editor.view.side = dimensions, nil
    end,
  }
end

for name, switch in pairs {
  grid = { "showsGrid", "Grid", "g" },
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

commands["view.snap"] = {
  title = "Snap",
  keys = { "s" },
  isOn = function(editor) return editor.view.snaps end,
  run = function(editor)
    editor.view.snaps = not editor.view.snaps
    gridMemory.keep(editor)
  end,
}

commands["view.snapStep"] = {
  run = function(editor, given)
    editor.view.steps[editor.view.dimensions] = math.max(given.step, 0)
    gridMemory.keep(editor)
  end,
}

commands["view.level"] = { run = function(editor, given) editor.view.level = given.level end }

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
    view.yaw, view.pitch, view.side = math.atan2(lens.back.x, lens.back.z), -math.asin(lens.back.y), nil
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
    view.side = nil
  end,
}

-- Turns about the eye.
commands["view.look"] = {
  run = function(editor, given)
    local standpoint = takeCamera(editor)
    editor.view.side = nil
    local eye = editor.view:lens().eye
    commands["view.orbit"].run(editor, given)
    standpoint.center = standpoint.center + eye - editor.view:lens().eye
  end,
}

-- `right` and `ahead` are the view's own, and `up` is the world's.
commands["view.fly"] = {
  run = function(editor, given)
    local standpoint, lens = takeCamera(editor), editor.view:lens()
    standpoint.center = standpoint.center
      + lens.right * (given.right or 0)
      + vector.along "y" * (given.up or 0)
      - lens.back * (given.ahead or 0)
  end,
}

-- A second time, each looks from the other way.
for name, side in pairs {
  top = { "Top", "4", "top" },
  front = { "Front", "5", "front" },
  side = { "Side", "6", "right" },
} do
  local first, second = side[3], View.SIDES[side[3]].opposite
  commands["view." .. name] = {
    title = side[1],
    keys = { side[2] },
    isOn = function(editor) return editor.view.side == first or editor.view.side == second end,
    run = function(editor)
      local view = editor.view
      takeCamera(editor)
      view.hand:hide()
      view.dimensions, view.side = 3, view.side == first and second or first
    end,
  }
end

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
