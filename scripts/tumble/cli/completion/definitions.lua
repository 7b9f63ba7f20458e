-- The definitions from which the Lua language server completes a game's scripts. The traits come from the schema,
-- and the rest from the runtime's own annotations.
local Events = require "tumble.runtime.events"
local World = require "tumble.runtime.world"
local annotations = require "tumble.cli.completion.annotations"
local contact = require "tumble.ffi.contact"
local errors = require "tumble.ffi.errors"
local fields = require "tumble.cli.completion.fields"
local schema = require "tumble.ffi.schema"
local tumble = require "tumble"

local definitions = {}

local LUA_TYPES = {
  number = "number",
  integer = "integer",
  bits = "integer",
  bool = "boolean",
  color = "tumble.Color",
  entity = "string|tumble.Entity",
  data = "table<string, any>",
  tracks = "table[]",
  cells = "string[]",
  points = "number[]|number[][]",
  grid = "number[][]",
}

-- The runtime calls these on a behaviour, besides one for each event.
local CALLBACKS = {
  "start? fun(self) runs once, before the entity's first step",
  "update? fun(self, dt: number) runs in each tick",
  "pausedUpdate? fun(self, dt: number) runs in each tick while the world is paused",
  "draw? fun(self, g: tumble.Graphics) runs once a frame, outside the tick",
  "drawOrder? number puts what `draw` draws among the sprites",
  "onReload? fun(self) runs after a save has replaced its code",
  "onRestore? fun(self) runs after a saved game has been read",
  "onDestroy? fun(self) runs when it ends, while the entity can still be read",
  "props? table<string, any> the defaults of each instance's own fields",
}

local ASSERTIONS = [[
---@class luassert.internal
---@field touching fun(a: tumble.Entity, b: tumble.Entity) they are in solid contact now
---@field overlapping fun(a: tumble.Entity, b: tumble.Entity) one is a sensor, and the other is in it now
---@field resting fun(entity: tumble.Entity, support?: tumble.Entity) it is asleep, or still and on something
---@field event fun(world: tumble.World, type: string, fields?: table) the journal has such an event
]]

-- The runtime's own annotations know nothing of the traits. By method: what to find in them, and its replacement.
local REFINEMENTS = {
  ["tumble.CoreWorld"] = {
    spawn = { "definition table", "definition tumble.Definition" },
    count = { "name string", "name tumble.Trait" },
    each = { "name string", "name tumble.Trait" },
  },
  ["tumble.World"] = {
    on = { "event string", "event tumble.Event|string" },
    burst = { "fields%? table", "fields? tumble.Particles2DFields" },
    burst3D = { "fields%? table", "fields? tumble.Particles3DFields" },
  },
  ["tumble.Entity"] = {
    on = { "event string", "event tumble.Event" },
    add = { "name string", "name tumble.Trait" },
    remove = { "name string", "name tumble.Trait" },
  },
  ["tumble.Pointer"] = {
    pick2D = { "any %.%.%.", "tumble.Entity?" },
    pick3D = { "any %.%.%.", "tumble.Hit?" },
  },
}

---@param names string[]
---@return string
local function union(names) return '"' .. table.concat(names, '"|"') .. '"' end

---@param types table<string, tumble.Annotated>
---@param name string
---@param kind? string a union, for an alias
---@return string[] fields
local function declare(types, name, kind)
  local heading = kind and ("---@alias %s %s"):format(name, kind) or "---@class " .. name
  types[name] = { heading = heading, fields = {}, methods = {} }
  return types[name].fields
end

---@param list string[]
---@param ... string the name, the type and the help
local function addField(list, ...) table.insert(list, "---@field " .. table.concat({ ... }, " ")) end

