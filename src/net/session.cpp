#include "net/session.hpp"

#include "base/fail.hpp"
#include "data/json_document.hpp"

#include <corsac/data.hpp>
#include <corsac/error.hpp>

namespace corsac::net {

namespace {

// The first byte of a packet.
constexpr char stringTag = 's', tableTag = 't';
// A flood of messages then slows a frame by only so much. The rest wait for the next.
constexpr std::size_t maxArrivals = 8192, maxPolledBytes = std::size_t{4} << 20, maxEarlyBytes = std::size_t{16} << 20;

const char* callOf(bool listens) { return listens ? "net.listen" : "net.connect"; }

EndpointOptions endpointFor(bool listens, const std::string& address, int port, const HostOptions& options) {
    if (!(options.timeout >= 0.1 && options.timeout <= 3600))
        fail("{}: timeout is {}; pass 0.1 to 3600 seconds", callOf(listens), options.timeout);
    if (options.maxMessage < 1 || options.maxMessage > Endpoint::maxMessageBytes)
        fail("{}: maxMessage is {}; pass 1 to {} bytes", callOf(listens), options.maxMessage,
             Endpoint::maxMessageBytes);
    return {.address = listens ? std::optional(address) : std::nullopt,
            .port = listens ? port : 0,
            .peers = listens ? options.peers : 1,
            .channels = 2 * channels,
            .maxMessage = options.maxMessage + 1};
}

std::int64_t codeOf(const std::string& version) {
    return std::get<std::int64_t>(
        data::unpack(">I4", data::digest("corsac.net 1 " + version, data::Hash::Crc32)).fields[0]);
}

// ENet itself gives 0 for a peer that has fallen silent.
std::int64_t codeOf(Reason reason) { return 1 + static_cast<int>(reason); }

Reason reasonFor(std::uint32_t code) {
    if (code == 0) return Reason::Lost;
    if (code == Endpoint::overloaded) return Reason::Overloaded;
    return code == codeOf(Reason::Refused)   ? Reason::Refused
           : code == codeOf(Reason::Invalid) ? Reason::Invalid
                                             : Reason::Left;
}

bool isJsonTable(std::string_view text) try {
    return data::JsonDocument(text, "").root().kind() >= data::JsonKind::Array;
} catch (const Error&) {
    return false;
}

}  // namespace

Session::Session(bool listens, const std::string& address, int port, const HostOptions& options)
    : options_(options), listens_(listens), endpoint_(callOf(listens), endpointFor(listens, address, port, options)),
      ids_(listens ? options.peers : 1) {
    if (listens) {
        port_ = endpoint_.state().port;
        return;
    }
    const int slot = endpoint_.connect(callOf(listens), address, port, 2 * channels, codeOf(options.version));
    links_[ids_[slot] = ++lastId_] = {slot};
    configure(slot);
}

Session::~Session() { close(); }

void Session::configure(int slot) {
    const auto milliseconds = static_cast<std::int64_t>(1000 * options_.timeout);
    endpoint_.set(Setting::Timeout, slot, 0, milliseconds, milliseconds);
}

std::vector<RawEvent> Session::poll() {
    std::size_t bytes = 0;
    for (std::size_t count = 0; count < maxArrivals && bytes < maxPolledBytes; ++count) {
        std::optional<Arrival> arrival = endpoint_.service(0);
        if (!arrival) break;
        bytes += arrival->bytes.size();
        const int id = ids_[arrival->slot];
        if (arrival->type == Arrival::Type::Connect)
            welcome(*arrival);
        else if (id != 0 && arrival->type == Arrival::Type::Receive)
            deliver(id, std::move(*arrival));
        else if (id != 0)
            end(id, links_[id].isLeaving     ? Reason::Left
                    : links_[id].isConnected ? reasonFor(arrival->data)
                                             : Reason::Unreachable);
    }
    endpoint_.flush();
    return std::exchange(events_, {});
}

void Session::welcome(const Arrival& arrival) {
    const int slot = arrival.slot;
    if (listens_) {
        if (ids_[slot] != 0) end(ids_[slot], Reason::Lost);
        if (arrival.data != codeOf(options_.version))
            return endpoint_.disconnect(slot, Parting::Now, codeOf(Reason::Refused));
        links_[ids_[slot] = ++lastId_] = {slot};
        configure(slot);
    }
    if (ids_[slot] == 0) return;
    // ENet would drop unreliable messages whenever the round trip varies, as it does with the time of a frame.
    endpoint_.set(Setting::Throttle, slot, 5000, 2, 0);
    links_[ids_[slot]].isConnected = true;
    events_.push_back({.type = EventType::Connect, .peer = ids_[slot]});
    for (const auto& [packet, channel] : std::exchange(early_, {}))
        endpoint_.post(slot, packet, channel, Delivery::Reliable);
}

void Session::deliver(int id, Arrival arrival) {
    std::string& bytes = arrival.bytes;
    const bool isTable = bytes.starts_with(tableTag);
    if (isTable ? !isJsonTable(std::string_view(bytes).substr(1)) : !bytes.starts_with(stringTag)) {
        endpoint_.disconnect(arrival.slot, Parting::Now, codeOf(Reason::Invalid));
        return end(id, Reason::Invalid);
    }
    bytes.erase(0, 1);
    events_.push_back(
        {.peer = id, .message = std::move(bytes), .isTable = isTable, .channel = arrival.channel / 2 + 1});
}

void Session::end(int id, Reason reason) {
    ids_[links_[id].slot] = 0;
    links_.erase(id);
    early_.clear();
    events_.push_back({.type = EventType::Disconnect, .peer = id, .reason = reason});
}

void Session::send(std::string_view message, bool isTable, const SendOptions& options) {
    if (options.channel < 1 || options.channel > channels)
        fail("host:send: channel is {}; pass 1 to {}", options.channel, channels);
    if (options.to && (*options.to < 1 || *options.to > lastId_))
        fail("host:send: there has been no peer {}; pass the peer of an event as to", *options.to);
    if (std::ssize(message) > options_.maxMessage)
        fail("host:send: the message has {} bytes, over the limit of {}; split it, or raise maxMessage at both ends",
             message.size(), options_.maxMessage);
    const std::string packet = std::string(1, isTable ? tableTag : stringTag).append(message);
    // Each kind has a channel of its own, or unreliable messages would wait for reliable ones.
    const int channel = 2 * (options.channel - 1) + (options.reliable ? 0 : 1);
    const auto last = options.to ? links_.upper_bound(*options.to) : links_.end();
    for (auto at = links_.lower_bound(options.to.value_or(0)); at != last; ++at) {
        const Link& link = at->second;
        if (at->first == options.except || link.isLeaving) continue;
        if (link.isConnected) {
            endpoint_.post(link.slot, packet, channel, options.reliable ? Delivery::Reliable : Delivery::Lossy);
        } else if (options.reliable) {
            if (earlyBytes_ > maxEarlyBytes)
                fail("host:send: over 16 MiB wait for the connection; send after its event");
            earlyBytes_ += early_.emplace_back(packet, channel).first.size() + 256;
        }
    }
}

std::vector<int> Session::peers() const {
    std::vector<int> ids;
    for (const auto& [id, link] : links_)
        if (link.isConnected) ids.push_back(id);
    return ids;
}

std::optional<PeerInfo> Session::peer(int id) {
    const auto found = links_.find(id);
    if (found == links_.end() || !found->second.isConnected) return std::nullopt;
    const PeerState state = endpoint_.peerState(found->second.slot);
    return PeerInfo{state.address, state.port, state.roundTrip / 1000.0};
}

void Session::disconnect(int peer) {
    const auto found = links_.find(peer);
    if (found == links_.end()) return;
    Link& link = found->second;
    link.isLeaving = true;
    endpoint_.disconnect(link.slot, link.isConnected ? Parting::Later : Parting::Now, codeOf(Reason::Left));
    if (!link.isConnected) end(peer, Reason::Left);
}

void Session::close() {
    endpoint_.flush();
    for (const auto& [id, link] : std::exchange(links_, {})) {
        endpoint_.disconnect(link.slot, Parting::Now, codeOf(Reason::Left));
        ids_[link.slot] = 0;
    }
    endpoint_.close();
    events_.clear();
}

}  // namespace corsac::net
