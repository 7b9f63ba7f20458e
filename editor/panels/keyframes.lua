-- The selected entity's Animator: a lane for each track, with its curve and its keys.
local Ruler = require "editor.panels.ruler"
local actions = require "editor.window.actions"
local angles = require "editor.model.angles"
local animation = require "tumble.ffi.animation"
local ffi = require "ffi"
local pick = require "editor.panels.fields.pick"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local tracks = require "editor.model.tracks"
local ui = require "tumble.ffi.ui"
local widgets = require "editor.panels.fields.widgets"

---@class editor.KeyframesPage
---@field app editor.App
---@field private chosen? { uid: editor.Key, field: string, time: number } a key
---@field private grip? { x: number, hasMoved?: boolean } where a drag of that began
---@field private hasFocus? boolean the last click was here, so Delete is for a key
---@field private length number of the ruler, which stays through a drag
---@field private zoom number
---@field private laneWidth? number less the scroll bar
local Keyframes = {}
Keyframes.__index = Keyframes

local NAMES_WIDTH, LANE_HEIGHT, KEY_SIZE, CURVE_PITCH, SLOP = 170, 21, 6, 3, 3
local BAR_WIDTH = 805
local CURVE, LANE = 0x7fb4ffa0, 0x171a2280

---@param app editor.App
---@return editor.KeyframesPage
function Keyframes.new(app) return setmetatable({ app = app, length = 2, zoom = 1 }, Keyframes) end

