// Targets for what people write. Whatever compiles without an error must give a sound pack that plays.
#include "compiler/compile.hpp"
#include "compiler/emit/emit.hpp"
#include "compiler/link/link.hpp"
#include "formats/common/byte_reader.hpp"
#include "formats/common/encoding.hpp"
#include "formats/common/glob.hpp"
#include "formats/common/text.hpp"
#include "formats/png/png.hpp"
#include "pipeline/cache/archive.hpp"
#include "pipeline/cache/soundness.hpp"
#include "pipeline/diagnostics/locator.hpp"
#include "pipeline/diagnostics/render.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/every_call.hpp"

#include <zlib.h>

#include <deque>

namespace animc::fuzz {
namespace {

constexpr std::string_view separator = "\n\f\f\f\n";

/// An input is a source and then the files that it refers to, each as a line with its name and then its bytes.
class Bundle final : public FileReader {
public:
    explicit Bundle(std::string_view input) {
        for (std::size_t end = 0; end != std::string_view::npos;) {
            std::string_view piece = input.substr(0, end = input.find(separator));
            input.remove_prefix(std::min(piece.size() + separator.size(), input.size()));
            const std::string_view name = piece.substr(0, piece.find('\n'));
            piece.remove_prefix(std::min(name.size() + 1, piece.size()));
            // An allocation of the exact size lets the sanitiser see a read past the end.
            const std::vector<char>& copy = copies_.emplace_back(piece.begin(), piece.end());
            files.push_back({std::string(name.substr(0, name.find('\0'))), {copy.data(), copy.size()}});
        }
    }

    std::variant<File, Unreadable> read(const std::string& path) override {
        for (const File& file : files) {
            if (equal_ignoring_case(file.path, file_name(path))) {
                return file;
            }
        }
        return Unreadable{Rule::missing_file, path};
    }

    std::vector<File> files;

private:
    std::deque<std::vector<char>> copies_;
};

/// Makes a bundle of what a compilation reads.
class Recorder final : public FileReader {
public:
    std::variant<File, Unreadable> read(const std::string& path) override {
        if (system::status(path).type != system::FileType::regular) {
            return Unreadable{Rule::missing_file, path};
        }
        const std::string& bytes = read_.emplace_back(contents(path));
        bundle += fmt::format("{}{}\n{}", bundle.empty() ? "" : separator, file_name(path), bytes);
        return File{path, bytes};
    }

