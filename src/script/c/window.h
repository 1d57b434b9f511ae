#pragma once

typedef struct corsac_window corsac_window;
