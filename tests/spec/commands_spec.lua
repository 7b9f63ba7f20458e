local scratch = require "tests.spec.support.scratch"

after_each(scratch.clean)

describe("tumble", function()
  it("exits with 2 for a wrong call, and suggests a command", function()
    local status, output, messages = scratch.tumble { "tset" }
    assert.same({ 2, "" }, { status, output })
    assert.matches('did you mean "test"', messages)
    assert.equal(2, (scratch.tumble {}))
    assert.equal(2, (scratch.tumble { "lua", "nothing.lua" }))
    assert.equal(2, (scratch.tumble { "test", "nowhere" }))
  end)

  it("explains each command", function()
    for _, name in ipairs { "new", "run", "edit", "test", "check", "pack", "replay", "lua", "path" } do
      assert.matches("\n  " .. name, (select(2, scratch.tumble { "--help" })))
      assert.matches("^usage: tumble " .. name, (select(2, scratch.tumble { name, "--help" })))
    end
    assert.matches("^usage: tumble pack", (select(2, scratch.tumble { "pack", ".", "--help" })))
    assert.matches("^usage: tumble new", (select(2, scratch.tumble { "help", "new" })))
    assert.matches("^tumble %d+%.%d+%.%d+\n$", (select(2, scratch.tumble { "--version" })))
  end)
end)

describe("tumble lua", function()
  it("runs a file with its arguments, and prints nothing of its own", function()
    local folder = scratch.folder {
      ["a.lua"] = [[local world = require("tumble").world()
        world:spawn { Physics2D = { solver = "library" }, RigidBody2D = {}, Collider2D = {} }
        world:step(2)
        print(arg[1], select(2, ...), require "beside")]],
      ["beside.lua"] = "return 3",
      ["bad.lua"] = "\nerror('boom')",
    }
    assert.same({ 0, "one\ttwo\t3\n", "" }, { scratch.tumble { "lua", folder .. "/a.lua", "one", "two" } })
    local status, _, messages = scratch.tumble { "lua", folder .. "/bad.lua" }
    assert.equal(1, status)
    assert.matches("bad.lua:2: boom", messages)
  end)
end)

describe("tumble test", function()
  local function game(title)
    return scratch.folder {
      ["game.json"] = ('{"title": "%s", "scene": "a.json"}'):format(title),
      ["a.json"] = '{"entities": []}',
      ["spec/a_spec.lua"] = [[
        it("has a title", function() assert.equal("good", require("tumble").load(".").game.title) end)
        it("adds", function() assert.equal(2, 1 + 1) end)]],
    }
  end

  it("runs a game's specs from its folder, and exits with 1 if one fails", function()
    local good, bad = game("good"), game("bad")
    assert.equal(0, (scratch.tumble { "test", good }))
    assert.equal(0, (scratch.tumble { "test", good .. "/spec/a_spec.lua" }))
    assert.equal(1, (scratch.tumble { "test", bad }))
    assert.equal(1, (scratch.tumble { "test", good, bad }))
  end)

  it("passes busted's flags through", function()
    local status, output = scratch.tumble { "test", "--filter", "adds", game("bad"), "-o", "TAP" }
    assert.equal(0, status)
    assert.matches("ok 1 %- adds\n1%.%.1", output)
  end)

  it("exits with 2 for a wrong flag, or a file that is no spec", function()
    for reason, call in pairs {
      ["--bogus"] = { "test", game("good"), "--bogus" },
      ["a.json is not a spec"] = { "test", game("good") .. "/a.json" },
      ["use `tumble lua`"] = { "run", game("good") .. "/spec/a_spec.lua" },
    } do
      local status, _, messages = scratch.tumble(call)
      assert.equal(2, status)
      assert.matches(reason, messages, 1, true)
    end
  end)

  it("reads a spec in UTF-16, as `tumble lua` does a program", function()
    local function wide(text) return "\255\254" .. text:gsub(".", "%0\0") end
    local folder = scratch.folder { ["a_spec.lua"] = wide 'it("a", print)', ["a.lua"] = wide "print(7)" }
    assert.matches("1 success", (select(2, scratch.tumble { "test", folder .. "/a_spec.lua" })))
    assert.same({ 0, "7\n", "" }, { scratch.tumble { "lua", folder .. "/a.lua" } })
  end)

  it("writes JUnit XML", function()
    local status, output = scratch.tumble { "test", game("bad"), "-o", "junit" }
    local report = require("pl.xml").parse(output, false, true)
    assert.same({ 1, "2", "1" }, { status, report.attr.tests, report.attr.failures })
  end)

  it("runs again at each save, but not for a report that it wrote itself", function()
    local box = require("tests.spec.support.sandbox").new()
    box:game({}, { title = "bad" })
    box:write(
      "spec/a_spec.lua",
      [[it("a", function() assert(require("tumble").load(".").game.title == "good") end)]]
    )
    -- Only dot files go unwatched.
    local result = box:shell [[
      timeout 60 "$TUMBLE" test --watch -o junit -Xoutput report.xml >.log 2>&1 &
      await() { timeout 30 sh -c "until [ \$(grep -c Waiting .log) = $1 ]; do sleep 0.05; done"; cp report.xml .run$1; }
      await 1; sleep 0.5; sed s/bad/good/ game.json >.new; mv .new game.json; await 2; kill $!]]
    assert.equal(0, result.status)
    assert.matches("assertion failed", box:read(".run1"))
    assert.is_nil(box:read(".run2"):find("assertion failed"))
    assert.matches("^Waiting[^\n]*\n\n[^\n]*game.json changed.\nWaiting[^\n]*\n$", box:read(".log"))
  end)
end)
