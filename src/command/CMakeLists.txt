find_package(CLI11 REQUIRED GLOBAL)
corsac_layer(command USES base gpu PUBLIC CLI11::CLI11)
