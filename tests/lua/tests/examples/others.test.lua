require("tests.support.examples").declare("others")
