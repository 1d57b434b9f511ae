#include "net/endpoint.hpp"

#include "base/outcome.hpp"

#include <corsac/threads.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <thread>

#include <enet/enet.h>

namespace corsac::net {

namespace {

// What a packet counts for beside its bytes, as in cmake/patches/enet.
constexpr std::size_t packetOverhead = 256;
constexpr std::size_t leastWaitingBytes = std::size_t{4} << 20, leastBacklogBytes = std::size_t{32} << 20;

ENetAddress resolve(const std::string& call, const std::string& name, int port) {
    static const bool isReady = enet_initialize() == 0;
    if (!isReady) fail("{}: the system's networking does not start; check its settings", call);
    ENetAddress address{ENET_HOST_ANY, static_cast<enet_uint16>(port)};
    if (name != "*" &&
        (name.empty() || name.find('\0') != std::string::npos || enet_address_set_host(&address, name.c_str()) != 0))
        fail("{}: cannot find the address {:?}; pass a name or an IPv4 address, with no port", call,
             name.substr(0, 200));
    return address;
}

std::string dotted(const ENetAddress& address) {
    std::array<char, 64> text{};
    return enet_address_get_host_ip(&address, text.data(), text.size()) == 0 ? text.data() : "";
}

void checkRange(const std::string& call, const char* name, int value, int least, int most) {
    if (value < least || value > most) fail("{}: {} is {}; pass {} to {}", call, name, value, least, most);
}

std::string takeBytes(ENetPacket* packet) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> owned(packet, enet_packet_destroy);
    return {reinterpret_cast<const char*>(packet->data), packet->dataLength};
}

}  // namespace

struct Endpoint::Impl {
    // Every endpoint that has a socket. It is never destroyed, since a worker may be left behind at exit.
    struct Open {
        std::mutex mutex;
        std::vector<Impl*> all;
    };
    static Open& open() {
        static auto* const instance = new Open;
        return *instance;
    }

    explicit Impl(int peers) : backlogs(peers) {}
    ~Impl() { close(); }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    void close() {
        const std::scoped_lock lock(open().mutex);
        std::erase(open().all, this);
        enet_host_destroy(std::exchange(host, nullptr));
        dropped.clear();
    }

    // Null if there is no socket.
    ENetPeer* peer(int slot) const { return host && hasSlot(slot) ? host->peers + slot : nullptr; }
    bool hasSlot(int slot) const { return slot >= 0 && slot < std::ssize(backlogs); }

    // `next` is ENet's. It fails when the system refuses one datagram, which is no more than a loss.
    template <class Next>
    std::optional<Arrival> arrival(Next next) {
        const auto live = [&]() -> std::optional<Arrival> {
            if (!dropped.empty()) {
                const int slot = dropped.front();
                dropped.pop_front();
                return Arrival{.type = Arrival::Type::Disconnect, .slot = slot, .data = overloaded};
            }
            ENetEvent event{};
            if (!host || next(event) <= 0) return std::nullopt;
            const int slot = static_cast<int>(event.peer - host->peers);
            if (event.type == ENET_EVENT_TYPE_RECEIVE)
                return Arrival{.slot = slot, .channel = event.channelID, .bytes = takeBytes(event.packet)};
            const bool isNew = event.type == ENET_EVENT_TYPE_CONNECT;
            return Arrival{
                .type = isNew ? Arrival::Type::Connect : Arrival::Type::Disconnect, .slot = slot, .data = event.data};
        };
        return tape::pass("net arrival", live, [&](const auto& kept) { return isUsable(kept); });
    }

    bool isUsable(const std::optional<Arrival>& kept) const {
        return !kept || (hasSlot(kept->slot) && kept->type <= Arrival::Type::Disconnect);
    }

