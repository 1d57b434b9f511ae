// Lua has a schedule of its own, with the same rules (lua/corsac/internal/schedule.lua), since the engine never calls
// Lua, and live reload must find the callbacks.

#include <corsac/tweens.hpp>

#include "base/fail.hpp"
#include "frame/numbers.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

namespace corsac {

class motion::Schedule {
public:
    struct Field {
        double* place = nullptr;
        double goal = 0, start = 0;
    };

    struct Item {
        double seconds = 0;
        TweenOptions options;
        std::vector<Field> fields;
        std::function<void(double)> step;
        std::function<void()> eachPass;

        std::uint64_t id = 0, previous = 0;
        std::vector<std::uint64_t> followers;
        std::shared_ptr<bool> isCancelled = std::make_shared<bool>(false);
        bool hasStarts = false, isRunning = false, hasEnded = false;
        std::int64_t pass = 0;
        double due = 0;  // when it starts, or when its pass ends
        // How many events of the update `roundsIn` have led to it.
        int rounds = 0;
        std::uint64_t roundsIn = 0;
    };

    static Tween add(const char* call, const TweenStarter& starter, Item made) {
        draw::requireNotNegative(call, "seconds", made.seconds);
        draw::requireNotNegative(call, "delay", made.options.delay);
        if (made.options.repeats < 0)
            fail("{}: the count of repeats is {}; pass 1 or more, or 0 for no end", call, made.options.repeats);
        if (made.options.repeats != 1 && made.seconds == 0)
            fail("{}: it repeats, and takes 0 seconds; give it some time", call);
        for (const Field& field : made.fields)
            draw::requireUsable(call, "the value or its goal", *field.place + field.goal);

        const std::shared_ptr<Schedule> schedule = starter.schedule_.lock();
        Tween tween;
        if (!schedule || (starter.isCancelled_ && *starter.isCancelled_)) return tween;
        const auto item = std::make_shared<Item>(std::move(made));
        tween.schedule_ = schedule;
        tween.id_ = item->id = ++schedule->lastId_;
        tween.isCancelled_ = item->isCancelled;
        schedule->items_[item->id] = item;
        if (const std::shared_ptr<Item> previous = schedule->find(starter.id_)) {
            item->previous = previous->id;
            previous->followers.push_back(item->id);
        } else {
            schedule->begin(item, item->seconds == 0 && item->options.delay == 0 ? maxRounds : schedule->rounds_ + 1);
        }
        return tween;
    }

    static std::uint64_t idOf(const Tween& tween) { return tween.id_; }

    std::shared_ptr<Item> find(std::uint64_t id) const {
        const auto found = items_.find(id);
        return found == items_.end() ? nullptr : found->second;
    }

    void update(double dt) {
        const double end = now_ + dt;
        ++updates_;
        for (const std::uint64_t id : std::exchange(held_, {}))
            if (const auto item = find(id)) queue_.emplace(item->due, id);
        while (!queue_.empty() && queue_.begin()->first <= end + slack) {
            const std::shared_ptr<Item> item = items_.at(queue_.begin()->second);
            queue_.erase(queue_.begin());
            rounds_ = item->roundsIn == updates_ ? item->rounds : 0;
            if (rounds_ >= maxRounds) {
                item->due = end;
                held_.push_back(item->id);
                continue;
            }
            now_ = std::max(now_, item->due);
            item->isRunning ? endPass(item) : start(item, rounds_ + 1);
        }
        now_ = std::max(now_, end);
        rounds_ = 0;

        std::erase_if(moving_, [](const auto& item) { return item->hasEnded; });
        for (std::size_t i = 0, count = moving_.size(); i < std::min(count, moving_.size()); ++i)
            if (const std::shared_ptr<Item> item = moving_[i]; !item->hasEnded) show(*item, progressOf(*item));
    }

