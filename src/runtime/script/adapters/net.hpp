#pragma once

// Lua encodes and decodes its own tables.

#include "net/session.hpp"

namespace corsac::script {

inline void sendText(const net::Host& host, std::string_view text, bool isTable, const net::SendOptions& options = {}) {
    host.session().send(text, isTable, options);
}

}  // namespace corsac::script
