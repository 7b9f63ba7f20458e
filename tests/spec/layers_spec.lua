local copy = require "tumble.util.shallow_copy"
local layers = require "tests.spec.support.layers"

describe("the layers", function()
  local tree = layers.readTree()

  it("are kept by every include and require", function() assert.same({}, layers.faultsOf(tree)) end)

  -- Each is a file to add to the real tree, its text, and what must be said of it.
  for _, case in ipairs {
    { "core/base/a.c", '#include "world/world.h"', "uses core/world/world.h, a layer above it" },
    { "core/base/a.c", '#include "../world/world.h"', "uses core/world/world.h, a layer above it" },
    { "core/physics/state/a.c", '#include "physics/reconcile/reconcile.h"', "a circle: core/physics/" },
    { "core/world/a.c", "#include <unistd.h>", "includes <unistd.h> outside core/platform/" },
    { "bindings/a.c", "#include <windows.h>", "includes <windows.h> outside core/platform/" },
    { "core/player/draw2d/a.c", "void a(void) { glFlush(); }", "uses OpenGL" },
    { "core/attic/a.c", "", "is in no layer" },
    { "bindings/tumble/ffi/a.lua", 'require "tumble"', "uses scripts/tumble/init.lua, a layer above it" },
    {
      "scripts/tumble/runtime/a.lua",
      'return function() require("tumble.reload.draft") end',
      "a layer above it",
    },
    { "scripts/tumble/a.lua", 'pcall(require, "editor.app")', "uses editor/app.lua, a layer above it" },
    { "editor/model/a.lua", 'require("editor.panels." .. name)', "a circle: editor/" },
    { "editor/a.lua", "C.tb_world_create()", "names C" },
    { "scripts/tumble/a.lua", 'local core = require("tumble.ffi.library").C', "names C" },
    { "editor/a.lua", "return self.world._scripts", "reaches into world._scripts" },
  } do
    local file, text, complaint = unpack(case)
    it(("refuse %s in %s"):format(text, file), function()
      local changed = copy(tree)
      changed[file] = text
      local faults = table.concat(layers.faultsOf(changed), "\n")
      assert.matches(complaint, faults, 1, true)
      assert.matches(file, faults, 1, true)
    end)
  end
end)
