corsac_layer(command USES os base gpu storage replay app HEADERS command_line corsac PUBLIC corsac::cli11)
