require("tests.support.examples").declare("2d")
