#pragma once

enum { CORSAC_SAVE_MAX_DEPTH = 100, CORSAC_SAVE_MAX_VALUES = 2000000 };
enum { CORSAC_TOKEN_NIL, CORSAC_TOKEN_BOOLEAN, CORSAC_TOKEN_NUMBER, CORSAC_TOKEN_STRING, CORSAC_TOKEN_TABLE };

// A save crosses as a list of these. A table is followed by a key and a value for each of its entries.
typedef struct corsac_token {
    int kind;
    int inside;     // of a table that is being saved: how many tokens its entries take
    double number;  // a boolean's 0 or 1, a number, a string's length, or a table's count of entries
    const char* text;
} corsac_token;

typedef struct corsac_save corsac_save;

int corsac_storage_save(const char* name, const corsac_token* tokens, size_t count);
corsac_save* corsac_storage_load(const char* name);
// One nil if there was no such save. They live as long as `save`.
const corsac_token* corsac_save_tokens(const corsac_save* save);
void corsac_save_free(corsac_save* save);
