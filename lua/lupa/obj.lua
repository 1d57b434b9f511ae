return require("corsac.obj")
