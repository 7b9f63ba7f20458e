-- What one run of a Lua file made, as it was when the run ended. Whatever differs later is the game's own doing.
local heap = require "tumble.ffi.heap"
local ordered = require("tumble.runtime.order").quietPairs
local value = require "tumble.ffi.value"

---A local of the file that its functions use.
---@class tumble.Cell
---@field name string
---@field holder function whose first upvalue it is
---@field first any its value
---@field line integer of the first function that uses it; with `key`, this orders the cells of one name
---@field key string

---@class tumble.Version: tumble.Subscriber
---@field number integer runs are counted as they begin
---@field chunk function
---@field compilation tumble.Compilation
---@field needs string[] the modules that it required
---@field result any
---@field globals table<any, any> those that it assigned
---@field overwritten table<any, any> all the globals, as they were before
---@field tables table<table, { members: table, metatable?: table }>
---@field functions table<function, integer> the line of each
---@field cells table<string, tumble.Cell[]> by name

local version = {}

---A function with one upvalue. The assignment stops LuaJIT from compiling that in as a constant.
---@param held? any
---@return function
function version.newHolder(held)
  return function(new) held = new or held end
end

---@return fun(item: table): boolean isRuntime tells the tables that are no part of a game's scripts
function version.runtimeTest()
  local libraries = {}
  for _, library in pairs(package.loaded) do
    libraries[library] = true
  end
  return function(item) return libraries[item] or value.isEntity(item) or rawget(item, "_isRuntime") ~= nil end
end

---@param a tumble.Cell|{ line: integer, key: string }
---@param b tumble.Cell
---@return boolean
local function isEarlier(a, b) return a.line < b.line or (a.line == b.line and a.key < b.key) end

---Fills in the tables, functions and cells.
---@param self tumble.Version
---@param path string
---@param claimed table<table, boolean> tables that some version has already; this one's are added
function version.survey(self, path, claimed)
  local isRuntime, waiting, cellOf = version.runtimeTest(), {}, {}
  self.tables, self.functions, self.cells = heap.exempt {}, heap.exempt {}, heap.exempt {}

  local function meet(item, key)
    if type(item) == "table" and not claimed[item] and not isRuntime(item) then
      claimed[item], waiting[#waiting + 1] = true, item
    end
    local info = type(item) == "function" and not self.functions[item] and debug.getinfo(item, "Su")
    if not info or info.source ~= "@" .. path then return end
    self.functions[item] = info.linedefined
    local use = { line = info.linedefined, key = tostring(key) }
    for i = 1, info.nups do
      local id, name, first = debug.upvalueid(item, i), debug.getupvalue(item, i)
      local cell = cellOf[id]
      if not cell then
        cell = { name = name, holder = version.newHolder(), first = first, line = use.line, key = use.key }
        debug.upvaluejoin(cell.holder, 1, item, i)
        cellOf[id], self.cells[name] = cell, self.cells[name] or {}
        table.insert(self.cells[name], cell)
        meet(first, name)
      elseif isEarlier(use, cell) then
        cell.line, cell.key = use.line, use.key
      end
    end
  end

  meet(self.result, "")
  for name, global in ordered(self.globals) do
    meet(global, name)
  end
  while waiting[1] do
    local item, members = table.remove(waiting), {}
    self.tables[item] = { members = members, metatable = debug.getmetatable(item) }
    meet(debug.getmetatable(item), "")
    for key, member in ordered(item) do
      members[key] = member
      meet(member, key)
    end
  end
  for _, cells in pairs(self.cells) do
    table.sort(cells, isEarlier)
  end
end

return version
