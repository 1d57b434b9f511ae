#pragma once

#include "script/host.hpp"

namespace corsac::script {

// A new Lua state that numbers its objects as it makes them, at 8 bytes each, so that tables with objects for keys can
// be walked in the same order in every run. The registry's "corsac.creationOrder" is a function from a table, function
// or coroutine to its number. Null if there is no memory.
State newNumberedState();

}  // namespace corsac::script
