#include "base/fail.hpp"
#include "script/boundary.hpp"
#include "storage/graph.hpp"

#include <corsac/error.hpp>
#include <corsac/storage.hpp>

#include <cstddef>
#include <cstdint>

extern "C" {
#include "script/c/storage.h"
}

using namespace corsac;
using namespace corsac::script;
using storage::Graph;

static_assert(CORSAC_SAVE_MAX_VALUES == storage::maxValues);
static_assert(CORSAC_SAVE_STRING == static_cast<int>(Graph::Kind::String) &&
              CORSAC_SAVE_TABLE == static_cast<int>(Graph::Kind::Table));
static_assert(sizeof(corsac_save_entry) == sizeof(Graph::Entry) &&
              offsetof(corsac_save_entry, valueKind) == offsetof(Graph::Entry, valueKind));
static_assert(sizeof(corsac_save_table) == sizeof(Graph::Node) &&
              offsetof(corsac_save_table, isShared) == offsetof(Graph::Node, isShared));

struct corsac_save {
    Graph graph;
    corsac_save_arrays arrays{};
};

corsac_save* corsac_save_new(size_t tables, size_t entries) {
    return created([&] {
        corsac_save save;
        save.graph.tables.resize(tables);
        save.graph.entries.resize(entries);
        return save;
    });
}

int corsac_save_add_string(corsac_save* save, const char* name, const char* bytes, size_t size) {
    return guarded([&] {
        try {
            save->graph.addString({bytes, size});
        } catch (const Error& error) {
            fail("storage.save: \"{}\": {}", name, error.message());
        }
    });
}

const corsac_save_arrays* corsac_save_view(corsac_save* save) {
    Graph& graph = save->graph;
    save->arrays = {.tables = reinterpret_cast<corsac_save_table*>(graph.tables.data()),
                    .entries = reinterpret_cast<corsac_save_entry*>(graph.entries.data()),
                    .text = graph.text.data(),
                    .starts = graph.starts.data(),
                    .tableCount = static_cast<int32_t>(graph.tables.size()),
                    .stringCount = static_cast<int32_t>(graph.starts.size() - 1),
                    .root = static_cast<int32_t>(graph.root)};
    return &save->arrays;
}

void corsac_save_free(corsac_save* save) { delete save; }

int corsac_storage_save(const char* name, const corsac_save* save) {
    return guarded([&] { storage::saveGraph(name, save->graph); });
}

corsac_save* corsac_storage_load(const char* name) {
    return created([&] { return corsac_save{storage::loadGraph(name).value_or(Graph())}; });
}

int corsac_storage_mark_damaged(const char* name) {
    return guarded([&] { storage::markDamaged(name); });
}
