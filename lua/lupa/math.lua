return require("corsac.math")
