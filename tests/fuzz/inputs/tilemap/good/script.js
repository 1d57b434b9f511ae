(function(name,data){})("a",
{"orientation":"orthogonal","width":0,"height":0,"tilewidth":1,"tileheight":1});