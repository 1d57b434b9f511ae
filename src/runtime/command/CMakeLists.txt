corsac_layer(command USES base gpu storage replay app HEADERS command_line corsac PUBLIC corsac::cli11)
