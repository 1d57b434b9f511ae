#pragma once

// A Host, with tables as JSON text, which Lua and C++ each read in their own way. It is made of an Endpoint's results
// alone, so it needs no tape of its own. docs/network.md has the protocol.

#include "net/endpoint.hpp"

#include <corsac/net.hpp>

#include <map>

namespace corsac::net {

struct RawEvent {
    EventType type = EventType::Message;
    int peer = 0;
    std::optional<std::string> message;
    bool isTable = false;  // the message is the valid JSON of an array or an object
    std::optional<int> channel;
    std::optional<Reason> reason;
};

class Session {
public:
    Session(bool listens, const std::string& address, int port, const HostOptions& options);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    // These are as in Host.
    std::vector<RawEvent> poll();
    void send(std::string_view message, bool isTable, const SendOptions& options = {});
    void flush() { endpoint_.flush(); }
    std::vector<int> peers() const;
    std::optional<PeerInfo> peer(int id);
    int port() const { return port_; }
    void disconnect(int peer);
    void close();

private:
    struct Link {
        int slot = 0;
        bool isConnected = false, isLeaving = false;
    };

    void configure(int slot);
    void welcome(const Arrival& arrival);
    void deliver(int id, Arrival arrival);
    void end(int id, Reason reason);

    const HostOptions options_;
    const bool listens_;
    Endpoint endpoint_;
    int port_ = 0, lastId_ = 0;
    std::map<int, Link> links_;  // by id
    std::vector<int> ids_;       // by slot, or 0
    std::vector<RawEvent> events_;
    // A client's packets, with their channels, until it is connected.
    std::vector<std::pair<std::string, int>> early_;
    std::size_t earlyBytes_ = 0;
};

}  // namespace corsac::net
