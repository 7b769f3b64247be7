#include "compiler/renderware/compile.hpp"

#include "compiler/renderware/hierarchy.hpp"

namespace animc {

void compile_dff(Compilation& compilation) {
    const auto clumps = parse(compilation.report,
                              [&](FormatErrors& errors) { return renderware::parse_dff(compilation.data, errors); });
    if (!clumps) {
        return;
    }
    for (const renderware::Clump& clump : *clumps) {
        for (const std::vector<BoneDraft>& bones : renderware::resolve_skeletons(clump, compilation.report)) {
            add_skeleton(bones, compilation);
        }
    }
}

} // namespace animc
