#include "glsl/tree_size.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace corsac::glsl {

namespace {

using namespace glslang;

constexpr int maxTreeDepth = 1024;
constexpr double maxOperations = 1 << 20, maxVariableNumbers = 65536;

// glslang's own count overflows.
double numbersIn(const TType& type) {
    double count = type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize();
    if (type.isStruct()) {
        count = 0;
        for (const TTypeLoc& member : *type.getStruct()) count += numbersIn(*member.type);
    }
    for (int i = 0; type.isArray() && i < type.getArraySizes()->getNumDims(); ++i)
        count *= type.getArraySizes()->getDimSize(i);
    return count;
}

class Meter : public TIntermTraverser {
public:
    explicit Meter(const FailAt& failAt) : failAt_(failAt) {}

    bool visitBinary(TVisit, TIntermBinary* node) override { return count(*node); }
    bool visitUnary(TVisit, TIntermUnary* node) override { return count(*node); }
    bool visitSelection(TVisit, TIntermSelection* node) override { return count(*node); }
    bool visitLoop(TVisit, TIntermLoop* node) override { return count(*node); }

    bool visitAggregate(TVisit, TIntermAggregate* node) override {
        if (node->getOp() == EOpFunction) (current_ = &functions_[node->getName()])->place = node->getLoc();
        if (node->getOp() == EOpFunctionCall) current_->calls.push_back(&functions_[node->getName()]);
        return count(*node);
    }

    void visitSymbol(TIntermSymbol* node) override {
        if (node->getQualifier().isUniformOrBuffer() || numbersIn(node->getType()) <= maxVariableNumbers) return;
        failAt_(node->getLoc(), fmt::format("{} is over the limit of {} numbers; keep large tables in a texture",
                                            node->getName().c_str(), maxVariableNumbers));
    }

    void checkCalls() {
        for (auto& entry : functions_) inlineCalls(entry.second);
    }

private:
    struct Function {
        TSourceLoc place{};
        double operations = 0;
        std::vector<Function*> calls;
    };

    bool count(const TIntermNode& node) {
        ++current_->operations;
        if (depth > maxTreeDepth)
            failAt_(node.getLoc(),
                    fmt::format("operators and blocks are over {} deep; split the statement", maxTreeDepth));
        return true;
    }

    // Taking the calls away ends a recursion, which glslang refuses when it links.
    double inlineCalls(Function& function) {
        for (Function* called : std::exchange(function.calls, {})) function.operations += inlineCalls(*called);
        if (function.operations > maxOperations)
            failAt_(function.place, fmt::format("with its calls written out, the function is over the limit of {} "
                                                "operations; use loops",
                                                maxOperations));
        return function.operations;
    }

    const FailAt& failAt_;
    std::map<std::string_view, Function> functions_;
    Function* current_ = &functions_[""];
};

}  // namespace

void checkTreeSize(TIntermNode& tree, const FailAt& failAt) {
    Meter meter(failAt);
    tree.traverse(&meter);
    meter.checkCalls();
}

}  // namespace corsac::glsl
