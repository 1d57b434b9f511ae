local corsac = require("corsac")

corsac.run(require("game"), { width = 960, height = 540 })
