#pragma once

typedef struct corsac_input corsac_input;
