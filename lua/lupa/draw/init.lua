return require("corsac.draw")
