local Workbench = require "tests.spec.support.workbench"
local authoring = require "tumble.ffi.authoring"
local dir = require "pl.dir"
local json = require "dkjson"
local path = require "pl.path"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(Workbench.closeAll)

local PULLED = '{ "version": 1, "entities": [{ "id": "ball" }, { "id": "pulled" }] }\n'
local UNREADABLE = {
  ["has a typo"] = '{ "version": 1, "entities": [{ "id": "a" } { "id": "b" }] }',
  ["is from a newer Tumble"] = '{ "version": 2, "entities": [] }',
  ["has a merge conflict"] = "<<<<<<< HEAD\n{}\n=======\n[]\n>>>>>>> theirs\n",
  ["has text after a zero byte"] = '{ "version": 1, "entities": [] }\0 more',
  ["is not text"] = "\0\1\2\255",
}

local function edited(files) return Workbench.open(files):select("ball"):set("Transform", "x", 7) end

describe("a file that the editor cannot read", function()
  for fault, text in pairs(UNREADABLE) do
    it("is replaced only after a question, and copied, if it " .. fault, function()
      for _, name in ipairs { "scene.json", "game.json" } do
        local bench = edited():run("layer.add", { name = "New" })
        bench:write(name, text)
        assert.is_nil(bench:poll().editor.question)
        assert.equal(text, bench:saved(name))
        assert.matches(name .. " has changed on the disk, and cannot be read", bench.editor.question.text)
        assert.same({ text, {} }, { bench:run("question.answer"):read(name), bench:copies() })
        bench:run("file.save"):answer("Replace it")
        assert.same({ { text }, false }, { bench:copies(), bench.editor:isEdited() })
        assert.equal(7, tumble.load(bench.folder):find("ball").Transform.x)
        assert.is_nil(bench.editor.diskFault)
      end
    end)
  end

  it("is asked about with no edits, again if it changes meanwhile, and not once it is put back", function()
    local bench = Workbench.open()
    bench:write("scene.json", "one")
    bench:run("file.save"):write("scene.json", "two")
    assert.equal("two", bench:answer("Replace it"):read("scene.json"))
    bench:answer("Cancel"):write("scene.json", Workbench.SCENE)
    assert.is_nil(bench:poll().editor.diskFault)
    assert.is_nil(bench:run("file.save").editor.question)
  end)

  it("does not hold up the saving of the other", function()
    local bench = Workbench.open():run("layer.add", { name = "New" })
    bench:write("scene.json", "typo")
    assert.matches("New", bench:saved("game.json"))
    assert.equal("typo", bench:read("scene.json"))
  end)

  it("stays if no copy can be kept", function()
    local bench = edited()
    scratch.write(bench.recoveryFolder, "copies", "in the way")
    bench:write("scene.json", "typo")
    bench:run("file.quit", { unsaved = "save" }):answer("Replace it")
    assert.same({ "typo", false }, { bench:read("scene.json"), bench.editor.hasQuit })
    assert.matches("no copy can be kept", bench:lastSaid())
  end)

  it("stays if it has appeared where a new scene is to go", function()
    local bench =
      Workbench.open():run("file.new", { path = "new" }):run("entity.create", { template = "box" })
    bench:write("new.json", "theirs")
    assert.equal("theirs", bench:saved("new.json"))
  end)
end)

