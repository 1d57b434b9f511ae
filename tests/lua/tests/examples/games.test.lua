require("tests.support.examples").declare("games")