---Each trait has a class for its live view, and one for the fields that a definition may give.
---@param types table<string, tumble.Annotated>
local function addTraits(types)
  local entity, definition = types["tumble.Entity"].fields, declare(types, "tumble.Definition")
  for i = #entity, 1, -1 do
    if entity[i]:find("[string]", 1, true) then table.remove(entity, i) end
  end
  local kinds = { tags = "string[]", children = "tumble.Definition[]", extensions = "any" }
  for key, help in tumble.sortedPairs(fields.ENTITY_HELP) do
    addField(definition, key .. "?", kinds[key] or "string", "#", help)
  end
  for _, trait in ipairs(schema.traitNames) do
    local class = "tumble." .. trait
    local view, given = declare(types, class), declare(types, class .. "Fields")
    addField(entity, trait, class, "#", schema.help(trait), "It is nil if the entity lacks the trait.")
    addField(definition, trait .. "?", class .. "Fields", "#", schema.help(trait))
    for _, field in ipairs(fields.of(trait)) do
      local kind = field.type == "choice" and union(field.choices) or LUA_TYPES[field.type] or "string"
      addField(view, field.name, kind, "#", fields.help(field))
      if not field.isReadOnly then addField(given, field.name .. "?", kind, "#", fields.help(field)) end
    end
  end
  declare(types, "tumble.Trait", union(schema.traitNames))
end

---@param types table<string, tumble.Annotated>
local function addBehaviour(types)
  local behaviour = types["tumble.Behaviour"].fields
  for _, callback in ipairs(CALLBACKS) do
    addField(behaviour, callback)
  end
  for _, event in ipairs(contact.names) do
    local name = "on" .. event:gsub("^%l", string.upper) .. "?"
    addField(behaviour, name, "fun(self, other: tumble.Entity, contact: tumble.Contact)")
  end
  addField(behaviour, "onClipEvent?", "fun(self, name: string, clip: string)")
  addField(behaviour, "onClipEnd?", "fun(self, clip: string)")
  declare(types, "tumble.Event", union(Events.NAMES))
end

---@param types table<string, tumble.Annotated>
local function addBursts(types)
  for _, name in ipairs { "burst", "burst3D" } do
    local burst = annotations.signature(name, World[name])
    burst.parameters = burst.parameters:gsub("^world, ", "")
    burst.comment = burst.comment:gsub("%-%-%-@param world .-\n", "")
    table.insert(types["tumble.World"].methods, burst)
  end
end

---Games know one kind of world, which has all that is attached to it.
---@param types table<string, tumble.Annotated>
local function mergeGame(types)
  for _, key in ipairs { "fields", "methods" } do
    local from, into = types["tumble.Game"][key], types["tumble.World"][key]
    table.move(from, 1, #from, #into + 1, into)
  end
end

---@param name string
---@param annotated tumble.Annotated
---@return string
local function printType(name, annotated)
  local variable, lines = name:match("%w+$"), { annotated.heading, unpack(annotated.fields) }
  if annotated.methods[1] then table.insert(lines, ("local %s = {}"):format(variable)) end
  for _, method in ipairs(annotated.methods) do
    local refinement = (REFINEMENTS[name] or {})[method.name]
    local comment = refinement and method.comment:gsub(refinement[1], refinement[2]) or method.comment
    table.insert(
      lines,
      ("\n%sfunction %s:%s(%s) end"):format(comment, variable, method.name, method.parameters)
    )
  end
  return table.concat(lines, "\n") .. "\n"
end

---@return string
local function printModule()
  local values, functions = { "---@class tumble" }, {}
  for _, name in ipairs(errors.namesIn(tumble)) do
    if type(tumble[name]) == "function" then
      local found = annotations.signature(name, tumble[name] --[[@as function]])
      table.insert(
        functions,
        ("%sfunction tumble.%s(%s) end\n"):format(
          found.comment:gsub("tumble%.Game%f[%W]", "tumble.World"),
          name,
          found.parameters
        )
      )
    else
      addField(values, name, type(tumble[name]))
    end
  end
  return table.concat(values, "\n") .. "\nlocal tumble = {}\n\n" .. table.concat(functions, "\n")
end

---@return string
function definitions.text()
  local types = annotations.types()
  addTraits(types)
  addBehaviour(types)
  addBursts(types)
  mergeGame(types)
  -- Only the types that a game can reach are printed. The list grows while it is walked.
  local parts = { printModule(), printType("tumble.Behaviour", types["tumble.Behaviour"]), ASSERTIONS }
  types["tumble.Behaviour"] = nil
  for _, part in ipairs(parts) do
    for name in part:gmatch("tumble%.[%w.]*%w") do
      if types[name] then table.insert(parts, printType(name, types[name])) end
      types[name] = nil
    end
  end
  return ("---@meta tumble\n-- Tumble %s. `tumble new . --refresh` writes this again.\n\n%s\nreturn tumble\n"):format(
    tumble.version,
    table.concat(parts, "\n")
  )
end

return definitions