describe("of two versions of a file, the one that loses is copied", function()
  it("if it is the disk's", function()
    local bench = edited()
    bench:write("scene.json", PULLED)
    assert.equal(7, bench:poll():answer("Keep my edits"):savedEntity("ball").Transform.x)
    assert.same({ PULLED }, bench:copies())
  end)

  it("if it is the editor's", function()
    local bench = edited()
    bench:write("scene.json", PULLED)
    assert.same({ (Workbench.SCENE:gsub("200%.0", "7")) }, bench:poll():answer("Take the disk's"):copies())
  end)

  it("if an undo has gone past a change from outside", function()
    local bench = Workbench.open()
    bench:write("scene.json", PULLED)
    local pulled = bench:poll():select("ball"):set("Transform", "x", 7):saved()
    assert.equal(pulled, bench:run("edit.undo"):run("edit.undo"):saved())
    assert.equal(Workbench.SCENE, bench:answer("Replace it"):read("scene.json"))
    assert.same({ pulled }, bench:copies())
  end)

  for command, name in pairs {
    ["file.saveAs"] = "old.json",
    ["prefab.make"] = "old.json",
    ["timeline.saveSpec"] = "old_spec.lua",
  } do
    it("at " .. command .. ", which asks again about what came after the question", function()
      local bench = Workbench.open({ [name] = "first" }):select("ball"):steps(name:find("spec") and 1 or 0)
      bench:run(command, { path = name }):write(name, "second")
      assert.equal("second", bench:answer("Replace it"):read(name))
      assert.same({ "second" }, bench:answer("Replace it"):copies())
      assert.are_not.equal("second", bench:read(name))
    end)
  end
end)

describe("an undo of Make prefab", function()
  it("puts back the very bytes that it replaced", function()
    for _, bytes in ipairs { "\255\254{\0}\0", "text\0and more" } do
      local bench = Workbench.open({ ["p.json"] = bytes }):select("ball"):run("prefab.make", { path = "p" })
      assert.equal(bytes, bench:answer("Replace it"):run("edit.undo"):read("p.json"))
    end
  end)
end)

describe("Apply to prefab", function()
  local function instance(prefab)
    local entity = '{ "id": "a", "prefab": "p.json", "tags": ["mine"] }'
    return Workbench.with(entity, { ["p.json"] = prefab }):select("a")
  end

  it("leaves a file that has changed since it was shown", function()
    for _, text in ipairs { '{ "tags": ["two"] }', '{ "tags": typo }', '{ "version": 2 }' } do
      local bench = instance('{ "tags": ["one"] }')
      bench:write("p.json", text)
      bench:refuses("prefab.apply", nil, "has just changed on the disk")
      assert.equal(text, bench:read("p.json"))
    end
  end)

  it("asks before it drops a comment", function()
    local prefab = '{ "tags": [\n"one",\n"two" // for the boss\n] }'
    local bench = instance(prefab):run("prefab.apply")
    assert.matches("for the boss", bench.editor.question.text)
    assert.same({ prefab }, bench:answer("Replace it"):copies())
    assert.same({ "mine" }, json.decode(bench:read("p.json")).tags)
  end)
end)