    void cancel(std::uint64_t id) {
        std::vector<std::uint64_t> chain{id};
        while (!chain.empty()) {
            const std::shared_ptr<Item> item = find(chain.back());
            chain.pop_back();
            if (!item) continue;
            *item->isCancelled = true;
            remove(*item);
            chain.push_back(item->previous);
            chain.insert(chain.end(), item->followers.begin(), item->followers.end());
        }
    }

    void finish(std::uint64_t id) {
        std::vector<std::shared_ptr<Item>> chain;
        for (auto item = find(id); item; item = find(item->previous)) chain.push_back(item);
        for (; !chain.empty(); chain.pop_back()) {
            const std::shared_ptr<Item>& item = chain.back();
            if (!item->hasEnded && !item->isRunning) start(item, 0);
            if (item->hasEnded) continue;
            if (item->options.repeats != 0) item->pass = item->options.repeats - 1;
            complete(*item);
        }
    }

    template <class Matches>
    void cancelEach(const Matches& matches) {
        std::vector<std::uint64_t> ids;
        for (const auto& [id, item] : items_)
            if (matches(*item)) ids.push_back(id);
        for (const std::uint64_t id : ids) cancel(id);
    }

    int count() const { return static_cast<int>(items_.size()); }

private:
    // So that sixty sixtieths are a second, whichever way their sum was rounded.
    static constexpr double slack = 1e-9;
    // What has led to this many events in one update waits for the next, so that no update is endless.
    static constexpr int maxRounds = 10000;

    void enqueue(Item& item, double due, int rounds) {
        queue_.erase({item.due, item.id});
        item.due = due;
        item.rounds = rounds;
        item.roundsIn = updates_;
        queue_.emplace(due, item.id);
    }

    void begin(const std::shared_ptr<Item>& item, int rounds) {
        item->options.delay > 0 ? enqueue(*item, now_ + item->options.delay, rounds) : start(item, rounds);
    }

    void start(const std::shared_ptr<Item>& item, int rounds) {
        item->isRunning = true;
        enqueue(*item, now_ + item->seconds, rounds);
        if (item->step || !item->fields.empty()) moving_.push_back(item);
        std::vector<std::uint64_t> emptied;
        for (Field& field : item->fields) {
            if (const std::shared_ptr<Item> other = find(std::exchange(owners_[field.place], item->id))) {
                move(*other, eased(*other, progressOf(*other)));
                std::erase_if(other->fields, [&](const Field& taken) { return taken.place == field.place; });
                if (other->fields.empty()) emptied.push_back(other->id);
            }
            if (!item->hasStarts) field.start = *field.place;
        }
        for (const std::uint64_t id : emptied) cancel(id);
    }

    double progressOf(const Item& item) const { return item.seconds > 0 ? 1 - (item.due - now_) / item.seconds : 0; }

    static double eased(const Item& item, double progress) {
        return tweens::ease(item.options.ease, item.options.yoyo && item.pass % 2 == 1 ? 1 - progress : progress);
    }

    static void move(const Item& item, double amount) {
        for (const Field& field : item.fields)
            *field.place = amount == 1 ? field.goal : field.start + (field.goal - field.start) * amount;
    }

    static void show(const Item& item, double progress) {
        const double amount = eased(item, progress);
        move(item, amount);
        if (item.step) item.step(amount);
    }

    void endPass(const std::shared_ptr<Item>& item) {
        if (item->pass + 1 == item->options.repeats) {
            complete(*item);
        } else {
            ++item->pass;
            enqueue(*item, now_ + item->seconds, rounds_ + 1);
        }
        if (item->eachPass) item->eachPass();
    }

    // The schedule is whole before any callback, which may throw.
    void complete(Item& item) {
        const double amount = eased(item, 1);
        move(item, amount);
        remove(item);
        for (const std::uint64_t id : item.followers)
            if (const auto follower = find(id)) begin(follower, rounds_ + 1);
        if (item.step) item.step(amount);
        if (item.options.done) item.options.done();
    }

    void remove(Item& item) {
        item.hasEnded = true;
        queue_.erase({item.due, item.id});
        if (item.isRunning)
            for (const Field& field : item.fields) owners_.erase(field.place);
        items_.erase(item.id);
    }

