// Reads Lua's lists in place. A loop in Lua that copies one takes longer than drawing it, and keeps the game's own loop
// from being compiled in one piece. This is the only code that knows how LuaJIT lays out a table.

#include "frame/lanes.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

extern "C" {
#include <lj_obj.h>

#include "script/c/lists.h"
}

using namespace corsac;

static_assert(sizeof(TValue) == sizeof(double));

namespace {

// The table's items from 1 to `count`, or null unless they are all in its array part.
const TValue* itemsOf(const GCtab* table, std::size_t count) {
    return count < table->asize ? tvref(table->array) + 1 : nullptr;
}

const TValue* lentItems(const void* lender, std::size_t count) {
    return itemsOf(tabV(itemsOf(static_cast<const GCtab*>(lender), 1)), count);
}

const TValue* fieldOf(const GCtab* table, const GCstr* key) {
    for (const Node* node = noderef(table->node) + (key->sid & table->hmask); node; node = nextnode(node))
        if (tvisstr(&node->key) && strV(&node->key) == key) return tvisnil(&node->val) ? nullptr : &node->val;
    return nullptr;
}

}  // namespace

const double* corsac_lent_numbers(const void* lender, size_t count) {
    const TValue* items = lentItems(lender, count);
    if (!items || count < 2) return nullptr;
    // Every other type is a NaN.
    const auto numbersAt = [items](std::size_t i) {
        const auto pair = draw::load<draw::Pair>(items + i);
        return __builtin_bit_cast(draw::Ints, pair <= INFINITY);
    };
    draw::Ints areNumbers = numbersAt(count - 2);
    for (std::size_t i = 0; i + 2 < count; i += 2) areNumbers &= numbersAt(i);
    return draw::all(areNumbers) ? &items->n : nullptr;
}

bool corsac_copy_lent_vectors(const void* lender, size_t count, int axes, double* out) {
    const TValue *items = lentItems(lender, count), *names = itemsOf(static_cast<const GCtab*>(lender), 4) + 1;
    if (!items) return false;
    for (const TValue* item = items; item != items + count; ++item) {
        if (!tvistab(item)) return false;
        const GCtab* vector = tabV(item);
        for (int axis = 0; axis < axes; ++axis) {
            const TValue* value = fieldOf(vector, strV(names + axis));
            // A metatable might supply the name, which comes first.
            if (!value && !gcref(vector->metatable) && itemsOf(vector, axes)) value = itemsOf(vector, axes) + axis;
            if (!value || !tvisnum(value)) return false;
            *out++ = value->n;
        }
    }
    return true;
}