describe("recovered edits", function()
  local function crashed()
    local bench = edited():poll()
    bench:write("scene.json", PULLED)
    return bench:reopen()
  end

  it("give way to a file that has changed since, and are copied", function()
    local bench = crashed()
    assert.matches("scene.json has changed on the disk since", bench.editor.question.text)
    assert.equal(PULLED, bench:run("question.answer"):saved())
    assert.matches('"x": 7', bench:copies()[1])
    assert.is_nil(bench:reopen().editor.question)
  end)

  it("replace it if told to, and it is copied", function()
    local bench = crashed():answer("Recover")
    assert.same({ 7, true }, { bench:savedEntity("ball").Transform.x, bench:hasCopy(PULLED) })
  end)

  it("count the file as changed if they do not say what it was", function()
    local bench = edited():poll()
    local file = dir.getfiles(bench.recoveryFolder)[1]
    local kept = json.decode(scratch.read(file))
    kept.bases = nil
    scratch.write(bench.recoveryFolder, path.basename(file), json.encode(kept))
    assert.matches("may have changed", bench:reopen().editor.question.text)
    assert.is_true(bench:answer("Recover"):hasCopy(Workbench.SCENE))
  end)

  it("of two editors on one scene are both offered", function()
    local bench, found = Workbench.open(), {}
    local first = bench.editor
    bench:reopen():select("ball"):set("Transform", "x", 1):poll().editor = first
    bench:select("ball"):set("Transform", "x", 2):poll()
    for _ = 1, 2 do
      found[bench:reopen():answer("Recover"):savedEntity("ball").Transform.x] = true
    end
    assert.same({ true, true }, found)
    assert.is_nil(bench:reopen().editor.question)
  end)

  it("outlast a scene that fails to open, and a question", function()
    local bench = edited()
    bench:write("scene.json", "typo")
    bench:refuses("file.open", { path = "scene", unsaved = "discard" }, "scene.json:1")
    bench:set("Transform", "y", 8):run("file.quit"):poll():write("scene.json", Workbench.SCENE)
    local transform = bench:reopen():answer("Recover"):find("ball").Transform
    assert.same({ 7, 8 }, { transform.x, transform.y })
  end)

  it("that cannot be understood are put aside, each under its own name", function()
    local bench = Workbench.open()
    for _, text in ipairs { "first", '{ "format": "tumble recovery", "version": 1, "texts": { "scene": 1 } }' } do
      bench:select("ball"):set("Transform", "x", 7):poll()
      scratch.write(
        bench.recoveryFolder,
        path.basename(dir.getfiles(bench.recoveryFolder, "*.json")[1]),
        text
      )
      assert.matches("could not be read", bench:reopen():lastSaid())
    end
    assert.equal(2, #dir.getfiles(bench.recoveryFolder, "*.unread*"))
  end)
end)

-- Each write from outside bears a mark that no edit removes. A kill drops the editor where it stands, which may be
-- just before or just after any one of its writes.
describe("any sequence of commands, outside writes and kills", function()
  local FORMS = {
    ["scene.json"] = '{ "version": 1, "extensions": { "by": "%s" }, "entities": [{ "id": "a", "prefab": "p.json" }] }',
    ["two.json"] = '{ "version": 1, "entities": [\n{ "id": "a" },\n{ "id": "b" } // %s\n] }',
    ["game.json"] = '{ "version": 1, "scene": "scene.json", "title": "%s" }',
    ["p.json"] = '{ "version": 1, "Collider2D": {}, "extensions": { "by": "%s" } }',
    ["run_spec.lua"] = "-- %s",
  }
  local NAMES = { "scene.json", "scene.json", "two.json", "game.json", "p.json", "run_spec.lua" }
  local Trial = {}
  Trial.__index = Trial

  function Trial:any(list) return list[self.dice:random(#list)] end

  function Trial:onDisk(name)
    return path.isfile(self.bench.folder .. "/" .. name) and self.bench:read(name) or ""
  end

  function Trial:writeFromOutside(name, isWhole)
    local mark = ("mark %d."):format(self.time)
    local text = FORMS[name]:format(mark)
    local damaged = { text .. ",", text:gsub('"version": 1', '"version": 2'), "\0\0" .. text, text .. "\0" }
    self.bench:write(name, (isWhole or self.dice:random(3) > 1) and text or self:any(damaged))
    self.marks[name] = { text = mark, time = self.time }
  end

  function Trial:command()
    local editor, target = self.bench.editor, self:any { "scene.json", "two.json", "p.json" }
    if editor.question then
      return "question.answer", { number = self.dice:random(#editor.question.answers) }
    end
    if editor.play then
      return self:any { "timeline.saveSpec", "play.stop", "play.stop" }, { path = "run" }
    end
    editor:run("select.set", { keys = { (editor.outline.entries[self.dice:random(2)] or {}).uid } })
    return unpack(self:any {
      { self:any { "transform.move", "transform.scale" }, { x = self.time, factor = 1.01 } },
      { "entity.tag", { tags = { "t" .. self.time } } },
      { self:any { "entity.delete", "entity.duplicate", "asset.place" }, { path = "p.json" } },
      { "layer.add", { name = "L" .. self.time % 20 } },
      { self:any { "edit.undo", "edit.undo", "edit.redo" } },
      { self:any { "edit.undo", "play.step", "file.quit" } },
      { "file.save" },
      { "file.save" },
      { self:any { "file.saveAs", "file.open", "file.new" }, { path = target } },
      { self:any { "prefab.apply", "prefab.make" }, { path = target } },
    })
  end

  function Trial:reopen()
    while not pcall(self.bench.reopen, self.bench) do
      self:writeFromOutside("game.json", true)
      self:writeFromOutside("scene.json", true)
    end
  end

  -- False if it was killed at a write.
  function Trial:runUnlessKilled(name, given)
    local write, left = authoring.write, self.dice:random(12)
    local function chance()
      left = left - 1
      if left == 0 then coroutine.yield() end
    end
    function authoring.write(...)
      chance()
      write(...)
      chance()
    end
    local task = coroutine.create(self.bench.editor.run)
    local _, ok, reason = assert(coroutine.resume(task, self.bench.editor, name, given))
    authoring.write = write
    assert(ok ~= false or not reason:find("attempt to") and not reason:find("bad argument"), reason)
    return coroutine.status(task) == "dead"
  end

  function Trial:checkMarks()
    for name, mark in pairs(self.marks) do
      if not self:onDisk(name):find(mark.text, 1, true) then
        assert((self.asked[name] or 0) >= mark.time, name .. " was replaced with no question")
        assert(self.bench:hasCopy(mark.text), name .. " was replaced with no copy")
        self.marks[name], self.replacements = nil, self.replacements + 1
      end
    end
  end

  -- Work that a killed editor left waits in a recovery file, until it is on the disk or in a copy.
  function Trial:checkLeftovers()
    local waiting = {}
    for _, file in ipairs(dir.getfiles(self.bench.recoveryFolder)) do
      for _, text in pairs(json.decode(scratch.read(file)).texts) do
        waiting[text] = true
      end
    end
    for text, name in pairs(self.leftovers) do
      if not waiting[text] then
        local isSaved = self:onDisk(name) == text
        assert(isSaved or self.bench:hasCopy(text), "this unsaved work was lost: " .. text)
        self.leftovers[text] = nil
      end
    end
  end

  function Trial:step()
    local bench, roll = self.bench, self.dice:random(20)
    self.time = self.time + 1
    if roll <= 3 then
      self:writeFromOutside(self:any(NAMES))
    elseif roll == 4 then
      local name = self:any { "two.json", "p.json", "run_spec.lua", "scene.json" }
      os.remove(bench.folder .. "/" .. name)
      self.marks[name] = nil
    elseif roll <= 7 then
      bench:poll()
    elseif roll == 8 then
      for kind, text in pairs(bench:poll().editor:unsaved()) do
        self.leftovers[text], self.kills = bench.editor.files[kind].path, self.kills + 1
      end
      self:reopen()
    elseif not self:runUnlessKilled(self:command()) or bench.editor.hasQuit then
      self:checkLeftovers()
      self:reopen()
    end
    local question = bench.editor.question
    for name in pairs(question and question ~= self.question and FORMS or {}) do
      if question.text:find(name, 1, true) then self.asked[name] = self.time end
    end
    self.question = question
    self:checkMarks()
    self:checkLeftovers()
  end

  for seed = 1, tonumber(os.getenv("TUMBLE_SEEDS")) or 8 do
    it("loses no text without a question and a copy, with seed " .. seed, function()
      scratch.quietly(finally)
      local trial = { bench = Workbench.open(), dice = tumble.world { seed = seed }, time = 1 }
      trial.marks, trial.asked, trial.leftovers, trial.replacements, trial.kills = {}, {}, {}, 0, 0
      setmetatable(trial, Trial)
      for _, name in ipairs(NAMES) do
        trial:writeFromOutside(name, true)
      end
      while trial.time < 600 or trial.replacements < 5 or trial.kills < 5 do
        assert(trial.time < 5000, "the trial puts too little at risk")
        trial:step()
      end
    end)
  end
end)
