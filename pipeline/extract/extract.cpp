#include "pipeline/extract/extract.hpp"

#include "formats/common/encoding.hpp"
#include "formats/omf/string_list.hpp"
#include "formats/png/png.hpp"
#include "pipeline/extract/writers.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/inspect/pictures.hpp"
#include "pipeline/inspect/spelling.hpp"

#include <animpack.hpp>

#include <atomic>
#include <filesystem>

namespace animc::extract {
namespace {

/// Whether a line of a .omf file gives this name back.
bool suits_omf_file(std::string_view name) {
    const std::string line = fmt::format("{}:", name);
    FormatErrors errors;
    const std::vector<omf::NamedString> read = omf::parse_string_list(line, errors);
    return read.size() == 1 && read[0].name == name && as_utf8(name) == name && DecodedText(line).text() == line;
}

template <typename Rows> std::span<const std::uint8_t> bytes_of(const Rows* rows, std::size_t count) {
    return {reinterpret_cast<const std::uint8_t*>(rows), count * sizeof(Rows)};
}

class Extractor {
public:
    Extractor(const PackFile& pack, const Plan& plan, const std::string& folder)
        : pack_(pack), plan_(plan), palettes_(pack), folder_(folder) {}

    std::size_t run(const Workers& workers) {
        std::vector<std::function<void()>> tasks;
        for (const SourcePlan& source : plan_.sources) {
            tasks.emplace_back([this, &source] { write_source({pack_, plan_, source}); });
        }
        for (const auto& entry : plan_.image_stems) {
            const animpack_asset asset = entry.first;
            const animpack_image image = pack_.get(animpack_get_image, asset);
            for (std::uint32_t picture = 0; picture < image.picture_count; ++picture) {
                tasks.emplace_back([this, asset, image, picture] { write_picture(asset, image, picture); });
            }
        }
        workers.for_each(tasks.size(), [&tasks](std::size_t task) { tasks[task](); });
        // Last, so that a folder with a manifest is whole.
        YamlMap manifest;
        const std::string name = as_utf8(std::filesystem::path(pack_.path()).stem().native());
        manifest.put("sources", "[.]")
            .add("output", name + ".animpack")
            .put("omf", has_wiki_semantics_ ? "{semantics: wiki}" : "");
        write("animc.yaml", manifest.put("throws", has_raised_throws_ ? "raise" : ""));
        return file_count_;
    }

private:
    void write(const std::string& path, std::string_view bytes) {
        system::create_below(folder_, path, bytes);
        ++file_count_;
    }

    void write(const std::string& path, const YamlMap& document) { write(path, document.block().substr(1) + '\n'); }

    void write_picture(animpack_asset asset, const animpack_image& image, std::uint32_t index) {
        const ImageFiles files{plan_.image_stems.at(asset), image.picture_count};
        const animpack_picture& picture = image.pictures[index];
        animpack_palette palette = palettes_.of(asset);
        const std::span<const std::uint8_t> colors = bytes_of(&palette, 1);
        if (index == 0 && image.palette_count > 0) {
            const std::span<const std::uint8_t> remaps = bytes_of(image.remaps, image.palette_count);
            write(files.palettes(),
                  png::encode_png({256, image.palette_count}, bytes_of(image.palettes, image.palette_count)));
            write(files.remaps(),
                  png::encode_png({256, static_cast<std::uint32_t>(remaps.size() / 256)}, remaps, colors));
        }
        palette.rgba[0][3] = picture.format == ANIMPACK_INDEXED8_KEYED ? 0 : 255;
        if (picture.width > 0 && picture.height > 0) {
            write(files.picture(index),
                  png::encode_png({picture.width, picture.height}, runtime::pixels(image, picture),
                                  colors.first(picture.format == ANIMPACK_RGBA8 ? 0 : colors.size())));
        }
    }

    /// Returns those that a .omf file cannot name.
    std::string write_strings(const Source& source) {
        std::string lines;
        YamlMap others;
        for (const animpack_asset asset : source.own.strings) {
            const animpack_clip clip = pack_.get(animpack_get_clip, asset);
            if (clip.omf.wiki_semantics) {
                has_wiki_semantics_ = true;
            }
            if (clip.omf.bank != ANIMPACK_NONE) {
                continue;
            }
            if (const std::string_view name = source.member(asset); source.own.is_in_place() && suits_omf_file(name)) {
                lines.append(name).append(": ").append(omf_string(clip)) += '\n';
            } else {
                others.add(yaml(name), omf_string(clip));
            }
        }
        if (!lines.empty()) {
            write(source.own.stem + ".omf", lines);
        }
        return others.block();
    }

    void note_raised_throws(animpack_asset asset) {
        const animpack_moveset moveset = pack_.get(animpack_get_moveset, asset);
        if (std::ranges::any_of(std::span(moveset.throws, moveset.throw_count), is_raised)) {
            has_raised_throws_ = true;
        }
    }

    void write_source(const Source& source) {
        const SourcePlan& own = source.own;
        const auto by_member = [&source](std::span<const animpack_asset> assets, auto write_one) {
            YamlMap map;
            for (const animpack_asset asset : assets) {
                map.put(yaml(source.member(asset)), write_one(source, asset));
            }
            return map.block();
        };
        YamlMap document;
        document.put("strings", write_strings(source));
        if (own.bank != ANIMPACK_NONE) {
            document.put(kind_name(pack_.describe(own.bank).kind), bank_yaml(source));
        }
        if (own.atlas != ANIMPACK_NONE) {
            document.add("image", source.relative(ImageFiles{plan_.image_stems.at(own.atlas), 1}.picture(0)));
        }
        document.put("clips", by_member(own.clips, clip_yaml)).put("images", by_member(own.images, image_yaml));
        document.put("skeletons", by_member(own.skeletons, skeleton_yaml));
        if (!own.skeletons.empty() || !own.motions.empty()) {
            Motions motions = write_motions(source);
            if (!motions.glb.empty()) {
                write(own.stem + ".glb", motions.glb);
                document.add("gltf", source.relative(own.stem + ".glb"));
            }
            document.put("motions", std::move(motions.yaml));
        }
        document.put("movesets", by_member(own.movesets, moveset_yaml));
        for (const animpack_asset moveset : own.movesets) {
            note_raised_throws(moveset);
        }
        if (!document.empty()) {
            const std::string prefix = own.is_in_place() ? "" : fmt::format("prefix: {}\n", yaml(own.prefix));
            write(own.stem + ".anim.yaml", prefix + document.block().substr(1) + '\n');
        }
    }

    const PackFile& pack_;
    const Plan& plan_;
    const Palettes palettes_;
    const std::string& folder_;
    std::atomic<std::size_t> file_count_ = 0;
    std::atomic<bool> has_wiki_semantics_ = false, has_raised_throws_ = false;
};

} // namespace

std::size_t write_sources(const PackFile& pack, const std::string& folder, const Workers& workers) {
    // Old files would be compiled along with the new, so there is no writing over or beside them.
    if (const system::FileType type = system::status(folder).type; type != system::FileType::missing) {
        if (type != system::FileType::folder || !system::list_folder(folder).empty()) {
            throw usage_error("`{}` is not an empty folder, and extract overwrites nothing", folder);
        }
    }
    const Plan plan = make_plan(pack);
    std::error_code ignored; // Writing the first file reports it.
    std::filesystem::create_directories(folder, ignored);
    return Extractor(pack, plan, folder).run(workers);
}

} // namespace animc::extract
