-- The picture of the world, and what the mouse does in it.
local Graphics = require "tumble.player.graphics"
local Lens = require "editor.view.lens"
local Mouse = require "editor.view.mouse"
local actions = require "editor.window.actions"
local grid = require "editor.view.grid"
local layout = require "editor.json.layout"
local overlay = require "editor.panels.overlay"
local picking = require "editor.view.picking"
local ui = require "tumble.ffi.ui"
local vector = require "editor.model.vector"

---@class editor.Viewport
---@field app editor.App
---@field mouse editor.Mouse
---@field origin { x: number, y: number } of the picture, in the window
---@field private graphics tumble.Graphics
---@field private last { x: number, y: number } the pointer in the last frame
---@field private rightDrag number how far the pointer has gone with that button down
---@field private isSteered? boolean that button went down in the viewport, and is down still
---@field private flies? boolean since it went down
---@field private placedAt? editor.Pointer until the pointer leaves it
---@field private menuAt { x: number, y: number, isOnEntity?: any }
---@field private framed? tumble.World the last that the player aimed its default views at
---@field shown? table|false the world and the version in the picture, outside play
---@field private aim? table|false and how it was drawn
---@field private seeks? integer of play, in the last frame
---@field private shaderFault? string in the last picture
---@field private hasSize? boolean
local Viewport = {}
Viewport.__index = Viewport

local ZOOM_A_NOTCH, ORBIT_A_POINT, CLICK_REACH = 1.2, 0.008, 4
local LOOK_A_POINT, SPANS_A_SECOND, HASTE, LONGEST_FRAME = 0.004, 0.6, 3, 0.1
local FLIGHT_KEYS = { right = { "D", "A" }, up = { "E", "Q" }, ahead = { "W", "S" } }

---@param app editor.App
---@return editor.Viewport
function Viewport.new(app)
  local self =
    { app = app, mouse = Mouse.new(app.editor), graphics = Graphics.new(app.player), rightDrag = 0 }
  self.origin, self.last, self.menuAt = { x = 0, y = 0 }, { x = 0, y = 0 }, { x = 0, y = 0 }
  return setmetatable(self, Viewport)
end

---Undoes the drag that is under way, or puts down the file in hand.
---@return boolean wasDragging
function Viewport:cancel()
  local editor = self.app.editor
  local wasDragging = self.mouse:isDown() or editor.view.hand.path ~= nil
  self.mouse:release(true)
  editor:run("asset.take")
  self.app.carried = nil
  return wasDragging
end

---Whether a drag is under way, in which keys are no commands.
---@return boolean
function Viewport:hasKeys() return self.mouse:isDown() or self.isSteered == true end

---@return editor.Press
---@private
function Viewport:pointer()
  local frame = ui.frame
  local at = { x = frame.x - self.origin.x, y = frame.y - self.origin.y, ctrl = frame.ctrl, alt = frame.alt }
  at.shift, at.isDouble = frame.shift, frame.is_double_click
  return at
end

---@private
function Viewport:fly()
  local app, view, way, moves = self.app, self.app.editor.view, {}, false
  local speed = view.standpoints[3].span * SPANS_A_SECOND * (ui.frame.shift and HASTE or 1)
  for axis, keys in pairs(FLIGHT_KEYS) do
    local sign = (ui.isPlaceHeld(keys[1]) and 1 or 0) - (ui.isPlaceHeld(keys[2]) and 1 or 0)
    way[axis], moves = sign * speed * math.min(app.seconds, LONGEST_FRAME), moves or sign ~= 0
  end
  if not moves then return end
  self.flies, self.rightDrag, app.isBusy = true, math.huge, true
  app.editor:run("view.fly", way)
end