    std::unordered_map<std::uint64_t, std::shared_ptr<Item>> items_;
    std::set<std::pair<double, std::uint64_t>> queue_;  // by time, and then by age
    std::vector<std::uint64_t> held_;                   // out of the queue until the next update
    std::vector<std::shared_ptr<Item>> moving_;
    std::unordered_map<const double*, std::uint64_t> owners_;
    double now_ = 0;
    std::uint64_t lastId_ = 0, updates_ = 0;
    int rounds_ = 0;  // of the event whose callback is running
};

namespace {

Tween tweenFields(const TweenStarter& starter, std::vector<motion::Schedule::Field> fields, double seconds,
                  const TweenOptions& options) {
    return motion::Schedule::add("tweens:to", starter, {seconds, options, std::move(fields)});
}

}  // namespace

Tween TweenStarter::to(double& value, double seconds, double goal, const TweenOptions& options) {
    return tweenFields(*this, {{&value, goal}}, seconds, options);
}

Tween TweenStarter::to(Vec2& value, double seconds, Vec2 goal, const TweenOptions& options) {
    return tweenFields(*this, {{&value.x, goal.x}, {&value.y, goal.y}}, seconds, options);
}

Tween TweenStarter::to(Vec3& value, double seconds, Vec3 goal, const TweenOptions& options) {
    return tweenFields(*this, {{&value.x, goal.x}, {&value.y, goal.y}, {&value.z, goal.z}}, seconds, options);
}

Tween TweenStarter::to(Color& value, double seconds, Color goal, const TweenOptions& options) {
    return tweenFields(*this, {{&value.r, goal.r}, {&value.g, goal.g}, {&value.b, goal.b}, {&value.a, goal.a}}, seconds,
                       options);
}

Tween TweenStarter::during(double seconds, std::function<void(double progress)> step, const TweenOptions& options) {
    return motion::Schedule::add("tweens:during", *this,
                                 {.seconds = seconds, .options = options, .step = std::move(step)});
}

Tween TweenStarter::after(double seconds, std::function<void()> callback) {
    return motion::Schedule::add("tweens:after", *this, {.seconds = seconds, .options = {.done = std::move(callback)}});
}

Tween TweenStarter::every(double seconds, std::function<void()> callback, int count) {
    return motion::Schedule::add("tweens:every", *this,
                                 {.seconds = seconds, .options = {.repeats = count}, .eachPass = std::move(callback)});
}

void Tween::cancel() {
    if (const auto schedule = schedule_.lock()) schedule->cancel(id_);
}

void Tween::finish() {
    if (const auto schedule = schedule_.lock()) schedule->finish(id_);
}

bool Tween::isActive() const {
    const auto schedule = schedule_.lock();
    return schedule && schedule->find(id_);
}

Tweens::Tweens() : owned_(std::make_shared<motion::Schedule>()) { schedule_ = owned_; }
Tweens::~Tweens() { clear(); }

void Tweens::startFromHere(const Tween& tween) {
    const auto item = owned_->find(motion::Schedule::idOf(tween));
    if (!item) return;
    item->hasStarts = true;
    for (motion::Schedule::Field& field : item->fields) field.start = *field.place;
}

void Tweens::update(double dt) {
    draw::requireNotNegative("tweens:update", "dt", dt);
    // A callback may destroy this object.
    if (const auto schedule = schedule_.lock()) schedule->update(dt);
}

void Tweens::cancelInside(const void* begin, const void* end) {
    owned_->cancelEach([&](const motion::Schedule::Item& item) {
        return std::ranges::any_of(item.fields, [&](const motion::Schedule::Field& field) {
            return !std::less<const void*>()(field.place, begin) && std::less<const void*>()(field.place, end);
        });
    });
}

void Tweens::clear() {
    owned_->cancelEach([](const motion::Schedule::Item&) { return true; });
}

int Tweens::count() const { return owned_->count(); }

}  // namespace corsac
