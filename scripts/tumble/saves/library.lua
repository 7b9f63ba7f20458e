-- What a saved game may name, besides the game's own code. Nothing here runs a program or touches a file, and nothing
-- calls a function that it is given, but for the methods that take handlers.
local order = require "tumble.runtime.order"

local BASIC = "assert error ipairs print rawequal select tonumber tostring type unpack"
local LEFT_OUT = {
  string = { dump = true, gsub = true },
  table = { foreach = true, foreachi = true, sort = true },
  tumble = { load = true, replay = true, world = true },
  world = { destroy = true, record = true, reload = true, save = true, saveGame = true },
  ["world.saves"] = { write = true, delete = true },
}
local NONE = {}

---@class tumble.Library
---@field nameOf table<any, string>
---@field byName table<string, any>

---@param world tumble.World
---@return tumble.Library
return function(world)
  local nameOf, byName, builtins = {}, {}, world:_scripting().modules.builtins
  local function add(name, item)
    if item ~= nil then
      nameOf[item], byName[name] = nameOf[item] or name, item
    end
  end
  ---A game may have added functions of its own, which are saved as any others are.
  local function addFunctions(prefix, object)
    for key, member in next, object do
      local isPublic = type(key) == "string" and key:sub(1, 1) ~= "_" and not (LEFT_OUT[prefix] or NONE)[key]
      if isPublic and type(member) == "function" and getfenv(member) ~= builtins._G then
        add(prefix .. "." .. key, member)
      end
    end
  end
  local function addObject(name, object)
    add(name, object)
    while type(object) == "table" do
      if object ~= byName[name] or not getmetatable(object) then addFunctions(name, object) end
      object = getmetatable(object) and rawget(getmetatable(object), "__index")
    end
  end
  for name in BASIC:gmatch("%S+") do
    add(name, builtins[name])
  end
  add("pairs", order.pairs)
  add("next", order.next)
  add("the iterator of ipairs", (ipairs(NONE)))
  for name in ("bit coroutine math string table"):gmatch("%S+") do
    addObject(name, builtins[name])
  end
  addObject("tumble", package.loaded.tumble)
  addObject("world", world)
  for name in ("input progress saves sound ui"):gmatch("%S+") do
    addObject("world." .. name, world[name])
  end
  add("world.game", world.game)
  addFunctions("entity", require "tumble.ffi.world.entity_physics")
  return { nameOf = nameOf, byName = byName }
end
