require("tests.support.examples").declare("3d")
