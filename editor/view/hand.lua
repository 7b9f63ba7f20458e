-- The file that is about to be placed. Its preview is in the stage's world, and never in the scene.
local pieces = require "editor.model.pieces"
local placing = require "editor.view.placing"
local poses = require "editor.model.poses"

---@class editor.Hand
---@field path? string
---@field quarters integer that it has been turned by
---@field isKept? boolean after it has been placed, for the next click
---@field preview? tumble.Entity
---@field pose? editor.Pose of the preview
---@field floor? editor.Vector the point that it stands on
---@field private world? tumble.World that the preview was last made in, or failed to be
---@field private piece editor.Piece
local Hand = {}
Hand.__index = Hand

---@return editor.Hand
function Hand.new() return setmetatable({ quarters = 0 }, Hand) end

function Hand:hide()
  if self.preview and self.preview.alive then self.preview:destroy() end
  self.preview, self.pose, self.floor, self.world = nil, nil, nil, nil
end

---@param path? string nil empties it
---@param isKept? boolean
function Hand:take(path, isKept)
  if path ~= self.path then self:hide() end
  self.path, self.isKept, self.quarters = path, isKept, path == self.path and self.quarters or 0
end

---A file that does not load has no preview, and says why when it is placed.
---@param editor editor.Editor
---@private
function Hand:makePreview(editor)
  editor.view:suit(editor.assets:kindOf(self.path))
  local world, kind, dimensions = editor.stage.world, editor.assets:kindOf(self.path), editor.view.dimensions
  local definition = not pieces.joins(kind, dimensions) and pieces.bare(self.path, kind, dimensions)
  self:hide()
  self.world = world
  if not definition then return end
  local ok, preview = pcall(world.spawn, world, definition)
  if ok then
    self.preview, self.piece = preview, placing.measure(preview, editor.view.meter)
  end
end

---Shows it where it would go.
---@param editor editor.Editor
---@param at editor.Pointer
function Hand:hover(editor, at)
  if self.world ~= editor.stage.world then self:makePreview(editor) end
  local preview = self.preview
  if not preview then return end
  local given = { x = at.x, y = at.y, ctrl = at.ctrl, quarters = self.quarters }
  local position, rotation, floor = placing.find(editor, self.piece, given, { [preview] = true })
  for field, value in pairs(placing.changes(preview, position, rotation or self.piece.rotation)) do
    preview.Transform[field] = value
  end
  self.pose, self.floor = poses.of(preview), floor
end

return Hand
