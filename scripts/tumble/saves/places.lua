-- Names for what a file makes as it runs, such as "its result.props" and "local count". Running it again makes
-- the same things under the same names.
local Watchdog = require "tumble.reload.watchdog"
local errors = require "tumble.ffi.errors"

-- What lies deeper is saved as if play had made it.
local LONGEST = 400

---@class tumble.Places
---@field list (table|function|tumble.Cell)[] in the order that they were named
---@field nameOf table<any, string>
---@field byName table<string, any> has a thing's other names too
---@field cells table<lightuserdata, tumble.Cell> by the id of the upvalue

---@param members table
---@return (string|number)[] keys
local function namedKeys(members)
  local numbers = {}
  for key in next, members do
    if type(key) == "number" then numbers[#numbers + 1] = key end
  end
  table.sort(numbers)
  local names = errors.namesIn(members)
  return table.move(numbers, 1, #numbers, #names + 1, names)
end

---@param key string|number
---@return string
local function step(key)
  if type(key) == "number" then return ("[%.17g]"):format(key) end
  if key:find("^[%a_][%w_]*$") then return "." .. key end
  return '["' .. key:gsub("[^ !#-%[%]-~]", function(byte) return "\\" .. byte:byte() end) .. '"]'
end

---@param version tumble.Version
---@return tumble.Places
return function(version)
  local list, nameOf, byName, cells, isCell = {}, {}, {}, {}, {}
  local function meet(item, name, key)
    if not (version.tables[item] or version.functions[item] or isCell[item]) then return end
    name = key and name .. step(key) or name
    if #name > LONGEST then return end
    byName[name] = item
    if not nameOf[item] then
      nameOf[item], list[#list + 1] = name, item
    end
  end
  for _, fellows in pairs(version.cells) do
    for _, cell in ipairs(fellows) do
      cells[debug.upvalueid(cell.holder, 1)], isCell[cell] = cell, cell.name ~= Watchdog.COUNTER
    end
  end
  meet(version.result, "its result")
  for _, name in ipairs(namedKeys(version.globals)) do
    meet(version.globals[name], "_G", name)
  end
  for _, name in ipairs(errors.namesIn(version.cells)) do
    if not version.cells[name][2] then meet(version.cells[name][1], "local " .. name) end
  end
  for _, item in ipairs(list) do
    local name, made = nameOf[item], version.tables[item]
    if made then
      for _, key in ipairs(namedKeys(made.members)) do
        meet(made.members[key], name, key)
      end
      meet(made.metatable, name .. "'s metatable")
    elseif isCell[item] then
      meet(item.first, name .. "'s value")
    else
      for i = 1, debug.getinfo(item, "u").nups do
        meet(cells[debug.upvalueid(item, i)], ("%s's %s"):format(name, (debug.getupvalue(item, i))))
      end
    end
  end
  return { list = list, nameOf = nameOf, byName = byName, cells = cells }
end
