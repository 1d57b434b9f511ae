#pragma once

// A save crosses as the arrays of storage::Graph, which describes them.

enum { CORSAC_SAVE_MAX_VALUES = 2000000 };
enum { CORSAC_SAVE_BOOLEAN, CORSAC_SAVE_NUMBER, CORSAC_SAVE_STRING, CORSAC_SAVE_TABLE };

typedef struct corsac_save_entry {
    double key, value;
    uint8_t keyKind, valueKind;
} corsac_save_entry;

typedef struct corsac_save_table {
    int32_t first, count, className;
    bool isShared;
} corsac_save_table;

typedef struct corsac_save_arrays {
    corsac_save_table* tables;
    corsac_save_entry* entries;
    const char* text;
    const uint32_t* starts;
    int32_t tableCount, stringCount, root;
} corsac_save_arrays;

typedef struct corsac_save corsac_save;

// Its first table is the root.
corsac_save* corsac_save_new(size_t tables, size_t entries);
// Strings are numbered from 0 as they are added. `name` is the save's, for the error.
int corsac_save_add_string(corsac_save* save, const char* name, const char* bytes, size_t size);
// They live as long as `save`, but for the strings, which move when one is added.
const corsac_save_arrays* corsac_save_view(corsac_save* save);
void corsac_save_free(corsac_save* save);

int corsac_storage_save(const char* name, const corsac_save* save);
// It has no tables if there was no such save.
corsac_save* corsac_storage_load(const char* name);
// Says that the save which was just loaded holds an object that cannot be made.
int corsac_storage_mark_damaged(const char* name);
