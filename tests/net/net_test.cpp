// Hosts and workers in C++. Every socket is on the loopback address.

#include <corsac/error.hpp>
#include <corsac/net.hpp>
#include <corsac/storage.hpp>
#include <corsac/threads.hpp>

#include <gtest/gtest.h>

#include <cmath>

#include <enet/enet.h>

using namespace corsac;

TEST(Threads, PassValuesAndErrors) {
    storage::useTemporaryFolder();
    const threads::Channel jobs, results;
    const threads::Worker worker([=] {
        results.push(jobs.wait().value());
        jobs.wait();
        throw std::runtime_error("rock");
    });
    const storage::Value sent = storage::Table{{1, "a"}, {true, Vec2{1, 2}}, {"n", HUGE_VAL}};
    EXPECT_TRUE(jobs.supply(sent));
    EXPECT_EQ(results.wait(), sent);
    jobs.push(0);
    EXPECT_THROW(results.wait(), Error);
    EXPECT_TRUE(worker.wait());
    EXPECT_EQ(worker.error(), "rock");
}

TEST(Net, EchoesATableFromAWorker) {
    storage::useTemporaryFolder();
    net::Host server = net::listen("127.0.0.1", 0);
    const threads::Worker client([port = server.port()] {
        net::Host host = net::connect("127.0.0.1", port);
        host.send(storage::Table{{"x", 2}});
        for (;; threads::sleep(0.001)) host.poll();
    });
    storage::Value message;
    for (; message.isNil(); threads::sleep(0.001))
        for (const net::Event& event : server.poll()) message = event.message;
    EXPECT_EQ(message["x"].number(), 2);
    client.stop();
    EXPECT_TRUE(client.wait());
}

// Of cmake/patches/enet: empty packets that wait for an earlier one count towards the limit.
TEST(Net, EmptyPacketsCannotPileUp) {
    ASSERT_EQ(enet_initialize(), 0);
    ENetAddress address{};
    enet_address_set_host_ip(&address, "127.0.0.1");
    using Host = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;
    const Host server(enet_host_create(&address, 1, 1, 0, 0), enet_host_destroy),
        client(enet_host_create(&address, 1, 1, 0, 0), enet_host_destroy);
    server->maximumWaitingData = 25600;
    ENetPeer* peer = enet_host_connect(client.get(), &server->address, 1, 0);
    const auto pump = [&] {
        ENetEvent event{};
        enet_host_service(client.get(), &event, 0);
        enet_host_service(server.get(), &event, 1);
    };
    while (server->peers[0].state != ENET_PEER_STATE_CONNECTED) pump();
    peer->channels[0].outgoingReliableSequenceNumber = 1;  // as if the first were lost
    for (int i = 0; i < 500; ++i) enet_peer_send(peer, 0, enet_packet_create("", 0, ENET_PACKET_FLAG_RELIABLE));
    for (int i = 0; i < 50; ++i) pump();
    EXPECT_EQ(enet_list_size(&server->peers[0].channels[0].incomingReliableCommands), 100U);
    enet_peer_reset(server->peers);
    EXPECT_EQ(server->peers[0].totalWaitingData, 0U);
}
