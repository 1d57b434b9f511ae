-- The name under which lupa projects require the test module.
return require("corsac.test")
