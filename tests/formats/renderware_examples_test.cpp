#include "tests/support/renderware_files.hpp"
#include "tests/support/workspace.hpp"

#include <cstdlib>
#include <fstream>

namespace animc::test {

TEST_CASE("the RenderWare examples are what their writers give; ANIMC_UPDATE_EXAMPLES rewrites them", "[renderware]") {
    const Workspace workspace;
    for (const auto& [name, bytes] :
         {std::pair("dummy.dff", dff_file(dummy_model())), std::pair("dummy.ifp", anp3_file(dummy_moves()))}) {
        const std::string example = std::string("examples/cast/renderware/") + name;
        if (std::getenv("ANIMC_UPDATE_EXAMPLES") != nullptr) {
            std::ofstream(std::filesystem::path(ANIMC_SOURCE_DIR) / example, std::ios::binary) << bytes;
        }
        workspace.copy_in(example, name);
        INFO(example);
        CHECK((workspace.read(name) == bytes));
    }
    CHECK(workspace.findings({"."}).empty());
}

} // namespace animc::test
