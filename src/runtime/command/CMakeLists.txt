find_package(CLI11 REQUIRED GLOBAL)
corsac_layer(command USES base gpu replay app HEADERS command_line corsac PUBLIC CLI11::CLI11)
