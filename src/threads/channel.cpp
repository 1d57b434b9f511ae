#include <corsac/threads.hpp>

#include "base/fail.hpp"
#include "base/packing.hpp"
#include "threads/queue.hpp"

#include <corsac/storage.hpp>

namespace corsac::threads {

namespace {

// A value is the index of its kind in Value::Variant, and then what it holds.
enum class Kind : std::uint8_t { Nil, Boolean, Number, String, Table };

void addValue(Packer& packer, const Value& value, int depth) {
    packer.addCount(value.variant().index());
    if (const auto* boolean = std::get_if<bool>(&value.variant())) packer.add(*boolean);
    if (const auto* number = std::get_if<double>(&value.variant())) packer.add(*number);
    if (const auto* string = std::get_if<std::string>(&value.variant())) packer.add(*string);
    if (!std::holds_alternative<storage::Table>(value.variant())) return;
    if (depth == storage::maxDepth) fail("channel:push: tables are nested over {} deep; flatten them", depth);
    packer.add(value.className());
    packer.addCount(value.table().size());
    for (const auto& [key, item] : value.table()) {
        addValue(packer, std::visit([](const auto& held) { return Value(held); }, key.variant()), depth);
        addValue(packer, item, depth + 1);
    }
}

// The bytes may be a recording's, so any give some value.
Value takeValue(Unpacker& unpacker, int depth) {
    const auto kind = static_cast<Kind>(unpacker.takeCount());
    if (kind == Kind::Boolean) return unpacker.takeCount() != 0;
    if (kind == Kind::Number) return std::bit_cast<double>(unpacker.takeFixed(8));
    if (kind == Kind::String) return std::string(unpacker.takeBytes(unpacker.takeCount()));
    if (kind != Kind::Table || depth == storage::maxDepth) return {};
    Value table = storage::Table();
    if (const std::string_view name = unpacker.takeBytes(unpacker.takeCount()); !name.empty())
        table.setClassName(std::string(name));
    for (std::uint64_t left = unpacker.takeCount(); left > 0 && !unpacker.failed(); --left) {
        const Value key = takeValue(unpacker, storage::maxDepth);
        Value& item = std::holds_alternative<bool>(key.variant())     ? table[key.boolean()]
                      : std::holds_alternative<double>(key.variant()) ? table[key.number()]
                                                                      : table[key.string()];
        item = takeValue(unpacker, depth + 1);
    }
    return table;
}

std::optional<Value> valueIn(const std::optional<std::string>& bytes) {
    if (!bytes) return std::nullopt;
    Unpacker unpacker(*bytes);
    return takeValue(unpacker, 0);
}

}  // namespace

Channel::Channel() : queue_(Queue::make()) {}
Channel::Channel(const std::string& name) : queue_(Queue::named(name)) {}

std::uint64_t Channel::push(const Value& value) const {
    Packer packer;
    addValue(packer, value, 0);
    return queue_->push({std::move(packer.bytes)});
}

bool Channel::supply(const Value& value, std::optional<double> seconds) const {
    return queue_->waitUntilTaken(push(value), seconds);
}

bool Channel::wasTaken(std::uint64_t number) const { return queue_->wasTaken(number); }
std::optional<Value> Channel::pop() const { return valueIn(queue_->pop()); }
std::optional<Value> Channel::peek() const { return valueIn(queue_->peek()); }
std::optional<Value> Channel::wait(std::optional<double> seconds) const { return valueIn(queue_->wait(seconds)); }
std::size_t Channel::count() const { return queue_->count(); }
void Channel::clear() const { queue_->clear(); }

void Channel::atomically(const std::function<void()>& body) const {
    queue_->hold();
    const std::unique_ptr<Queue, void (*)(Queue*)> held(queue_.get(), [](Queue* queue) { queue->letGo(); });
    body();
}

}  // namespace corsac::threads
