std = "luajit"
-- stylua lays out the code.
max_line_length = false
max_comment_line_length = 120
-- A method need not use its self.
self = false

files["**/spec/**/*.lua"] = { std = "+busted" }
files["tests/*/*_spec.lua"] = { std = "+busted" }
files["tests/bench/love"] = { globals = { "love" } }