---@param entity tumble.Entity
---@param list editor.Track[]
---@return string[] fields that have an effect, and no track yet
local function untracked(entity, list)
  local names = {}
  for _, trait in ipairs(schema.traitNames) do
    for _, field in ipairs(entity[trait] and schema.traits[trait].fieldNames or {}) do
      local name = trait .. "." .. field
      local isOffered = tracks.target(name) and schema.applies(trait, field, entity[trait])
      names[#names + 1] = isOffered and not tracks.find(list, name) and name or nil
    end
  end
  return names
end

---@param field string
---@param time number
---@private
function Keyframes:choose(field, time)
  local editor = self.app.editor
  self.chosen = {
    uid = editor:primary() --[[@as editor.Key]],
    field = field,
    time = time,
  }
  editor:run("preview.seek", { time = time })
end

---Moves the chosen key, unless another is there.
---@param track editor.Track
---@param time number
---@private
function Keyframes:moveKey(track, time)
  if tracks.keyAt(track, time) then return end
  local given = { field = track.field, time = self.chosen.time, to = time }
  if self.app:edit("key time", "key.set", given) then self:choose(track.field, time) end
end

---@param field string
---@param time? number
---@private
function Keyframes:addKey(field, time)
  local editor = self.app.editor
  if not editor:run("key.add", { field = field, time = time }) then return end
  self:choose(field, time or editor.preview and editor.preview.time or 0)
end

---The chosen key's time, value and ease.
---@param entity tumble.Entity
---@param track editor.Track
---@param key editor.Keyframe
---@private
function Keyframes:drawKey(entity, track, key)
  local app, facts, trait = self.app, tracks.target(track.field)
  local field = angles.field(facts --[[@as tumble.FieldFacts]], entity[trait])
  ui.label("key at", ui.WARM)
  ui.sameLine()
  local time = ui.number("time", key.time, { speed = 0.01, min = 0, max = 1e6, unit = "s", width = 64 })
  ui.sameLine()
  local value = widgets.number(app, field, angles.shown(field, key.value), 80)
  ui.help(track.field)
  ui.sameLine()
  local usual = ("(%s)"):format(track.ease or "linear")
  local ease = pick("ease", key.ease or "", function() return tracks.EASES end, { none = usual, width = 96 })
  ui.help("The way to this key from the one before. In brackets is its track's.")
  ui.sameLine()
  local given =
    { field = track.field, time = key.time, ease = ease, value = value and angles.stored(field, value) }
  local isKeyed = self.hasFocus and not ui.frame.is_typing and ffi.string(ui.frame.key) == "delete"
  if ui.button("Delete key") or isKeyed then
    app.editor:run("key.delete", given)
  elseif time then
    self:moveKey(track, tonumber(("%.3f"):format(time)) --[[@as number]])
  elseif value or ease then
    app:edit("key " .. (ease or "value"), "key.set", given)
  end
end

---@param entity tumble.Entity
---@param list editor.Track[]
---@private
function Keyframes:drawBar(entity, list)
  local editor, chosen, width = self.app.editor, self.chosen, ui.room().width
  local look = { none = "+ Track", width = NAMES_WIDTH - 6, isMenu = true }
  local added = pick("Add track", "", function() return untracked(entity, list) end, look)
  if added then return self:addKey(added) end
  ui.sameLine()
  if not list[1] then return ui.label("Choose a field to animate.", ui.DIM) end
  Ruler.drawControls(editor)
  ui.sameLine()
  actions.button(editor, "key.add", "+ Keys")
  local track = chosen and chosen.uid == editor:primary() and list[tracks.find(list, chosen.field)]
  local key = chosen and track and track.keys[tracks.keyAt(track, chosen.time)]
  -- A line of its own is kept free, so that choosing a key does not move the lanes.
  if width >= BAR_WIDTH then ui.sameLine() end
  if not (track and key and entity.alive) then return ui.label("Click a key to change it.", ui.DIM) end
  ui.scope("key", function() self:drawKey(entity, track, key) end)
end

---@param entity tumble.Entity
---@param index integer
---@param ruler editor.Ruler
---@param top number
local function drawCurve(entity, index, ruler, top)
  local values, low, high, count =
    {}, math.huge, -math.huge, math.ceil((ruler.right - ruler.left) / CURVE_PITCH)
  for step = 0, count do
    values[step] = animation.sample(entity, index, ruler.length * step / count)
    low, high = math.min(low, values[step]), math.max(high, values[step])
  end
  ---@param step integer
  local function pointAt(step)
    local share = high > low and (values[step] - low) / (high - low) or 0.5
    return ruler:xOf(ruler.length * step / count), top + 2 + (LANE_HEIGHT - 4) * (1 - share)
  end
  for step = 1, count do
    local x, y = pointAt(step - 1)
    local toX, toY = pointAt(step)
    ui.drawLine(x, y, toX, toY, CURVE, 1)
  end
end

---@param track editor.Track
---@param ruler editor.Ruler
---@return editor.Keyframe? key the nearest to the pointer, if it is within reach
local function keyUnderPointer(track, ruler)
  local nearest, reach = nil, KEY_SIZE + 2
  for _, key in ipairs(track.keys) do
    local distance = math.abs(ruler:xOf(key.time) - ui.frame.x)
    if distance < reach then
      nearest, reach = key, distance
    end
  end
  return nearest
end

---@param track editor.Track
---@param ruler editor.Ruler
---@param item any TbUiItem of its lane
---@private
function Keyframes:takeInput(track, ruler, item)
  local frame, grip = ui.frame, self.grip
  if item.is_hovered and frame.pressed[0] then
    local key, time = keyUnderPointer(track, ruler), ruler:timeAt(frame.x)
    self.grip, self.chosen = key and { x = frame.x }, nil
    if key then return self:choose(track.field, key.time) end
    if frame.is_double_click then return self:addKey(track.field, time) end
  end
  if not (item.is_active and frame.down[0]) then return end
  if not self.chosen then return self.app.editor:run("preview.seek", { time = ruler:timeAt(frame.x) }) end
  if grip and (grip.hasMoved or math.abs(frame.x - grip.x) > SLOP) then
    grip.hasMoved = true
    self:moveKey(track, ruler:timeAt(frame.x))
  end
end

---@param track editor.Track
---@private
function Keyframes:drawTrackMenu(track)
  local editor = self.app.editor
  if ui.menuItem("Add a key at the playhead") then self:addKey(track.field) end
  ui.menu("Ease", function()
    for _, ease in ipairs(tracks.EASES) do
      if ui.menuItem(ease, nil, ease == (track.ease or "linear")) then
        editor:run("track.ease", { field = track.field, ease = ease })
      end
    end
  end)
  if ui.menuItem("Remove track") then editor:run("track.remove", { field = track.field }) end
end

---@param entity tumble.Entity
---@param index integer
---@param track editor.Track
---@param ruler editor.Ruler
---@private
function Keyframes:drawLane(entity, index, track, ruler)
  local editor, left, top = self.app.editor, ui.room().x, ui.room().y
  ui.moveTo(left + NAMES_WIDTH, top)
  local item = ui.surface("lane", ui.room().width, LANE_HEIGHT)
  local middle, chosen = top + LANE_HEIGHT / 2, self.chosen
  ui.drawBox(item.left, top, item.right, item.bottom, LANE, 0)
  drawCurve(entity, index, ruler, top)
  for _, key in ipairs(track.keys) do
    local x, isChosen =
      ruler:xOf(key.time), chosen and chosen.field == track.field and chosen.time == key.time
    for _, tip in ipairs(x <= item.right and { -KEY_SIZE, KEY_SIZE } or {}) do
      ui.drawTriangle(
        x - KEY_SIZE,
        middle,
        x + KEY_SIZE,
        middle,
        x,
        middle + tip,
        isChosen and ui.WARM or ui.TEXT
      )
    end
  end
  if editor.preview and not editor.preview.clip then
    local x = ruler:xOf(editor.preview.time)
    ui.drawLine(x, top - 4, x, item.bottom, ui.PLAYHEAD, 1)
  end
  self:takeInput(track, ruler, item)
  ui.moveTo(left, top)
  ui.label(ui.shortened(track.field, NAMES_WIDTH - 6))
  ui.help(track.field .. "\nRight-click for its ease, or to remove it. Double-click its lane to add a key.")
  ui.contextMenu("track", function() self:drawTrackMenu(track) end)
end

---@param entity tumble.Entity
---@private
function Keyframes:drawLanes(entity)
  local editor, list, left = self.app.editor, tracks.read(entity), ui.room().x
  local time = editor.preview and not editor.preview.clip and editor.preview.time or nil
  if not ui.frame.down[0] then
    self.length = math.max(2, math.ceil(entity.Animator.duration * 1.2), math.ceil(time or 0)) * self.zoom
  end
  local ruler = Ruler.new(left + NAMES_WIDTH, left + (self.laneWidth or ui.room().width), self.length)
  local sought = ruler:draw(time)
  if ui.item().is_hovered then
    self.zoom = math.max(1 / 64, math.min(self.zoom * 2 ^ (-ui.frame.wheel / 2), 64))
  end
  if sought and sought ~= time then editor:run("preview.seek", { time = poses.tidy(sought) }) end
  ui.scroller("lanes", 0, function()
    local shown = editor.history.current
    self.laneWidth = ui.room().width
    for index = 1, #list do
      if shown ~= editor.history.current then
        entity, shown = assert(select(2, editor:primary())), editor.history.current
        list = tracks.read(entity)
      end
      local track = list[index]
      if track then ui.scope(track.field, function() self:drawLane(entity, index, track, ruler) end) end
    end
  end)
end

function Keyframes:draw()
  local editor, frame, room = self.app.editor, ui.frame, ui.room()
  if frame.pressed[0] and not frame.has_popup then
    self.hasFocus = frame.x >= room.x and frame.x <= room.x + room.width and frame.y >= room.y
  end
  local obstacle = actions.obstacle(editor, "key.add")
  if obstacle then return ui.text(obstacle, ui.DIM) end
  -- An edit may make the entity afresh.
  ---@return tumble.Entity
  local function entity() return assert(select(2, editor:primary())) end
  self:drawBar(entity(), tracks.read(entity()))
  if tracks.read(entity())[1] then self:drawLanes(entity()) end
  -- It must not go on to delete the entity.
  local key = ffi.string(frame.key)
  if self.hasFocus and (key == "delete" or key == "backspace") then frame.key[0] = 0 end
end

return Keyframes
