#include "formats/png/png.hpp"
#include "pipeline/inspect/pictures.hpp"
#include "tests/support/catch.hpp"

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

TEST_CASE("Index 0 is clear only in a keyed picture") {
    const Bytes pixels{9, 0, 1, 7, 7};
    const animpack_image image{.pixels = pixels.data()};
    const animpack_palette palette{{{10, 20, 30, 255}, {40, 50, 60, 255}}};
    CHECK(to_rgba(image, {2, 1, ANIMPACK_INDEXED8, 1}, palette) == Bytes{10, 20, 30, 255, 40, 50, 60, 255});
    CHECK(to_rgba(image, {2, 1, ANIMPACK_INDEXED8_KEYED, 1}, palette) == Bytes{0, 0, 0, 0, 40, 50, 60, 255});
    CHECK(to_rgba(image, {1, 1, ANIMPACK_RGBA8, 1}, palette) == Bytes{0, 1, 7, 7});
}

} // namespace animc::test
