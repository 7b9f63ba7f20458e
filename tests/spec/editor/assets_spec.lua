local Assets = require "editor.model.files.assets"
local scratch = require "tests.spec.support.scratch"

describe("the list of a game's files", function()
  after_each(scratch.clean)

  local function pathsOf(items)
    local paths = {}
    for i, item in ipairs(items) do
      paths[i] = item.path
    end
    return paths
  end

  it("is by kind, and then by name with numbers in order, whatever the case", function()
    local wanted =
      { "arch.obj", "Barrel.obj", "wall.obj", "wall_02.obj", "wall_2.obj", "wall_10.obj", "a.png" }
    local contents = { ["set10/a.obj"] = "", ["set9/a.obj"] = "" }
    for _, path in ipairs(wanted) do
      contents[path] = ""
    end
    local folders, files = Assets.new(scratch.folder(contents)):within("")
    assert.same(wanted, pathsOf(files))
    assert.same({ "set9/", "set10/" }, pathsOf(folders))
  end)
end)
