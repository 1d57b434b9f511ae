#include <corsac/net.hpp>

#include "base/fail.hpp"
#include "net/session.hpp"

#include <corsac/json.hpp>

namespace corsac::net {

std::vector<Event> Host::poll() {
    std::vector<Event> events;
    for (RawEvent& raw : session_->poll()) {
        Event& event = events.emplace_back(Event{raw.type, raw.peer, {}, raw.channel.value_or(0), raw.reason});
        if (raw.message) event.message = raw.isTable ? json::decode(*raw.message) : Value(std::move(*raw.message));
    }
    return events;
}

void Host::send(const Value& message, const SendOptions& options) {
    if (const auto* string = std::get_if<std::string>(&message.variant()))
        return session_->send(*string, false, options);
    if (!std::holds_alternative<storage::Table>(message.variant()))
        fail("host:send: the message is neither a string nor a table; put it in a table");
    session_->send(json::encode(message), true, options);
}

void Host::flush() { session_->flush(); }
std::vector<int> Host::peers() const { return session_->peers(); }
std::optional<PeerInfo> Host::peer(int id) { return session_->peer(id); }
int Host::port() const { return session_->port(); }
void Host::disconnect(int peer) { session_->disconnect(peer); }
void Host::close() { session_->close(); }

Host listen(const std::string& address, int port, const HostOptions& options) {
    return Host(std::make_shared<Session>(true, address, port, options));
}

Host connect(const std::string& address, int port, const HostOptions& options) {
    return Host(std::make_shared<Session>(false, address, port, options));
}

}  // namespace corsac::net