    bool send(int slot, std::string_view bytes, int channel, Delivery delivery) {
        constexpr std::array<enet_uint32, 4> flags{ENET_PACKET_FLAG_RELIABLE, 0, ENET_PACKET_FLAG_UNSEQUENCED,
                                                   ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT};
        ENetPeer* to = peer(slot);
        if (!to || to->state != ENET_PEER_STATE_CONNECTED || static_cast<std::size_t>(channel) >= to->channelCount)
            return false;
        // A peer that acknowledges just enough to stay connected could otherwise make this grow for ever.
        if (backlogs[slot] > std::max(leastBacklogBytes, 4 * host->maximumPacketSize)) {
            dropped.push_back(slot);
            enet_peer_disconnect_now(to, overloaded);
            return false;
        }
        ENetPacket* packet =
            enet_packet_create(bytes.data(), bytes.size(), flags.at(static_cast<std::size_t>(delivery)));
        if (!packet) throw std::bad_alloc();
        backlogs[slot] += bytes.size() + packetOverhead;
        packet->userData = &backlogs[slot];
        packet->freeCallback = [](ENetPacket* sent) {
            *static_cast<std::size_t*>(sent->userData) -= sent->dataLength + packetOverhead;
        };
        if (enet_peer_send(to, static_cast<enet_uint8>(channel), packet) == 0) return true;
        if (packet->referenceCount == 0) enet_packet_destroy(packet);
        return false;
    }

    ENetHost* host = nullptr;
    const std::thread::id thread = std::this_thread::get_id();
    std::vector<std::size_t> backlogs;  // by slot, the bytes that are not sent or not acknowledged
    std::deque<int> dropped;            // the slots whose end the game has yet to hear of
};

Endpoint::Endpoint(const std::string& call, const EndpointOptions& options) {
    checkRange(call, "port", options.port, 0, 65535);
    checkRange(call, "peers", options.peers, 1, maxPeers);
    checkRange(call, "channels", options.channels, 0, maxChannels);
    impl_ = std::make_unique<Impl>(options.peers);
    tape::passOrFail("net open", [&] {
        if (tape::isReplay()) return false;
        const ENetAddress address = resolve(call, options.address.value_or("*"), options.port);
        ENetHost* host = enet_host_create(options.address ? &address : nullptr, options.peers, options.channels, 0, 0);
        if (!host && !options.address) fail("{}: the system gives no socket; close some hosts", call);
        if (!host)
            fail(
                "{}: cannot listen on {}, port {}; check that the address is this machine's, and that no other program "
                "has the port",
                call, *options.address, options.port);
        impl_->host = host;
        host->maximumPacketSize = options.maxMessage;
        host->maximumWaitingData = std::max(leastWaitingBytes, 2 * host->maximumPacketSize);
        if (!options.address) host->duplicatePeers = 0;  // the most that may connect from one address
        const std::scoped_lock lock(Impl::open().mutex);
        Impl::open().all.push_back(impl_.get());
        return true;
    });
}

Endpoint::~Endpoint() = default;
Endpoint::Endpoint(Endpoint&& other) noexcept = default;

int Endpoint::connect(const std::string& call, const std::string& address, int port, int channels, std::int64_t data) {
    checkRange(call, "port", port, 1, 65535);
    checkRange(call, "channels", channels, 0, maxChannels);
    if (address == "*") fail("{}: the address is \"*\"; pass that of one machine, such as \"127.0.0.1\"", call);
    const auto live = [&] {
        if (!impl_->host) return 0;
        const ENetAddress found = resolve(call, address, port);
        const ENetPeer* peer = enet_host_connect(impl_->host, &found, channels, static_cast<enet_uint32>(data));
        if (!peer) fail("{}: all of the host's peers are in use; make it with more", call);
        return static_cast<int>(peer - impl_->host->peers);
    };
    return tape::passOrFail("net connect", live, [&](int slot) { return impl_->hasSlot(slot); });
}

std::optional<Arrival> Endpoint::service(int milliseconds) {
    return impl_->arrival([&](ENetEvent& event) {
        // In parts, so that a worker can be stopped.
        constexpr int part = 50;
        for (int left = std::max(milliseconds, 0);; left -= part) {
            const int result = enet_host_service(impl_->host, &event, std::min(left, part));
            if (result > 0 || left <= part || threads::isStopping()) return result;
        }
    });
}

