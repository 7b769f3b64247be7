#include "formats/png/png.hpp"
#include "tests/support/catch.hpp"

#include <vector>

namespace animc::test {

using Bytes = std::vector<std::uint8_t>;

TEST_CASE("An encoded PNG keeps every byte, even the colour of a clear pixel") {
    const Bytes rgba{1, 2, 3, 255, 200, 100, 50, 0, 9, 8, 7, 128, 0, 0, 0, 0, 255, 255, 255, 1, 4, 5, 6, 7};
    const std::string file = png::encode_png({3, 2}, rgba);
    CHECK(png::read_size(file).width == 3);
    Bytes decoded(png::read_size(file).rgba_bytes());
    png::decode(file, decoded);
    CHECK(decoded == rgba);
    CHECK_THROWS_WITH(png::encode_png({0, 2}, rgba), Catch::Matchers::StartsWith("a PNG of 0 x 2 cannot be written"));
}

} // namespace animc::test
