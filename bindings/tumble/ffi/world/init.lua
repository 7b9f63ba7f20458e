-- The core's world as a Lua object: entities, queries and files. The runtime adds the tick on top.
local Proxies = require "tumble.ffi.world.proxies"
local Queries = require "tumble.ffi.world.paths"
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local heap = require "tumble.ffi.heap"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local expect, failIn = errors.expect, errors.failIn

---How the runtime hears of what scripts do to entities.
---@class tumble.EntityListener
---@field spawned fun(root: tumble.Entity): string? a message undoes the spawn
---@field changed fun(entity: tumble.Entity, trait: string, field?: string) added, removed, or text or data set
---@field ending fun(entity: tumble.Entity, isLatecomer: boolean) it is about to be destroyed, and can still be used
---@field ended fun() after each destruction
---@field subscribe fun(entity: tumble.Entity, event: string, handler: function): fun()
---@field paletteOf fun(entity: tumble.Entity, call: string): tumble.tiled.Palette
---@field scriptOf fun(entity: tumble.Entity): table?

---@class tumble.CoreWorld: tumble.Queries
---@field game table game.json
---@field root string the game's folder
---@field _handle ffi.cdata* TbWorld *
---@field _listener tumble.EntityListener
---@field _noViews table what its entities have for views until they open one
---@field _proxySet tumble.Proxies
---@field _stepEvents any
---@field _forcedSolver tumble.Solver|false
---@field _departed table<number, tumble.Entity> by handle, until the events that name them are out
---@field _otherTags table<tumble.Entity, string[]> of those destroyed again after a restore, with other tags
---@field _ending table<tumble.Entity, boolean>
local CoreWorld = setmetatable({}, { __index = Queries })

---The keys of `stats().times`, in the order of TbPhase.
CoreWorld._PHASES = { "reconcile", "broadphase", "narrowphase", "solve", "writeBack", "events" }

---@param setUp fun(core: ffi.cdata*): boolean
---@return table
local function create(setUp)
  local core = C.tb_world_create()
  if not setUp(core) then
    local message = ffi.string(C.tb_world_error(core))
    C.tb_world_destroy(core)
    error(message, 0)
  end
  local settings = C.tb_game_settings(core)
  local world = {
    game = settings ~= nil and value.decode(settings) or {},
    root = ffi.string(C.tb_world_root(core)),
    _handle = ffi.gc(core, C.tb_world_destroy),
    _stepEvents = false,
    _forcedSolver = false,
    _departed = {},
    _ending = {},
    _otherTags = setmetatable({}, { __mode = "k" }),
  }
  world._noViews, world._proxySet = { _world = world }, Proxies.new(world)
  -- It is a root of its own snapshots, and no part of another world's.
  return heap.exempt(world)
end

---The fields of a world with no scene. The caller gives it a metatable and a listener.
---@param root string
---@param settings table in the form of game.json
---@return tumble.CoreWorld
function CoreWorld._configure(root, settings)
  local item = value.hold(settings, "tumble.world")
  return create(function(core) return C.tb_game_configure(core, root, item) end)
end

---The same, from a game's folder or a scene file.
---@param path string
---@return tumble.CoreWorld
function CoreWorld._open(path)
  return create(function(core) return C.tb_game_open(core, path) end)
end

---Reads files as another world does, with the texts that are in force there.
---@param lender tumble.CoreWorld
function CoreWorld:_borrowFiles(lender) C.tb_world_borrow_files(self._handle, lender._handle) end

function CoreWorld:_allowMissingFiles() C.tb_world_allow_missing_files(self._handle) end

---@return boolean
function CoreWorld._isReleased(self) return rawget(self, "_handle") == nil end

---@return string reason why the last call to the core failed
function CoreWorld:_lastError() return ffi.string(C.tb_world_error(self._handle)) end

---Checks game.json, as it is in force.
---@return table? settings
---@return any source the same as a TbValue *, which holds more than Lua can; or else the file's faults
function CoreWorld:_readGame()
  local read = C.tb_game_read(self._handle)
  if read == nil then return nil, self:_lastError() end
  return value.decode(read), ffi.gc(read, C.tb_value_free)
end

---Raises the faults of the settings themselves.
---@param settings table in the form of game.json
---@param source? ffi.cdata* TbValue * whose `extensions` replace the world's
---@return table? applied as the core spells them
---@return string? reason why a running world cannot take them
function CoreWorld:_reviseGame(settings, source)
  local model = CoreWorld._configure(self.root, settings)
  local applied, isRevised = model.game, C.tb_game_revise(self._handle, model._handle, source)
  CoreWorld._release(model)
  if not isRevised then return nil, self:_lastError() end
  return applied
end

---Drops what the cameras and the particles keep from one tick to the next.
function CoreWorld:_resetView()
  C.tb_cameras_reset(self._handle)
  C.tb_particles_clear(self._handle)
end

local stepOnly = ffi.cast("void (*)(TbWorld *, int)", C.tb_physics_step) --[[@as function]]