---@param item any TbUiItem
---@private
function Viewport:navigate(item)
  local editor, frame, at = self.app.editor, ui.frame, self:pointer()
  local dx, dy = frame.x - self.last.x, frame.y - self.last.y
  local isRight = frame.down[1] and not frame.pressed[1] and not self.app.game:hasButton("mouse:right")
  local isDeep = not editor.view:lens().across
  self.rightDrag = frame.pressed[1] and 0 or self.rightDrag + math.abs(dx) + math.abs(dy)
  self.isSteered = item.is_active and isRight and isDeep and not self.app.game:hasKeys()
  self.flies = self.isSteered and self.flies
  if self.isSteered then self:fly() end
  if item.is_active and (dx ~= 0 or dy ~= 0) and (isRight or (frame.down[2] and not frame.pressed[2])) then
    if isRight and isDeep and (self.flies or frame.alt and not editor.play) then
      editor:run("view.look", { yaw = -dx * LOOK_A_POINT, pitch = -dy * LOOK_A_POINT })
    elseif isRight and isDeep and not frame.shift then
      editor:run("view.orbit", { yaw = -dx * ORBIT_A_POINT, pitch = -dy * ORBIT_A_POINT })
    else
      editor:run("view.pan", { x = dx, y = dy })
    end
  end
  if
    item.is_hovered
    and frame.wheel ~= 0
    and not (self.app.game:hasKeys() and editor.view.gameLens and not frame.alt)
  then
    editor:run("view.zoom", { x = at.x, y = at.y, factor = ZOOM_A_NOTCH ^ frame.wheel })
  end
end

---Previews the file that is dragged here or is in hand, and places it.
---@param isUnderPointer boolean
---@param isClicked boolean
---@private
function Viewport:carry(isUnderPointer, isClicked)
  local editor, carried, at = self.app.editor, self.app.carried, self:pointer()
  local hand, dragged = editor.view.hand, carried and carried.path
  if dragged or not hand.isKept or editor.play then hand:take(dragged) end
  if not (hand.path and isUnderPointer) then return hand:hide() end
  if dragged and ui.frame.released[0] or not dragged and isClicked then
    editor:run(
      "asset.place",
      { path = hand.path, x = at.x, y = at.y, ctrl = at.ctrl, quarters = hand.quarters }
    )
    -- A preview would stand on what has just been placed.
    self.placedAt = at
  end
  local placedAt = self.placedAt
  if placedAt and math.abs(at.x - placedAt.x) + math.abs(at.y - placedAt.y) < CLICK_REACH then return end
  self.placedAt = nil
  if not editor.play then hand:hover(editor, at) end
end

---@param box editor.Box
---@private
function Viewport:takeInput(box)
  local app, editor, frame, at = self.app, self.app.editor, ui.frame, self:pointer()
  local item = ui.surface("viewport", box.width, box.height)
  local isHovered, isUnderPointer, hand = item.is_hovered, item.is_under_pointer, editor.view.hand
  app.game.isPointedAt = isHovered
  self:navigate(item)
  local isClicked = isHovered and frame.pressed[0] and not app.game:hasButton("mouse:left")
  self:carry(isUnderPointer, isClicked)
  if isClicked and not hand.path then self.mouse:press(at) end
  if self.mouse:isDown() and (frame.x ~= self.last.x or frame.y ~= self.last.y) then self.mouse:move(at) end
  if not frame.down[0] then self.mouse:release() end
  self.last = { x = frame.x, y = frame.y }

  local opens = isHovered and frame.released[1] and self.rightDrag < CLICK_REACH and not editor.play
  if opens and hand.path then opens = not editor:run("asset.take") end
  local under = opens and picking.at(editor, at.x, at.y)[1]
  if under and not editor.isSelected[under] then editor:run("select.set", { keys = { under } }) end
  self.menuAt = opens and { x = at.x, y = at.y, isOnEntity = under } or self.menuAt
  ui.popup("here", opens, function()
    if not self.menuAt.isOnEntity then return actions.creations(editor, self.menuAt.x, self.menuAt.y) end
    ui.menu("Create here", function() actions.creations(editor, self.menuAt.x, self.menuAt.y) end)
    actions.onSelection(editor)
  end)
end

