#pragma once

#include <corsac/value.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// Messages between games, over UDP. A recording keeps all that a game learns from a Host, and a replay opens no
/// socket.
namespace corsac::net {

using storage::Value;

class Session;

inline constexpr int channels = 8;

struct HostOptions {
    int peers = 32;            ///< the most that a listening host takes, up to 4,095
    std::string version;       ///< a peer that gives another is refused
    double timeout = 10;       ///< the seconds of silence after which a peer is lost, from 0.1 to 3,600
    int maxMessage = 1 << 20;  ///< in bytes, up to 32 MiB. Both ends should have the same
};

struct SendOptions {
    std::optional<int> to;      ///< one peer, in place of all
    std::optional<int> except;  ///< a peer to leave out
    /// An unreliable message may be lost, and is dropped if a later one has come first.
    bool reliable = true;
    int channel = 1;  ///< up to 8. Messages keep their order within a channel, and do not wait for those of others
};

enum class EventType : std::uint8_t { Connect, Message, Disconnect };

enum class Reason : std::uint8_t {
    Left,         ///< one of the two ends closed the connection
    Lost,         ///< it fell silent
    Unreachable,  ///< it never answered, or is full
    Refused,      ///< it has another version
    Invalid,      ///< one end sent what Corsac does not
    Overloaded,   ///< too much was waiting to be sent
};

struct Event {
    EventType type = EventType::Message;
    int peer = 0;  ///< counted from 1, and never used again for another. To a client, the server is 1
    Value message;
    int channel = 0;               ///< of a message
    std::optional<Reason> reason;  ///< of a disconnection
};

struct PeerInfo {
    std::string address;
    int port = 0;
    double ping = 0;  ///< the seconds that a message takes there and back
};

/// One end of any number of connections. Copies refer to the same one, which is closed when the last is destroyed.
class Host {
public:
    /// For the engine's own use.
    explicit Host(std::shared_ptr<Session> session) : session_(std::move(session)) {}
    Session& session() const { return *session_; }

    /// Gives what has happened since the last call. Call it in every frame, since it also keeps connections alive.
    std::vector<Event> poll();
    /// `message` is a string of any bytes, or a table that JSON can hold. A peer that has gone is passed over. A client
    /// keeps reliable messages until it is connected.
    void send(const Value& message, const SendOptions& options = {});
    /// Sends now what would go after this frame's `update`, or at the next `poll`.
    void flush();

    /// Those that are connected, in order.
    std::vector<int> peers() const;
    /// Nothing unless it is connected.
    std::optional<PeerInfo> peer(int id);
    /// That it listens on, or 0 for a client.
    int port() const;

    /// Ends a connection once what was sent has arrived. Both ends then get an event.
    void disconnect(int peer);
    /// Ends every connection at once, and frees the port. Later calls find no peers and no events.
    void close();

private:
    std::shared_ptr<Session> session_;
};

/// `address` is "127.0.0.1" for this machine alone, "*" for any network, or one of the machine's own. With a `port` of
/// 0 the system chooses one.
Host listen(const std::string& address, int port, const HostOptions& options = {});
/// `address` is an IPv4 address, or a name, which this waits to look up. An event says whether it worked.
Host connect(const std::string& address, int port, const HostOptions& options = {});

}  // namespace corsac::net
