#include "base/fail.hpp"
#include "script/boundary.hpp"
#include "storage/outline.hpp"

#include <corsac/storage.hpp>

#include <cstddef>
#include <span>

extern "C" {
#include "script/c/storage.h"
}

using namespace corsac;
using namespace corsac::script;
using storage::Key;
using storage::Outline;
using storage::Table;
using storage::Value;

static_assert(CORSAC_SAVE_MAX_DEPTH == storage::maxDepth && CORSAC_SAVE_MAX_VALUES == storage::maxValues);

// The tokens point at strings in the nodes of `data`, which stay where they are when it moves.
struct corsac_save {
    Value data;
    std::vector<corsac_token> tokens;

    void add(std::monostate /*nil*/) { tokens.push_back({CORSAC_TOKEN_NIL}); }
    void add(bool boolean) { tokens.push_back({CORSAC_TOKEN_BOOLEAN, 0, boolean ? 1.0 : 0.0}); }
    void add(double number) { tokens.push_back({CORSAC_TOKEN_NUMBER, 0, number}); }
    void add(const std::string& text) {
        tokens.push_back({CORSAC_TOKEN_STRING, 0, static_cast<double>(text.size()), text.data()});
    }
    void add(const Table& table) {
        tokens.push_back({CORSAC_TOKEN_TABLE, 0, static_cast<double>(table.size())});
        for (const auto& [key, value] : table) {
            addAny(key.variant());
            addAny(value.variant());
        }
    }
    void addAny(const auto& variant) {
        std::visit([this](const auto& item) { add(item); }, variant);
    }
};

namespace {

// `Text` is what holds a string.
template <class Scalar, class Text>
Scalar scalarOf(const corsac_token& token) {
    if (token.kind == CORSAC_TOKEN_BOOLEAN) return token.number != 0;
    if (token.kind == CORSAC_TOKEN_NUMBER) return token.number;
    return Text(token.text, static_cast<std::size_t>(token.number));
}

Outline::Entries entriesOf(Outline::Node node) {
    const auto* table = static_cast<const corsac_token*>(node.table);
    Outline::Entries entries;
    entries.reserve(static_cast<std::size_t>(table->number));
    for (const corsac_token* key = table + 1; key <= table + table->inside; key += 2 + key[1].inside) {
        const corsac_token& value = key[1];
        entries.emplace_back(scalarOf<Key, std::string>(*key), value.kind == CORSAC_TOKEN_TABLE
                                                                   ? Outline::Node{&value}
                                                                   : scalarOf<Outline::Item, std::string_view>(value));
    }
    return entries;
}

// Lua can hold one long string in a million places, and each would become a copy.
void checkStrings(const char* name, std::span<const corsac_token> tokens) {
    double bytes = 0;
    for (const corsac_token& token : tokens) bytes += token.kind == CORSAC_TOKEN_STRING ? token.number : 0;
    if (bytes > storage::maxBytes)
        fail("storage.save: \"{}\": it comes to over {} MiB; split it among saves", name, storage::maxBytes >> 20);
}

}  // namespace

int corsac_storage_save(const char* name, const corsac_token* tokens, size_t count) {
    return guarded([&] {
        checkStrings(name, {tokens, count});
        storage::saveOutline(name, {{tokens}, entriesOf});
    });
}

corsac_save* corsac_storage_load(const char* name) {
    return created([&] {
        corsac_save save = {.data = storage::load(name).value_or(Value())};
        save.addAny(save.data.variant());
        return save;
    });
}

const corsac_token* corsac_save_tokens(const corsac_save* save) { return save->tokens.data(); }

void corsac_save_free(corsac_save* save) { delete save; }
