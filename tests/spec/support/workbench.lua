-- An editor on a game in a temporary folder, with no window.
local Editor = require "editor.editor"
local Mouse = require "editor.view.mouse"
local dir = require "pl.dir"
local json = require "dkjson"
local path = require "pl.path"
local scratch = require "tests.spec.support.scratch"
local vector = require "editor.model.vector"

local Workbench = {}
Workbench.__index = Workbench

local opened = {}

Workbench.GAME = '{ "version": 1, "scene": "scene.json", "layers": ["Default", "Hero", "Foe"] }\n'
Workbench.SCENE = [[
{
  "version": 1,
  "entities": [
    { "id": "floor", "Transform": { "x": 400, "y": 500 }, "Collider2D": { "halfW": 400, "halfH": 20 } },

    {
      "id": "ball",
      "Transform": { "x": 200.0, "y": 1e2 },
      "RigidBody2D": {},
      "Collider2D": { "shape": "circle", "radius": 20, "physicsLayer": "Hero" },
      "extensions": { "about": "mine", "list": [1, null, {}] }
    },
    {
      "id": "ramp",
      "Transform": { "x": 600, "y": 300 },
      "Collider2D": { "shape": "polygon", "points": [-100, 50, 100, -50, 100, 50] }
    }
  ]
}
]]

function Workbench.open(files)
  files = files or {}
  files["game.json"], files["scene.json"] =
    files["game.json"] or Workbench.GAME, files["scene.json"] or Workbench.SCENE
  local self = setmetatable({ folder = scratch.folder(files), recoveryFolder = scratch.folder() }, Workbench)
  return self:reopen()
end

function Workbench.with(entities, files)
  files = files or {}
  files["scene.json"] = ('{ "version": 1, "entities": [\n  %s\n] }\n'):format(entities)
  return Workbench.open(files)
end

-- As after a crash: the last editor is told nothing.
function Workbench:reopen()
  self.editor = Editor.open(self.folder, { recoveryFolder = self.recoveryFolder })
  self.mouse = Mouse.new(self.editor)
  table.insert(opened, self.editor)
  return self
end

function Workbench.closeAll()
  while opened[1] do
    table.remove(opened):close()
  end
  scratch.clean()
end

function Workbench:run(name, given)
  local ok, result = self.editor:run(name, given)
  if not ok then error(("%s failed: %s"):format(name, result), 2) end
  return self
end

function Workbench:refuses(name, given, text)
  local before = self.editor.history.current
  local ok, reason = self.editor:run(name, given)
  if ok or not reason:find(text, 1, true) then
    error(("%s should say %q, not %q"):format(name, text, tostring(reason)), 2)
  end
  if before ~= self.editor.history.current then error(name .. " was refused, but made an edit", 2) end
end

function Workbench:poll()
  self.editor:poll()
  return self
end

-- Gives the answer whose label starts like this.
function Workbench:answer(label)
  for number, answer in ipairs((self.editor.question or error("nothing was asked", 2)).answers) do
    if answer.label:sub(1, #label) == label then return self:run("question.answer", { number = number }) end
  end
  error("there is no answer " .. label, 2)
end

function Workbench:lastSaid() return self.editor.log[#self.editor.log].text end

-- The contents of each copy that the editor has kept.
function Workbench:copies()
  local folder, texts = self.recoveryFolder .. "/copies", {}
  for i, file in ipairs(path.isdir(folder) and dir.getfiles(folder) or {}) do
    texts[i] = scratch.read(file)
  end
  return texts
end

function Workbench:hasCopy(text) return table.concat(self:copies()):find(text, 1, true) ~= nil end

function Workbench:select(...) return self:run("select.set", { ids = { ... } }) end

function Workbench:set(trait, field, value)
  return self:run("field.set", { trait = trait, field = field, value = value })
end

function Workbench:find(id) return self.editor:world():find(id) end

function Workbench:uid(id) return self.editor.outline.byId[id].uid end

function Workbench:selected()
  local ids = {}
  for i, key in ipairs(self.editor.selection) do
    ids[i] = self.editor:entityOf(key).id
  end
  return ids
end

function Workbench:read(name) return scratch.read(self.folder .. "/" .. name) end

function Workbench:write(name, text) scratch.write(self.folder, name, text) end

function Workbench:saved(name) return self:run("file.save"):read(name or "scene.json") end

-- The saved JSON of the top-level entity with this id.
function Workbench:savedEntity(id)
  for _, entity in ipairs(json.decode(self:saved()).entities) do
    if entity.id == id then return entity end
  end
end

-- A point of the world as one of the viewport, with any keys that are held.
function Workbench:at(x, y, z, keys)
  local point = keys or {}
  point.x, point.y = self.editor.view:lens():project(vector.new(x, y, z or 0))
  return point
end

-- The last point of a handle.
function Workbench:handle(name, keys)
  for _, handle in ipairs(self.mouse:handles()) do
    local point = keys or {}
    point.x, point.y = handle.path[#handle.path - 1], handle.path[#handle.path]
    if handle.name == name then return point end
  end
  error("there is no handle " .. name, 2)
end

function Workbench:click(at)
  self.mouse:press(at)
  self.mouse:release()
end

function Workbench:drag(from, to)
  self.mouse:press(from)
  for step = 1, 4 do
    self.mouse:move {
      x = from.x + (to.x - from.x) * step / 4,
      y = from.y + (to.y - from.y) * step / 4,
      ctrl = to.ctrl,
      alt = to.alt,
    }
  end
  self.mouse:release()
end

function Workbench:steps(count)
  for _ = 1, count do
    self:run("play.step")
  end
  return self
end

-- Lets a paused game get to the tick that it was sent to, and work out its paths.
function Workbench:settle()
  repeat
  until not self.editor.play:update(0, 1)
  return self
end

return Workbench
