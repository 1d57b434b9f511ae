find_package(CLI11 REQUIRED GLOBAL)
corsac_layer(command USES base replay gpu app PUBLIC CLI11::CLI11)