std::optional<Arrival> Endpoint::nextArrival() {
    return impl_->arrival([&](ENetEvent& event) { return enet_host_check_events(impl_->host, &event); });
}

std::optional<Arrival> Endpoint::nextFrom(int slot) {
    const auto live = [&]() -> std::optional<Arrival> {
        enet_uint8 channel = 0;
        ENetPacket* packet = impl_->peer(slot) ? enet_peer_receive(impl_->peer(slot), &channel) : nullptr;
        if (!packet) return std::nullopt;
        return Arrival{.slot = slot, .channel = channel, .bytes = takeBytes(packet)};
    };
    return tape::pass("net arrival", live, [&](const auto& kept) { return impl_->isUsable(kept); });
}

bool Endpoint::send(int slot, std::string_view bytes, int channel, Delivery delivery) {
    return tape::pass("net sent", [&] { return impl_->send(slot, bytes, channel, delivery); });
}

void Endpoint::post(int slot, std::string_view bytes, int channel, Delivery delivery) {
    impl_->send(slot, bytes, channel, delivery);
}

void Endpoint::broadcast(std::string_view bytes, int channel, Delivery delivery) {
    for (int slot = 0; impl_->hasSlot(slot); ++slot) post(slot, bytes, channel, delivery);
}

void Endpoint::flush() {
    if (impl_->host) enet_host_flush(impl_->host);
}

void Endpoint::flushAll() {
    const std::scoped_lock lock(Impl::open().mutex);
    for (const Impl* impl : Impl::open().all)
        if (impl->thread == std::this_thread::get_id()) enet_host_flush(impl->host);
}

void Endpoint::disconnect(int slot, Parting parting, std::int64_t data) {
    ENetPeer* peer = impl_->peer(slot);
    if (!peer) return;
    if (parting == Parting::Silently) return enet_peer_reset(peer);
    const auto part = parting == Parting::Now     ? enet_peer_disconnect_now
                      : parting == Parting::Later ? enet_peer_disconnect_later
                                                  : enet_peer_disconnect;
    part(peer, static_cast<enet_uint32>(data));
}

void Endpoint::set(Setting setting, int slot, std::int64_t first, std::int64_t second, std::int64_t third) {
    ENetPeer* peer = impl_->peer(slot);
    if (!peer) return;
    const auto a = static_cast<enet_uint32>(first), b = static_cast<enet_uint32>(second),
               c = static_cast<enet_uint32>(third);
    switch (setting) {
    case Setting::Bandwidth: return enet_host_bandwidth_limit(impl_->host, a, b);
    case Setting::ChannelLimit: return enet_host_channel_limit(impl_->host, a);
    case Setting::Ping: return enet_peer_ping(peer);
    case Setting::Interval: return enet_peer_ping_interval(peer, a);
    case Setting::Throttle: return enet_peer_throttle_configure(peer, a, b, c);
    case Setting::Timeout: return enet_peer_timeout(peer, a, b, c);
    case Setting::Trip: peer->roundTripTime = a; return;
    case Setting::LastTrip: peer->lastRoundTripTime = a; return;
    case Setting::RangeCoder:
        if (enet_host_compress_with_range_coder(impl_->host) != 0) throw std::bad_alloc();
    }
}

PeerState Endpoint::peerState(int slot) {
    return tape::pass("net peer", [&] {
        const ENetPeer* peer = impl_->peer(slot);
        if (!peer) return PeerState();
        return PeerState{peer->state,          dotted(peer->address),   peer->address.port, peer->connectID,
                         peer->roundTripTime,  peer->lastRoundTripTime, peer->pingInterval, peer->timeoutLimit,
                         peer->timeoutMinimum, peer->timeoutMaximum};
    });
}

EndpointState Endpoint::state() {
    return tape::pass("net host", [&] {
        const ENetHost* host = impl_->host;
        if (!host) return EndpointState();
        ENetAddress own{};
        enet_socket_get_address(host->socket, &own);
        return EndpointState{dotted(own), own.port, host->totalSentData, host->totalReceivedData, host->serviceTime};
    });
}

void Endpoint::close() { impl_->close(); }

}  // namespace corsac::net
