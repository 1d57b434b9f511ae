return require("corsac.png")