---Shows the game as its player would, as large as fits.
---@param play editor.Play
---@param box editor.Box
---@private
function Viewport:drawGame(play, box)
  local player, view, world = self.app.player, self.app.editor.view, play.world
  local width, height = world:screenSize()
  local scale = math.min(box.width / width, box.height / height)
  self.origin = {
    x = math.floor(box.x + (box.width - width * scale) / 2),
    y = math.floor(box.y + (box.height - height * scale) / 2),
  }
  player:setPanel(width, height, scale * ui.frame.pixel_scale)
  if self.framed ~= world and world.tick > world:_scene().tick then
    self.framed = world
    player:frameWorld(world)
  end
  local alpha = world.paused and 1 or play.alpha
  self.graphics.width, self.graphics.height = width, height
  player:beginFrame(world, alpha)
  play:draw(self.graphics, "_drawAmongSprites")
  player:drawWorld(world, alpha)
  play:draw(self.graphics)
  player:coverHud()
  self:tellShaderFault()

  local seen = player:viewpoint(view.dimensions)
  local fields =
    { dimensions = view.dimensions, width = width * scale, height = height * scale, near = seen.near }
  fields.eye, fields.scale = vector.from(seen.eye), seen.scale * scale
  fields.middle = vector.from(seen.middle) * scale
  fields.right, fields.up, fields.back = vector.from(seen.right), vector.from(seen.up), vector.from(seen.back)
  view.gameLens = fields.scale > 0 and fields.scale < math.huge and Lens.new(fields) or nil
  local at, game = self:pointer(), self.app.game
  game.x, game.y = math.max(0, math.min(at.x / scale, width)), math.max(0, math.min(at.y / scale, height))
end

---@param box editor.Box
---@private
function Viewport:drawWorld(box)
  local player, editor = self.app.player, self.app.editor
  local view, play = editor.view, editor.play
  local last, shown = self.shown, not play and { editor.stage.world, editor.history.current }
  local aim = not play
    and {
      box,
      view:lens(),
      view.colliders,
      ui.frame.pixel_scale,
      view.showsGrid,
      view:snapStep(),
      view.level,
      view.hand.pose or false,
    }
  -- Most frames change only the panels, and a large scene is slow to draw.
  if shown and last and shown[1] == last[1] and shown[2] == last[2] and layout.equal(aim, self.aim) then
    return
  end
  self.shown, self.aim = shown, aim
  player:setDebugView(view.colliders)
  if play and view.usesGameCamera then return self:drawGame(play, box) end
  self.origin, view.gameLens = { x = box.x, y = box.y }, nil
  player:setPanel(box.width, box.height, ui.frame.pixel_scale, view:lens())
  player:setGuides(grid.deep(view))
  player:drawWorld(editor:world(), play and play.alpha or 1)
  self:tellShaderFault()
end

---@private
function Viewport:tellShaderFault()
  local fault = self.app.player.painter:takeShaderFault()
  if fault and fault ~= self.shaderFault then self.app.editor:say(fault, true) end
  self.shaderFault = fault
end

---@param box editor.Box
function Viewport:draw(box)
  local app, editor = self.app, self.app.editor
  editor.view.width, editor.view.height = box.width, box.height
  if not self.hasSize then editor.view:survey(editor.stage.world) end
  self.hasSize = true
  self:takeInput(box)
  app.isBusy = app.game:advance() or app.isBusy
  -- On the way to a tick the picture stays, in place of a blur of those between. A drag gets one for each move.
  local play = editor.play
  if not (play and play.goal) or (play.seeks ~= self.seeks and play.goal <= play.checkpoints.reached) then
    self:drawWorld(box)
  end
  self.seeks = play and play.seeks
  overlay.draw(self, box, self:pointer())
end

---Puts the picture in the window, under the panels.
function Viewport:place()
  local scale = ui.frame.pixel_scale
  self.app.player:placePicture(math.floor(self.origin.x * scale), math.floor(self.origin.y * scale))
end

return Viewport
