return require("corsac.draw.limits")
