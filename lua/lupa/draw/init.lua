require("corsac.internal.refusals").setLupaGame(true)

return require("corsac.draw")
