std = "luajit"
max_line_length = 120
-- A callback or method lists the arguments that it is given, whether or not it needs them all.
unused_args = false
exclude_files = { "build*/", ".cache/" }

files["bench"] = { std = "luajit+love" }
files["tests/monkey/love"] = { std = "luajit+love" }
files["examples/love"] = { std = "luajit+love" }
