return require("corsac.assets")
