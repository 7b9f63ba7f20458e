-- A watch on a game's variables, which bindings/heap/watch.h and its files have the code of.
local heap = require "tumble.ffi.heap"
local value = require "tumble.ffi.value"

---A variable is a table and a key, or a function and the index of an upvalue. Its label is a number that stands for
---its path, and is the same for every instance of a script and every item of a list.
---@class tumble.Watch
---Sketches what has changed since the last pass; in the first, that is everything. A `log` gets four items for each
---entry that went or came: the object, the key, the key's group (an upvalue's label), and the value if it went.
---@field pass fun(self, tick: integer, log?: any[]): integer
---The next pass then starts afresh.
---@field leaveOut fun(self, label: number)
---nil unless it follows the table.
---@field labelOf fun(self, object: table, group: number): number?
---@field follows fun(self, object: any): boolean
---A variable in which the last pass differs from another run's sketch, and whether it only has turns. With `words`,
---it tries those as keys that only the other run has.
---@field find fun(self, sketch: string, words?: string[]): table|function|nil, any, boolean?

---@class tumble.WatchRoots
---@field globals table also the environment that marks a function as the game's
---@field modules table<string, any>
---@field actors table<tumble.Entity, { instance: table, path: string }>
---@field inherited table the globals that are the host's, for as long as they keep these values
---@field skipped table<table, true>

---@param roots tumble.WatchRoots
---@param isThorough? boolean every pass compares everything, however large
---@return tumble.Watch
return function(roots, isThorough)
  return heap.native.watch({
    globals = roots.globals,
    modules = roots.modules,
    actors = roots.actors,
    inherited = roots.inherited,
    skipped = roots.skipped,
    exempted = heap.exempted,
    exemptedKinds = heap.exemptedKinds,
    entityKinds = value.entityMetatables,
  }, isThorough)
end
