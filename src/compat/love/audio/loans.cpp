#include "love/audio/source.hpp"
#include "love/data/block.hpp"

#include <map>
#include <mutex>

namespace corsac::love {

namespace {

struct SourceLoan {
    Source source;
    std::weak_ptr<void> block;
};

std::mutex loansMutex;

// Call it with that mutex held.
std::map<std::int64_t, SourceLoan>& liveLoans() {
    static std::map<std::int64_t, SourceLoan> loans;
    std::erase_if(loans, [](const auto& loan) { return loan.second.block.expired(); });
    return loans;
}

}  // namespace

void lendSource(const Source& source, std::int64_t block) {
    const std::scoped_lock lock(loansMutex);
    liveLoans().insert_or_assign(block, SourceLoan{source, Block::kept(block)});
}

std::optional<Source> lentSource(std::int64_t block) {
    const std::scoped_lock lock(loansMutex);
    const std::map<std::int64_t, SourceLoan>& loans = liveLoans();
    const auto found = loans.find(block);
    return found == loans.end() ? std::nullopt : std::optional(found->second.source);
}

}  // namespace corsac::love