---The list is always at one address. It is taken only once, since each pointer that C returns is garbage.
---@param ticks integer
---@return any TbEventList *
function CoreWorld:_stepPhysics(ticks)
  if self._stepEvents then
    stepOnly(self._handle, ticks)
  else
    self._stepEvents = C.tb_physics_step(self._handle, ticks)
  end
  return self._stepEvents
end

---@alias tumble.Solver "wide"|"library"

---Overrides what scenes say, from now on.
---@param solver tumble.Solver
function CoreWorld:_forceSolver(solver)
  self._forcedSolver = solver
  C.tb_physics_force_solver(self._handle, solver == "wide" and C.TB_SOLVER_WIDE or C.TB_SOLVER_LIBRARY)
end

---@return tumble.Solver?
function CoreWorld:_solverForced() return self._forcedSolver or nil end

---Call it once the last step's events have their proxies.
function CoreWorld:_forgetDeparted()
  if next(self._departed) then self._departed = {} end
end

---@param raw ffi.cdata*|number TbEntity
---@return tumble.Entity?
function CoreWorld:_proxy(raw)
  local handle = tonumber(raw) --[[@as number]]
  if handle == 0 then return nil end
  local proxies = self._proxySet
  return proxies:find(handle) or self._departed[handle] or proxies:open(handle)
end

---@param list any TbEntityList *
---@return tumble.Entity[]
function CoreWorld:_proxies(list)
  if list == nil then failIn(self._handle) end
  local proxies = {}
  for i = 1, list.count do
    proxies[i] = self:_proxy(list.items[i - 1])
  end
  return proxies
end

---@param proxy any
---@param what string names the argument in an error
---@return number TbEntity
function CoreWorld:_handleOf(proxy, what)
  if not value.isEntity(proxy) then errors.fail("%s must be an entity, not %s", what, type(proxy)) end
  if proxy._world ~= self then errors.fail('%s: entity "%s" belongs to another world', what, proxy.id) end
  return proxy._handle
end

---@param self tumble.CoreWorld
---@param root tumble.Entity
---@return tumble.Entity[]
local function subtree(self, root) return self:_proxies(C.tb_entity_subtree(self._handle, root._handle)) end

