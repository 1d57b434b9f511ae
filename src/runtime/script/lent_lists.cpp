// This is the only code that knows how LuaJIT lays out a table.

#include "script/lent_lists.hpp"

#include <algorithm>
#include <new>
#include <vector>

extern "C" {
#include <lj_obj.h>
}

namespace corsac::script {

namespace {

using Slots = std::span<const union TValue>;
static_assert(sizeof(TValue) == sizeof(double));

// The array part from index 1, with any nils at its end.
Slots slotsOf(const GCtab* table) {
    return table->asize > 1 ? Slots(tvref(table->array) + 1, table->asize - 1) : Slots();
}

const TValue* fieldOf(const GCtab* table, const GCstr* key) {
    for (const Node* node = noderef(table->node) + (key->sid & table->hmask); node; node = nextnode(node))
        if (tvisstr(&node->key) && strV(&node->key) == key) return tvisnil(&node->val) ? nullptr : &node->val;
    return nullptr;
}

// Whether the list has `count` items, and not a missing coordinate or point there.
bool endsAt(const GCtab* list, std::size_t count) {
    const Slots slots = slotsOf(list);
    // The rest of a list that fills its array part would be in the hash part.
    if (count == slots.size()) return list->hmask == 0;
    const auto isNil = [&](std::size_t i) { return tvisnil(&slots[std::min(i, slots.size() - 1)]); };
    return isNil(count) && isNil(count + 1) && isNil(count + 2) && isNil(count + 3);
}

[[gnu::noinline]] std::span<const double> coordinatesOfTables(const GCtab* list, Slots names) {
    static thread_local std::vector<double> room;
    const Slots slots = slotsOf(list);
    try {
        if (room.size() < slots.size() * names.size()) room.resize(slots.size() * names.size());
    } catch (const std::bad_alloc&) {
        return {};
    }
    double* out = room.data();
    std::size_t count = 0;
    for (; count < slots.size() && tvistab(&slots[count]); ++count) {
        const GCtab* point = tabV(&slots[count]);
        for (std::size_t axis = 0; axis < names.size(); ++axis) {
            const TValue* value = fieldOf(point, strV(&names[axis]));
            // A metatable might supply the name, which comes first.
            if (!value && !gcref(point->metatable) && axis < slotsOf(point).size()) value = &slotsOf(point)[axis];
            if (!value || !tvisnum(value)) return {};
            *out++ = value->n;
        }
    }
    return endsAt(list, count) ? std::span<const double>(room.data(), out) : std::span<const double>();
}

}  // namespace

std::span<const double> lentCoordinates(const void* lender, unsigned axes) {
    const Slots lent = slotsOf(static_cast<const GCtab*>(lender));
    if (!tvistab(lent.data())) return {};
    const GCtab* list = tabV(lent.data());
    const Slots slots = slotsOf(list);
    if (slots.size() < 2) return {};
    if (tvistab(slots.data())) return coordinatesOfTables(list, lent.subspan(1, axes));
    // Every other type is a NaN.
    std::size_t count = 0;
    while (count + 2 <= slots.size() && !__builtin_isunordered(slots[count].n, slots[count + 1].n)) count += 2;
    if (axes != 2 && count < slots.size() && tvisnum(&slots[count])) ++count;
    if (!endsAt(list, count) || (axes != 2 && count % axes != 0)) return {};
    return {&slots[0].n, count};
}

}  // namespace corsac::script
