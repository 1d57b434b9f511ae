find_package(CLI11 REQUIRED GLOBAL)
corsac_layer(command USES base gpu app PUBLIC CLI11::CLI11)