---The entities that have a trait.
---@param traitName string
---@param roots? tumble.Entity[] only those at or below these
---@return tumble.Entity[]
function CoreWorld:_having(traitName, roots)
  local core, trait, found = self._handle, schema.traits[traitName].index, {}
  if not roots then return self:_proxies(C.tb_world_with_trait(core, trait)) end
  for _, root in ipairs(roots) do
    local members = C.tb_entity_subtree(core, root._handle)
    for i = 0, members.count - 1 do
      if C.tb_entity_trait(core, members.items[i], trait) ~= nil then
        found[#found + 1] = self:_proxy(members.items[i])
      end
    end
  end
  return found
end

---Destroys it with no word to the listener.
---@param root tumble.Entity
function CoreWorld:_discard(root)
  for _, member in ipairs(subtree(self, root)) do
    self._proxySet:close(member)
    self._ending[member], self._departed[member._handle] = nil, member
  end
  C.tb_entity_destroy(self._handle, root._handle)
end

---The listener may destroy, spawn or reparent anything, so the subtree is listed again until all of it has been told.
---@param root tumble.Entity
function CoreWorld:_destroy(root)
  if self._ending[root] then return end
  local listener, ending, told = self._listener, self._ending, {}
  repeat
    local before = #told
    for _, member in ipairs(subtree(self, root)) do
      if member.alive and not ending[member] then
        ending[member], told[#told + 1] = true, member
        listener.ending(member, before > 0)
      end
    end
  until #told == before or not root.alive
  for _, member in ipairs(told) do
    if member.alive then self:_discard(member) end
  end
  listener.ended()
end

---Creates an entity, and its children, from a definition in the form that scenes use.
---@param definition table
---@param parent? tumble.Entity
---@return tumble.Entity
function CoreWorld:spawn(definition, parent)
  local core, parentHandle = self._handle, parent ~= nil and self:_handleOf(parent, "spawn: the parent") or 0
  local item = value.encode(definition, "spawn")
  local spawned = self:_proxy(C.tb_scene_spawn(core, item, parentHandle))
  C.tb_value_free(item)
  if not spawned then failIn(core) end
  ---@cast spawned tumble.Entity
  local fault = self._listener.spawned(spawned)
  if fault then
    self:_discard(spawned)
    errors.fail("spawn: %s", fault)
  end
  return spawned
end

---@param id string
---@return tumble.Entity?
function CoreWorld:find(id)
  expect(id, "string", "find", "the id")
  return self:_proxy(C.tb_world_find(self._handle, id))
end

---@param tag string
---@return tumble.Entity[] entities in creation order
function CoreWorld:tagged(tag)
  expect(tag, "string", "tagged", "the tag")
  return self:_proxies(C.tb_world_with_tag(self._handle, tag))
end

---How many entities have a trait.
---@param name string
---@return integer
function CoreWorld:count(name) return C.tb_world_count(self._handle, schema.trait(name, "count").index) end

---@param a string
---@param b string
---@param collide boolean
function CoreWorld:setLayersCollide(a, b, collide)
  expect(a, "string", "setLayersCollide", "the first layer")
  expect(b, "string", "setLayersCollide", "the second layer")
  expect(collide, "boolean", "setLayersCollide", "the last argument")
  if not C.tb_world_set_layers_collide(self._handle, a, b, collide) then failIn(self._handle) end
end

---As `math.random`, from the world's seed.
---@param low? integer
---@param high? integer
---@return number
function CoreWorld:random(low, high)
  if low == nil and high == nil then return C.tb_world_random(self._handle) end
  if high == nil then
    low, high = 1, low
  end
  expect(low, "number", "random", "the lower bound")
  expect(high, "number", "random", "the upper bound")
  low, high = math.floor(low --[[@as number]]), math.floor(high --[[@as number]])
  if not (high - low >= 0 and high - low < 2 ^ 53) then
    errors.fail("random: no whole number to pick from %s to %s", low, high)
  end
  return low + math.floor(C.tb_world_random(self._handle) * (high - low + 1))
end

---Starts the world's random numbers again.
---@param seed number
function CoreWorld:seed(seed)
  expect(seed, "number", "seed", "the seed")
  C.tb_world_seed(self._handle, seed)
end

---Takes the oldest of the core's warnings. With none, it makes no garbage.
---@return string?
function CoreWorld:_nextWarning()
  if not C.tb_world_has_warnings(self._handle) then return nil end
  local warning = C.tb_world_next_warning(self._handle)
  return warning ~= nil and ffi.string(warning) or nil
end

---@param path string
---@return string? fault unless it names a file that can be read, within the game's folder
function CoreWorld:_faultOfFile(path)
  return not C.tb_world_has_file(self._handle, path) and self:_lastError() or nil
end

---A digest of all simulation state. Equal runs give equal digests.
---@return string
function CoreWorld:hash() return bit.tohex(C.tb_world_hash(self._handle), 16) end

---Writes the current state as a scene.
---@param path string absolute, or relative to the game's folder
function CoreWorld:save(path)
  expect(path, "string", "save", "the path")
  if not C.tb_scene_save(self._handle, path) then failIn(self._handle) end
end

---Writes the game's settings, with the layer matrix as it is now.
---@param path? string "game.json"
function CoreWorld:saveGame(path)
  expect(path or "", "string", "saveGame", "the path")
  if not C.tb_game_save(self._handle, path or "game.json") then failIn(self._handle) end
end

---@class tumble.Stats
---@field entities integer
---@field bodies integer
---@field awakeBodies integer
---@field waitingBodies integer those of the awake that are too far from any SimulationFocus to move
---@field colliders integer
---@field joints integer
---@field pairs integer whose bounds overlap
---@field contacts integer that the last step solved
---@field kernel "avx2"|"baseline"
---@field times table<string, number> the last step's seconds by phase, and their `total`

---@return tumble.Stats
function CoreWorld:stats()
  local stats = ffi.new("TbStats") --[[@as any]]
  local times = { total = 0 }
  C.tb_physics_stats(self._handle, stats)
  for i, phase in ipairs(CoreWorld._PHASES) do
    times[phase], times.total = stats.seconds[i - 1], times.total + stats.seconds[i - 1]
  end
  return {
    entities = stats.entities,
    bodies = stats.bodies,
    awakeBodies = stats.awake_bodies,
    waitingBodies = stats.waiting_bodies,
    colliders = stats.colliders,
    joints = stats.joints,
    pairs = stats.pairs,
    contacts = stats.contacts,
    kernel = ffi.string(C.tb_physics_kernel()),
    times = times,
  }
end

---The `provider`'s name, and true or false for each capability.
---@param dimensions 2|3
---@return table<string, boolean|string>
function CoreWorld:capabilities(dimensions)
  if dimensions ~= 2 and dimensions ~= 3 then errors.fail("capabilities: dimensions must be 2 or 3") end
  ---@type table<string, boolean|string>
  local capabilities = { provider = ffi.string(C.tb_physics_provider(self._handle, dimensions)) }
  local flags, flag = C.tb_physics_capabilities(self._handle, dimensions), 1
  while flag < C.TB_CAPABILITY_END do
    capabilities[ffi.string(C.tb_capability_name(flag))] = bit.band(flags, flag) ~= 0
    flag = 2 * flag
  end
  return capabilities
end

local DESTROYED = {
  __index = function(world, key)
    local field = rawget(rawget(world, "_settings") or world, key)
    if field ~= nil then return field end
    if key == "destroy" then
      return function() end
    end
    errors.fail("this world was destroyed")
  end,
}

---Frees the core at once. Any further call on the world or its entities is an error.
function CoreWorld:_release()
  self._proxySet:closeAll()
  C.tb_world_destroy(ffi.gc(self._handle, nil))
  self._handle, self._proxySet = nil, nil
  setmetatable(self, DESTROYED)
end

return CoreWorld
