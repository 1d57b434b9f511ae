// A batch's parts, and what they need.

#include "api/batch/state.hpp"

#include "api/assets_impl.hpp"
#include "base/fail.hpp"
#include "text/font.hpp"

namespace corsac {

namespace {

// Calls `visit` with each texture of the part, as often as it is listed.
void forEachTexture(const retained::Part& part, const auto& visit) {
    std::ranges::for_each(part.records->paints.textures(), visit);
    for (const auto& kind : part.kinds) std::ranges::for_each(kind->paints.textures(), visit);
}

void countIn(api::BatchState& batch, const retained::Part& part) {
    forEachTexture(part, [&](const retained::Paints::Texture& texture) {
        if (draw::Stamp& storage = batch.textures.add(texture.surface); storage != texture.storage) storage = 0;
    });
    for (const auto& font : part.fonts) batch.noteFaces(*font, batch.fonts.add(font));
    for (const auto& kind : part.kinds) batch.kinds.add(kind);
    batch.partsWithCalls += !part.calls.empty();
    batch.partsWithPictures += part.hasPictures;
    batch.bytes += part.bytes;
}

void countOut(api::BatchState& batch, const retained::Part& part) {
    forEachTexture(part, [&](const retained::Paints::Texture& texture) { batch.textures.remove(texture.surface); });
    for (const auto& font : part.fonts) batch.fonts.remove(font);
    for (const auto& kind : part.kinds) batch.kinds.remove(kind);
    batch.partsWithCalls -= !part.calls.empty();
    batch.partsWithPictures -= part.hasPictures;
    batch.bytes -= part.bytes;
}

}  // namespace

api::BatchState& api::requireLive(const char* call, const Batch& batch) {
    if (!batch.data()) fail("{}: the batch is empty; get one from Assets", call);
    if (batch.data()->isReleased) fail("{}: the batch was released; make it again, or release it later", call);
    return *batch.data();
}

void api::BatchState::noteFaces(const text::Font& font, std::uint64_t& faces) {
    std::uint64_t now = 1;
    for (const auto& face : font.faces()) now = now * 0x9E3779B97F4A7C15ULL + face->id();
    if (const std::uint64_t before = std::exchange(faces, now); before && before != now) ++fontEdition;
}

void api::BatchState::setPart(int number, std::shared_ptr<retained::Part> part) {
    const auto old = parts.find(number);
    if (part) {
        countIn(*this, *part);
        part->scale.fontEdition = fontEdition;
        if (unsent.size() > 2 * parts.size() && std::erase_if(unsent, [](const auto& weak) { return weak.expired(); }))
            unsentInFrame = 0;
        unsent.push_back(part->records);
    }
    if (old != parts.end()) countOut(*this, *old->second.part);
    // A frame that has drawn the batch holds the contents too.
    if (!(part && old != parts.end() && contents.use_count() == 1 && contents->tryReplace(old->second.place, part)))
        contents.reset();
    if (part)
        parts[number].part = std::move(part);
    else if (old != parts.end())
        parts.erase(old);
}

void api::BatchState::clear() {
    *this = {
        .ownerId = ownerId, .options = options, .isReleased = isReleased, .yDown = yDown, .quadsInSpan = quadsInSpan};
}

const std::shared_ptr<retained::Contents>& api::BatchState::arranged() {
    if (contents) return contents;
    std::vector<std::shared_ptr<retained::Part>> inOrder;
    inOrder.reserve(parts.size());
    for (auto& [number, slot] : parts) {
        slot.place = inOrder.size();
        inOrder.push_back(slot.part);
    }
    return contents = std::make_shared<retained::Contents>(std::move(inOrder));
}

void api::BatchState::followTextures() {
    for (auto& [number, slot] : parts) {
        retained::Part& part = *slot.part;
        if (!part.records->follow()) continue;
        unsent.push_back(part.records);
        for (retained::CallGroup& group : part.groups) group.redrawings.clear();
    }
    for (auto& [kind, entry] : kinds) kind->follow();
}

Batch::operator bool() const { return data_ && !data_->isReleased; }
bool Batch::has(int part) const { return api::requireLive("batch:has", *this).parts.contains(part); }
std::size_t Batch::bytes() const { return data_ ? sizeof *data_ + data_->bytes : 0; }

void Batch::clear(std::optional<int> part) {
    api::BatchState& state = api::requireLive("batch:clear", *this);
    part ? state.setPart(*part, nullptr) : state.clear();
}

void Batch::release() {
    if (!data_) return;
    data_->isReleased = true;
    data_->clear();
}

Batch Assets::batch(const BatchOptions& options) {
    const draw::Stamp owner = impl_->draw("assets:batch").recorder.context.id();
    return Batch(std::make_shared<api::BatchState>(api::BatchState{.ownerId = owner, .options = options}));
}

}  // namespace corsac
