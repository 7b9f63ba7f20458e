std = "luajit"
max_line_length = 110
-- A method need not use its self.
self = false

files["**/spec/**/*.lua"] = { std = "+busted" }
files["tests/bench/love"] = { globals = { "love" } }
