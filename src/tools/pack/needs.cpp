#include "pack/needs.hpp"

#include "base/fail.hpp"
#include "os/path.hpp"
#include "pack/kinds.hpp"
#include "pack/uses.hpp"

namespace corsac::pack {

namespace {

enum class Decision : std::uint8_t { LeaveOut, Warn, Ask, Keep };

// The link that `file` is reached through, if it is to a folder such as the art that several games share. A game that
// uses one of its files takes all of it.
Node* sharedFolderOf(Tree& tree, Node& file) {
    if (tree.isLone() || tree.reasonFor(file) != Reason::Link) return nullptr;
    Node* link = &file;
    while (link->parent && tree.reasonFor(*link->parent) == Reason::Link) link = link->parent;
    return link->isFolder && !isPersonalFolder(os::realPath(link->source)) ? link : nullptr;
}

// An asset that the game names is meant for players. Code and data that were kept out of sight may be keys or saves.
Decision decide(Reason reason, const Node& file, const Use& use) {
    using Evidence = Use::Evidence;
    const Evidence evidence = use.evidence;
    switch (reason) {
    case Reason::None: return Decision::Keep;
    case Reason::Unnamed:
    case Reason::Link: return evidence > Evidence::Ending ? Decision::Keep : Decision::Warn;
    case Reason::Frame: return evidence >= Evidence::Fits ? Decision::Keep : Decision::LeaveOut;
    case Reason::Git:
        if (evidence >= Evidence::Spelled && (isAsset(file.path) || file.path.starts_with("target/")))
            return Decision::Keep;
        if (evidence == Evidence::Fits && use.pattern.ends_with('*') && !isAsset(file.path)) return Decision::Warn;
        return evidence >= Evidence::Fits ? Decision::Ask : Decision::Warn;
    case Reason::Listed: return evidence == Evidence::Named ? Decision::Warn : Decision::LeaveOut;
    // A program names its source files for the sake of its errors, and may load assets that its build makes.
    case Reason::Source: return evidence == Evidence::Named && isAsset(file.path) ? Decision::Keep : Decision::LeaveOut;
    case Reason::Tooling: return Decision::LeaveOut;
    default:
        if (evidence == Evidence::Named) return isAsset(file.path) ? Decision::Keep : Decision::Ask;
        return evidence >= Evidence::Fits && !use.pattern.ends_with('*') ? Decision::Warn : Decision::LeaveOut;
    }
}

}  // namespace

void markNeeded(Tree& tree, const Game& game, const Origin& origin, Report& report) {
    struct Doubt {
        Node* file;
        Decision decision;
        Use use;
    };
    std::map<std::string, Doubt> doubts;

    const auto onUse = [&](Node& file, const Use& use) {
        if (file.isNeeded) return true;
        if (Node* shared = sharedFolderOf(tree, file)) {
            tree.admit(*shared, Reason::Link);
            report.addKept(shared->path + "/", Reason::Link);
        }
        const Reason reason = tree.reasonFor(file);
        const Decision decision = decide(reason, file, use);
        if (decision == Decision::Keep) {
            file.markNeeded();
            if (reason != Reason::None) report.addKept(file.path, reason);
        } else if (decision != Decision::LeaveOut) {
            Doubt& doubt = doubts.try_emplace(file.path, Doubt{&file, decision, use}).first->second;
            if (decision > doubt.decision) doubt = {&file, decision, use};
        }
        return decision == Decision::Keep;
    };
    const auto onOutside = [&](const std::string& path, const std::string& place) { report.addOutside(path, place); };
    std::map<std::string, std::string> written;
    const auto onWrite = [&](Node& file, const std::string& place) { written.emplace(file.path, place); };
    if (origin.entry) origin.entry->markNeeded();
    findUses(tree, game, origin, {onUse, onWrite, onOutside});
    for (const auto& [path, place] : written)
        if (Node& file = *tree.find(path);
            (file.isNeeded || tree.reasonFor(file) == Reason::None) && !tree.isListedToKeep(file))
            report.addWritten(path, place);

    std::vector<Wanted> undecided;
    for (const auto& [path, doubt] : doubts) {
        if (doubt.file->isNeeded || tree.reasonFor(*doubt.file) == Reason::None) continue;
        // The game makes it for itself, so this is the maker's own save or log.
        if (written.contains(path) && tree.reasonFor(*doubt.file) >= Reason::Git) continue;
        Wanted wanted = {path, tree.reasonFor(*doubt.file), doubt.use.place, doubt.use.pattern};
        doubt.decision == Decision::Ask ? undecided.push_back(std::move(wanted)) : report.addDoubt(std::move(wanted));
    }
    if (!undecided.empty()) fail("{}", questionAbout(undecided));
}

}  // namespace corsac::pack