    std::string bundle;

private:
    std::deque<std::string> read_;
};

bool has_reader(std::string_view path, const SourceFormat& format) {
    const SourceFormat* its = format_of(path);
    return its != nullptr && its->compile == format.compile;
}

/// Pictures near the limit are allowed, but take too long under the sanitisers.
bool has_few_pixels(const Unit& unit) {
    constexpr double few = 1 << 18;
    double count = 0;
    for (const Asset& asset : unit.assets) {
        for (const animpack_picture& picture : asset.content.rows(tables::pictures)) {
            count += static_cast<double>(picture.width) * picture.height;
        }
    }
    return count < few;
}

void compile_bundle(std::string_view input, const SourceFormat& format) {
    Bundle bundle(input);
    const File& source = bundle.files[0];
    if (!has_reader(source.path, format)) {
        return;
    }
    Settings settings{.makes_pack = false,
                      .omf_wiki_semantics = input.size() % 3 == 0,
                      .throws = static_cast<ThrowPolicy>(input.size() % 2)};
    std::vector<Unit> units{compile(source, Origin::named, settings, bundle)};
    settings.makes_pack = has_few_pixels(units[0]);
    settings.images = settings.makes_pack;
    if (std::ranges::count(units[0].assets, ANIMPACK_IMAGE, &Asset::kind) > 0) {
        units[0] = compile(source, Origin::named, settings, bundle);
    }
    for (const File& file : std::span(bundle.files).subspan(1)) {
        if (std::ranges::count(units[0].imports, file.path) > 0) {
            units.push_back(compile(file, Origin::named, settings, bundle));
        }
    }
    Diagnostics diagnostics;
    for (const Unit& unit : units) {
        require(is_sound(unit), "the cache accepts what the compiler makes");
        diagnostics.insert(diagnostics.end(), unit.diagnostics.begin(), unit.diagnostics.end());
    }
    if (const std::optional<std::string> pack = link_and_emit(units, settings, diagnostics)) {
        require(test::make_every_call(*pack, test::Reach::few_assets).is_sound, "the runtime accepts a new pack");
    }
    try {
        show(diagnostics, format.storage == Storage::text ? DecodedText(source.bytes).text() : source.bytes);
    } catch (const FormatError&) {
        // The text is in no known encoding, which is among the diagnostics.
    }
}

Seeds bundle_of(const std::filesystem::path& fixture, const SourceFormat& format) {
    if (!has_reader(fixture.native(), format)) {
        return {};
    }
    Recorder recorder;
    compile(std::get<File>(recorder.read(fixture)), Origin::named, {}, recorder);
    return {recorder.bundle};
}

std::string with_chunk_checksums(std::string_view png) {
    std::string bytes(png);
    for (ByteReader in(png, "a PNG", 8); in.remaining() >= 12;) {
        const std::size_t size = __builtin_bswap32(in.read<std::uint32_t>());
        if (size + 8 > in.remaining()) {
            break;
        }
        const auto* chunk = reinterpret_cast<const Bytef*>(in.take(size + 4).data());
        const std::uint32_t checksum = __builtin_bswap32(static_cast<std::uint32_t>(crc32_z(0, chunk, size + 4)));
        std::memcpy(&bytes[in.position()], &checksum, sizeof checksum);
        in.skip(sizeof checksum);
    }
    return bytes;
}

void read_png(std::string_view input) {
    const std::string bytes = with_chunk_checksums(input);
    FormatErrors errors;
    collecting(errors, [&] { png::check_chunks(bytes); });
    collecting(errors, [&] {
        std::vector<std::uint8_t> pixels(png::read_size(bytes).rgba_bytes());
        png::decode(bytes, pixels);
    });
}

void read_manifest(std::string_view input) {
    Diagnostics diagnostics;
    const Manifest manifest = parse_manifest(input, Reporter(diagnostics, "animc.yaml"));
    show(diagnostics, input);
    for (const PackSpec& pack : manifest.packs) {
        any_covers(pack.exclude, "moves/hero/jab.omf");
        for (const Located<std::string>& pattern : pack.sources) {
            glob_covers(pattern.value, glob_base(pattern.value));
        }
    }
}

auto files_ending_in(std::string_view end) {
    return [end](const std::filesystem::path& fixture) {
        return fixture.native().ends_with(end) ? Seeds{contents(fixture)} : Seeds{};
    };
}

} // namespace

void show(const Diagnostics& diagnostics, std::string_view text) {
    Findings findings;
    for (const Diagnostic& diagnostic : diagnostics) {
        findings.push_back({.diagnostic = diagnostic, .level = Level::warning, .shown_path = diagnostic.file});
    }
    std::ranges::sort(findings, {}, [](const Finding& finding) { return finding.diagnostic.at; });
    findings.resize(std::min<std::size_t>(findings.size(), 8));
    Locator locator(text);
    for (Finding& finding : findings) {
        locator.place(finding);
    }
    const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; };
    require(std::ranges::none_of(render_text(findings, {}), is_control), "a terminal gets only text");
    const std::string json = render_json(findings);
    require(as_utf8(json) == json, "JSON is UTF-8");
}

std::optional<std::string> link_and_emit(std::span<Unit> units, const Settings& settings, Diagnostics& diagnostics) {
    const std::vector<const Asset*> assets = link(units, settings, diagnostics);
    if (std::ranges::any_of(diagnostics, [](const Diagnostic& found) { return info(found.rule).fixed; })) {
        return std::nullopt;
    }
    const ForEach in_turn = [](std::size_t count, const auto& task) {
        for (std::size_t index = 0; index < count; ++index) {
            task(index);
        }
    };
    return emit_pack(assets, {.profile = {10, 32}, .store = diagnostics.size() % 2 == 0}, {}, in_turn).bytes;
}

std::vector<Target> source_targets() {
    std::vector<Target> targets;
    for (const SourceFormat& format : source_formats()) {
        if (&*std::ranges::find(source_formats(), format.compile, &SourceFormat::compile) == &format) {
            targets.push_back({std::string(format.extension.substr(1)),
                               [&format](std::string_view input) { compile_bundle(input, format); },
                               [&format](const std::filesystem::path& fixture) { return bundle_of(fixture, format); }});
        }
    }
    return targets;
}

Target png_target() {
    return {"png", read_png, files_ending_in(".png")};
}

Target manifest_target() {
    return {"manifest", read_manifest, files_ending_in(manifest_name)};
}

} // namespace animc::fuzz
