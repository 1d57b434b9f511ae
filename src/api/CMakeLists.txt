corsac_layer(api USES base files formats platform shapes draw model render text audio)
