#pragma once

// An ENet host, with its peers named by their slots, from 0. Every result goes through the tape, and in a replay there
// is no socket. It belongs to the thread that made it.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace corsac::net {

struct EndpointOptions {
    std::optional<std::string> address;  // with none, it takes no connections. "*" is any
    int port = 0;
    int peers = 1, channels = 1;
    int maxMessage = 32 << 20;  // in bytes
};

// ENet's own three kinds, and an unreliable one that stays so when it is too large for one datagram.
enum class Delivery : std::uint8_t { Reliable, Unreliable, Unsequenced, Lossy };
enum class Parting : std::uint8_t { Politely, Later, Now, Silently };

struct Arrival {
    enum class Type : std::uint8_t { Connect, Receive, Disconnect };

    Type type = Type::Receive;
    int slot = 0, channel = 0;
    std::uint32_t data = 0;  // that came with a connection or its end
    std::string bytes;

    friend auto fields(Arrival& a) { return std::tie(a.type, a.slot, a.channel, a.data, a.bytes); }
};

// Times are in milliseconds.
struct PeerState {
    int state = 0;  // ENet's
    std::string address;
    int port = 0;
    std::uint32_t connectId = 0, roundTrip = 0, lastRoundTrip = 0, pingInterval = 0;
    std::uint32_t timeoutLimit = 0, timeoutMinimum = 0, timeoutMaximum = 0;

    friend auto fields(PeerState& p) {
        return std::tie(p.state, p.address, p.port, p.connectId, p.roundTrip, p.lastRoundTrip, p.pingInterval,
                        p.timeoutLimit, p.timeoutMinimum, p.timeoutMaximum);
    }
};

struct EndpointState {
    std::string address;
    int port = 0;
    std::uint32_t sent = 0, received = 0, serviceTime = 0;

    friend auto fields(EndpointState& e) { return std::tie(e.address, e.port, e.sent, e.received, e.serviceTime); }
};

// What can be set, with the numbers that each takes. The first three are the host's.
enum class Setting : std::uint8_t {
    Bandwidth,     // in, out
    ChannelLimit,  // count
    RangeCoder,
    Ping,
    Interval,  // the time between pings
    Trip,      // the time of a round trip
    LastTrip,  // likewise
    Throttle,  // interval, acceleration, deceleration
    Timeout,   // limit, minimum, maximum
};

class Endpoint {
public:
    static constexpr int maxPeers = 4095, maxChannels = 255, maxMessageBytes = 32 << 20;
    // The data with which a peer is dropped when too much waits to be sent to it.
    static constexpr std::uint32_t overloaded = 0xffffffff;

    // Errors start with `call`.
    Endpoint(const std::string& call, const EndpointOptions& options);
    ~Endpoint();
    Endpoint(Endpoint&& other) noexcept;
    Endpoint& operator=(Endpoint&&) = delete;

    int connect(const std::string& call, const std::string& address, int port, int channels, std::int64_t data);
    // Sends and receives, and waits up to that long for something to arrive.
    std::optional<Arrival> service(int milliseconds);
    // These give only what has arrived already.
    std::optional<Arrival> nextArrival();
    std::optional<Arrival> nextFrom(int slot);

    // False if the peer is not connected or lacks the channel, or the bytes are too many.
    bool send(int slot, std::string_view bytes, int channel, Delivery delivery);
    // Likewise with no result, so that a replay may send more or less than its recording did.
    void post(int slot, std::string_view bytes, int channel, Delivery delivery);
    void broadcast(std::string_view bytes, int channel, Delivery delivery);
    void flush();
    void disconnect(int slot, Parting parting, std::int64_t data);

    void set(Setting setting, int slot, std::int64_t first = 0, std::int64_t second = 0, std::int64_t third = 0);
    PeerState peerState(int slot);
    EndpointState state();
    // It then acts as one with no peers.
    void close();

    // Flushes each of this thread's.
    static void flushAll();

private:
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

}  // namespace corsac::net
