-- Where the viewport looks from, and what it shows.
local Hand = require "editor.view.hand"
local Lens = require "editor.view.lens"
local picking = require "editor.view.picking"
local vector = require "editor.model.vector"

---@class editor.Standpoint
---@field center editor.Vector what it looks at
---@field span number the height of the view there, in units

---@class editor.View
---@field dimensions 2|3
---@field width number in points
---@field height number
---@field standpoints table<2|3, editor.Standpoint>
---@field yaw number
---@field pitch number
---@field side? string the one of `View.SIDES` that 3D is seen from, in place of those two
---@field hand editor.Hand
---@field dropsWith editor.Fit the collider of a mesh that is dropped
---@field tool "move"|"rotate"|"scale"|"shape"
---@field colliders tumble.DebugMode
---@field showsGrid boolean
---@field showsPalette? boolean
---@field snaps boolean
---@field steps table<2|3, number> of the grid, where one has been chosen. 0 follows the zoom
---@field level number the height of the grid in 3D
---@field meter number in 3D
---@field usesGameCamera boolean in play
---@field gameLens? editor.Lens while the game's camera is on show
local View = {}
View.__index = View

local SPREAD = math.tan(math.rad(25))
-- From a side it is a lens so long that what lies a view's height nearer is a 500th larger.
local SIDE_SPREAD = 0.001
local FINEST_GRID_POINTS = 12

View.SIDES = {
  top = { back = vector.new(0, 1, 0), up = vector.new(0, 0, -1), across = "y", opposite = "bottom" },
  bottom = { back = vector.new(0, -1, 0), up = vector.new(0, 0, 1), across = "y" },
  front = { back = vector.new(0, 0, 1), up = vector.new(0, 1, 0), across = "z", opposite = "back" },
  back = { back = vector.new(0, 0, -1), up = vector.new(0, 1, 0), across = "z" },
  right = { back = vector.new(1, 0, 0), up = vector.new(0, 1, 0), across = "x", opposite = "left" },
  left = { back = vector.new(-1, 0, 0), up = vector.new(0, 1, 0), across = "x" },
}

---@return editor.View
function View.new()
  local self =
    { dimensions = 2, width = 800, height = 600, yaw = 0.5, pitch = -0.5, tool = "move", colliders = "off" }
  self.showsGrid, self.snaps, self.steps, self.usesGameCamera = true, false, {}, true
  self.hand, self.dropsWith, self.meter = Hand.new(), "trimesh", 1
  return setmetatable(self, View)
end

---@return editor.Lens
function View:lens()
  if self.gameLens then return self.gameLens end
  local standpoint = self.standpoints[self.dimensions]
  local fields = { dimensions = self.dimensions, width = self.width, height = self.height }
  fields.eye, fields.scale, fields.near = standpoint.center, self.height / standpoint.span, 0
  local side = self.dimensions == 3 and View.SIDES[self.side]
  if side then
    local distance = standpoint.span / 2 / SIDE_SPREAD
    fields.right, fields.up, fields.back = vector.cross(side.up, side.back), side.up, side.back
    fields.eye, fields.across = standpoint.center + side.back * distance, side.across
    fields.scale, fields.near = self.height / 2 / SIDE_SPREAD, distance / 2
  elseif self.dimensions == 3 then
    local distance = standpoint.span / 2 / SPREAD
    local turn =
      vector.after(vector.turn(vector.along "y", self.yaw), vector.turn(vector.along "x", self.pitch))
    fields.right, fields.up = vector.rotate(turn, vector.along "x"), vector.rotate(turn, vector.along "y")
    fields.back = vector.rotate(turn, vector.along "z")
    fields.eye, fields.scale, fields.near =
      standpoint.center + fields.back * distance, self.height / 2 / SPREAD, distance / 100
  end
  return Lens.new(fields)
end

---The grid's step as it was chosen, where 0 follows the zoom. In 3D it starts as a metre, so that pieces which are
---placed from near and from far line up.
---@return number
function View:chosenStep() return self.steps[self.dimensions] or self.dimensions == 3 and self.meter or 0 end

---Between the finest lines that are drawn: the chosen step or a multiple, or else 1 or 5 times a power of ten.
---@return number
function View:gridStep()
  local chosen = self:chosenStep()
  local least = FINEST_GRID_POINTS
    * (self.dimensions - 1)
    * self.standpoints[self.dimensions].span
    / self.height
  if chosen > 0 then return chosen * 2 ^ math.max(0, math.ceil(math.log(least / 2 / chosen, 2))) end
  local step = 10 ^ math.ceil(math.log10(least))
  return step / 2 >= least and step / 2 or step
end

---@return number
function View:snapStep() return self:chosenStep() > 0 and self:chosenStep() or self:gridStep() end

---What a drag rounds to: the grid, or else a power of ten that is too small to see.
---@param at editor.Vector
---@param inverts? boolean as Ctrl does
---@return number step
---@return boolean isOfGrid
function View:rounding(at, inverts)
  if self.snaps ~= (inverts == true) then return self:snapStep(), true end
  return 10 ^ math.floor(math.log10(self:lens():pointSize(at) * 2)), false
end

---@param dimensions 2|3
---@param low editor.Vector
---@param high editor.Vector
function View:frame(dimensions, low, high)
  local size, standpoint = high - low, self.standpoints[dimensions]
  local side, span = View.SIDES[self.side], 1.1 * vector.length(size)
  if dimensions == 2 or side then
    local up = dimensions == 3 and side.across == "y" and size.z or size.y
    local along = dimensions == 3 and side.across == "x" and size.z or size.x
    span = 1.3 * math.max(up, along * self.height / self.width)
  end
  standpoint.center, standpoint.span = (low + high) * 0.5, span > 0 and span or standpoint.span
end

---Whether the art alone would leave out a whole entity. A parent or a child may be what shows it.
---@param world tumble.World
---@param twin "2D"|"3D"
---@return boolean
local function hasUnseenCollider(world, twin)
  for entity in world:each("Collider" .. twin) do
    if not (entity["Renderable" .. twin] or entity.parent or entity:children()[1]) then return true end
  end
  return false
end

---Goes to the view in which a kind of file can be seen.
---@param kind? editor.AssetKind
function View:suit(kind)
  if kind == "mesh" then self.dimensions = 3 end
end

---Takes in a scene that has just been opened.
---@param world tumble.World
function View:survey(world)
  local width, height = world:screenSize()
  self.meter, self.level = picking.meter(world, 3), 0
  self.standpoints = {
    [2] = {
      center = vector.new(width / 2, height / 2),
      span = 1.1 * math.max(height, width * self.height / self.width),
    },
    [3] = { center = vector.new(0, 0, 0), span = 16 * self.meter },
  }
  for dimensions = 2, 3 do
    -- Scenery may run to the horizon, so what can be touched comes first, and in 3D what can move.
    local low, high =
      picking.extent(picking.having(world, dimensions == 3 and "RigidBody3D" or "Collider2D"), dimensions)
    if not low or vector.length(high - low) < self.standpoints[dimensions].span / 2 then
      low, high = picking.extent(picking.everything(world), dimensions)
    end
    if low then self:frame(dimensions, low, high) end
  end
  local flat, deep =
    world:count("Collider2D") + world:count("Renderable2D"),
    world:count("Collider3D") + world:count("Renderable3D")
  if flat ~= deep then self.dimensions = deep > flat and 3 or 2 end
  if self.colliders == "off" and hasUnseenCollider(world, self.dimensions == 2 and "2D" or "3D") then
    self.colliders = "over"
  end
end

return View
